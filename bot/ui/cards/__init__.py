"""From what a use case returned to the card that shows it."""

from collections.abc import Callable
from typing import Any

from bot.ui.cards import (
    campaigns,
    casters,
    history,
    import_export,
    outcomes,
    panel,
    privacy,
    questions,
    spells,
    systems,
)
from bot.ui.cards import casting_wording as casting_wording  # These register their wording.
from bot.ui.cards import features as features
from bot.ui.reply import Reply
from bot.usecases import prompts, queries
from bot.usecases.campaigns import campaign_admin, own_spells, own_systems
from bot.usecases.casters import caster_admin
from bot.usecases.files import spell_import
from bot.usecases.files.import_export import Exported, Imported
from bot.usecases.outcome import Outcome
from bot.usecases.play import combat, reveal
from bot.usecases.privacy import Erased, Holdings

_CARDS: dict[type, Callable[[Any, int], Reply]] = {
    Reply: lambda reply, start: reply,
    Outcome: outcomes.outcome,
    reveal.Disclosure: outcomes.disclosure,
    caster_admin.DefaultSet: casters.default_set,
    queries.CasterView: casters.caster_view,
    queries.OwnCasters: panel.panel,
    prompts.Cancelled: questions.cancelled,
    own_systems.SystemList: systems.system_list,
    own_systems.SystemView: systems.system,
    own_systems.SystemPreview: systems.preview,
    queries.Party: casters.party,
    queries.HistoryPage: history.history,
    spell_import.ImportDoubts: questions.import_doubts,
    prompts.Asked: questions.asked,
    combat.CombatsElsewhere: questions.combats_elsewhere,
    campaign_admin.CampaignView: campaigns.campaign,
    campaign_admin.CampaignDeleted: campaigns.campaign_deleted,
    own_spells.SpellView: spells.spell,
    Exported: import_export.exported,
    Imported: import_export.imported,
    Holdings: privacy.holdings,
    Erased: privacy.erased,
}


def draw(result: object, start: int = 0) -> Reply:
    """`start` is the first line or caster to show, where there are too many for one card."""
    return _CARDS[type(result)](result, start)
