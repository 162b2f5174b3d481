"""Questions that are answered with a button, perhaps days later."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from bot.engine.events import SpellCast
from bot.engine.field_types import Value
from bot.engine.refusal import Overtaken, Refusal
from bot.engine.requests import Cast
from bot.engine.ruleset import Ruleset
from bot.engine.stored_types import AnyRequest
from bot.store.changes import Changes
from bot.store.records import Campaign, Prompt, StoredCaster, SystemChanged
from bot.usecases.caster_commands import CasterCommand
from bot.usecases.context import CommandContext
from bot.usecases.files.spreadsheet import Spreadsheet

# The id and version of each caster that a deletion would take.
ExpectedVersions = dict[int, int]
VOID = "This is no longer open."


class WhichCaster(Value, frozen=True, tag=True):
    order: CasterCommand


class ConfirmCast(Value, frozen=True, tag=True):
    caster_id: int = msgspec.field(name="character")
    version: int
    request: Cast
    cost: int


class ConfirmDelete(Value, frozen=True, tag=True):
    caster_id: int = msgspec.field(name="character")
    version: int


class ConfirmCampaignDelete(Value, frozen=True, tag=True):
    stakes: ExpectedVersions


class ConfirmErasure(Value, frozen=True, tag=True):
    stakes: ExpectedVersions


class WhichSpell(Value, frozen=True, tag=True):
    caster_id: int
    version: int
    request: AnyRequest
    guesses: tuple[str, ...]


class ConfirmDismissal(Value, frozen=True, tag=True):
    stakes: ExpectedVersions


class ConfirmSystem(Value, frozen=True, tag=True):
    event: SystemChanged
    text: str | None  # of the new file; None to drop the campaign's own
    replaces: int  # a checksum of the file that was previewed as "before"


class WhichList(Value, frozen=True, tag=True):
    sheet: Spreadsheet
    lists: list[str]


class ConfirmSpells(Value, frozen=True, tag=True):
    sheet: Spreadsheet


Question = (
    WhichCaster | WhichSpell | ConfirmCast | ConfirmDelete | ConfirmDismissal
    | ConfirmCampaignDelete | ConfirmErasure | ConfirmSystem | WhichList | ConfirmSpells
)  # fmt: skip
_QUESTION: msgspec.json.Decoder[Question] = msgspec.json.Decoder(Question)

Q = TypeVar("Q", bound=Question)


@dataclass
class Asked(Generic[Q]):
    campaign: Campaign
    ruleset: Ruleset
    prompt: int
    question: Q
    stored_casters: list[StoredCaster]
    preview: SpellCast | None = None
    doomed: Sequence[str] = ()  # the names of casters in any campaign, too many to hold whole
    misunderstood: str = ""  # why what was typed could not be used


def stakes(stored_casters: Iterable[StoredCaster]) -> ExpectedVersions:
    return {each.id: each.version for each in stored_casters}


def require_versions(asked: ExpectedVersions, now: ExpectedVersions) -> None:
    if asked != now:
        raise Overtaken(
            "The casters have changed since that was asked. Run the command again.", VOID
        )


async def ask(
    context: CommandContext,
    question: Q,
    *stored_casters: StoredCaster,
    preview: SpellCast | None = None,
) -> Asked[Q]:
    encoded = msgspec.Raw(msgspec.json.encode(question))
    prompt = Prompt(
        context.store.new_id(),
        context.campaign.id,
        context.user,
        context.idempotency_key,
        int(time.time()),
        encoded,
        context.store.retention.time.seconds,
    )
    await context.store.commit(context.server, Changes(prompt=prompt))
    return Asked(
        context.campaign, context.ruleset, prompt.id, question, list(stored_casters), preview
    )


async def take_up(context: CommandContext, prompt_id: int) -> Question:
    """The question behind a button. The context takes its key, so one answer closes it."""
    prompt = await context.store.open_prompt(context.server, context.campaign.id, prompt_id)
    if prompt is None:
        raise Overtaken(
            "That was already answered, or has expired. /sp shows where things stand.", VOID
        )
    if prompt.user != context.user:
        raise Refusal("That question was put to someone else.")
    context.idempotency_key = prompt.idempotency_key
    return _QUESTION.decode(prompt.question)


@dataclass
class Cancelled:
    pass


async def cancel(context: CommandContext, prompt_id: int) -> Cancelled:
    await take_up(context, prompt_id)
    await context.store.commit(context.server, Changes(cancelled_prompt=prompt_id))
    return Cancelled()
