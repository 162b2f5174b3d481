from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from bot.engine.spells import Library, Spell
from bot.store.cache import Server
from bot.store.records import Campaign, Character, Entry
from bot.store.statements import Write

_RECORD_SIZE = 300
_SPELL_SIZE = 100
_ENTRY_SIZE = 110


def put_spells(campaign: int, spells: Iterable[Spell]) -> Write:
    return "put spells", {"campaign": campaign, "spells": list(spells)}


class Changes(Struct):
    """What one command does to a server: first as writes, then, once committed, to the cache."""

    entries: list[Entry] = field(default_factory=list)
    characters: dict[int, Character] = field(default_factory=dict)
    campaigns: list[Campaign] = field(default_factory=list)
    dropped: list[Character] = field(default_factory=list)
    library: tuple[int, Library] | None = None  # with its campaign
    # A user whose id is to leave every record, and what to call them where they were mentioned.
    forgotten: tuple[int, str] | None = None

    def writes(self, server: Server) -> Iterator[Write]:
        for entry in self.entries:
            yield "add entry", entry
        for character in self.characters.values():
            yield "put character", character
        for campaign in self.campaigns:
            yield "put campaign", campaign
        for character in self.dropped:
            yield "drop character", character.id
        if self.library:
            campaign_id, library = self.library
            yield put_spells(campaign_id, library.own.values())
        if self.forgotten:
            user, alias = self.forgotten
            for campaign_id in server.campaigns:
                yield "forget user", {"campaign": campaign_id, "user": user, "alias": alias}

    def apply(self, server: Server) -> int:
        """Returns about how many bytes this adds to the cache."""
        if self.forgotten or any(campaign.server is None for campaign in self.campaigns):
            server.forget()
            return 0
        server.prompt, added = None, 0
        for campaign in self.campaigns:
            if campaign.id not in server.campaigns:
                added += _RECORD_SIZE
            server.campaigns[campaign.id] = campaign
        for character in self.characters.values():
            roster = server.rosters[character.campaign]
            added += _growth(roster.characters.get(character.id), character)
            roster.put(character)
        for entry in self.entries:
            if entry.character:
                latest = server.rosters[entry.campaign].latest
                if entry.character not in latest:
                    added += _ENTRY_SIZE
                latest[entry.character] = entry
        for character in self.dropped:
            server.rosters[character.campaign].drop(character)
        if self.library:
            campaign_id, library = self.library
            roster = server.rosters[campaign_id]
            added += _SPELL_SIZE * max(0, len(library.own) - len(roster.library.own))
            roster.library = library
        return added


def _growth(old: Character | None, new: Character) -> int:
    if old is None:
        return _RECORD_SIZE
    return _SPELL_SIZE * max(0, new.caster.recorded_count() - old.caster.recorded_count())
