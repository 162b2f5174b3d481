"""Reading the history, and the prompts that wait on it."""

from collections.abc import Collection

import msgspec

from bot.store.database import Database
from bot.store.records import Entry, Prompt

# A batch's ids are consecutive: at most a release and a rest for each caster, and a heading.
_BATCH_SPAN = 2000
_NEWEST = 2**63 - 1

ENTRY_JSON = """json_object(
    'id', id, 'campaign', campaign, 'character', character, 'batch', batch, 'previous', previous,
    'at', at, 'actor', actor, 'subject', subject, 'points', points, 'maximum', maximum,
    'condition', condition, 'secret', json(CASE WHEN secret THEN 'true' ELSE 'false' END),
    'event', json(event), 'replaced', json(replaced)
)"""
_ENTRIES = msgspec.json.Decoder(list[Entry])


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entry(self, campaign: int, entry_id: int) -> Entry | None:
        found = await self._entries("id = ? AND campaign = ?", entry_id, campaign)
        return found[0] if found else None

    async def batch(self, campaign: int, batch: int) -> list[Entry]:
        """Oldest first."""
        where = f"campaign = ?1 AND id BETWEEN ?2 AND ?2 + {_BATCH_SPAN} AND batch = ?2"
        return (await self._entries(where, campaign, batch))[::-1]

    async def page(
        self,
        campaign: int,
        limit: int,
        before: int = 0,
        character: int | None = None,
        concealed: Collection[int] | None = None,
    ) -> list[Entry]:
        """Newest first. With `concealed`, without those casters and without secret entries."""
        where = "campaign = ? AND character = ?" if character else "campaign = ?"
        parameters: list[object] = [campaign, character] if character else [campaign]
        if concealed is not None:
            where += (
                " AND NOT secret AND ifnull(character, 0) NOT IN (SELECT value FROM json_each(?))"
            )
            parameters.append(str(list(concealed)))
        where += " AND id < ? ORDER BY id DESC LIMIT ?"
        return await self._entries(where, *parameters, before or _NEWEST, limit)

    async def count(self, campaign: int) -> int:
        query = "SELECT count(*) FROM history WHERE campaign = ?"
        return int((await self._database.read_row(query, campaign))[0])

    async def count_naming(self, campaign: int, user: int, with_secrets: bool) -> int:
        query = """SELECT count(*) FROM history
                   WHERE campaign = ? AND ? IN (actor, subject) AND (? OR NOT secret)"""
        return int((await self._database.read_row(query, campaign, user, with_secrets))[0])

    async def unanswered_prompt(self, campaign: int, prompt_id: int) -> Prompt | None:
        user, once, at, question = await self._database.read_row(
            """SELECT max(user), once, at, question FROM prompts WHERE id = ? AND campaign = ?
               AND NOT EXISTS (SELECT 1 FROM history WHERE history.once = prompts.once)""",
            prompt_id,
            campaign,
        )
        return Prompt(prompt_id, campaign, user, once, at, msgspec.Raw(question)) if user else None

    async def _entries(self, where: str, *parameters: object) -> list[Entry]:
        query = f"SELECT json_group_array({ENTRY_JSON}) FROM (SELECT * FROM history WHERE {where})"
        (entries,) = await self._database.read_row(query, *parameters)
        return sorted(_ENTRIES.decode(entries), key=lambda entry: -entry.id)
