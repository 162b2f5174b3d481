"""Taking back the latest standing action. The history keeps both it and the undoing."""

from msgspec.structs import replace

from bot.engine import pool
from bot.engine.events import Action, Rested
from bot.engine.refusal import Refusal
from bot.engine.rewind import rewind
from bot.store.records import Character, Entry, Undone
from bot.table import choosing, rights
from bot.table.ledger import Ledger, Outcome
from bot.table.seat import Seat

_GONE = "That action is no longer on record."


async def undo_latest(seat: Seat, character: Character) -> Outcome:
    rights.require_player(seat, character)
    if character.standing is None:
        raise Refusal(f"{character.caster.name} has nothing left to undo.")
    return await undo_entry(seat, character.standing)


async def undo_entry(seat: Seat, entry_id: int) -> Outcome:
    entry = await seat.store.entry(seat.server, seat.campaign.id, entry_id)
    if entry is None or entry.character is None or not isinstance(entry.event, Action):
        raise Refusal(_GONE)
    rights.require_player(seat, choosing.by_id(seat, entry.character))
    # A group rests as one action, but each release is an action of its own.
    if entry.batch and isinstance(entry.event, Rested):
        return await undo_batch(seat, entry.batch)
    return await _undo(seat, [entry])


async def undo_batch(seat: Seat, batch: int) -> Outcome:
    """A group's rest, or the releases at a round's end; but not the releases before a rest."""
    entries = await seat.store.history.batch(seat.campaign.id, batch)
    actions = [entry for entry in entries if isinstance(entry.event, Action)]
    if not actions:
        raise Refusal(_GONE)
    return await _undo(
        seat, [each for each in actions if isinstance(each.event, Rested)] or actions
    )


async def _undo(seat: Seat, entries: list[Entry]) -> Outcome:
    """Undo these very actions, for everyone who has not acted since."""
    standing, overtaken = [], []
    for entry in entries:
        character = seat.roster.characters.get(entry.character or 0)
        if character and seat.sees(character):
            if character.standing == entry.id:
                standing.append((character, entry))
            elif (character.standing or 0) > entry.id:
                overtaken.append(character)
    if not standing:
        raise Refusal(
            f"{overtaken[0].caster.name} has acted since. /undo takes back the latest action first."
            if overtaken
            else "That has already been undone."
        )
    ledger = Ledger(seat, batch=len(standing) > 1)
    for character, entry in standing:
        _take_back(ledger, character, entry)
    ledger.outcome.passed_over += [(each, "acted since") for each in overtaken]
    return await ledger.commit()


def _take_back(ledger: Ledger, character: Character, entry: Entry) -> None:
    assert isinstance(entry.event, Action)
    rights.check_undo(ledger.seat, character, entry)
    caster = pool.refit(rewind(character.caster, entry.replaced), ledger.seat.campaign.rules)
    caster.check()
    after = replace(character, caster=caster, standing=entry.previous)
    ledger.record(character, after, Undone(entry.event))
