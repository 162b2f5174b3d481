"""Which spell a caster means by what was typed."""

from collections.abc import Iterator, Mapping
from itertools import chain, repeat

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.grammar import level_name, ordinal
from bot.engine.names import NameIndex, unmatched
from bot.engine.refusal import Refusal
from bot.engine.sheet import Sheet
from bot.engine.spells.spell import Spell, read_level
from bot.engine.tidying import checked_name


class Chosen(Struct):
    spell: Spell  # at the level to use; nameless for a bare level
    listed_level: int | None = None  # only where it differs
    is_upcast: bool = False
    is_new: bool = False  # on no list, and not recorded


def choose(sheet: Sheet, text: str, level: int | None, from_any_list: bool = False) -> Chosen:
    list_name = sheet.caster_class.settings.list
    listed = sheet.every_list if from_any_list else sheet.spell_index
    if spell := listed.exactly(text):
        return _at_level(sheet, _as_recorded(sheet.recorded_levels(), spell), level)
    if (bare := read_level(text)) is not None:
        if level not in (None, bare):
            raise Refusal(f"That is both level {bare} and level {level}. Give just one.")
        return Chosen(Spell("", list_name, bare))
    own = _unlisted(sheet)
    spell = own.exactly(text)
    if spell and not (recorded := _at_level(sheet, spell, level, is_listed=False)).is_new:
        return recorded
    found = listed.candidates(text) + ([] if spell else own.candidates(text))
    if len(found) == 1:
        only = _at_level(sheet, _as_recorded(sheet.recorded_levels(), found[0]), level)
        if only.listed_level is None or only.is_upcast:
            return only
    name = checked_name(text)
    if level is None:
        raise unmatched(
            name,
            bool(found),
            (each.name for each in search(sheet, text, listed)),
            f"{sheet.caster.name}'s list, of {list_name} spells, has no",
            "An unlisted spell needs you to give its level too.",
        )
    return Chosen(Spell(name, list_name, level), is_new=True)


def choose_named(sheet: Sheet, text: str, level: int | None) -> Chosen:
    chosen = choose(sheet, text, level)
    if not chosen.spell.name:
        raise Refusal("That needs the spell's name, not just its level.")
    return chosen


def exactly(sheet: Sheet, name: str) -> Spell | None:
    if listed := sheet.spell_index.exactly(name):
        return _as_recorded(sheet.recorded_levels(), listed)
    return _unlisted(sheet).exactly(name)


def is_offered(sheet: Sheet, text: str) -> bool:
    """Whether the text is a bare level, or names a spell that the caster has or begins to."""
    return bool(
        sheet.spell_index.candidates(text)
        or read_level(text) is not None
        or _unlisted(sheet).candidates(text)
    )


def search(sheet: Sheet, text: str, listed: NameIndex[Spell] | None = None) -> Iterator[Spell]:
    found = (listed or sheet.spell_index).search(text)
    recorded = map(_as_recorded, repeat(sheet.recorded_levels()), found)
    return chain(_unlisted(sheet).search(text), recorded)


def require_level(sheet: Sheet, spell: Spell) -> None:
    highest, caster = sheet.figures.highest_spell, sheet.caster
    if spell.level > highest:
        scores = ", ".join(filter(None, (f"level {caster.level}", sheet.score)))
        reach = f"up to {ordinal(highest)} level" if highest > 0 else "no spells"
        reach += " but cantrips" * (highest == 0)
        raise Refusal(
            f"{spell.name or 'That'} is {'a ' * (not spell.level)}{level_name(spell.level)}. "
            f"{caster.name} ({scores}) can cast {reach}."
        )


def _as_recorded(levels: Mapping[str, int], listed: Spell) -> Spell:
    if levels and listed.book_key in levels:
        return replace(listed, level=levels[listed.book_key])
    return listed


def _at_level(sheet: Sheet, spell: Spell, level: int | None, is_listed: bool = True) -> Chosen:
    if level is None or level == spell.level:
        return Chosen(spell)
    is_upcast = level > spell.level and sheet.caster_class.settings.upcast
    if not (is_listed or is_upcast) and not any(
        name == spell.name
        for feature in sheet.features
        for name, _ in feature.recorded_spells(sheet.caster)
    ):
        return Chosen(replace(spell, level=level), is_new=True)  # It was only remembered.
    return Chosen(replace(spell, level=level), spell.level, is_upcast)


def _unlisted(sheet: Sheet) -> NameIndex[Spell]:
    list_name, listed = sheet.caster_class.settings.list, sheet.spell_index
    levels = dict(sheet.recorded_spells())
    return NameIndex((name, Spell(name, list_name, levels[name])) for name in listed.lacks(levels))
