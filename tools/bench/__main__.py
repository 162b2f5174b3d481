"""`python -m tools.bench [--quick] [section ...]`"""

import argparse
import gc
import signal
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tools.bench.plan import FULL, QUICK, Plan
from tools.bench.report import Row, Skipped, duration, machine, progress, table
from tools.bench.sections import (
    autocomplete,
    casting,
    disk,
    everyday,
    jobs,
    memory,
    profile,
    scale,
    startup,
)

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

# A section's docstring is printed above its table.
SECTIONS: dict[str, Callable[[Plan], Coroutine[None, None, list[Row]]]] = {
    "cast": casting.on_this_disk,
    "slow-disk": casting.on_a_slow_disk,
    "profile": profile.measure,
    "everyday": everyday.measure,
    "limits": everyday.at_the_limits,
    "autocomplete": autocomplete.measure,
    "scale": scale.measure,
    "memory": memory.footprint,
    "growth": memory.growth,
    "disk": disk.measure,
    "startup": startup.measure,
    "jobs": jobs.measure,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 run.py bench",
        description="Measure the bot against an empty one, and print Markdown tables.",
        epilog="Databases go in the temporary folder. Set TMPDIR to one on a real disk with 5 GB.",
    )
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; else all")
    parser.add_argument("--quick", action="store_true", help="small sizes, for a rough look")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}. Choose from {', '.join(SECTIONS)}")
    return arguments


def run_section(name: str, plan: Plan) -> None:
    progress(f"{name}:")
    section, began = SECTIONS[name], perf_counter()
    try:
        results = table(run_loop(section(plan)))
    except Skipped as reason:
        results = f"Skipped: {reason}."
    progress(f"  took {duration(perf_counter() - began)}")
    description = " ".join((section.__doc__ or "").split())
    print(f"\n## {name}\n\n{description}\n\n{results}", flush=True)


def main() -> None:
    arguments = parse_arguments()
    # Stop as for Ctrl-C, so that no bot and no large database is left behind.
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # This process holds the stopwatch, so it collects its garbage only between trials.
    gc.freeze()
    gc.disable()
    print(machine())
    if arguments.quick:
        print("\nThis is a quick run, at smaller sizes than the goals are set for.")
    with TemporaryDirectory(prefix="spellpoints-bench-") as folder:
        plan = Plan(QUICK if arguments.quick else FULL, Path(folder))
        for name in arguments.sections or SECTIONS:
            run_section(name, plan)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
