import sqlite3
from contextlib import closing, contextmanager

import pytest

from tools.loopback import BotProcess, LoopbackDiscord
from tools.soak import durik
from tools.soak.rig import PATIENCE, card_for, rigged


@pytest.fixture
async def rig():
    async with rigged() as started:
        yield started


@pytest.fixture
async def player(rig):
    """Durik's, with a full pool."""
    member = rig.discord.member()
    await card_for(await member.send_slash("caster create", **durik.SHEET))
    return member


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as stand_in:
        yield stand_in


@pytest.fixture
async def bot(discord):
    """Not yet started, and with no token."""
    env = {"DISCORD_TOKEN": None}
    async with BotProcess(discord, env=env, autostart=False, timeout=PATIENCE) as process:
        yield process


@pytest.fixture
def commits_held_up(rig):
    @contextmanager
    def holding_the_write_lock():
        with closing(sqlite3.connect(rig.database, timeout=PATIENCE)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    return holding_the_write_lock
