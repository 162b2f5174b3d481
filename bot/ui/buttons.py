"""Buttons, menus and modals. An id says all there is to know, so it works after any restart."""

import re
from collections.abc import Awaitable
from functools import partial
from typing import Any, cast, get_args

import discord

from bot.engine.field_types import MAX_POINTS
from bot.engine.refusal import Refusal
from bot.engine.requests import Cast, EndSpell, Release, Rest, Strike
from bot.store.errors import AlreadyDone
from bot.ui.errors import explain
from bot.ui.handler import PendingInteraction, handler_of
from bot.ui.pressed import Pressed
from bot.ui.reply import PageVerb
from bot.usecases import dispatch, privacy, prompts, queries
from bot.usecases.campaigns import campaign_admin
from bot.usecases.casters import caster_lookup, npcs
from bot.usecases.context import CommandContext
from bot.usecases.play import actions, combat, panel, resting, reveal, undo

_NUMBER = "[1-8]?[0-9]{1,18}"  # Any that SQLite can hold.
_ID = re.compile(rf"sp:([a-z]+):({_NUMBER}):({_NUMBER}(?::{_NUMBER})*)")
_PAGE_VERBS = get_args(PageVerb)


def answer_press(interaction: discord.Interaction) -> None:
    """Not a DynamicItem, for which discord.py would first rebuild the whole card's view."""
    data = cast(dict[str, Any], interaction.data)
    parts = _ID.fullmatch(":".join([data["custom_id"], *data.get("values", ())]))
    verb, campaign = (parts[1], int(parts[2])) if parts else ("", None)
    ids = [int(number) for number in parts[3].split(":")] if parts else []
    typed = "".join(each["component"]["value"] for each in data.get("components", ()))
    page_start = ids[-1] if verb in _PAGE_VERBS else None
    pressed = Pressed(interaction, data["custom_id"], verb, ids, typed, campaign, page_start)
    handler_of(interaction).answer(interaction, partial(_press, pressed), pressed)


async def _press(pressed: Pressed, pending: PendingInteraction) -> object:
    if not pressed.is_on_panel:
        return await pending.run(_use_case, pressed)
    try:
        return await pending.run(_tap, pressed)
    except (Refusal, AlreadyDone) as error:  # It may be out of date, or have had its one tap.
        return await pending.run(_with_panel, pressed, explain(error))


async def _tap(context: CommandContext, pressed: Pressed) -> object:
    result = await _use_case(context, pressed)
    if isinstance(result, actions.DamageAsked):
        return result
    return await _with_panel(context, pressed, result)


def _with_panel(context: CommandContext, pressed: Pressed, result: object) -> Awaitable[object]:
    return panel.redrawn(context, result, pressed.ids[0], pressed.listed_casters)


def _use_case(context: CommandContext, pressed: Pressed) -> Awaitable[object]:
    match pressed.verb, pressed.ids:
        case "release", [caster, cast_id]:
            return actions.act_on_cast(context, caster, cast_id, Release())
        case "struck", [caster, cast_id]:
            return actions.act_on_cast(context, caster, cast_id, Strike())
        case "damage", [caster, cast_id, roll] if roll <= 20:
            strike = Strike(roll or None, _damage(pressed.typed))
            return actions.act_on_cast(context, caster, cast_id, strike)
        case "undo", [entry]:
            return undo.undo_entry(context, entry)
        case "undoall", [batch, secret]:
            return undo.undo_batch(context, batch, bool(secret))
        case "undoall", [batch]:  # as version 1 posted it, on both of an action's cards
            return undo.undo_batch(context, batch, pressed.is_private)
        case "reveal", [entry]:
            return reveal.reveal(context, entry)

        case "cast", [_]:
            return queries.own_casters(context)
        case "again", [caster, drawing, spell, level]:
            return panel.cast_again(context, caster, drawing, spell, level)
        case "level", [caster, drawing, level]:
            return panel.tap(context, caster, drawing, Cast(str(level)))
        case "endspell", [caster, drawing, cast_id]:
            return panel.tap(context, caster, drawing, EndSpell(cast_id))
        case "rest", [caster, drawing]:
            return panel.tap(context, caster, drawing, Rest())

        case "next" | "end", [combat_id, number]:
            return combat.press(context, combat_id, number, ends_combat=pressed.verb == "end")
        case "endcombat", [_, combat_id]:
            return combat.press(context, combat_id, None, ends_combat=True)
        case "restnpcs", [key, hours, time_has_passed]:
            return resting.rest_npcs(context, key, hours, bool(time_has_passed))
        case "dismiss", [_]:
            return npcs.offer_dismissal(context)

        case "pick", [prompt, caster, version]:
            return dispatch.pick(context, prompt, caster, version)
        case "spell", [prompt, place]:
            return dispatch.pick_spell(context, prompt, place)
        case "list", [prompt, place]:
            return dispatch.pick_list(context, prompt, place)
        case "confirm", [prompt]:
            return dispatch.confirm(context, prompt)
        case "tap", [prompt]:
            return dispatch.tap(context, prompt)
        case "cancel", [prompt]:
            return prompts.cancel(context, prompt)
    return _page(context, pressed.verb, pressed.ids)


def _page(context: CommandContext, verb: str, ids: list[int]) -> Awaitable[object]:
    match verb, ids:
        case "status", [_]:
            return queries.own_casters(context)
        case "panel", [caster, _]:
            return queries.panel_of(context, caster)
        case "sheet", [caster, _]:
            return queries.show(context, caster_lookup.by_id(context, caster), "sheet")
        case "book", [caster, _]:
            return queries.show(context, caster_lookup.by_id(context, caster), "book")
        case "party", [_]:
            return queries.party(context, with_npcs=False)
        case "history", [caster, before]:
            of = caster_lookup.by_id(context, caster) if caster else None
            return queries.history(context, of, before)
        case "batch" | "secrets", [batch, _]:
            return queries.batch(context, batch, secret=verb == "secrets")
        case "campaign", [_]:
            return campaign_admin.show(context)
        case "privacy", [_]:
            return privacy.show(context)
    raise Refusal("I don't know that button. Run the command again.")


def _damage(typed: str) -> int:
    if not typed.strip().isdecimal() or len(typed) > 10 or int(typed) > MAX_POINTS:
        raise Refusal(f"Damage is a whole number from 0 to {MAX_POINTS:,}. Press Struck again.")
    return int(typed)
