"""What is stored. Field names are part of the database format."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from bot.engine.events import Action, Created, Event, Refitted
from bot.engine.house_rules import DEFAULT_RULES, HouseRules
from bot.engine.systems import AnyCaster
from bot.engine.values import Amount, Condition, Id, Name, Number, Text, Value

Timestamp = Annotated[int, Meta(ge=0, le=2**35)]
BoardTrouble = Literal["deleted", "forbidden", "archived"]

NOTHING = msgspec.Raw(b"null")


class Board(Value, frozen=True):
    channel: Id
    message: Id
    # Why it stopped. A stopped board is kept only until a GM has been told.
    trouble: BoardTrouble | None = None


class Campaign(Value, frozen=True):
    id: Id
    server: Id | None
    name: Name
    is_default: bool = False
    gm_users: tuple[Id, ...] = ()
    gm_roles: tuple[Id, ...] = ()
    channels: tuple[Id, ...] = ()
    categories: tuple[Id, ...] = ()
    rules: HouseRules = DEFAULT_RULES
    rounds: dict[Id, int] = msgspec.field(default_factory=dict)  # running combats, by channel
    board: Board | None = None


class Character(Value, frozen=True):
    """A caster, with who plays it and where it stands in the history."""

    id: Id
    campaign: Id
    caster: AnyCaster
    owner: Id | None = None  # None: the GMs'
    shared_with: tuple[Id, ...] = ()
    default_for: tuple[Id, ...] = ()
    standing: Id | None = None  # the entry that an undo would take back
    version: Id = 0  # the entry that last changed the caster


class Undone(Event, frozen=True):
    action: Action


class Shared(Event, frozen=True):
    revoked: bool = False


class Given(Event, frozen=True):
    pass


class Revealed(Event, frozen=True):
    pass


class CasterDeleted(Event, frozen=True):
    name: Name


class CampaignBound(Event, frozen=True):
    campaign: Name
    channel: Id
    change: Literal["created", "bound", "unbound"]


class GmChanged(Event, frozen=True):
    is_role: bool
    removed: bool


class RuleChanged(Event, frozen=True):
    setting: Name
    old: Text
    new: Text


class SpellsChanged(Event, frozen=True):
    first: Name
    count: Amount
    removed: bool = False


class CombatMoved(Event, frozen=True):
    move: Literal["start", "next", "end"]
    round: Amount


CampaignEvent = (
    CasterDeleted | CampaignBound | GmChanged | RuleChanged | SpellsChanged | CombatMoved
)
AnyEvent = Action | Created | Refitted | Undone | Shared | Given | Revealed | CampaignEvent


class Entry(Value, frozen=True):
    """One line of the history."""

    id: Id
    campaign: Id
    at: Timestamp
    event: AnyEvent
    actor: Id | None = None
    subject: Id | None = None  # the user or role that the event is about
    character: Id | None = None
    once: Id | None = None  # unique: usually the interaction, so that it can't act twice
    batch: Id | None = None  # the first entry of an action that touched several casters
    previous: Id | None = None  # what stood before, and will again if this is undone
    secret: bool = False
    points: Number = 0
    maximum: Amount = 0
    condition: Condition | None = None  # None when awake
    replaced: msgspec.Raw = NOTHING  # see engine.rewind


class Prompt(Value, frozen=True):
    """A question waiting behind buttons."""

    id: Id
    campaign: Id
    user: Id
    once: Id
    at: Timestamp
    question: msgspec.Raw


class Presence(Value, frozen=True):
    """Whether the bot is in a server."""

    id: Id
    application: Id | None
    left_at: Timestamp | None = None
