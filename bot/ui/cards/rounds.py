"""What a round's card adds: who is casting and what is running. Also the GM's card of NPCs."""

from discord import ButtonStyle
from msgspec.structs import replace

from bot.engine.ruleset import Ruleset
from bot.store.records import StoredCaster
from bot.ui.cards.phrases import at, listed, pool_figure, running_spell, soonest_first, spell_name
from bot.ui.reply import Beside, Button, Part, button, page
from bot.ui.text import clip, escape
from bot.usecases.outcome import NpcOffer
from bot.usecases.queries import as_shown
from bot.usecases.rounds import Round

_MOST_CASTING = 6
_MOST_RUNNING = 8
_MOST_NPCS = 12
_ROOM = 700


def round_parts(shown: Round, ruleset: Ruleset, secret: bool) -> list[Part]:
    everyone = (as_shown(each, ruleset.house_rules, secret) for each in shown.busy())
    casters = [*map(_secret, everyone)] if secret else [e for e in everyone if not e.caster.hidden]
    casting = [row for each in casters if (row := _casting(each, shown, ruleset))]
    parts: list[Part] = [*casting[: len(page((e.text for e in casting), _MOST_CASTING, _ROOM))]]
    if len(parts) < len(casting):
        parts.append(f"And {len(casting) - len(parts)} more are casting. /struck reaches them.")

    running = [
        (each.caster, spell)
        for each in casters
        for spell in soonest_first(each.caster)
        if each.caster.held or not spell.concentration  # or it has its row above
    ]
    if running:
        lines = (
            f"{escape(caster.name)}: {running_spell(ruleset.sheet(caster), spell)}"
            for caster, spell in running
        )
        parts.append("\n".join(["**Running**", *listed(lines, len(running), _MOST_RUNNING, _ROOM)]))
    return parts


def round_buttons(shown: Round, campaign: int) -> list[Button]:
    ids = (campaign, shown.combat.id, shown.combat.round)
    return [
        button("Next round", "next", *ids, style=ButtonStyle.success),
        cast_button(campaign),
        button("End combat", "end", *ids),
    ]


def cast_button(campaign: int) -> Button:
    return button("Cast", "cast", campaign, 0, style=ButtonStyle.primary)


def npc_text(offer: NpcOffer) -> str:
    everyone = offer.stored_casters
    lines = (f"{escape(each.caster.name)} · {pool_figure(each.caster)}" for each in everyone)
    return "\n".join(["**Your NPCs**", *listed(lines, len(everyone), _MOST_NPCS, _ROOM)])


def npc_buttons(offer: NpcOffer, campaign: int) -> list[Button]:
    buttons = []
    if any(each.caster.hidden and not each.caster.away for each in offer.stored_casters):
        ids = (campaign, offer.idempotency_key, offer.hours, +offer.time_has_passed)
        buttons.append(button("Rest NPCs", "restnpcs", *ids, style=ButtonStyle.success))
    if any(each.for_one_fight for each in offer.stored_casters):
        buttons.append(dismiss_button(campaign))
    return buttons


def dismiss_button(campaign: int) -> Button:
    return button("Dismiss NPCs", "dismiss", campaign, 0, style=ButtonStyle.danger)


def _secret(stored: StoredCaster) -> StoredCaster:
    """With only what the players can't see."""
    caster = stored.caster
    if caster.hidden:
        return stored
    casting = caster.casting if caster.casting and caster.casting.secret else None
    running = tuple(each for each in caster.running if each.secret)
    return replace(stored, caster=replace(caster, casting=casting, running=running))


def _casting(stored: StoredCaster, shown: Round, ruleset: Ruleset) -> Beside | None:
    caster = stored.caster
    if held := caster.held:
        text = f"is casting {spell_name(held.spell, held.level)}{at(clip(held.target, 40))}"
        if held.last_round > shown.combat.round:
            text += f", until round {held.last_round} ends"
        cast_id = held.cast_id
    elif kept_up := caster.concentrating:
        spell = running_spell(ruleset.sheet(caster), replace(kept_up, concentration=False))
        text, cast_id = f"is concentrating on {spell}", kept_up.cast_id
    else:
        return None
    struck = button(
        "Struck", "struck", stored.campaign, stored.id, cast_id, style=ButtonStyle.danger
    )
    return Beside(f"**{escape(caster.name)}** {text}", struck)
