"""A campaign, with its house rules and its board."""

from collections.abc import Iterator

from bot.engine.grammar import count
from bot.engine.house_rules import DEFAULT_RULES, SETTINGS, HouseRules
from bot.engine.settings import Setting
from bot.store.records import Board
from bot.ui.reply import Colour, Reply, paged
from bot.ui.text import escape, mention
from bot.usecases.campaigns.campaign_admin import CampaignDeleted, CampaignView

_BOARD_TROUBLES = {
    "deleted": "was deleted",
    "forbidden": "has stopped: I need View Channel, Send Messages and Embed Links there",
    "locked": "has stopped, because its thread was locked",
}


def house_rule(setting: Setting, rules: HouseRules) -> str:
    value, default = setting.shown(rules), setting.shown(DEFAULT_RULES)
    shown = f"**{value}** (usually {default})" if setting.is_changed(rules) else value
    return f"`{setting.name}`: {shown}"


def campaign(view: CampaignView, start: int) -> Reply:
    heading = f"**Campaign: {escape(view.campaign.name)}**"
    return paged(heading, list(_campaign(view)), start, "campaign", view.campaign.id)


def _campaign(view: CampaignView) -> Iterator[str]:
    shown = view.campaign
    yield f"{count(view.casters, 'caster')}, {count(view.own_spells, 'spell')} of its own"
    gms = [*map(mention, shown.gm_users), *(f"<@&{role}>" for role in shown.gm_roles)]
    yield f"GMs: {' '.join(gms) or 'members with Manage Server, until /campaign gm names one'}"
    if view.round:
        yield f"Combat here: round {view.round}"
    yield "\n**House rules**"
    yield from (house_rule(setting, shown.rules) for setting in SETTINGS)
    yield "\n**Played in**"
    places = shown.channels + shown.categories
    yield from (f"<#{place}>" for place in places)
    if shown.is_default or not places:
        yield "Every channel that no other campaign has" if shown.is_default else "No channel yet"


def campaign_deleted(result: CampaignDeleted, start: int) -> Reply:
    return Reply(
        f"**The campaign {escape(result.campaign.name)} is deleted**\nBy {mention(result.by)}",
        private=False,
    )


def board_news(board: Board) -> Reply:
    trouble = _BOARD_TROUBLES[board.trouble or "deleted"]
    text = f"The party board in <#{board.channel}> {trouble}. /party board:True posts a new one."
    return Reply(text, Colour.WAITING)
