"""Gathers what one command does, and commits it with its history in one go."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine import systems
from bot.engine.caster import Caster
from bot.engine.events import Action
from bot.engine.names import name_key
from bot.engine.refusal import Refusal
from bot.engine.requests import Request
from bot.engine.rewind import replaced
from bot.engine.systems import AnyCaster
from bot.store.changes import Changes
from bot.store.records import NOTHING, AnyEvent, Campaign, CampaignEvent, Character, Entry
from bot.table import rights
from bot.table.seat import Seat

Reason = Literal["away", "coma", "dead", "acted since", "kept"]


class Deed(Struct):
    entry: Entry
    character: Character | None  # None for a deed of the campaign's


class Outcome(Struct):
    campaign: Campaign
    deeds: list[Deed]
    passed_over: list[tuple[Character, Reason]] = field(default_factory=list)
    remark: str = ""


class Ledger:
    def __init__(self, seat: Seat, batch: bool = False) -> None:
        self.seat = seat
        self.changes = Changes()
        self.outcome = Outcome(seat.campaign, [])
        self._batch = seat.store.new_id() if batch else None

    def perform(
        self, character: Character, request: Request, helper: Caster | None = None
    ) -> tuple[Character, Action]:
        """Put a request through the rules, as an action that can be undone."""
        context = self.seat.context()
        context.stamp, context.helper = self.seat.store.new_id(), helper
        caster, event = systems.perform(character.caster, request, context)
        rights.check_result(self.seat, event)
        after = replace(character, caster=caster, standing=context.stamp)
        return self.record(character, after, event, entry_id=context.stamp), event

    def record(
        self,
        before: Character,
        after: Character,
        event: AnyEvent,
        subject: int | None = None,
        entry_id: int | None = None,
    ) -> Character:
        entry_id = entry_id or self.seat.store.new_id()
        old, new = before.caster, after.caster
        if new is not old:
            after = replace(after, version=entry_id)
        if new.name != old.name or new.hidden != old.hidden:
            require_free_name(self.seat, new, but=after.id)
        if not (old.hidden and new.hidden):
            self.seat.changed_parties.add(after.campaign)
        entry = Entry(
            entry_id,
            after.campaign,
            int(time.time()),
            event,
            self.seat.user,
            subject,
            after.id,
            self._once(),
            self._batch,
            before.standing if after.standing == entry_id else None,
            old.hidden or new.hidden,
            new.points,
            new.maximum,
            None if new.condition == "awake" else new.condition,
            NOTHING if new is old else replaced(old, new),
        )
        self.changes.entries.append(entry)
        self.changes.characters[after.id] = after
        self.outcome.deeds.append(Deed(entry, after))
        return after

    def announce(
        self,
        campaign: Campaign,
        event: CampaignEvent,
        subject: int | None = None,
        secret: bool = False,
    ) -> None:
        """Record a deed of the campaign's, and the campaign as it leaves it."""
        entry = Entry(
            self.seat.store.new_id(),
            campaign.id,
            int(time.time()),
            event,
            self.seat.user,
            subject,
            once=self._once(),
            batch=self._batch,
            secret=secret,
        )
        self.changes.entries.append(entry)
        self.changes.campaigns.append(campaign)
        self.outcome.campaign = campaign
        self.outcome.deeds.append(Deed(entry, None))

    async def commit(self) -> Outcome:
        """The outcome must be complete, as its card is drawn during the wait."""
        if self.seat.foresee:
            asyncio.get_running_loop().call_soon(self.seat.foresee, self.outcome)
        await self.commit_without_card()
        return self.outcome

    def commit_without_card(self) -> Awaitable[None]:
        return self.seat.store.commit(self.seat.server, self.changes)

    def _once(self) -> int | None:
        return None if self.changes.entries else self.seat.once


def require_free_name(seat: Seat, caster: AnyCaster, but: int | None = None) -> None:
    """A visible caster may take a hidden one's name, or players would learn of it."""
    characters = seat.roster.characters
    for other_id in seat.roster.names(caster.hidden).exactly(caster.name) or ():
        other = characters[other_id].caster
        if other_id != but and name_key(other.name) == name_key(caster.name):
            raise Refusal(
                f"This campaign already has a caster called {other.name}. Pick another name."
            )
