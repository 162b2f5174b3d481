"""The path that every command and button takes: run a use case, and show its result."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Protocol, TypeVar, TypeVarTuple, cast

import discord
from msgspec import Struct

from bot.engine.refusal import Refusal
from bot.store.errors import StorageFailure
from bot.ui.board.updater import BoardUpdater
from bot.ui.cards.campaigns import board_news
from bot.ui.deadlines import Deadlines
from bot.ui.delivery import Delivery
from bot.ui.errors import DELIVERY_FAILURES
from bot.ui.invokers import invoker
from bot.ui.overtaken import RecentCards
from bot.ui.pressed import Pressed
from bot.ui.showing import Showing
from bot.usecases.campaigns import party_board
from bot.usecases.context import CommandContext, UseCaseRunner
from bot.usecases.limits import MAX_UPLOAD

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_RECENT_INTERACTIONS = 2000


class PendingInteraction(Struct):
    """One interaction, while it is being answered."""

    handler: "InteractionHandler"
    interaction: discord.Interaction
    campaign: int | None  # if a button names it
    context: CommandContext | None = None  # of its latest use case

    def run(
        self, use_case: Callable[[CommandContext, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> Awaitable[T]:
        def begin(context: CommandContext) -> Awaitable[T]:
            self.context = context
            return use_case(context, *arguments)

        return self.handler.runner.run(invoker(self.interaction), begin, self.campaign)


class InteractionHandler:
    def __init__(self, client: discord.Client, runner: UseCaseRunner) -> None:
        self.runner = runner
        self.boards = BoardUpdater(client, runner.store)
        self.cards = RecentCards(client)
        self._arrivals = lru_cache(_RECENT_INTERACTIONS)(lambda interaction_id: count())
        self._deadlines = Deadlines()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._closing = False

    def answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[PendingInteraction], Awaitable[object]],
        pressed: Pressed | None = None,
    ) -> None:
        """Do the work and show its result, or say why not. A redelivered interaction is dropped.

        It has a task of its own, so that no wait has to resume all of discord.py's calls.
        """
        if not next(self._arrivals(interaction.id)):
            showing = Showing(interaction, Delivery(interaction), self.cards, pressed)
            self._deadlines.watch(showing.delivery)
            self._tasks[interaction.id] = asyncio.create_task(self._answer(work, showing))

    async def close(self, patience: float) -> None:
        """Turn new commands away, and let those under way finish."""
        self._closing = True
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=patience)
        await self.boards.stop()

    async def _answer(
        self, work: Callable[[PendingInteraction], Awaitable[object]], showing: Showing
    ) -> None:
        interaction, pressed = showing.interaction, showing.pressed
        pending = PendingInteraction(self, interaction, pressed.campaign if pressed else None)
        try:
            try:
                if self._closing:
                    raise Refusal("I am restarting, so nothing has changed. Try again in a moment.")
                result = await work(pending)
                context = pending.context
                assert context is not None
                for campaign in party_board.stale(context):
                    self.boards.refresh(context.server.id, campaign)
                await showing.result(result, context.typed_a_secret)
            except Exception as error:
                await showing.error(error)
            if context := pending.context:
                if context.has_erased:
                    await context.store.erasure.overwrite()
                if context.discarded_board:
                    await self.boards.take_down(context.discarded_board)
                if party_board.has_news(context):
                    await _tell_board_news(pending, showing.delivery)
        finally:
            self._deadlines.forget(showing.delivery)
            del self._tasks[interaction.id]


async def _tell_board_news(pending: PendingInteraction, delivery: Delivery) -> None:
    with suppress(Refusal, StorageFailure):
        if board := await pending.run(party_board.take_news):
            await delivery.send(board_news(board))


class HasHandler(Protocol):
    handler: InteractionHandler


def handler_of(interaction: discord.Interaction) -> InteractionHandler:
    return cast(HasHandler, interaction.client).handler


def serve(
    interaction: discord.Interaction,
    use_case: Callable[[CommandContext, *Arguments], Awaitable[object]],
    *arguments: *Arguments,
) -> None:
    """Answer a command with one use case."""
    handler_of(interaction).answer(interaction, lambda pending: pending.run(use_case, *arguments))


def serve_upload(
    interaction: discord.Interaction,
    file: discord.Attachment,
    check: Callable[[CommandContext], Awaitable[None]],
    use_case: Callable[[CommandContext, bytes], Awaitable[object]],
) -> None:
    """Download a file, once its size and the user's rights allow it, and hand it to a use case."""

    async def work(pending: PendingInteraction) -> object:
        await pending.run(check)
        if file.size > MAX_UPLOAD:
            raise Refusal(f"That file is too large. The limit is {MAX_UPLOAD // 2**20} MB.")
        try:
            data = await file.read()
        except DELIVERY_FAILURES:
            raise Refusal("Discord wouldn't give me that file. Attach it again.") from None
        return await pending.run(use_case, data)

    handler_of(interaction).answer(interaction, work)
