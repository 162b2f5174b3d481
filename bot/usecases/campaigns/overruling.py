"""Which spells a campaign already has, of those that it is given, and how they would change."""

from msgspec.structs import replace

from bot.engine.names import name_key
from bot.engine.ruleset import Ruleset, spells_of
from bot.engine.spells.library import PUBLISHED
from bot.engine.spells.lists import ClassLists
from bot.engine.spells.spell import OwnSpell, Spell
from bot.engine.systems.caster_class import CasterClass
from bot.store.records import Overruled

_Source = tuple[str | None, ClassLists]  # an edition, and a class's lists in it


class Overruling:
    """Editions disagree, so the classes in play decide, or else their games, or else any."""

    def __init__(self, ruleset: Ruleset, in_play: list[CasterClass]) -> None:
        games = {each.settings.spells for each in in_play}
        classes = ruleset.catalog.classes.values()
        others = [each for each in classes if not games or each.settings.spells in games]
        self._ruleset = ruleset
        self._in_play, self._others = (
            dict.fromkeys(spells_of(each, ruleset.house_rules) for each in some)
            for some in (in_play, others)
        )
        self._sources: dict[str, tuple[list[_Source], bool]] = {}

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
        found, library = [], self._ruleset.library
        for source in self._readers(own.list)[0]:
            spell = library.spell(*source, own.name)
            if spell is None and (listed := PUBLISHED.index(*source).called(own.name)):
                spell = library.spell(*source, listed.name)
            found += [spell] if spell else []
        return found

    def _readers(self, on: str) -> tuple[list[_Source], bool]:
        """Whence the classes that the list overrules cast, and whether those are in play."""
        if on not in self._sources:
            in_play, others = (
                [source for source in sources if on in source[1].overruling]
                for sources in (self._in_play, self._others)
            )
            self._sources[on] = in_play or others, bool(in_play)
        return self._sources[on]
