"""Erasing casters and users, in steps small enough that no other server waits.

Hold the server's lock. If a step fails, what is left is whole, and erasing can be asked for again.
"""

from collections.abc import AsyncIterator, Collection

from msgspec import convert
from msgspec.json import decode, encode
from msgspec.structs import replace

from bot.engine.spells.library import Library, OwnSpell
from bot.store import writes
from bot.store.database import Database
from bot.store.records import Campaign, Entry, StoredCaster
from bot.store.typed_text import Json, TypedText
from bot.store.writes import Write

_ENTRIES_AT_ONCE = 250
_SEARCHED_AT_ONCE = 5000
_CASTERS_AT_ONCE = 5
_NEWEST = 2**63 - 1


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def stored_casters(
        self, campaign: int, naming: int, or_among: Collection[int] = ()
    ) -> AsyncIterator[StoredCaster]:
        """A campaign's casters that have a user's id, never all in memory at once."""
        query = f"""
            SELECT record FROM casters WHERE campaign = ? AND id > ?
            AND (instr(record, ?) OR id IN (SELECT value FROM json_each(?)))
            ORDER BY id LIMIT {_CASTERS_AT_ONCE}"""
        last: int | None = 0
        while last is not None:
            records = await self._database.read_records(
                query, campaign, last, naming, str([*or_among])
            )
            some = decode(records, type=list[StoredCaster])
            for stored in some:
                yield stored
            last = max(each.id for each in some) if len(some) == _CASTERS_AT_ONCE else None

    async def drop_history(self, campaign: int, stored_casters: Collection[int]) -> None:
        """Oldest first, so that what remains still explains each caster."""
        query = f"""
            SELECT json_group_array(id) FROM (
                SELECT id FROM history WHERE campaign = ? AND id > ?
                AND caster_id IN (SELECT value FROM json_each(?))
                ORDER BY id LIMIT {_ENTRIES_AT_ONCE})"""
        last = 0
        while stored_casters:
            (found,) = await self._database.read_row(query, campaign, last, str([*stored_casters]))
            if not (ids := decode(found, type=list[int])):
                return
            await self._database.write([Write("drop entries", campaign, record=found)])
            last = max(ids)

    async def drop_casters(self, campaign: int, stored_casters: Collection[int]) -> None:
        await self.drop_history(campaign, stored_casters)
        for stored in stored_casters:
            await self._database.write([Write("drop caster", stored, campaign)])

    async def forget(self, campaign: Campaign, user: int, alias: str) -> None:
        """Take out the user's id and their text. The server must then leave the cache."""
        query = "SELECT record FROM spells WHERE campaign = ?"
        spells = await self._database.read_records(query, campaign.id)
        library = Library(decode(spells, type=list[OwnSpell]))
        typed = TypedText(user, alias, library)
        async for page in self._newest_first(campaign.id, user):
            for entry in page:
                typed.notice(entry)
        async for stored in self.stored_casters(campaign.id, user, typed.casters):
            old = encode(stored.without_player(user))
            new = encode(typed.cleaned(decode(old), stored.id))
            if new != encode(stored):
                await self._database.write([writes.put_caster(decode(new, type=StoredCaster))])
        # What repeats a text comes after it, and so is cleaned while that still shows whose it is.
        async for page in self._newest_first(campaign.id, user, typed.casters):
            cleaned = ((entry, typed.cleaned_entry(entry)) for entry in page)
            await self._database.write(
                [
                    writes.put_entry(campaign.id, decode(encode(new), type=Entry))
                    for old, new in cleaned
                    if new != old
                ]
            )
        rows = [
            Write("drop prompts of", user, campaign.id),
            writes.put_campaign(replace(campaign, name=typed.cleaned(campaign.name))),
        ]
        if str(user) in spells:
            renamed = convert(typed.cleaned(decode(spells)), list[OwnSpell])
            rows.append(writes.drop_spells(campaign.id, library.own.values()))
            rows.append(writes.put_spells(campaign.id, renamed))
        await self._database.write(rows)

    async def overwrite(self) -> bool:
        return await self._database.overwrite_erased()

    async def _newest_first(
        self, campaign: int, naming: int, or_of: Collection[int] = ()
    ) -> AsyncIterator[list[Json]]:
        """Pages of the entries that have a user's id, or are those casters'."""
        query = f"""
            SELECT floor, (SELECT '[' || ifnull(group_concat(record), '') || ']' FROM (
                SELECT record FROM history WHERE campaign = ?1 AND id < ?2 AND id >= floor
                AND (instr(record, ?3) OR caster_id IN (SELECT value FROM json_each(?4)))
                ORDER BY id DESC LIMIT {_ENTRIES_AT_ONCE}))
            FROM (SELECT ifnull(max(id), 0) AS floor FROM (
                SELECT id FROM history WHERE campaign = ?1 AND id < ?2
                ORDER BY id DESC LIMIT 1 OFFSET {_SEARCHED_AT_ONCE}))"""
        before = _NEWEST
        while before:
            floor, records = await self._database.read_row(
                query, campaign, before, naming, str([*or_of])
            )
            page = decode(records)
            yield page
            before = min(each["id"] for each in page) if len(page) == _ENTRIES_AT_ONCE else floor
