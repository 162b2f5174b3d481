import discord

from bot.engine.refusal import Refusal
from bot.store.records import Board
from bot.table import boards
from bot.ui.cards import draw
from bot.ui.desk import Call
from bot.ui.errors import DELIVERY_FAILURES
from bot.ui.reply import Colour, Reply


async def post_board(call: Call) -> Reply:
    """Post it as a message of the bot's own: a reply's token would last only 15 minutes."""
    party = await call.run(boards.draft)
    interaction, keeper = call.interaction, call.desk.boards
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    needed = Refusal("To post the board here, I need View Channel, Send Messages and Embed Links.")
    if not interaction.app_permissions.embed_links:
        raise needed
    try:
        board = Board(channel.id, (await channel.send(**draw(party).contents())).id)
    except discord.Forbidden:
        raise needed from None
    except DELIVERY_FAILURES:
        raise Refusal("Discord wouldn't take the board just now. Try again.") from None
    try:
        replaced = await call.run(boards.place, board)
    except Exception:
        await keeper.take_down(board)
        raise
    if replaced:
        await keeper.take_down(replaced)
    text = "The board is posted, and will keep itself up to date. Pin it to keep it at hand."
    if isinstance(interaction.channel, discord.Thread):
        text += " It will stop if this thread is archived, so a text channel suits it better."
    return Reply(text, Colour.GOOD)
