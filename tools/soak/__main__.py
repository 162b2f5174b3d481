"""Run the soak's scenarios at full size, and exit non-zero if any fails."""

import argparse
import asyncio
import sys
from time import perf_counter

from tools.loopback import BotExitedError, NoReplyError
from tools.soak.scenarios import SCENARIOS
from tools.soak.verdict import SoakFailure, require


def passes(name: str, seed: int) -> bool:
    print(f"{name}...", flush=True)
    scenario, began = SCENARIOS[name], perf_counter()
    try:
        verdict = asyncio.run(scenario.play(scenario.full_size, seed))
        require(not verdict.too_slow, "\n".join([verdict.figures, *verdict.too_slow]))
    except (SoakFailure, BotExitedError, NoReplyError, TimeoutError) as failure:
        print(f"FAIL {name}: {str(failure) or 'the bot took too long'}\n", flush=True)
        return False
    print(f"PASS {name}, in {perf_counter() - began:.0f} s: {verdict.figures}\n", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 run.py soak", description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(SCENARIOS)}; all if none")
    parser.add_argument("--seed", type=int, default=0, help="for all but the bot's own dice")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.scenarios if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]}, only {', '.join(SCENARIOS)}")

    chosen = arguments.scenarios or list(SCENARIOS)
    if failed := [name for name in chosen if not passes(name, arguments.seed)]:
        sys.exit(f"Failed with seed {arguments.seed}: {', '.join(failed)}")
    print(f"Passed with seed {arguments.seed}: {', '.join(chosen)}")


if __name__ == "__main__":
    main()
