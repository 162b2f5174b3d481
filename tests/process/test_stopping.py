"""Being told to stop."""

import os
import signal
import sys

import pytest

from tools.soak.rig import card_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
async def test_a_signal_lets_a_cast_finish_and_exits_0(rig, player, commits_held_up, name):
    elsewhere = await rig.new_gm()
    with commits_held_up():
        cast = await player.send_slash("cast", spell="Flame Strike")
        await elsewhere.slash("help")  # Events come in order, so the cast is now under way.
        os.kill(rig.bot.pid, signal.Signals[name])
        while "I am restarting" not in (await elsewhere.slash("help")).text:
            pass
        assert rig.discord.messages(player.channel)[1:] == []

    assert "79/104 SP" in (await card_for(cast)).text
    assert await rig.bot.wait() == 0
    await rig.bot.start()
    assert "79/104 SP" in (await player.slash("sp")).text
