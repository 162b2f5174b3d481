"""Databases to measure on. All of their play went through the real bot."""

import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tools.bench import moves
from tools.bench.multiply import multiply
from tools.bench.party import Party
from tools.bench.plan import Plan
from tools.bench.report import progress
from tools.bench.rig import Rig
from tools.bench.timing import flood

ENTRIES_A_SERVER = 50
TENFOLD = 10
HOME, NEIGHBOUR, VACANT = range(3)


def ask(database: Path, query: str) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute(query).fetchone()[0])


def count(database: Path, table: str) -> int:
    return ask(database, f"SELECT count(*) FROM {table}")


async def many_servers(plan: Plan, servers: Sequence[int], connected: Sequence[int]) -> Path:
    """Each server has a party and its history, and the same rows in every such database."""
    template = plan.folder / "template.db"
    if not template.exists():
        rig = Rig([0], template)
        async with rig.started():
            party = Party(rig, 0)
            await party.enrol()
            for move in (moves.cast_with_roll, moves.struck, moves.undo, moves.adjust) * 2:
                await move(party)
            while count(template, "history") < ENTRIES_A_SERVER:
                await moves.cast(party)
    progress(f"  storing {len(servers):,} servers")
    database = _copy(plan, template)
    multiply(database, servers, connected, plan.sizes.stored_servers)
    return database


@dataclass(frozen=True)
class LongCampaign:
    """A campaign in the HOME server, beside a small one in the NEIGHBOUR server."""

    plan: Plan
    scale: int

    @property
    def casters(self) -> int:
        return self.plan.sizes.usual_casters * self.scale

    @property
    def entries(self) -> int:
        return self.plan.sizes.usual_entries * self.scale

    @property
    def spells(self) -> int:
        return self.plan.sizes.usual_spells * self.scale

    async def fresh_copy(self) -> Path:
        original = self.plan.folder / f"campaign-{self.scale}.db"
        if not original.exists():
            await self._play(original)
        return _copy(self.plan, original)

    async def _play(self, database: Path) -> None:
        progress(f"  playing a campaign of {self.casters} casters and {self.entries:,} entries")
        rig = Rig([HOME, NEIGHBOUR], database)
        async with rig.started():
            await Party(rig, NEIGHBOUR).enrol()
            wanted = count(database, "history") + self.entries
            party = Party(rig, HOME, self.casters)
            await party.enrol()
            while (missing := wanted - count(database, "history")) > 0:
                await flood([party], moves.mixed, missing)


def _copy(plan: Plan, database: Path) -> Path:
    return shutil.copyfile(database, plan.new_database())
