"""Rounds. The end of one releases the casts held in its channel."""

from msgspec.structs import replace

from bot.engine.refusal import Refusal
from bot.engine.requests import Release
from bot.store.records import Character, CombatMoved
from bot.table import choosing, rights
from bot.table.ledger import Ledger, Outcome
from bot.table.seat import Seat


async def start(seat: Seat) -> Outcome:
    rights.require_gm(seat, "start a combat")
    if seat.in_combat:
        raise Refusal("A combat is already running here. Use /combat next or /combat end.")
    ledger = Ledger(seat)
    _move(ledger, CombatMoved("start", 1), 1)
    return await ledger.commit()


async def next_round(seat: Seat, keep: str | None) -> Outcome:
    ending = _current_round(seat)
    kept = None
    if keep is not None:
        namesakes = choosing.named(seat, keep)
        kept = next((each for each in namesakes if held_here(seat, each)), None)
        if kept is None:
            raise Refusal(f"{namesakes[0].caster.name} is not holding a spell in this combat.")
    ledger = Ledger(seat, batch=True)
    _move(ledger, CombatMoved("next", ending), ending + 1)
    return await _release_all(ledger, kept)


async def end(seat: Seat) -> Outcome:
    ledger = Ledger(seat, batch=True)
    _move(ledger, CombatMoved("end", _current_round(seat)), None)
    return await _release_all(ledger, None)


def held_here(seat: Seat, character: Character) -> bool:
    held = character.caster.held
    return held is not None and held.held_in == seat.visitor.channel


def _current_round(seat: Seat) -> int:
    rights.require_gm(seat, "run a combat")
    if not seat.in_combat:
        raise Refusal("No combat is running here. Begin one with /combat start.")
    return seat.campaign.rounds[seat.visitor.channel]


def _move(ledger: Ledger, event: CombatMoved, new_round: int | None) -> None:
    campaign, here = ledger.seat.campaign, ledger.seat.visitor.channel
    rounds = {channel: number for channel, number in campaign.rounds.items() if channel != here}
    if new_round:
        rounds[here] = new_round
    ledger.announce(replace(campaign, rounds=rounds), event)


async def _release_all(ledger: Ledger, kept: Character | None) -> Outcome:
    """Only a GM gets here, and so hidden casters are released too."""
    for character in ledger.seat.roster.characters.values():
        if character is kept:
            ledger.outcome.passed_over.append((character, "kept"))
        elif character.caster.casting and held_here(ledger.seat, character):
            ledger.perform(character, Release())
    return await ledger.commit()
