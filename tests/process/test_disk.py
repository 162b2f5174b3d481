"""A disk that is slow, or that refuses."""

from contextlib import contextmanager

import psutil
import pytest

from tools.loopback import until
from tools.soak.rig import PATIENCE, card_for


@contextmanager
def no_file_grows_past(pid, size):
    process = psutil.Process(pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, hard))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs prlimit")
async def test_a_full_disk_refuses_whole_and_the_bot_recovers(rig, player):
    write_ahead_log = rig.database.with_name(f"{rig.database.name}-wal")
    room_for_part_of_a_commit = write_ahead_log.stat().st_size + 2000
    with no_file_grows_past(rig.bot.pid, room_for_part_of_a_commit):
        refusal = await player.slash("cast", spell="Flame Strike")
        assert refusal.ephemeral
        assert "nothing has changed" in refusal.text
        assert "disk is probably full" in refusal.text
        assert "104/104 SP" in (await player.slash("sp")).text
        assert "Flame Strike" not in (await player.slash("history")).text

    assert "79/104 SP" in (await card_for(await player.send_slash("cast", spell="5"))).text
    await rig.bot.kill()
    assert "2 history entries" in await rig.succeed("check")


async def test_a_slow_commit_defers_and_each_reply_keeps_its_audience(rig, player, commits_held_up):
    with commits_held_up():
        cast = await player.send_slash("cast", spell="Flame Strike")
        look_up = await player.send_slash("sp")
        refused = await player.send_slash("cast", spell="No Such Spell")
        for interaction in (cast, look_up, refused):
            await interaction.wait_for("defer")

    card, status, refusal = [await card_for(each) for each in (cast, look_up, refused)]
    assert "79/104 SP" in card.text
    assert "79/104 SP" in status.text
    assert "No Such Spell" in refusal.text
    assert (card.ephemeral, status.ephemeral, refusal.ephemeral) == (False, True, True)
    await until(lambda: cast.original.deleted, PATIENCE)
    assert rig.discord.messages(player.channel)[1:] == [card.message]
