"""What can be done next, from the card of something that has just happened."""

from collections import Counter

from bot.engine.events import (
    Action,
    Adjusted,
    Edited,
    Released,
    Struck,
)
from bot.store.records import TimeEvent, Undone
from bot.ui.cards.phrases import cast_buttons
from bot.ui.reply import Button, button
from bot.usecases.outcome import RecordedEvent

_WITH_UNDO = Action | TimeEvent


def action_buttons(last: RecordedEvent, is_group: bool) -> list[Button]:
    entry, event, stored, buttons = last.entry, last.entry.event, last.stored, []
    if stored and not is_group and (exposed := stored.caster.exposed):
        about = event.action if type(event) is Undone else event
        if (
            exposed.cast_id == entry.id
            or exposed.cast_id == getattr(about, "cast_id", None)
            or (about is not event and isinstance(about, Released | Struck))
        ):
            buttons = cast_buttons(stored)
    if isinstance(event, _WITH_UNDO):
        buttons.append(
            button("Undo", "undoall", last.campaign, entry.batch, +entry.secret)
            if entry.batch
            else button("Undo", "undo", last.campaign, entry.id)
        )
    return buttons


def reveal_buttons(recorded_events: list[RecordedEvent]) -> list[Button]:
    outcomes = [
        (recorded, recorded.stored.caster.name)
        for recorded in recorded_events
        if recorded.stored
        and isinstance(recorded.entry.event, Action)
        and not isinstance(recorded.entry.event, Edited | Adjusted)
    ]
    whose = Counter(name for _, name in outcomes)

    def label(recorded: RecordedEvent, name: str) -> str:
        if whose[name] > 1:
            return f"Reveal {getattr(recorded.entry.event, 'spell', '') or name}"
        return "Reveal" if len(outcomes) == 1 else f"Reveal {name}"

    return [button(label(d, name), "reveal", d.campaign, d.entry.id) for d, name in outcomes]
