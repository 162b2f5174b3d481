"""Taking back the latest standing action. The history keeps both it and the undoing."""

from msgspec.structs import replace

from bot.engine import pool
from bot.engine.events import Action
from bot.engine.refusal import Refusal
from bot.engine.rewind import rewind
from bot.store.records import Character, Entry, Undone
from bot.table import choosing, rights
from bot.table.ledger import Ledger, Outcome
from bot.table.seat import Seat


async def undo_latest(seat: Seat, character: Character) -> Outcome:
    rights.require_player(seat, character)
    if character.standing is None:
        raise Refusal(f"{character.caster.name} has nothing left to undo.")
    return await undo_entry(seat, character.standing)


async def undo_entry(seat: Seat, entry_id: int) -> Outcome:
    """Undo this very action, for everyone in it who has not acted since."""
    entry = await seat.store.history.entry(seat.campaign.id, entry_id)
    if entry is None or entry.character is None or not isinstance(entry.event, Action):
        raise Refusal("That action is no longer on record.")
    named = choosing.by_id(seat, entry.character)
    rights.require_player(seat, named)

    standing, overtaken = [], []
    for part in await _parts(seat, entry):
        character = seat.roster.characters.get(part.character or 0)
        if character and character.standing == part.id:
            standing.append((character, part))
        elif character and (character.standing or 0) > part.id:
            overtaken.append(character)
    if not standing:
        raise Refusal(
            f"{named.caster.name} has acted since. /undo takes back the latest action first."
            if overtaken
            else "That has already been undone."
        )

    ledger = Ledger(seat, batch=len(standing) > 1)
    for character, part in standing:
        if rights.plays(seat, character):
            _take_back(ledger, character, part)
    if not ledger.outcome.deeds:
        raise Refusal("What is left of that action is for a GM to undo.")
    ledger.outcome.passed_over += [(each, "acted since") for each in overtaken if seat.sees(each)]
    return await ledger.commit()


async def _parts(seat: Seat, entry: Entry) -> list[Entry]:
    """A batch can hold releases and then rests. Each kind is an action of its own."""
    if entry.batch is None:
        return [entry]
    batch = await seat.store.history.batch(seat.campaign.id, entry.batch)
    return [part for part in batch if type(part.event) is type(entry.event)]


def _take_back(ledger: Ledger, character: Character, entry: Entry) -> None:
    assert isinstance(entry.event, Action)
    rights.check_undo(ledger.seat, character, entry)
    caster = pool.refit(rewind(character.caster, entry.replaced), ledger.seat.campaign.rules)
    caster.check()
    after = replace(character, caster=caster, standing=entry.previous)
    ledger.record(character, after, Undone(entry.event))
