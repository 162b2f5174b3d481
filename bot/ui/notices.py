"""What an action means for the cards that were posted before it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from bot.engine.events import Released, SpellEnded, Struck, TimePassed
from bot.store.records import CombatMoved, Entry, Undone
from bot.ui.reply import button_id
from bot.ui.text import clip, escape
from bot.usecases.casters.npcs import DISMISSED
from bot.usecases.outcome import Outcome, RecordedEvent
from bot.usecases.play import combat
from bot.usecases.play.undo import UNDONE

PARTLY_UNDONE = "Partly undone."


class Notice(NamedTuple):
    subject: str  # the id of the button that it concerns
    note: str | None  # None: it stands again
    secret: bool = False  # and so for private cards alone


def notices_of(outcome: Outcome) -> dict[str, Notice]:
    """By their subjects."""
    notices: list[Notice] = []
    for recorded in outcome.recorded_events:
        if notices_for := _BY_EVENT.get(type(event := recorded.entry.event)):
            notices += notices_for(recorded, event)
    for entry in outcome.undone:
        notices += _undone(outcome, entry)
    if outcome.is_dismissal:
        notices.append(Notice(button_id("dismiss", outcome.campaign.id, 0), DISMISSED))
    return {each.subject: each for each in notices}


def _undone(outcome: Outcome, entry: Entry) -> Iterator[Notice]:
    if not isinstance(entry.event, TimePassed):  # A hidden caster's goes with the public card.
        campaign, secret = outcome.campaign.id, entry.secret
        note = UNDONE if outcome.is_wholly_undone else PARTLY_UNDONE
        if entry.batch:
            yield Notice(button_id("undoall", campaign, entry.batch, +secret), note, secret)
        else:
            yield Notice(button_id("undo", campaign, entry.id), note, secret)
        if hasattr(entry.event, "spell"):
            struck = button_id("struck", campaign, entry.caster_id or 0, entry.id)
            yield Notice(struck, UNDONE, secret)


def _round_over(recorded: RecordedEvent, event: CombatMoved) -> Iterator[Notice]:
    if event.move != "start":
        note = combat.round_over(event.round) if event.move == "next" else combat.COMBAT_OVER
        yield _of_round(recorded, event, event.round, note)


def _cast_over(recorded: RecordedEvent, event: Released | Struck | SpellEnded) -> Iterator[Notice]:
    if not (isinstance(event, Struck) and _exposed(recorded) == event.cast_id):
        yield _of_cast(recorded, event.cast_id, _ending(event))


def _standing_again(recorded: RecordedEvent, undone: Undone) -> Iterator[Notice]:
    action = undone.action
    if isinstance(action, CombatMoved):
        yield _of_round(recorded, action, action.round, None)
        if number := combat.round_after(action):
            yield _of_round(recorded, action, number, combat.round_undone(number))
    elif cast_id := _exposed(recorded):
        yield _of_cast(recorded, cast_id, None)


def _exposed(recorded: RecordedEvent) -> int | None:
    exposed = recorded.stored.caster.exposed if recorded.stored else None
    return exposed.cast_id if exposed else None


def _of_round(recorded: RecordedEvent, move: CombatMoved, number: int, note: str | None) -> Notice:
    return Notice(button_id("next", recorded.campaign, move.combat or 0, number), note)


def _of_cast(recorded: RecordedEvent, cast_id: int, note: str | None) -> Notice:
    entry = recorded.entry
    subject = button_id("struck", recorded.campaign, entry.caster_id or 0, cast_id)
    return Notice(subject, note, entry.secret)


def _ending(event: Released | Struck | SpellEnded) -> str:
    spell = escape(clip(event.spell, 40)) or "the spell"
    if isinstance(event, Released):
        failed = event.hopeless or (event.roll and not event.roll.succeeded)
        return f"Released: {spell} {'failed' if failed else 'went off'}"
    if isinstance(event, SpellEnded):
        return f"Ended: {spell} is over"
    return f"Struck: {spell} {'went on' if event.kept else 'was lost'}"


_BY_EVENT: dict[type, Callable[[RecordedEvent, Any], Iterator[Notice]]] = {
    Undone: _standing_again,
    CombatMoved: _round_over,
    **dict.fromkeys((Released, Struck, SpellEnded), _cast_over),
}
