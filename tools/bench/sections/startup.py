"""Starting the bot, and the commands that run without it."""

from functools import partial
from pathlib import Path
from statistics import median

from tools.bench.databases import HOME, NEIGHBOUR
from tools.bench.plan import Plan
from tools.bench.report import Row, progress
from tools.bench.rig import Rig, Usage, spellpoints
from tools.bench.tenfold import growth_rows, size_row, usual_and_tenfold


async def measure(plan: Plan) -> list[Row]:
    """Ten times the usual campaign, against the usual one. Start-up runs from the launch until the
    bot has read its servers. Memory is the whole process's.
    """
    rounds = range(plan.sizes.job_rounds)
    small, large = [await each.fresh_copy() for each in usual_and_tenfold(plan)]
    rows = [size_row(plan)]
    for name, run in (("Start-up", _start), ("`spellpoints check`", partial(spellpoints, "check"))):
        progress(f"  {name}")
        runs = [(await run(small), await run(large)) for _ in rounds]
        rows += growth_rows(name, *zip(*runs, strict=True))
    for name, usages in (
        ("The empty bot's start-up", [await _start(None) for _ in rounds]),
        ("`spellpoints --help`", [await spellpoints("--help", small) for _ in rounds]),
    ):
        rows.append(Row(name, median(each.seconds for each in usages) * 1000, " ms", ""))
    return rows


async def _start(database: Path | None) -> Usage:
    rig = Rig([HOME, NEIGHBOUR], database)
    async with rig.started():
        return Usage(rig.startup_seconds, rig.memory())
