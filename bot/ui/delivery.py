"""Getting a reply to Discord in time, and into the channel if all else fails."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.utils import MISSING
from msgspec.structs import replace

from bot.ui.chart import draw_chart
from bot.ui.errors import DELIVERY_FAILURES
from bot.ui.reply import Reply
from bot.ui.views import CardView, edit_to, view_of

_ALREADY_ANSWERED = 40060

log = logging.getLogger(__name__)


class Delivery:
    """The replies to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._response = interaction.response
        self._is_answering = False
        self._is_answered = False
        self._deferring: asyncio.Task[None] | None = None

    def defer(self) -> None:
        """Ask Discord for more time, unless an answer is on its way."""
        if not self._is_answering:
            self._is_answering = True
            self._deferring = asyncio.create_task(self._defer())

    async def send(self, reply: Reply) -> int | None:
        """Returns the id of the message, if it arrived."""
        if reply.files or reply.chart:  # An upload may take longer than Discord waits.
            self.defer()
        if reply.chart and (picture := await draw_chart(reply.chart)):
            reply = replace(reply, files=[("chart.png", picture), *reply.files])
        self._is_answering = True
        deferring, self._deferring, view = self._deferring, None, view_of(reply)
        files = _files(reply) if reply.files else MISSING
        try:
            # A commit's cards are then all drawn before any is sent, which the CPU does faster.
            await asyncio.sleep(0)
            if deferring:
                await deferring
            if not self._is_answered:
                respond = self._response.send_message
                sent = await respond(view=view, files=files, ephemeral=reply.private)
                self._is_answered = True
                return sent.message_id
            then = self._fill_placeholder if deferring else self._follow_up
            return await then(view, files, reply.private)
        except DELIVERY_FAILURES as error:
            if not self._is_answered and _had_arrived(error):
                self._is_answered = True
                return None
            log.warning("Discord did not take a reply: %s", error)
            return None if reply.private else await self.post_in_channel(reply)
        finally:
            view.recycle()

    async def post_in_channel(self, reply: Reply) -> int | None:
        """As a message of the bot's own, which shows nothing of the command behind it."""
        channel = self._interaction.client.get_partial_messageable(
            self._interaction.channel_id or 0
        )
        try:
            return (await channel.send(view=view_of(reply))).id
        except DELIVERY_FAILURES as error:
            log.warning("A card could not be posted in channel %s: %s", channel.id, error)
            return None

    async def redraw(self, reply: Reply) -> bool:
        """Replace the card that was pressed. Only a first response can."""
        view = view_of(reply)
        is_redrawn = await self._first(
            lambda: self._response.edit_message(**edit_to(view), attachments=[])
        )
        view.recycle()
        return is_redrawn

    async def open_modal(self, modal: discord.ui.Modal) -> bool:
        return await self._first(lambda: self._response.send_modal(modal))

    async def _first(self, respond: Callable[[], Awaitable[object]]) -> bool:
        if self._is_answered or self._deferring:
            return False
        self._is_answering = True
        await self._try(respond())
        return self._is_answered

    async def _defer(self) -> None:
        # A defer fixes who sees the reply, and that is not known yet. Private is the safe guess.
        await self._try(self._response.defer(ephemeral=True, thinking=True))

    async def _try(self, response: Awaitable[object]) -> None:
        try:
            await response
            self._is_answered = True
        except DELIVERY_FAILURES as error:
            self._is_answered = _had_arrived(error)

    async def _fill_placeholder(
        self, view: CardView, files: list[discord.File], private: bool
    ) -> int:
        fill = self._interaction.edit_original_response
        if private:
            return (await fill(view=view, attachments=files or [])).id
        # Until the private placeholder has been filled, a follow-up would only replace it.
        await fill(content="Done.")
        message = await self._follow_up(view, files, private)
        with suppress(*DELIVERY_FAILURES):
            await self._interaction.delete_original_response()
        return message

    async def _follow_up(self, view: CardView, files: list[discord.File], private: bool) -> int:
        followup = self._interaction.followup
        return (await followup.send(view=view, files=files, ephemeral=private, wait=True)).id


def _had_arrived(error: BaseException) -> bool:
    """discord.py repeats a call whose answer was lost, and is then told that it had arrived."""
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED


def _files(reply: Reply) -> list[discord.File]:
    return [discord.File(io.BytesIO(data), name) for name, data in reply.files]
