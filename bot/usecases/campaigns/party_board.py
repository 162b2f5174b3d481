"""What the party board shows, and the record of where it is."""

from msgspec.structs import replace

from bot.store.changes import Changes
from bot.store.records import Board, BoardTrouble
from bot.store.store import Store
from bot.usecases import rights
from bot.usecases.context import CommandContext
from bot.usecases.queries import Party, party_of


async def draft(context: CommandContext) -> Party:
    rights.require_gm(context, "post the board")
    return party_of(context.campaign, context.roster, is_board=True)


async def place(context: CommandContext, board: Board) -> None:
    """Make this the campaign's one board."""
    await context.store.commit(
        context.server, Changes(campaigns=[replace(context.campaign, board=board)])
    )
    context.changed_parties.add(context.campaign.id)  # It may have, while the board was posted.
    context.discarded_board = context.campaign.board


async def current(store: Store, server_id: int, campaign_id: int) -> Party | None:
    """The party, if its campaign has a working board."""
    server = store.servers.get(server_id)
    async with server.lock:
        await store.load_campaigns(server)
        campaign = server.campaigns.get(campaign_id)
        if campaign is None or campaign.board is None or campaign.board.has_stopped:
            return None
        return party_of(campaign, await store.roster(server, campaign_id), is_board=True)


async def set_trouble(
    store: Store, server_id: int, board: Board, trouble: BoardTrouble | None
) -> None:
    server = store.servers.get(server_id)
    async with server.lock:
        await store.load_campaigns(server)  # It may have left the cache during the failed edit.
        now = replace(board, trouble=trouble)
        if its := [replace(c, board=now) for c in server.campaigns.values() if c.board == board]:
            await store.commit(server, Changes(campaigns=its))


def stale(context: CommandContext) -> list[int]:
    """The campaigns whose boards a command has left behind."""
    board, campaigns = context.campaign.board, context.server.campaigns
    if board and board.trouble == "archived" and board.channel == context.invoker.channel:
        context.changed_parties.add(context.campaign.id)  # A reply reopens its thread.
    return [e for e in context.changed_parties if e not in campaigns or campaigns[e].board]


def has_news(context: CommandContext) -> bool:
    board = context.server.campaigns.get(context.campaign.id, context.campaign).board
    return context.is_gm and board is not None and board.has_stopped


async def take_news(context: CommandContext) -> Board | None:
    """A stopped board, for the first GM to come by, and then never again."""
    if not has_news(context):
        return None
    await context.store.commit(
        context.server, Changes(campaigns=[replace(context.campaign, board=None)])
    )
    return context.campaign.board
