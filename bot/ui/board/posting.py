import discord

from bot.engine.grammar import series
from bot.engine.refusal import Refusal
from bot.store.records import Board
from bot.ui.cards import draw
from bot.ui.errors import DELIVERY_FAILURES, is_rejection
from bot.ui.handler import PendingInteraction
from bot.ui.invitation import invite_link
from bot.ui.reply import Colour, Reply
from bot.ui.views import view_of
from bot.usecases.campaigns import party_board

_CAUSES = {
    50001: "I have no access here. If this is a private thread, add me to it.",
    50013: "I need View Channel, Send Messages and Embed Links here.",
    50083: "This thread is archived.",
    160005: "This thread is locked.",
    200000: "This server's AutoMod blocked it. Check its rules against the casters' names.",
    240000: "Discord's filter for harmful links blocked it. Check the casters' names.",
}


async def post_board(pending: PendingInteraction) -> Reply:
    """Post it as a message of the bot's own: a reply's token would last only 15 minutes."""
    party = await pending.run(party_board.draft)
    interaction, updater = pending.interaction, pending.handler.boards
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        link = invite_link(interaction.application_id)
        return Reply(
            "A board needs me to be a member of this server, which has only my commands. "
            f"Someone with Manage Server can [invite me]({link}).",
            Colour.BAD,
        )
    if missing := _missing_permissions(interaction):
        raise Refusal(f"To post the board here, I need {series(missing)}.")
    try:
        board = Board(channel.id, (await channel.send(view=view_of(draw(party)))).id)
    except DELIVERY_FAILURES as error:
        raise Refusal(f"I couldn't post the board. {_cause(error)}") from None
    try:
        await pending.run(party_board.place, board)
    except Exception:
        await updater.take_down(board)
        raise
    text = "The board is posted, and will keep itself up to date. Pin it to keep it at hand."
    if isinstance(interaction.channel, discord.Thread):
        text += " It pauses while this thread is archived."
    return Reply(text, Colour.GOOD)


def _missing_permissions(interaction: discord.Interaction) -> list[str]:
    has, channel = interaction.app_permissions, interaction.channel
    needed = {"View Channel": has.view_channel, "Embed Links": has.embed_links}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needed["Send Messages"] = has.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = has.connect
    return [name for name, is_granted in needed.items() if not is_granted]


def _cause(error: BaseException) -> str:
    if is_rejection(error):
        return _CAUSES.get(error.code) or f"Discord said: {error.text[:200]} (code {error.code})"
    return "Discord wouldn't take it just now. Try again."
