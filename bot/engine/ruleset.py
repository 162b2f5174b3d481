"""Everything that a campaign plays by."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from bot.engine.caster import Caster
from bot.engine.house_rules import DEFAULT_RULES, find_setting, switches
from bot.engine.names import NameIndex, name_key
from bot.engine.settings import Rules
from bot.engine.sheet import Sheet
from bot.engine.spells.library import PUBLISHED, Library
from bot.engine.spells.lists import OTHER_NAMES, ClassLists, class_lists
from bot.engine.spells.published import published_lists
from bot.engine.spells.spell import Spell
from bot.engine.systems.caster_class import CasterClass
from bot.engine.systems.catalog import BUILT_IN, Catalog
from bot.engine.systems.figures import Figures

AVERAGE_SCORE = 13


class Ruleset(Struct):
    house_rules: Rules = DEFAULT_RULES
    library: Library = PUBLISHED
    catalog: Catalog = BUILT_IN

    def sheet(self, caster: Caster) -> Sheet:
        caster_class = self.catalog.classes[caster.class_id]
        figures = figures_for(
            caster_class,
            self.house_rules,
            caster.level,
            caster.ability,
            caster.con,
            caster.concentration,
        )
        return Sheet(caster, self, caster_class, figures, self.house_rules, caster_class.features)

    def spell_index(
        self, caster_class: CasterClass, across_lists: bool = False
    ) -> NameIndex[Spell]:
        if across_lists or caster_class.settings.any_list:
            return self.library.across_lists(*_spells_of(caster_class, self.house_rules))
        return self.library.index(*_spells_of(caster_class, self.house_rules))

    def spell(self, caster_class: CasterClass, name: str) -> Spell | None:
        """As `spell_index` has it, without the cost of making one."""
        library = self.library
        find = library.spell_across_lists if caster_class.settings.any_list else library.spell
        return find(*_spells_of(caster_class, self.house_rules), name)

    def list_names(self) -> Mapping[str, str]:
        """Each list that the campaign's own spells can be on, by the keys of what it is called."""
        return _list_names(self.catalog)


@lru_cache(maxsize=2048)
def figures_for(
    caster_class: CasterClass,
    house_rules: Rules,
    level: int,
    ability: int | None = None,
    con: int | None = None,
    concentration: int = 0,
) -> Figures:
    """Shared by all who have the same sheet, so that play seldom works out a formula."""
    scores = {"ability": ability or AVERAGE_SCORE, "con": con or AVERAGE_SCORE}
    inputs = {"level": level, **scores, "concentration": concentration, **switches(house_rules)}
    return Figures(caster_class, inputs)


@lru_cache(maxsize=256)
def _spells_of(caster_class: CasterClass, house_rules: Rules) -> tuple[str | None, ClassLists]:
    """The edition and the lists that it casts from."""
    settings = caster_class.settings
    edition, rule = settings.spells, settings.spells_rule and find_setting(settings.spells_rule)
    if rule and rule.is_changed(house_rules):
        edition = rule.of(house_rules)
    return edition, class_lists(settings.list, caster_class.title)


@lru_cache(maxsize=16)
def _list_names(catalog: Catalog) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in catalog.classes.values():
        lists = class_lists(each.settings.list, each.title)
        names = (*lists.overruling, *lists.borrowed, *published_lists(each.settings.spells))
        found |= {name_key(name): name for name in names}
        found.setdefault(name_key(each.id), lists.overruling[-1])
    return found | {key: name for key, name in OTHER_NAMES.items() if name in found}
