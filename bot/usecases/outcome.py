"""What came of a command, for its cards."""

from typing import Literal

from msgspec import Struct, field

from bot.engine.ruleset import Ruleset
from bot.store.records import (
    Campaign,
    Entry,
    StoredCaster,
)
from bot.usecases.rounds import Round

Reason = Literal["away", "awake", "hidden", "in combat", "coma", "dead", "acted since"]


class RecordedEvent(Struct):
    campaign: int
    entry: Entry
    stored: StoredCaster | None  # None for an event of the campaign's


class NpcOffer(Struct):
    """For the GM alone: the hidden casters, and the key by which they are rested once."""

    stored_casters: list[StoredCaster]
    idempotency_key: int
    hours: int
    time_has_passed: bool


class Outcome(Struct):
    campaign: Campaign
    ruleset: Ruleset
    recorded_events: list[RecordedEvent]
    passed_over: list[tuple[StoredCaster, Reason]] = field(default_factory=list)
    remark: str = ""
    is_looked_up: bool = False  # a later look at an action, and so without its buttons
    round: Round | None = None  # that it begins
    changed_round: Round | None = None  # that it happened in
    npcs: NpcOffer | None = None
    undone: list[Entry] = field(default_factory=list)
    is_wholly_undone: bool = False  # all that their cards show
    is_dismissal: bool = False
    is_for_gm: bool = False
