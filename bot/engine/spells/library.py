"""The spells of one campaign: the published ones, and its own."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.engine.names import NameIndex, name_key
from bot.engine.spells.lists import GAMES, ClassLists, class_lists
from bot.engine.spells.published import published_lists, spell_index
from bot.engine.spells.spell import OwnSpell, Spell

_NO_SPELLS: NameIndex[Spell] = NameIndex(())
_HAS_LEVEL_0: WeakKeyDictionary[object, bool] = WeakKeyDictionary()


class Version(NamedTuple):
    spell: Spell
    edition: str | None  # None if no published list has it
    is_own: bool


def has_level_0(index: NameIndex[Spell]) -> bool:
    if index not in _HAS_LEVEL_0:
        _HAS_LEVEL_0[index] = any(spell.level == 0 for spell in index)
    return _HAS_LEVEL_0[index]


class LibraryChange(NamedTuple):
    library: "Library"  # as it leaves it
    dropped: list[OwnSpell]  # with those that are replaced
    added: list[OwnSpell]


class Library:
    """Every spell in a campaign: the published lists, overruled by its own spells."""

    def __init__(self, own: Iterable[OwnSpell] = ()) -> None:
        self.own = {spell.key: spell for spell in own}
        self._lists = {on for on, _ in self.own}  # that they are, or have been, on
        self._indexes: dict[object, NameIndex[Spell]] = {}

    def changed(self, added: Iterable[OwnSpell], removed: Iterable[OwnSpell] = ()) -> LibraryChange:
        library, new = Library(), {spell.key: spell for spell in added}
        library.own = self.own.copy()
        keys = (*new, *(spell.key for spell in removed))
        dropped = [library.own.pop(key) for key in keys if key in library.own]
        library.own |= new
        library._lists = self._lists | {on for on, _ in new}
        return LibraryChange(library, dropped, [*new.values()])

    def spell(self, edition: str | None, lists: ClassLists, name: str) -> Spell | None:
        """The one with just this name, as a class with these lists has it."""
        if listed := published_lists(edition).get(lists.published, _NO_SPELLS).exactly(name):
            return self._overruled(listed, lists)
        key = name_key(name)
        for on in reversed((*lists.borrowed, *lists.overruling)):
            if own := self.own.get((on, key)):
                return own.alone
        return None

    def spell_across_lists(self, edition: str | None, first: ClassLists, name: str) -> Spell | None:
        found = (self.spell(edition, each, name) for each in _all_lists(edition, first)[::-1])
        return next(filter(None, found), None)

    def own_called(self, name: str) -> list[OwnSpell]:
        """On each list that has it."""
        key = name_key(name)
        return [self.own[on, key] for on in sorted(self._lists) if (on, key) in self.own]

    def index(self, edition: str | None, lists: ClassLists) -> NameIndex[Spell]:
        published = published_lists(edition).get(lists.published, _NO_SPELLS)
        if not self.own:
            return published
        if (edition, lists) not in self._indexes:
            wanted = {*lists.borrowed, *lists.overruling}
            own = (each for each in self.own.values() if each.list in wanted)
            spells = (self.spell(edition, lists, each.name) for each in (*own, *published))
            self._cached((edition, lists), filter(None, spells))
        return self._indexes[edition, lists]

    def across_lists(self, edition: str | None, first: ClassLists) -> NameIndex[Spell]:
        """Of a spell on several lists, the `first` one's version."""
        if not self.own and self is not PUBLISHED:
            return PUBLISHED.across_lists(edition, first)
        if (edition, first, "all") not in self._indexes:
            lists = _all_lists(edition, first)
            spells = chain.from_iterable(self.index(edition, each) for each in lists)
            self._cached((edition, first, "all"), spells)
        return self._indexes[edition, first, "all"]

    def every_name(self) -> NameIndex[Spell]:
        if not self.own and self is not PUBLISHED:
            return PUBLISHED.every_name()
        lists = (each for edition in GAMES for each in published_lists(edition).values())
        return self._cached("every", chain(self._own_spells(), *lists))

    def own_names(self) -> NameIndex[Spell]:
        return self._cached("own", self._own_spells())

    def versions(self, name: str) -> list[Version]:
        """The spell on each list that has it."""
        found = []
        for edition in GAMES:
            for on, index in sorted(published_lists(edition).items(), reverse=True):
                if spell := index.called(name):
                    here = self._overruled(spell, class_lists(on))
                    found.append(Version(here, edition, is_own=here is not spell))
        listed_on = {each.spell.list for each in found}
        own = (each for each in self.own_called(name) if each.list not in listed_on)
        return found + [Version(each.alone, None, is_own=True) for each in own]

    def _own_spells(self) -> Iterator[Spell]:
        return (each.alone for each in self.own.values())

    def _cached(self, key: object, spells: Iterable[Spell]) -> NameIndex[Spell]:
        if key not in self._indexes:
            self._indexes[key] = spell_index(spells)
        return self._indexes[key]

    def _overruled(self, spell: Spell, lists: ClassLists) -> Spell:
        """A reversed form follows the campaign's version of the spell that it reverses."""
        for on in lists.overruling:
            own = self.own.get((on, name_key(spell.name))) or self.own.get((on, spell.book_key))
            spell = own.over(spell) if own else spell
        return spell


def _all_lists(edition: str | None, first: ClassLists) -> list[ClassLists]:
    """Each winning over those before it."""
    return [*map(class_lists, published_lists(edition)), first]


PUBLISHED = Library()
