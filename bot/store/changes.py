from collections.abc import Iterator

from msgspec import Struct, field

from bot.engine.spells import Library, Spell
from bot.store.cache import Server
from bot.store.database import Write
from bot.store.records import Campaign, Character, Entry

_CHARACTER_SIZE = 300
_SPELL_SIZE = 100


def spell_row(campaign: int, spell: Spell) -> dict[str, object]:
    return {"campaign": campaign, "key": " ".join(spell.key), "spell": spell}


class Changes(Struct):
    """What one command does to a server: first as writes, then, once committed, to the cache."""

    entries: list[Entry] = field(default_factory=list)
    characters: dict[int, Character] = field(default_factory=dict)
    campaigns: list[Campaign] = field(default_factory=list)
    dropped: list[Character] = field(default_factory=list)
    # A campaign, its spells to put, and its spells to drop.
    spells: tuple[int, list[Spell], list[Spell]] | None = None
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
        if self.spells:
            campaign_id, put, dropped = self.spells
            yield from (("put spell", spell_row(campaign_id, spell)) for spell in put)
            yield from (("drop spell", spell_row(campaign_id, spell)) for spell in dropped)
        if self.forgotten:
            user, alias = self.forgotten
            for campaign_id in server.campaigns:
                yield "forget user", {"campaign": campaign_id, "user": user, "alias": alias}

    def apply(self, server: Server) -> None:
        if self.forgotten or None in [campaign.server for campaign in self.campaigns]:
            server.forget()
            return
        for campaign in self.campaigns:
            server.campaigns[campaign.id] = campaign
        for character in self.characters.values():
            roster = server.rosters[character.campaign]
            if character.id not in roster.characters:
                server.size += _CHARACTER_SIZE
            roster.put(character)
        for character in self.dropped:
            server.rosters[character.campaign].drop(character)
        if self.spells:
            campaign_id, put, dropped = self.spells
            roster = server.rosters[campaign_id]
            kept = (spell for spell in roster.library.own.values() if spell not in dropped)
            roster.library = Library([*kept, *put])
            server.size += _SPELL_SIZE * len(put)
