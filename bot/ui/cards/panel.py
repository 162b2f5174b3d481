"""/sp: how a player's casters stand, and buttons to play them with no typing."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.engine import pool, running
from bot.engine.caster import Recent
from bot.engine.grammar import level_name, ordinal
from bot.engine.sheet import Sheet
from bot.store.records import StoredCaster
from bot.ui.cards.casters import party_member, status
from bot.ui.cards.phrases import cast_buttons
from bot.ui.reply import (
    MAX_BUTTONS,
    Beside,
    Button,
    Colour,
    Menu,
    Part,
    Reply,
    button,
    button_id,
    page,
    page_buttons,
)
from bot.ui.text import clip
from bot.usecases.play.panel import NO_LEVEL, spell_number
from bot.usecases.queries import OwnCasters

_CASTERS_A_PAGE = 4
_BUTTONS_EACH = 4


def panel(view: OwnCasters, start: int) -> Reply:
    if len(view.stored_casters) > 1:
        return _several(view, start)
    (stored,) = view.stored_casters
    sheet, drawing = view.ruleset.sheet(stored.caster), view.drawing
    if drawing is None:
        return Reply(status(sheet), Colour.MAGIC)
    ids, again = (stored.campaign, stored.id, drawing), _cast_again(stored, drawing)
    parts: list[Part] = [
        again[:3],
        again[3:],
        Menu("Cast a spell of any level", button_id("level", *ids), dict(_levels(sheet))),
        Menu("End a running spell", button_id("endspell", *ids), dict(_running(sheet))),
    ]
    buttons = _cast_buttons(view, stored)
    if stored.id in view.restable and pool.can_rest(stored.caster):
        buttons.append(button("Rest", "rest", *ids, style=ButtonStyle.success))
    useful = [each for each in parts if (each.labels if isinstance(each, Menu) else each)]
    return Reply(status(sheet), Colour.MAGIC, buttons, parts=useful)


def _several(view: OwnCasters, start: int) -> Reply:
    rest, parts = view.stored_casters[start:], list[Part]()
    blocks = page((party_member(view.ruleset.sheet(e.caster)) for e in rest), _CASTERS_A_PAGE)
    for stored, text in zip(rest, blocks, strict=False):
        parts.append(Beside(text, button("Open", "panel", stored.campaign, stored.id, 0)))
        if row := [*_cast_buttons(view, stored), *_cast_again(stored, view.drawing or 0)]:
            parts.append(row[:_BUTTONS_EACH])
    buttons = page_buttons(start, len(blocks), len(view.stored_casters), "status", view.campaign.id)
    return Reply("" if parts else "There is nobody else.", Colour.MAGIC, buttons, parts=parts)


def _cast_buttons(view: OwnCasters, stored: StoredCaster) -> list[Button]:
    if stored.id not in view.strikeable:
        return []
    return cast_buttons(stored, with_release=stored.id in view.restable)


def _cast_again(stored: StoredCaster, drawing: int) -> list[Button]:
    caster = stored.caster
    return [
        button(
            _label(each),
            "again",
            stored.campaign,
            stored.id,
            drawing,
            spell_number(each.spell),
            NO_LEVEL if each.level is None else each.level,
            style=ButtonStyle.primary,
        )
        for each in dict.fromkeys(reversed(caster.recent))
        if caster.condition == "awake" and (each.spell or each.level is not None)
    ]


def _label(recent: Recent) -> str:
    if recent.level is None:
        return recent.spell
    if not recent.spell:
        return level_name(recent.level).capitalize()
    return f"{clip(recent.spell, 70)} ({ordinal(recent.level)})"


def _levels(sheet: Sheet) -> Iterator[tuple[int, str]]:
    if sheet.caster.condition == "awake" and sheet.figures.can_use_magic:
        for level in range(0 if sheet.has_cantrips else 1, sheet.figures.highest_spell + 1):
            if sheet.casts_left(level) != 0:
                yield level, f"{level_name(level).capitalize()}, costs {sheet.cost(level)}"


def _running(sheet: Sheet) -> Iterator[tuple[int, str]]:
    for each in sheet.caster.still_running[-MAX_BUTTONS:]:
        facts = (each.spell or level_name(each.level), each.target, running.time_left(sheet, each))
        yield each.cast_id, clip(" · ".join(filter(None, facts)), 100)
