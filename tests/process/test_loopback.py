"""The stand-in for Discord, proved with the empty bot."""

import signal

import pytest

from tools.bench import EMPTY_BOT_COMMAND
from tools.loopback import BotExitedError, BotProcess, LoopbackDiscord, NoReplyError, until


async def test_a_bot_answers_and_answers_again_after_a_kill() -> None:
    async with LoopbackDiscord(servers=3) as discord, BotProcess(discord, EMPTY_BOT_COMMAND) as bot:
        player = discord.member(server=2)
        reply = await player.slash("cast", spell="Flame Strike")
        assert "79/104 SP" in reply.text
        assert reply.buttons == {"Undo": "undo"}
        assert discord.messages(player.channel) == [reply.message]

        ignored = await player.send_click(reply, "Undo")
        await bot.kill()
        with pytest.raises(NoReplyError, match="process exited"):
            await ignored.reply()

        await bot.start()
        assert (await player.slash("cast", spell="Bless")).text == reply.text
        assert discord.application.syncs == 2
        assert await bot.terminate(signal.SIGINT) == 0


async def test_a_bot_meets_a_resume_a_redelivery_and_faults() -> None:
    async with LoopbackDiscord(deadline=None) as discord, BotProcess(discord, EMPTY_BOT_COMMAND):
        player = discord.member()
        await discord.gateway.drop()
        replayed = await player.slash("cast", spell="Bless")
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

        await discord.deliver(replayed.interaction)
        assert [error.code for error in await until(lambda: discord.refusals)] == [40060]

        discord.faults.fail_next("callback", "429", "10062")
        with pytest.raises(NoReplyError, match="10062"):
            await player.slash("cast", spell="Bless")
        assert len(discord.messages(player.channel)) == 1


async def test_a_wrong_token_is_rejected() -> None:
    async with LoopbackDiscord() as discord:
        with pytest.raises(BotExitedError, match="Improper token"):
            async with BotProcess(discord, EMPTY_BOT_COMMAND, env={"DISCORD_TOKEN": "wrong"}):
                pass
