"""Discord's failures, slow work, and faults of our own."""

import asyncio

import pytest

from bot.usecases.play import actions
from tests.play.game import Card

CALLBACK = ("POST", "/interactions/*/*/callback")


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0), (429, 0)])
async def test_a_lost_reply_is_posted_in_the_channel(party, status, code):
    party.env.inject_error(*CALLBACK, status=status, code=code)
    await party.ann.member.slash(party.table, "cast", spell="Flame Strike")
    card = party.public()[-1]
    assert "79/104 SP" in card
    assert "104/104 SP" in await party.ann.press(card, "Undo")


async def test_a_private_reply_never_is(party):
    before = len(party.public())
    party.env.inject_error(*CALLBACK, status=404, code=10062, times=2)
    await party.gm.member.slash(party.table, "cast", spell="1", caster="Vex")
    await party.gm.member.slash(party.table, "history")
    assert len(party.public()) == before
    assert await party.gm.pool("Vex") == "72/73"


@pytest.mark.parametrize(("caster", "public"), [("Durik", True), ("Vex", False), ("Nobody", False)])
async def test_slow_work_is_deferred_and_keeps_its_audience(party, monkeypatch, caster, public):
    monkeypatch.setattr("bot.ui.deadlines.DEFER_AFTER", 0)
    table = party.env.bot.handler.runner

    async def slowly(*arguments, run=table.run):
        await asyncio.sleep(0.05)
        return await run(*arguments)

    monkeypatch.setattr(table, "run", slowly)
    before = len(party.public())
    result = await party.gm.member.slash(party.table, "cast", spell="1", caster=caster)
    callbacks = [each for each in party.env.http_requests if each.path.endswith("/callback")]
    assert callbacks[-1].json == {"type": 5, "data": {"flags": 64}}
    assert len(party.public()) == before + public
    (message,) = result.followups if public else [result.response]
    assert caster in Card(message)
    assert (result.response is None) == public


@pytest.mark.usefixtures("errors_expected")
async def test_an_unexpected_error_gets_an_apology_and_a_traceback(party, monkeypatch, caplog):
    card = await party.ann.cast("1", combat=True)
    monkeypatch.setattr(actions, "act", lambda *arguments: 1 / 0)
    assert "Sorry" in await party.ann.cannot("cast", spell="1")
    assert "Sorry" in await party.ann.cannot_press(card, "Release")
    assert caplog.text.count("ZeroDivisionError") == 2


async def test_a_bot_that_is_stopping_turns_commands_away(party):
    await party.env.bot.handler.close(patience=1)
    assert "restarting" in await party.ann.cannot("cast", spell="1")
