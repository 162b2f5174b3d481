"""Keeping party boards up to date, apart from any reply."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.store.errors import StorageFailure
from bot.store.records import Board, BoardTrouble
from bot.store.store import Store
from bot.ui.cards import draw
from bot.ui.errors import DELIVERY_FAILURES
from bot.ui.views import edit_to, view_of
from bot.usecases.campaigns import party_board

# Changes within the first pause share one edit. The later ones come before each retry.
PAUSES = (1.5, 10.0, 60.0, 600.0)
_TROUBLES: dict[int, BoardTrouble] = {
    10003: "deleted",
    10008: "deleted",
    50001: "forbidden",
    50013: "forbidden",
    50083: "archived",
    160005: "locked",
}

log = logging.getLogger(__name__)


class BoardUpdater:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self.pauses: tuple[float, ...] = PAUSES
        self._client = client
        self._store = store
        self._stale: set[int] = set()
        self._updating: dict[int, asyncio.Task[None]] = {}

    def refresh(self, server: int, campaign: int) -> None:
        self._stale.add(campaign)
        if campaign not in self._updating:
            self._updating[campaign] = asyncio.create_task(self._update(server, campaign))

    async def take_down(self, board: Board) -> None:
        with suppress(*DELIVERY_FAILURES):
            await self._message(board).delete()

    async def stop(self) -> None:
        """Whatever this leaves stale is refreshed at the next start."""
        for task in self._updating.values():
            task.cancel()
        await asyncio.gather(*self._updating.values(), return_exceptions=True)

    async def _update(self, server: int, campaign: int) -> None:
        failures = 0
        try:
            while campaign in self._stale and failures < len(self.pauses):
                await asyncio.sleep(self.pauses[failures])
                self._stale.discard(campaign)
                try:
                    await self._edit(server, campaign)
                    failures = 0
                except (*DELIVERY_FAILURES, StorageFailure) as error:
                    log.warning("A party board could not be updated: %s", error)
                    self._stale.add(campaign)
                    failures += 1
        finally:
            self._stale.discard(campaign)
            del self._updating[campaign]

    async def _edit(self, server: int, campaign: int) -> None:
        party = await party_board.current(self._store, server, campaign)
        if party is None or (board := party.campaign.board) is None:
            return
        trouble = None
        try:
            await self._message(board).edit(**edit_to(view_of(draw(party))))
        except discord.HTTPException as error:
            if error.code not in _TROUBLES:
                raise
            trouble = _TROUBLES[error.code]
        if trouble != board.trouble:
            await party_board.set_trouble(self._store, server, board, trouble)

    def _message(self, board: Board) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(board.channel)
        return channel.get_partial_message(board.message)
