"""Getting a token from someone who has never made a Discord application."""

import asyncio
import sys
from getpass import getpass

import discord

from bot import config
from bot.client import invite_link
from bot.config import SettingsError
from bot.ui.errors import DELIVERY_FAILURES

STEPS = """\
The bot needs a Discord application of its own. That is free, and takes two minutes:

  1. Open https://discord.com/developers/applications and sign in.
  2. Press New Application, and give it the name that the bot should have.
  3. Open Bot on the left, press Reset Token, and copy the token. Change nothing else.
"""


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def unreachable(error: BaseException) -> SettingsError:
    return SettingsError(f"Discord can't be reached ({error}). Check the network, and try again.")


def obtain_token() -> str:
    if not is_interactive():
        raise SettingsError(
            f"{config.why_no_token()}\n\n{STEPS}"
            f"  4. Set {config.TOKEN} to it, in the environment or in a file named .env here."
        )
    print(STEPS)
    while True:
        try:
            pasted = getpass("Paste the token and press Enter (nothing will show): ")
            token = config.clean_token(pasted, "what you pasted")
            application = asyncio.run(_application_id(token))
            break
        except EOFError:
            raise SettingsError(config.why_no_token()) from None
        except (SettingsError, discord.LoginFailure):
            print("That is not a token that Discord accepts. Copy it from the Bot page again.")
        except DELIVERY_FAILURES as error:
            raise unreachable(error) from None
    print(f"\nThe token works. It is saved, for your account only, in {config.save_token(token)}")
    print(f"Open this link to invite the bot to your server:\n\n  {invite_link(application)}\n")
    return token


async def _application_id(token: str) -> int:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        return client.application_id or 0
