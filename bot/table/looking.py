"""Look-ups. They change nothing, and show a player nothing hidden."""

from dataclasses import dataclass

from bot.engine import systems
from bot.engine.names import name_key
from bot.engine.requests import Learn, Purify, Request
from bot.store.cache import Roster
from bot.store.records import Campaign, Character, Entry
from bot.table import choosing
from bot.table.ledger import Deed, Outcome
from bot.table.orders import Part
from bot.table.seat import Seat

HISTORY_PAGE = 10
_SPARKLINE = 16
_RULE_BEHIND: dict[Part, type[Request]] = {"book": Learn, "reservoir": Purify}


@dataclass
class CasterView:
    campaign: Campaign
    character: Character
    part: Part


@dataclass
class OwnCasters:
    campaign: Campaign
    characters: list[Character]


@dataclass
class Party:
    campaign: Campaign
    characters: list[Character]
    is_board: bool = False


@dataclass
class HistoryPage:
    campaign: Campaign
    of: Character | None
    deeds: list[Deed]  # newest first, and more than a page if there are more
    is_newest: bool


async def show(seat: Seat, character: Character, part: Part) -> CasterView:
    rule = _RULE_BEHIND.get(part)
    if rule and not systems.supports(character.caster, rule):
        raise character.caster.lacks(rule.feature)
    return CasterView(seat.campaign, character, part)


async def own_casters(seat: Seat) -> OwnCasters:
    characters = {each.id: each for each in (*choosing.implied(seat), *choosing.own(seat))}
    if not characters:
        raise choosing.no_caster(seat)
    return OwnCasters(seat.campaign, list(characters.values()))


def party_of(campaign: Campaign, roster: Roster, is_board: bool = False) -> Party:
    shown = (each for each in roster.characters.values() if not each.caster.hidden)
    return Party(campaign, sorted(shown, key=lambda each: name_key(each.caster.name)), is_board)


async def party(seat: Seat) -> Party:
    return party_of(seat.campaign, seat.roster)


async def history(seat: Seat, of: Character | None, before: int = 0) -> HistoryPage:
    characters = seat.roster.characters.values()
    entries = await seat.store.history.page(
        seat.campaign.id,
        _SPARKLINE if of else HISTORY_PAGE + 1,
        before,
        of.id if of else None,
        None if seat.is_gm else [each.id for each in characters if each.caster.hidden],
    )
    return HistoryPage(seat.campaign, of, _deeds(seat, entries), is_newest=not before)


async def batch(seat: Seat, batch_id: int, secret: bool) -> Outcome:
    """The public or the secret half of an action that was too long for one card."""
    deeds = _deeds(seat, await seat.store.history.batch(seat.campaign.id, batch_id))
    shown = [
        deed
        for deed in deeds
        if deed.entry.secret == secret
        and (seat.is_gm or not (secret or (deed.character and deed.character.caster.hidden)))
    ]
    return Outcome(seat.campaign, shown)


def _deeds(seat: Seat, entries: list[Entry]) -> list[Deed]:
    return [Deed(entry, seat.roster.characters.get(entry.character or 0)) for entry in entries]
