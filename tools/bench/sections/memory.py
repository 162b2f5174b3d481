"""Resident memory: with many servers, and over many commands."""

from collections.abc import Sequence

from tools.bench import moves
from tools.bench.databases import many_servers
from tools.bench.party import Party, parties
from tools.bench.plan import Plan
from tools.bench.report import MB, Row, Target, megabytes, progress
from tools.bench.rig import Rig, running
from tools.bench.timing import Comparison, flood

EXTRA_MEGABYTES = Target(0, 30)
GROWTH_MEGABYTES = Target(0, 10)
_STRETCHES = 10


async def footprint(plan: Plan) -> list[Row]:
    """Resident memory beyond the empty bot's. Every server has a party and a history stored."""
    sizes = plan.sizes
    bot = await _bot_in_many_servers(plan)
    empty = Rig(bot.servers, None)
    async with running(bot, empty):
        startup = Comparison([(bot.startup_seconds, empty.startup_seconds)])
        rows = [startup.row(f"Start-up in {len(bot.servers):,} servers", None)]
        for playing, target in ((sizes.playing_servers, EXTRA_MEGABYTES), (len(bot.servers), None)):
            name = f"Memory in {len(bot.servers):,} servers, once {playing:,} have played"
            progress(f"  {name}")
            for rig in (bot, empty):
                commands = max(playing, sizes.throughput_commands)
                await flood(parties(rig)[:playing], moves.cast, commands)
            ours, theirs = bot.memory(), empty.memory()
            figures = f"{megabytes(ours)} against {megabytes(theirs)}"
            rows.append(Row(name, (ours - theirs) / MB, " MB", figures, target))
    return rows


async def growth(plan: Plan) -> list[Row]:
    """Resident memory over a mix of all everyday play, after enough of it to fill every cache."""
    sizes = plan.sizes
    bot = await _bot_in_many_servers(plan)
    async with running(bot):
        everyone = parties(bot)
        progress("  warming up")
        await flood(everyone, moves.cast, len(everyone))
        warm = (await _memory_while_playing(everyone, sizes.warming_commands))[-1]
        progress("  measuring")
        readings = await _memory_while_playing(everyone, sizes.growth_commands)
    name = f"Growth over {sizes.growth_commands:,} commands in {len(everyone):,} servers"
    halfway, end = readings[len(readings) // 2 - 1], readings[-1]
    figures = f"{megabytes(warm)} warm, {megabytes(halfway)} half way, {megabytes(end)} at the end"
    return [Row(name, round((end - warm) / MB, 1), " MB", figures, GROWTH_MEGABYTES)]


async def _bot_in_many_servers(plan: Plan) -> Rig:
    servers = range(plan.sizes.connected_servers)
    return Rig(servers, await many_servers(plan, servers, servers))


async def _memory_while_playing(everyone: Sequence[Party], commands: int) -> list[int]:
    readings = []
    for _ in range(_STRETCHES):
        # A stretch may end before it reaches every server, so the least played go first.
        in_turn = sorted(everyone, key=lambda party: party.commands_sent)
        await flood(in_turn, moves.mixed, commands // _STRETCHES)
        readings.append(everyone[0].rig.memory())
        progress(f"    {megabytes(readings[-1])}")
    return readings
