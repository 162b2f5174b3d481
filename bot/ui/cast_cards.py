"""Marking a cast's own card when it is struck, so that the channel doesn't mislead."""

from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import FIFOCache

from bot.engine.events import SpellCast, Struck
from bot.store.records import Undone
from bot.table.ledger import Outcome
from bot.ui.errors import DELIVERY_FAILURES
from bot.ui.reply import Colour, Reply

_REMEMBERED = 2000
_MARK = "Struck: the spell was lost"


class _Card(NamedTuple):
    channel: int
    message: int
    text: str
    colour: int


class CastCards:
    """Only recent cards are remembered, and only until a restart. A button brings its own."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._cards: FIFOCache[tuple[int | None, int], _Card] = FIFOCache(_REMEMBERED)

    def pressed(self, character: int, stamp: int, message: discord.Message | None) -> None:
        if message and message.embeds and not message.flags.ephemeral:
            text = message.embeds[0].description or ""
            card = _Card(message.channel.id, message.id, text, Colour.WAITING.value)
            self._cards.setdefault((character, stamp), card)

    async def after(
        self, outcome: Outcome, reply: Reply, channel: int, message: int | None
    ) -> None:
        if not outcome.deeds or (entry := outcome.deeds[-1].entry).secret:
            return
        match entry.event:
            case SpellCast() if message:
                card = _Card(channel, message, reply.text, reply.colour.value)
                self._cards[entry.character, entry.id] = card
            case Struck(stamp=stamp):
                await self._edit(entry.character, stamp, struck=True)
            case Undone(action=Struck(stamp=stamp)):
                await self._edit(entry.character, stamp, struck=False)

    async def _edit(self, character: int | None, stamp: int, struck: bool) -> None:
        if card := self._cards.get((character, stamp)):
            embed = discord.Embed(description=card.text, colour=card.colour)
            if struck:
                embed.colour = discord.Colour(Colour.PLAIN.value)
                embed.title = _MARK
            channel = self._client.get_partial_messageable(card.channel)
            with suppress(*DELIVERY_FAILURES):
                await channel.get_partial_message(card.message).edit(
                    embed=embed, allowed_mentions=discord.AllowedMentions.none()
                )
