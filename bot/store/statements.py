"""Any number of writes as one SQL statement, against the views of data/sql/writes.sql."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from bot.store.records import NOTHING, Character, Entry

Kind = Literal[
    "add entry",
    "put character",
    "drop character",
    "put campaign",
    "put spells",
    "add prompt",
    "expire prompts",
    "forget user",
    "sweep",
    "put server",
    "drop server",
    "put note",
]
Write = tuple[Kind, object]

_WRITES = """
    INSERT INTO writes
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
"""
_DEED = f"INSERT INTO deeds VALUES ({', '.join('?' * 16)})"
_encode = msgspec.json.Encoder().encode


def statement(writes: Sequence[Write]) -> tuple[str, Sequence[object]]:
    match writes:
        # Nearly every lone commit, and its reply comes 5% sooner if SQLite need parse no JSON.
        case [("add entry", Entry() as entry), ("put character", Character() as character)] if (
            entry.character == character.id
        ):
            return _DEED, _deed(entry, character)
    return _WRITES, (_encode(writes).decode(),)


def _deed(entry: Entry, character: Character) -> Sequence[object]:
    return (
        entry.id,
        entry.campaign,
        entry.character,
        entry.once,
        entry.batch,
        entry.previous,
        entry.at,
        entry.actor,
        entry.subject,
        entry.secret,
        entry.points,
        entry.maximum,
        entry.condition,
        _encode(entry.event).decode(),
        None if entry.replaced == NOTHING else str(entry.replaced, "utf-8"),
        _encode(character).decode(),
    )
