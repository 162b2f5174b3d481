"""Telling the players what came of something that a hidden caster did."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.events import Released, SpellCast, Struck
from bot.engine.features.scrolls import ScrollRead
from bot.engine.refusal import Refusal
from bot.store.records import Entry, Revealed, Undone
from bot.usecases import rights
from bot.usecases.casters import caster_lookup
from bot.usecases.context import CommandContext
from bot.usecases.outcome import RecordedEvent
from bot.usecases.transaction import Transaction


@dataclass
class Disclosure:
    recorded: RecordedEvent


async def reveal(context: CommandContext, entry_id: int) -> Disclosure:
    rights.require_gm(context, "reveal that")
    action = await context.store.history.action(context.campaign.id, entry_id)
    entry = next((each for each in action if each.id == entry_id), None)
    if entry is None or entry.caster_id is None:
        raise Refusal("That action is no longer on record.")
    if entry.undone or isinstance(entry.event, Undone):
        raise Refusal("That was undone, so there is nothing to reveal.")
    stored = caster_lookup.by_id(context, entry.caster_id)
    entry = await _what_came_of(context, entry)
    context.idempotency_key = entry.id  # However often it is pressed, it is revealed once.
    transaction = Transaction(context)
    transaction.record(stored, stored, Revealed(), secret=True)
    await transaction.commit()
    if isinstance(entry.event, SpellCast | Released | ScrollRead):
        entry = replace(entry, event=replace(entry.event, target=""))
    return Disclosure(RecordedEvent(context.campaign.id, entry, stored))


async def _what_came_of(context: CommandContext, entry: Entry) -> Entry:
    """A cast's release or strike, if it has had one."""
    if isinstance(entry.event, SpellCast):
        for later in await context.store.history.next_casting(context.campaign.id, entry):
            if isinstance(later.event, Released | Struck):
                return later
    return entry
