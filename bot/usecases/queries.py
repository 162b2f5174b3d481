"""Look-ups. They change nothing, and show a player nothing hidden."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import actions
from bot.engine.names import name_key
from bot.engine.ruleset import Ruleset
from bot.engine.settings import Rules
from bot.store.cache import Roster
from bot.store.records import Campaign, Entry, StoredCaster
from bot.usecases import rights
from bot.usecases.caster_commands import Part, Show, request_behind
from bot.usecases.casters import caster_lookup, npcs
from bot.usecases.context import CommandContext
from bot.usecases.outcome import NpcOffer, Outcome, RecordedEvent

HISTORY_PAGE = 10
_SPARKLINE = 16


@dataclass
class CasterView:
    campaign: Campaign
    ruleset: Ruleset
    stored: StoredCaster
    part: Part


@dataclass
class OwnCasters:
    campaign: Campaign
    ruleset: Ruleset
    stored_casters: list[StoredCaster]
    drawing: int | None  # the key of a panel's buttons; None for someone who may only look
    # Those for whom this user could press Struck; and Rest or Release.
    strikeable: Collection[int]
    restable: Collection[int]


@dataclass
class Party:
    campaign: Campaign
    ruleset: Ruleset
    stored_casters: list[StoredCaster]
    is_board: bool = False
    npcs: NpcOffer | None = None


@dataclass
class HistoryPage:
    campaign: Campaign
    of: StoredCaster | None
    recorded_events: list[RecordedEvent]  # newest first, and more than a page if there are more
    is_newest: bool


async def show(
    context: CommandContext, stored: StoredCaster, part: Part
) -> CasterView | OwnCasters:
    if part == "status":
        return await panel_of(context, stored.id)
    if request := request_behind(Show(part)):
        actions.check_able(context.sheet(stored), request)
    seen = as_shown(stored, context.campaign.rules, context.is_gm)
    return CasterView(context.campaign, context.ruleset, seen, part)


async def own_casters(context: CommandContext) -> OwnCasters:
    played = caster_lookup.played(context)
    found = {each.id: each for each in (*caster_lookup.own_and_default(context), *played)}
    if not found:
        raise caster_lookup.no_caster(context)
    return _panel(context, found.values(), context.store.new_id())


async def panel_of(context: CommandContext, caster_id: int) -> OwnCasters:
    stored = caster_lookup.by_id(context, caster_id)
    drawing = context.store.new_id() if rights.plays(context, stored) else None
    return _panel(context, [stored], drawing)


def _panel(
    context: CommandContext, stored_casters: Iterable[StoredCaster], drawing: int | None
) -> OwnCasters:
    seen = [as_shown(each, context.campaign.rules, context.is_gm) for each in stored_casters]
    return OwnCasters(
        context.campaign,
        context.ruleset,
        seen,
        drawing,
        {each.id for each in seen if rights.can_strike(context, each)},
        {each.id for each in seen if rights.may_rest(context, each.caster)},
    )


def party_of(campaign: Campaign, roster: Roster, is_board: bool = False) -> Party:
    everyone = roster.stored_casters.values()
    shown = (as_shown(each, campaign.rules) for each in everyone if not each.caster.hidden)
    in_order = sorted(shown, key=lambda each: name_key(each.caster.name))
    return Party(campaign, roster.ruleset(campaign), in_order, is_board)


async def party(context: CommandContext, with_npcs: bool = True) -> Party:
    shown = party_of(context.campaign, context.roster)
    shown.npcs = npcs.offer(context) if with_npcs else None
    return shown


async def history(context: CommandContext, of: StoredCaster | None, before: int = 0) -> HistoryPage:
    entries = await context.store.history.page(
        context.campaign.id,
        _SPARKLINE if of else HISTORY_PAGE + 1,
        before,
        of.id if of else None,
        context.concealed(),
    )
    return HistoryPage(
        context.campaign, of, _recorded_events(context, entries), is_newest=not before
    )


async def batch(context: CommandContext, batch_id: int, secret: bool) -> Outcome:
    """The public or the secret half of an action that was too long for one card."""
    recorded_events = _recorded_events(
        context, await context.store.history.batch(context.campaign.id, batch_id)
    )
    shown = [
        recorded
        for recorded in recorded_events
        if recorded.entry.secret == secret
        and (context.is_gm or not (secret or (recorded.stored and recorded.stored.caster.hidden)))
    ]
    return Outcome(
        context.campaign, context.ruleset, shown, is_looked_up=True, is_for_gm=context.is_gm
    )


def _recorded_events(context: CommandContext, entries: list[Entry]) -> list[RecordedEvent]:
    campaign, stored_casters = context.campaign.id, context.roster.stored_casters
    return [
        RecordedEvent(campaign, entry, stored_casters.get(entry.caster_id or 0))
        for entry in entries
    ]


def as_shown(stored: StoredCaster, rules: Rules, with_secrets: bool = False) -> StoredCaster:
    """Without any spell that was begun while hidden, or any duration that the table ignores."""
    caster = stored.caster
    casting, running = caster.casting, caster.running
    if not rules.durations:
        kept_up = caster.concentrating
        running = (replace(kept_up, seconds=None),) if kept_up else ()
    if not with_secrets:
        casting = None if casting and casting.secret else casting
        running = tuple([each for each in running if not each.secret])
    if casting is caster.casting and running == caster.running:
        return stored
    return replace(stored, caster=replace(caster, casting=casting, running=running))
