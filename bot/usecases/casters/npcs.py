"""A GM's hidden casters as a group, and clearing away those that were made for one fight."""

from bot.engine.field_types import LONG_REST
from bot.engine.refusal import Overtaken
from bot.store.records import StoredCaster
from bot.usecases import prompts, rights
from bot.usecases.casters import caster_admin
from bot.usecases.context import CommandContext
from bot.usecases.outcome import NpcOffer, Outcome
from bot.usecases.prompts import Asked, ConfirmDismissal, ExpectedVersions

DISMISSED = "Those made for one fight have been dismissed."


def offer(
    context: CommandContext, hours: int = LONG_REST, time_has_passed: bool = False
) -> NpcOffer | None:
    everyone = context.roster.stored_casters.values() if context.is_gm else ()
    found = [each for each in everyone if each.caster.hidden or each.for_one_fight]
    return NpcOffer(found, context.store.new_id(), hours, time_has_passed) if found else None


async def offer_dismissal(context: CommandContext) -> Asked[ConfirmDismissal]:
    doomed = _for_one_fight(context)
    if not doomed:
        raise Overtaken("There are no NPCs to dismiss. Only those made with count are.", DISMISSED)
    return await prompts.ask(context, ConfirmDismissal(prompts.stakes(doomed)), *doomed)


async def dismiss(context: CommandContext, versions: ExpectedVersions) -> Outcome:
    doomed = _for_one_fight(context)
    prompts.require_versions(versions, prompts.stakes(doomed))
    outcome = await caster_admin.delete_all(context, doomed)
    outcome.is_dismissal = True
    return outcome


def _for_one_fight(context: CommandContext) -> list[StoredCaster]:
    rights.require_gm(context, "dismiss NPCs")
    return [each for each in context.roster.stored_casters.values() if each.for_one_fight]
