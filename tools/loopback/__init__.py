"""A stand-in for Discord on 127.0.0.1, against which an unmodified bot process runs.

async with LoopbackDiscord() as discord, BotProcess(discord):
    reply = await discord.member().slash("cast", spell="Fireball")
"""

from .faults import Fault, Faults
from .interactions import Interaction, NoReplyError, Reply
from .member import Member
from .messages import Message
from .options import File, Raw
from .process import BotExitedError, BotProcess
from .stand_in import LoopbackDiscord
from .waiting import until
from .world import Channel, Role, Server, User

__all__ = [
    "BotExitedError",
    "BotProcess",
    "Channel",
    "Fault",
    "Faults",
    "File",
    "Interaction",
    "LoopbackDiscord",
    "Member",
    "Message",
    "NoReplyError",
    "Raw",
    "Reply",
    "Role",
    "Server",
    "User",
    "until",
]
