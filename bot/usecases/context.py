"""Who is asking, and which campaign they are in."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct, field

from bot.engine.caster import ANYWHERE, Caster
from bot.engine.dice import Dice
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Ruleset
from bot.engine.sheet import Sheet, Situation
from bot.store.cache import Roster, Server
from bot.store.records import Board, Campaign, StoredCaster
from bot.store.store import Store

T = TypeVar("T")

UNKNOWN = -1


class Invoker(Struct):
    server: int
    user: int
    interaction: int
    has_role: Callable[[int], bool]
    manages_server: bool
    channel: int
    home: int  # the channel itself, or a thread's parent
    category: int | None  # or UNKNOWN

    def is_gm_of(self, campaign: Campaign) -> bool:
        if not campaign.gm_users and not campaign.gm_roles:
            return self.manages_server
        return self.user in campaign.gm_users or any(map(self.has_role, campaign.gm_roles))


class CommandContext(Struct):
    """One user in one campaign, while the server's lock is held."""

    store: Store
    dice: Dice
    server: Server
    campaign: Campaign
    roster: Roster
    ruleset: Ruleset
    invoker: Invoker
    user: int
    is_gm: bool
    idempotency_key: int
    # Campaigns whose party now looks different to a player.
    changed_parties: set[int] = field(default_factory=set)
    # Whether the command's own options would give away a hidden caster.
    typed_a_secret: bool = False
    # What can wait until after the reply: taking down a board, and overwriting what was deleted.
    discarded_board: Board | None = None
    has_erased: bool = False

    def combat_channel(self, caster: Caster) -> int | None:
        """Where the combat that binds this caster is: the one that they are in, or else here."""
        if not (combats := self.campaign.combats):
            return None
        held, here = caster.held, self.invoker.channel
        for channel, combat in combats.items():
            if combat.id == caster.combat or (held and held.held_in == channel):
                return channel
        if here in combats:
            return here
        return next(iter(combats), None) if held and held.held_in == ANYWHERE else None

    def sees(self, stored: StoredCaster) -> bool:
        return self.is_gm or not stored.caster.hidden

    def visible(self) -> list[StoredCaster]:
        return [each for each in self.roster.stored_casters.values() if self.sees(each)]

    def concealed(self) -> list[int] | None:
        """The casters whose history this user may not read; None for a GM, who reads all."""
        everyone = self.roster.stored_casters.values()
        return None if self.is_gm else [each.id for each in everyone if each.caster.hidden]

    def sheet(self, stored: StoredCaster) -> Sheet:
        return self.ruleset.sheet(stored.caster)

    def situation(self, caster: Caster, helper: Sheet | None) -> Situation:
        channel, here = self.combat_channel(caster), self.invoker.channel
        if self.is_gm and here in self.campaign.combats and not caster.held:
            channel = here  # A GM's cast moves a caster from one combat to another.
        if channel is None:
            return Situation(self.dice, None, self.store.new_id(), here, helper)
        combat = self.campaign.combats[channel]
        return Situation(self.dice, combat.id, self.store.new_id(), channel, helper, combat.round)


@dataclass
class UseCaseRunner:
    store: Store
    dice: Dice

    async def run(
        self,
        invoker: Invoker,
        use_case: Callable[[CommandContext], Awaitable[T]],
        campaign_id: int | None = None,
    ) -> T:
        """Run a use case, alone on its server, in the named campaign or else the channel's."""
        server = self.store.servers.get(invoker.server)
        async with server.lock:
            await self.store.load_campaigns(server)
            if server.seems_gone:
                await self.store.retention.mark_in_use(server)
            if campaign_id is None:
                campaign = campaign_at(server, invoker)
            elif campaign_id in server.campaigns:
                campaign = server.campaigns[campaign_id]
            else:
                raise Refusal("That button belongs to a campaign that is no longer here.")
            roster = await self.store.roster(server, campaign.id)
            is_gm = invoker.is_gm_of(campaign)
            context = CommandContext(
                self.store,
                self.dice,
                server,
                campaign,
                roster,
                roster.ruleset(campaign),
                invoker,
                invoker.user,
                is_gm,
                invoker.interaction,
            )
            return await use_case(context)


def campaign_at(server: Server, invoker: Invoker) -> Campaign:
    campaigns = server.campaigns.values()
    for campaign in campaigns:
        if invoker.home in campaign.channels:
            return campaign
    for campaign in campaigns:
        if invoker.category in campaign.categories:
            return campaign
        if invoker.category == UNKNOWN and campaign.categories:
            raise Refusal(
                "I can't see this channel's category, so I can't tell which campaign it is in. "
                "Let me view the channel, or bind it with /campaign bind from another one."
            )
    return server.default
