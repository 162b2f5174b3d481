"""Questions that are answered with a button, perhaps days later."""

import time
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from bot.engine.events import SpellCast
from bot.engine.refusal import Refusal
from bot.engine.requests import Cast
from bot.engine.values import Value
from bot.store.records import Campaign, Character, Prompt
from bot.table.orders import Order
from bot.table.seat import Seat


class WhichCaster(Value, frozen=True, tag=True):
    order: Order


class ConfirmCast(Value, frozen=True, tag=True):
    character: int
    version: int
    request: Cast
    cost: int


class ConfirmDelete(Value, frozen=True, tag=True):
    character: int
    version: int


class ConfirmCampaignDelete(Value, frozen=True, tag=True):
    pass


class ConfirmErasure(Value, frozen=True, tag=True):
    pass


Question = WhichCaster | ConfirmCast | ConfirmDelete | ConfirmCampaignDelete | ConfirmErasure
_QUESTION: msgspec.json.Decoder[Question] = msgspec.json.Decoder(Question)

Q = TypeVar("Q", bound=Question)


@dataclass
class Asked(Generic[Q]):
    campaign: Campaign
    prompt: int
    question: Q
    characters: list[Character]
    preview: SpellCast | None = None


async def ask(
    seat: Seat, question: Q, *characters: Character, preview: SpellCast | None = None
) -> Asked[Q]:
    encoded = msgspec.Raw(msgspec.json.encode(question))
    prompt = Prompt(
        seat.store.new_id(), seat.campaign.id, seat.user, seat.once, int(time.time()), encoded
    )
    await seat.store.save_prompt(seat.server, prompt)
    return Asked(seat.campaign, prompt.id, question, list(characters), preview)


async def recall(seat: Seat, prompt_id: int) -> Question:
    """The question behind a button. Whatever the seat does next answers it, for good."""
    prompt = await seat.store.history.open_prompt(seat.campaign.id, prompt_id)
    if prompt is None:
        raise Refusal("That was already answered, or has expired. /sp shows where things stand.")
    if prompt.user != seat.user:
        raise Refusal("That question was put to someone else.")
    seat.once = prompt.once
    return _QUESTION.decode(prompt.question)
