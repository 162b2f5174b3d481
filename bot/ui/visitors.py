"""Reading who and where from an interaction."""

import discord

from bot.engine.refusal import Refusal
from bot.table.seat import UNKNOWN, Visitor

# What Discord calls a channel that the bot may not view. Its category is then blanked.
_HIDDEN_CHANNEL = "___hidden___"


def visitor(interaction: discord.Interaction) -> Visitor:
    member, channel, server = interaction.user, interaction.channel, interaction.guild_id
    if server is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("I work in a server's channels, not in direct messages.")
    home: object = channel
    home_id = channel.id
    if isinstance(channel, discord.Thread):
        home, home_id = channel.parent, channel.parent_id
    category: int | None = UNKNOWN
    if isinstance(home, discord.abc.GuildChannel) and home.name != _HIDDEN_CHANNEL:
        category = home.category_id
    return Visitor(
        server,
        member.id,
        interaction.id,
        # The @everyone role has the server's id, and is not listed among a member's roles.
        lambda role: role == server or member.get_role(role) is not None,
        interaction.permissions.manage_guild,
        channel.id,
        home_id,
        category,
    )
