"""Which spells a campaign already has, of those that it is given, and how they would change."""

from msgspec.structs import replace

from bot.engine.names import NameIndex, name_key
from bot.engine.ruleset import Ruleset
from bot.engine.spells.library import PUBLISHED
from bot.engine.spells.lists import class_lists
from bot.engine.spells.spell import OwnSpell, Spell
from bot.engine.systems.caster_class import CasterClass
from bot.store.records import Overruled

_Reader = tuple[CasterClass, NameIndex[Spell]]  # a class, with its spells as published


class Overruling:
    """Editions disagree, so the classes in play decide, or else their games, or else any."""

    def __init__(self, ruleset: Ruleset, in_play: list[CasterClass]) -> None:
        self._ruleset, self._in_play = ruleset, in_play
        games = {each.settings.spells for each in in_play}
        classes = ruleset.catalog.classes.values()
        self._others = [each for each in classes if not games or each.settings.spells in games]
        self._by_list: dict[str, tuple[list[_Reader], bool]] = {}

    def under_listed_names(self, spells: list[OwnSpell]) -> list[OwnSpell]:
        """So "Acid Arrow" overrules Melf's, unless two names for one spell differ in level."""
        renamed = [replace(each, name=self._listed_name(each)) for each in spells]
        levels: dict[tuple[str, str], set[int]] = {}
        for each in renamed:
            levels.setdefault(each.key, set()).add(each.level)
        pairs = zip(spells, renamed, strict=True)
        return [new if len(levels[new.key]) == 1 else given for given, new in pairs]

    def changes(self, spells: list[OwnSpell]) -> list[Overruled]:
        """As each was and as it will be, those with a new level first."""
        changes = []
        for own in spells:
            if (old := self._before(own)) and own.over(old) != old:
                facts = old.level, old.components, old.casting_time, old.duration
                is_same_name = name_key(old.name) == name_key(own.name)
                if is_same_name or old.level != own.level:
                    was = OwnSpell(old.name if is_same_name else own.name, own.list, *facts)
                    changes.append(Overruled(was, own.over(was)))
        return sorted(changes, key=lambda each: each.old.level == each.new.level)

    def _listed_name(self, own: OwnSpell) -> str:
        if own.key in self._ruleset.library.own:
            return own.name
        names = {each.name for each in self._versions(own)}
        return names.pop() if len(names) == 1 else own.name

    def _before(self, own: OwnSpell) -> Spell | None:
        """In play, any version with another level; out of play, the nearest."""
        by_nearness = sorted(self._versions(own), key=lambda each: each.level != own.level)
        if by_nearness:
            return by_nearness[-1 if self._readers(own.list)[1] else 0]
        earlier = self._ruleset.library.own.get(own.key)
        return earlier.alone if earlier else None

    def _versions(self, own: OwnSpell) -> list[Spell]:
        here = self._ruleset
        found = (
            here.spell(reader, own.name)
            or ((listed := published.called(own.name)) and here.spell(reader, listed.name))
            for reader, published in self._readers(own.list)[0]
        )
        return [each for each in found if each]

    def _readers(self, on: str) -> tuple[list[_Reader], bool]:
        """The classes that the list overrules, and whether those are in play."""
        if on not in self._by_list:
            in_play, others = (
                [c for c in classes if on in class_lists(c.settings.list, c.title).overruling]
                for classes in (self._in_play, self._others)
            )
            published = replace(self._ruleset, library=PUBLISHED)
            readers = [(each, published.spell_index(each)) for each in in_play or others]
            self._by_list[on] = readers, bool(in_play)
        return self._by_list[on]
