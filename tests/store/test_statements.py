import sqlite3
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from bot.engine.events import SpellCast
from bot.store.records import Character, Entry, Revealed
from bot.store.store import Store
from tests.engine.casters import make

CHARACTER = Character(3, 2, make("mage", level=9, ability=17, con=16), owner=2**63 - 1)
EMPTIEST = Entry(1, 2, 0, Revealed(), character=3)
FULLEST = Entry(
    1,
    2,
    1_800_000_000,
    SpellCast('Melf’s "Acid" \\ 矢 🔥', 2, 4),
    actor=2**63 - 1,
    subject=5,
    character=3,
    once=6,
    batch=7,
    previous=8,
    secret=True,
    points=-9,
    maximum=10,
    condition="coma",
    replaced=msgspec.Raw('{"points":11,"name":"Zoë"}'.encode()),
)


async def stored(path, *commits):
    store = await Store.open(path)
    try:
        for writes in commits:
            await store._database.write(writes)
        entry = await store.history.entry(2, 1)
    finally:
        await store.close()
    with closing(sqlite3.connect(path)) as db:
        return entry, list(db.iterdump())


@pytest.mark.parametrize("entry", [EMPTIEST, FULLEST])
async def test_a_lone_deed_is_stored_exactly_as_any_other_writes_are(tmp_path, entry):
    writes = [("add entry", entry), ("put character", CHARACTER)]
    together = await stored(tmp_path / "together.db", writes)
    apart = await stored(tmp_path / "apart.db", writes[:1], writes[1:])
    assert together == apart
    assert together[0] == replace(entry, once=None)
