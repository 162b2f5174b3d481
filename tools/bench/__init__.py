"""The benchmark, which measures the bot against an empty one."""

import sys
from pathlib import Path

EMPTY_BOT_COMMAND = (sys.executable, str(Path(__file__).with_name("empty_bot.py")))
