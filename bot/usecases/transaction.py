"""Gathers what one command does, and commits it with its history in one go."""

import time
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import actions
from bot.engine.caster import Caster
from bot.engine.events import Action, Released, SpellEnded, Struck, TimePassed
from bot.engine.names import name_key
from bot.engine.refusal import Refusal
from bot.engine.requests import PassTime, Request
from bot.engine.rewind import replaced
from bot.engine.running import is_counting
from bot.engine.sheet import Sheet
from bot.store.changes import Changes
from bot.store.records import (
    NOTHING,
    AnyEvent,
    Campaign,
    CampaignEvent,
    Entry,
    StoredCaster,
    Undone,
    is_undoable,
)
from bot.usecases import rights
from bot.usecases.context import CommandContext
from bot.usecases.outcome import Outcome, RecordedEvent
from bot.usecases.rounds import round_at

_ENDINGS = (Released, Struck, SpellEnded)


class Transaction:
    def __init__(self, context: CommandContext) -> None:
        self.context = context
        self.changes = Changes(idempotency_key=context.idempotency_key)
        self.outcome = Outcome(context.campaign, context.ruleset, [], is_for_gm=context.is_gm)

    def perform(
        self, stored: StoredCaster, request: Request, helper: Sheet | None = None
    ) -> tuple[StoredCaster, Action]:
        """Put a request through the rules, as an action that can be undone."""
        context, before = self.context, stored.caster
        situation = context.situation(before, helper)
        caster, event = actions.perform(context.sheet(stored), request, situation)
        rights.check_result(context, event, situation.in_combat)
        latest = situation.cast_id if is_undoable(event) else stored.undoable_entry_id
        after = replace(stored, caster=caster, undoable_entry_id=latest)
        secret = type(event) in _ENDINGS and _was_secret(before, event)
        return self.record(stored, after, event, entry_id=situation.cast_id, secret=secret), event

    def current(self, stored: StoredCaster) -> StoredCaster:
        return self.changes.stored_casters.get(stored.id, stored)

    def pass_time(self, stored_casters: Iterable[StoredCaster], amount: str) -> None:
        for stored in map(self.current, stored_casters):
            if is_counting(stored.caster):
                self.perform(stored, PassTime(amount))

    def record(
        self,
        before: StoredCaster,
        after: StoredCaster,
        event: AnyEvent,
        subject: int | None = None,
        entry_id: int | None = None,
        secret: bool = False,
    ) -> StoredCaster:
        entry_id = entry_id or self.context.store.new_id()
        old, new = before.caster, after.caster
        if new is not old and type(event) is not TimePassed:
            after = replace(after, version=entry_id)
        if new.name != old.name or new.hidden != old.hidden:
            require_free_name(self.context, new, but=after.id)
        if not (old.hidden and new.hidden):
            self.context.changed_parties.add(after.campaign)
        undoable = after.undoable_entry_id == entry_id
        entry = Entry(
            id=entry_id,
            at=int(time.time()),
            event=event,
            actor=self.context.user,
            subject=subject,
            caster_id=after.id,
            previous=before.undoable_entry_id if undoable else None,
            secret=secret or old.hidden or new.hidden,
            undoable=undoable,
            points=new.points,
            maximum=new.maximum,
            condition=None if new.condition == "awake" else new.condition,
            replaced=NOTHING if new is old else replaced(old, new),
        )
        self.changes.stored_casters[after.id] = after
        self.outcome.recorded_events.append(RecordedEvent(after.campaign, entry, after))
        return after

    def announce(
        self,
        campaign: Campaign,
        event: CampaignEvent | Undone,
        subject: int | None = None,
        secret: bool = False,
    ) -> None:
        """Record an event of the campaign's, and the campaign as it leaves it."""
        entry = Entry(
            id=self.context.store.new_id(),
            at=int(time.time()),
            event=event,
            actor=self.context.user,
            subject=subject,
            secret=secret,
            undoable=is_undoable(event),
        )
        self.changes.campaigns.append(campaign)
        self.outcome.campaign = campaign
        self.outcome.recorded_events.append(RecordedEvent(campaign.id, entry, None))

    def mark_undone(self, entry: Entry) -> None:
        marked = replace(entry, undone=True, undoable=False)
        self.changes.entries.append((self.context.campaign.id, marked))
        self.outcome.undone.append(entry)

    async def commit(self) -> Outcome:
        context, outcome, events = self.context, self.outcome, self.outcome.recorded_events
        if len(events) > 1:
            for recorded in events:
                recorded.entry = replace(recorded.entry, batch=events[0].entry.id)
        self.changes.entries[:0] = [(each.campaign, each.entry) for each in events]
        await context.store.commit(context.server, self.changes)
        if not context.is_gm:
            outcome.recorded_events = [each for each in events if not each.entry.secret]
        if outcome.campaign.combats:
            casters = (each.caster for each in self.changes.stored_casters.values())
            channel = next(filter(None, map(context.combat_channel, casters)), None)
            outcome.changed_round = round_at(context.roster, outcome.campaign, channel)
        return outcome


def _was_secret(caster: Caster, ending: Action) -> bool:
    cast_id, casts = getattr(ending, "cast_id", None), (caster.casting, *caster.running)
    return any(each.secret for each in casts if each and each.cast_id == cast_id)


def require_free_name(context: CommandContext, caster: Caster, but: int | None = None) -> None:
    """A visible caster may take a hidden one's name, or players would learn of it."""
    stored_casters = context.roster.stored_casters
    for other_id in context.roster.names(caster.hidden).exactly(caster.name) or ():
        other = stored_casters[other_id].caster
        if other_id != but and name_key(other.name) == name_key(caster.name):
            raise Refusal(
                f"This campaign already has a caster called {other.name}. Pick another name."
            )
