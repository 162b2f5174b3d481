"""From an order and a caster's name, or a prompt's button, to the use case that serves it."""

from collections.abc import Awaitable

from msgspec.structs import replace

from bot.engine.names import Unmatched
from bot.engine.refusal import Refusal
from bot.engine.requests import Edit, Request, Rest
from bot.store.records import StoredCaster
from bot.usecases import caster_commands, privacy, prompts, queries
from bot.usecases.campaigns import campaign_admin, own_systems
from bot.usecases.caster_commands import CasterCommand
from bot.usecases.casters import caster_admin, caster_lookup, npcs
from bot.usecases.context import CommandContext
from bot.usecases.files import spell_import
from bot.usecases.play import actions, resting, undo

_WRONG_BUTTON = "That button doesn't answer that question. Run the command again."


def order(context: CommandContext, caster: str | None, what: CasterCommand) -> Awaitable[object]:
    try:
        meant = caster_lookup.meant(context, caster, caster_commands.request_behind(what))
    except Unmatched as unmatched:
        if caster is None or not unmatched.guesses:
            raise
        return _did_you_mean(context, what, unmatched)
    if meant.is_certain:
        return carry_out(context, meant.stored_casters[0], what)
    if not meant.stored_casters:
        raise caster_lookup.no_caster(context)
    return prompts.ask(context, prompts.WhichCaster(what), *meant.stored_casters)


async def _did_you_mean(
    context: CommandContext, what: CasterCommand, unmatched: Unmatched
) -> object:
    guessed = (each for name in unmatched.guesses for each in caster_lookup.named(context, name))
    asked = await prompts.ask(context, prompts.WhichCaster(what), *guessed)
    asked.misunderstood = str(unmatched)
    return asked


def rest(
    context: CommandContext, request: Rest, caster: str | None, party: bool, awake: str = ""
) -> Awaitable[object]:
    if caster is None:
        return resting.rest_together(context, request, party, awake)
    if party or awake:
        raise Refusal("Rest either one caster, or several. Leave out caster, or party and except.")
    return order(context, caster, request)


def edit(context: CommandContext, caster: str | None, request: Edit) -> Awaitable[object]:
    if request.class_id is not None:
        request = replace(
            request, class_id=context.ruleset.catalog.class_named(request.class_id).id
        )
    return order(context, caster, request)


def carry_out(
    context: CommandContext, stored: StoredCaster, what: CasterCommand
) -> Awaitable[object]:
    if type(what) is Rest:
        return resting.rest_one(context, stored, what)
    if isinstance(what, Request):
        return actions.act(context, stored, what)
    match what:
        case caster_commands.Show():
            return queries.show(context, stored, what.part)
        case caster_commands.ShowHistory():
            return queries.history(context, stored, what.before)
        case caster_commands.Undo():
            return undo.undo_for(context, stored)
        case caster_commands.Use():
            return caster_admin.use(context, stored)
        case caster_commands.Share():
            return caster_admin.share(context, stored, what)
        case caster_commands.Give():
            return caster_admin.give(context, stored, what.user)
        case caster_commands.Delete():
            return caster_admin.offer_deletion(context, stored)


async def pick(context: CommandContext, prompt_id: int, caster_id: int, version: int) -> object:
    question = await prompts.take_up(context, prompt_id)
    if not isinstance(question, prompts.WhichCaster):
        raise Refusal(_WRONG_BUTTON)
    return await carry_out(
        context, caster_lookup.by_id(context, caster_id, version), question.order
    )


async def pick_spell(context: CommandContext, prompt_id: int, place: int) -> object:
    question = await prompts.take_up(context, prompt_id)
    if not isinstance(question, prompts.WhichSpell) or place >= len(question.guesses):
        raise Refusal(_WRONG_BUTTON)
    stored = caster_lookup.by_id(context, question.caster_id, question.version)
    return await actions.act(
        context, stored, replace(question.request, spell=question.guesses[place])
    )


async def pick_list(context: CommandContext, prompt_id: int, place: int) -> object:
    question = await prompts.take_up(context, prompt_id)
    if not isinstance(question, prompts.WhichList):
        raise Refusal(_WRONG_BUTTON)
    return await spell_import.onto_list(context, question, place)


async def confirm(context: CommandContext, prompt_id: int) -> object:
    match question := await prompts.take_up(context, prompt_id):
        case prompts.ConfirmCast():
            stored = caster_lookup.by_id(context, question.caster_id, question.version)
            return await actions.act(context, stored, question.request, question.cost)
        case prompts.ConfirmDelete():
            stored = caster_lookup.by_id(context, question.caster_id, question.version)
            return await caster_admin.delete(context, stored)
        case prompts.ConfirmDismissal():
            return await npcs.dismiss(context, question.stakes)
        case prompts.ConfirmSpells():
            return await spell_import.confirmed(context, question.sheet)
        case prompts.ConfirmSystem():
            return await own_systems.apply(context, question)
        case prompts.ConfirmCampaignDelete():
            return await campaign_admin.delete(context, question.stakes)
        case prompts.ConfirmErasure():
            return await privacy.erase(context, question.stakes)
    raise Refusal(_WRONG_BUTTON)


async def tap(context: CommandContext, prompt_id: int) -> object:
    question = await prompts.take_up(context, prompt_id)
    if not isinstance(question, prompts.ConfirmCast):
        raise Refusal(_WRONG_BUTTON)
    stored = caster_lookup.by_id(context, question.caster_id, question.version)
    return await actions.act(context, stored, replace(question.request, reservoir=True))
