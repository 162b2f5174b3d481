"""Each everyday command, button and autocomplete."""

from tools.bench import moves
from tools.bench.databases import many_servers
from tools.bench.party import parties
from tools.bench.plan import Plan
from tools.bench.report import Row, Target, progress
from tools.bench.rig import Rig, running
from tools.bench.timing import compare, flood, latency

LATENCY = Target(2.0, 3.0)


async def measure(plan: Plan) -> list[Row]:
    """Median latency, one command at a time, against the empty bot's `/cast`."""
    sizes, servers = plan.sizes, range(plan.sizes.playing_servers)
    bot, empty = Rig(servers, await many_servers(plan, servers, servers)), Rig(servers, None)
    rows = []
    async with running(bot, empty):
        await flood(parties(bot), moves.mixed, sizes.throughput_commands)
        await flood(parties(empty), moves.cast, sizes.throughput_commands)
        players = parties(bot, patient=True)
        yardstick = latency(parties(empty, patient=True), moves.cast, sizes.everyday_samples)
        for name, move in moves.MOVES.items():
            if move is not moves.cast:
                progress(f"  {name}")
                trial = latency(players, move, sizes.everyday_samples)
                rows.append((await compare(trial, yardstick, sizes.rounds)).row(name, LATENCY))
    return rows
