"""Which spell a caster means by what was typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from bot.engine.caster import Caster, Context
from bot.engine.house_rules import HouseRules
from bot.engine.names import NameIndex, checked_name, did_you_mean
from bot.engine.refusal import Refusal
from bot.engine.spells import Library, Spell, read_level
from bot.engine.words import ordinal


@dataclass(slots=True)
class Chosen:
    spell: Spell  # at the level to use; nameless for a bare level
    listed_level: int | None = None  # only where it differs


def choose(caster: Caster, text: str, level: int | None, context: Context) -> Chosen:
    list_name = caster.caster_class.spell_list
    listed = caster.spell_index(context.rules, context.library)
    spell = listed.exactly(text)
    if spell is None and (bare := read_level(text)):
        if level not in (None, bare):
            raise Refusal(f"That is both level {bare} and level {level}. Give just one.")
        return Chosen(Spell("", list_name, bare))
    if spell is None:
        own = _unlisted(caster, listed)
        found = [*own.candidates(text), *listed.candidates(text)]
        spell = own.exactly(text) or (found[0] if len(found) == 1 else None)
    if spell is not None:
        if level in (None, spell.level):
            return Chosen(spell)
        return Chosen(replace(spell, level=level), spell.level)
    name = checked_name(text)
    if level is None:
        close = did_you_mean(s.name for s in search(caster, text, context.rules, context.library))
        raise Refusal(
            f"“{name}” doesn't name one spell on {caster.name}'s list.{close} "
            "For a spell that isn't listed, give its level too."
        )
    return Chosen(Spell(name, list_name, level))


def choose_named(caster: Caster, text: str, level: int | None, context: Context) -> Spell:
    spell = choose(caster, text, level, context).spell
    if not spell.name:
        raise Refusal("That needs the spell's name, not just its level.")
    return spell


def search(caster: Caster, text: str, rules: HouseRules, library: Library) -> Iterator[Spell]:
    listed = caster.spell_index(rules, library)
    return chain(_unlisted(caster, listed).search(text), listed.search(text))


def require_level(caster: Caster, spell: Spell, rules: HouseRules) -> None:
    highest = caster.highest_level(rules)
    if spell.level > highest:
        sheet = f"level {caster.level} with {caster.caster_class.ability} {caster.ability}"
        reach = f"spells up to {ordinal(highest)} level" if highest else "no spells"
        raise Refusal(
            f"{spell.name or 'That'} is a {ordinal(spell.level)}-level spell, "
            f"and at {sheet} {caster.name} can cast {reach}."
        )


def _unlisted(caster: Caster, listed: NameIndex[Spell]) -> NameIndex[Spell]:
    list_name = caster.caster_class.spell_list
    return NameIndex(
        (name, Spell(name, list_name, level))
        for name, level in caster.own_spells()
        if listed.exactly(name) is None
    )
