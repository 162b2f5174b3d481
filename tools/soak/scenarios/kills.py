"""kill -9 at random moments loses no action whose card was sent."""

import asyncio
from random import Random

from tools.soak.progress import steps
from tools.soak.rig import Rig
from tools.soak.table import seat_tables, under_load
from tools.soak.verdict import Verdict

_TABLES = 4
_LONGEST_LIFE = 0.3
_LONGEST_START = 1.0
_CHECK_EVERY = 20


async def run(rig: Rig, kills: int, random: Random) -> Verdict:
    tables = await seat_tables(rig, _TABLES, random)
    for kill in steps(kills, "kills"):
        async with under_load(tables):
            await asyncio.sleep(random.uniform(0, _LONGEST_LIFE))
            await rig.bot.kill()
        if kill % _CHECK_EVERY == 0 or kill == kills:
            await rig.require_clean_check()
            await _kill_while_recovering(rig, random)
        await rig.bot.start()

    cards = committed = 0
    for table in tables:
        record = table.require_kept(table.cards())
        await table.require_shown(record)
        cards += len(table.cards())
        committed += len(record.points_after())
    await rig.require_clean_check()
    return Verdict(
        f"{kills} kills under load; {cards:,} cards sent, none lost; "
        f"{committed - cards:,} more actions were committed and killed before their card"
    )


async def _kill_while_recovering(rig: Rig, random: Random) -> None:
    await rig.bot.launch()
    await asyncio.sleep(random.uniform(0, _LONGEST_START))
    await rig.bot.kill()
