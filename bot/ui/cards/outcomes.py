"""The card for something that has just happened. Hidden casters' part of it is kept private."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from msgspec import Struct

from bot.engine import pool
from bot.engine.caster import Caster
from bot.engine.events import (
    Adjusted,
    Created,
    Edited,
    Released,
    Rested,
    SpellCast,
    Struck,
    TimePassed,
)
from bot.engine.field_types import Condition
from bot.engine.grammar import count
from bot.engine.ruleset import Ruleset
from bot.engine.running import ended_in_secret
from bot.store.records import CasterDeleted, Entry, Given, Shared, StoredCaster, Undone
from bot.ui.cards.caster_wording import regained
from bot.ui.cards.casters import profile
from bot.ui.cards.event_text import EventText
from bot.ui.cards.event_wording import describe_event
from bot.ui.cards.outcome_buttons import action_buttons, reveal_buttons
from bot.ui.cards.phrases import names, pool_line
from bot.ui.cards.rounds import dismiss_button, npc_buttons, npc_text, round_buttons, round_parts
from bot.ui.reply import Colour, Reply, Verb, page, page_buttons
from bot.ui.text import escape, mention
from bot.usecases.outcome import Outcome, Reason, RecordedEvent
from bot.usecases.play.reveal import Disclosure

_PASSED_OVER: dict[Reason, str] = {
    "away": "Away, so not resting",
    "hidden": "Hidden, so not resting",
    "in combat": "In a combat, so not resting",
    "coma": "In a coma, where rest does nothing",
    "dead": "Dead",
    "acted since": "Not undone, having acted since",
    "awake": "Keeping watch",
}
_COLLAPSES: dict[Condition | None, str] = {
    "unconscious": "falls unconscious",
    "coma": "falls into a coma",
    "dead": "dies",
}
_MOST_EVENTS = 50
_MOST_REVEALS = 8
_ROOM, _ROOM_IN_A_ROUND = 2400, 1200


class _Half(Struct):
    """What everyone may see of an outcome, or what only a GM may."""

    is_secret: bool
    recorded_events: list[RecordedEvent]
    passed_over: Sequence[tuple[StoredCaster, Reason]] = ()
    ended: tuple[str, ...] = ()
    running_again: tuple[str, ...] = ()


def outcome(result: Outcome, start: int) -> Reply:
    public, secret = _Half(False, []), _Half(True, [])
    for recorded in result.recorded_events:
        half, event = secret if recorded.entry.secret else public, recorded.entry.event
        if type(event) is TimePassed and recorded.stored:
            caster = recorded.stored.caster
            half.ended += _spells_of(caster, event.ended)
            if result.is_for_gm and result.ruleset.house_rules.durations:
                secret.ended += _spells_of(caster, ended_in_secret(caster, event.seconds))
        elif type(event) is Undone and isinstance(event.action, TimePassed) and recorded.stored:
            caster = recorded.stored.caster
            running = {each.spell for each in caster.still_running}
            back = (each for each in event.action.ended if each in running)
            half.running_again += _spells_of(caster, back)
        else:
            half.recorded_events.append(recorded)
    for half in (public, secret) if result.passed_over else ():
        half.passed_over = [e for e in result.passed_over if e[0].caster.hidden == half.is_secret]

    aside = _for_the_gm(result, secret, start) if result.is_for_gm else None
    if aside and not public.recorded_events:
        return aside
    reply = _card(result, public, start)
    if result.round:
        reply.parts = round_parts(result.round, result.ruleset, secret=False)
        reply.buttons[:0] = round_buttons(result.round, result.campaign.id)
    reply.aside = aside
    return reply


def _spells_of(caster: Caster, spells: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{caster.name}'s {spell or 'spell'}" for spell in spells)


def _for_the_gm(result: Outcome, half: _Half, start: int) -> Reply | None:
    parts = round_parts(result.round, result.ruleset, secret=True) if result.round else []
    parts += [npc_text(result.npcs)] if result.npcs else []
    if half.recorded_events or half.passed_over or half.ended or half.running_again:
        reply = _card(result, half, start)
    elif parts:
        reply = Reply("")
    else:
        return None
    reply.parts = parts
    reply.buttons += npc_buttons(result.npcs, result.campaign.id) if result.npcs else []
    return reply


def disclosure(result: Disclosure, start: int) -> Reply:
    words = describe_event(result.recorded)
    return Reply(words.headline, words.colour, private=False)


def _card(result: Outcome, half: _Half, start: int) -> Reply:
    recorded_events, secret = half.recorded_events, half.is_secret
    footer = [f"**Ended:** {names(half.ended)}"] if half.ended else []
    if half.running_again:
        footer.append(f"**Running again:** {names(half.running_again)}")
    if half.passed_over:
        footer += _passed_over(half.passed_over)
    if len(recorded_events) > 1 and (alike := _just_the_same(recorded_events[1:])):
        recorded_events = recorded_events[:1]
        footer.insert(0, f"The same goes for {names(alike)}.")
    if start >= len(recorded_events):
        return Reply("\n".join(footer) or "There is nothing more to show.")

    first, is_group, is_by_owner = recorded_events[0], False, True
    for recorded in recorded_events:
        is_group |= recorded.entry.caster_id != first.entry.caster_id
        is_by_owner &= recorded.stored is not None and recorded.stored.owner == first.entry.actor
    if result.remark:
        footer.append(escape(result.remark))
    if not is_by_owner:
        footer.append(f"-# By {mention(first.entry.actor)}")

    most = _MOST_REVEALS if secret else _MOST_EVENTS
    shown = recorded_events[start : start + most]
    texts = _group_texts(shown) if is_group else [*map(describe_event, shown)]
    room = _ROOM_IN_A_ROUND if result.round or result.npcs else _ROOM
    blocks = page(map(_block, shown, texts, repeat(result.ruleset)), most, room)
    gap = "\n\n" if len(blocks) > 1 else "\n"
    text = gap.join([*blocks, "\n".join(footer)] if footer else blocks)

    buttons = [] if result.is_looked_up else action_buttons(recorded_events[-1], is_group)
    if type(first.entry.event) is Created and first.stored and first.stored.for_one_fight:
        buttons.append(dismiss_button(result.campaign.id))
    if secret:
        buttons += reveal_buttons(shown[: len(blocks)])
    if batch := first.entry.batch:
        verb: Verb = "secrets" if secret else "batch"
        buttons += page_buttons(
            start, len(blocks), len(recorded_events), verb, result.campaign.id, batch
        )
    return Reply(text, texts[0 if is_group else -1].colour, buttons, secret)


def _just_the_same(later: list[RecordedEvent]) -> list[str]:
    """The rest of several casters that were made or dismissed together."""
    made = [e.stored.caster.name for e in later if e.stored and type(e.entry.event) is Created]
    return made or [e.entry.event.name for e in later if type(e.entry.event) is CasterDeleted]


def _group_texts(recorded_events: list[RecordedEvent]) -> list[EventText]:
    """Those who rest together have one heading."""
    texts, rest_announced = [], False
    for recorded in recorded_events:
        event = recorded.entry.event
        if recorded.stored and type(event) is Rested:
            heading = "" if rest_announced else f"**A rest of {count(event.hours, 'hour')}**\n"
            again = " The last thing they did was rest." * event.again
            line = f"**{escape(recorded.stored.caster.name)}** · {regained(event)}{again}"
            texts.append(EventText(heading, [line], Colour.GOOD))
            rest_announced = True
        else:
            texts.append(describe_event(recorded))
    return texts


def _block(recorded: RecordedEvent, text: EventText, ruleset: Ruleset) -> str:
    lines, entry = [text.headline, *text.details, text.hint], recorded.entry
    if recorded.stored and type(entry.event) not in (Shared, Given):
        lines += _aftermath(recorded.stored.caster, entry, ruleset)
        lines.append(pool_line(entry))
    return "\n".join(filter(None, lines))


def _aftermath(caster: Caster, entry: Entry, ruleset: Ruleset) -> Iterable[str]:
    event = entry.event
    if entry.condition in _COLLAPSES and isinstance(
        event, SpellCast | Released | Struck | Adjusted
    ):
        return [f"**{escape(caster.name)} {_COLLAPSES[entry.condition]}.**"]
    if type(event) is Created:
        return profile(ruleset.sheet(caster))
    if type(event) is Edited and event.old_maximum != entry.maximum:
        return [
            f"Maximum: {event.old_maximum} → {entry.maximum}",
            f"Pool: {escape(pool.working(ruleset.sheet(caster)))}",
        ]
    return ()


def _passed_over(passed_over: Sequence[tuple[StoredCaster, Reason]]) -> Iterator[str]:
    reasons = dict.fromkeys(reason for _, reason in passed_over)
    for reason in reasons:
        whom = names(
            [each.caster.name for each, why in passed_over if why == reason], 600 // len(reasons)
        )
        yield f"{_PASSED_OVER[reason]}: {whom}"
