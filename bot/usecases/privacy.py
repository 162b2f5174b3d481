"""What a server's campaigns hold about one user, and erasing it."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.store.records import GmChanged
from bot.usecases import prompts
from bot.usecases.casters.caster_admin import toggled
from bot.usecases.context import CommandContext
from bot.usecases.prompts import Asked, ConfirmErasure
from bot.usecases.transaction import Transaction


@dataclass
class Holding:
    campaign: str
    is_gm: bool
    owned: list[str]
    shared: list[str]
    entries: int


@dataclass
class Holdings:
    campaign: int
    held: list[Holding]


@dataclass
class Erased:
    was_gm_of: list[str]
    is_overwritten: bool


@dataclass
class _Doomed:
    """A caster that would go with its owner."""

    campaign: int
    id: int
    version: int
    name: str


async def show(context: CommandContext) -> Holdings:
    held, user, campaigns = dict[int, Holding](), context.user, context.server.campaigns
    sees_hidden = {key: context.invoker.is_gm_of(each) for key, each in campaigns.items()}
    for key, campaign in campaigns.items():
        entries = await context.store.history.count_naming(key, user, sees_hidden[key])
        held[key] = Holding(campaign.name, user in campaign.gm_users, [], [], entries)
    async for each in context.store.erasure.stored_casters(campaigns, naming=user):
        holding, is_seen = held[each.campaign], sees_hidden[each.campaign] or not each.caster.hidden
        if is_seen and user in (each.owner, *each.shared_with):
            (holding.owned if each.owner == user else holding.shared).append(each.caster.name)
    some = [
        each for each in held.values() if each.is_gm or each.owned or each.shared or each.entries
    ]
    return Holdings(context.campaign.id, some)


async def offer_erasure(context: CommandContext) -> Asked[ConfirmErasure]:
    doomed = await _doomed(context)
    asked = await prompts.ask(context, ConfirmErasure({each.id: each.version for each in doomed}))
    asked.doomed = [each.name for each in doomed]
    return asked


async def erase(context: CommandContext, stakes: prompts.ExpectedVersions) -> Erased:
    user, erasure, doomed = context.user, context.store.erasure, await _doomed(context)
    prompts.require_versions(stakes, {each.id: each.version for each in doomed})
    transaction = Transaction(context)
    left = [each for each in context.server.campaigns.values() if user in each.gm_users]
    for campaign in left:
        without = replace(campaign, gm_users=toggled(campaign.gm_users, user, False))
        transaction.announce(without, GmChanged(is_role=False, removed=True))
    await transaction.commit()
    # Numbered, so that names which mention different users stay different.
    alias = f"someone{context.store.new_id() % 10_000}"
    context.changed_parties.update(each.campaign for each in doomed)
    try:
        for campaign in context.server.campaigns.values():
            if theirs := [each.id for each in doomed if each.campaign == campaign.id]:
                await erasure.drop_casters(campaign.id, theirs)
            await erasure.forget(campaign, user, alias)
    finally:
        context.server.forget()
    return Erased([campaign.name for campaign in left], await erasure.overwrite())


async def _doomed(context: CommandContext) -> list[_Doomed]:
    """NPCs and shared casters stay, as the GMs'."""
    return [
        _Doomed(each.campaign, each.id, each.version, each.caster.name)
        async for each in context.store.erasure.stored_casters(
            context.server.campaigns, context.user
        )
        if each.owner == context.user and not each.caster.hidden and not each.shared_with
    ]
