"""A backup taken under load restores to one consistent moment."""

import shutil
from random import Random

from tools.soak.progress import steps
from tools.soak.rig import Rig
from tools.soak.table import seat_tables, under_load
from tools.soak.verdict import Verdict, require

_TABLES = 4


async def run(rig: Rig, count: int, random: Random) -> Verdict:
    tables = await seat_tables(rig, _TABLES, random)
    taken = []
    async with under_load(tables):
        for number in steps(count, "backups"):
            cards_before = [table.cards() for table in tables]
            # A copy, because the bot rotates its own.
            copy = shutil.copy(await rig.back_up(), rig.bot.directory / f"{number}.db")
            taken.append((copy, cards_before))
    final = [table.require_kept(table.cards()) for table in tables]

    sizes = []
    for file, cards_before in taken:
        await rig.stop()
        await rig.succeed("restore", file)
        await rig.require_clean_check()
        await rig.bot.start()
        sizes.append(0)
        for table, cards, whole in zip(tables, cards_before, final, strict=True):
            record = table.require_kept(cards)
            is_a_moment = record.history == whole.history[: len(record.history)]
            require(is_a_moment, f"{file} has a history that the bot never had")
            await table.require_shown(record)
            sizes[-1] += len(record.history)
    return Verdict(
        f"{count} backups under load, of {sizes[0]:,} to {sizes[-1]:,} entries; each restored, "
        "with every action shown before it began"
    )
