"""Spells, the published lists, and a campaign's own additions to them."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeVar, get_args
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from bot.engine.data_files import DATA
from bot.engine.field_types import (
    MAX_SPELL_LEVEL,
    Components,
    Name,
    SpellLevel,
    Text,
    Value,
)
from bot.engine.names import NameIndex, name_key
from bot.engine.refusal import Refusal
from bot.engine.spells.lists import GAMES, ClassLists, class_lists
from bot.engine.spells.other_names import OPTIONAL_ENDING, other_names

_LEVEL = re.compile(r"(?:(?:level|lvl|l)\W*)?([-+]?\d{1,9})(?:[.,]0+|\.|st|nd|rd|th)?(?:\W*level)?")
_COMPONENT_WORDS = re.compile(r"erbal|omatic|aterial|and|\(.*?\)|[\W_]")
_COMPONENTS: dict[frozenset[str], Components] = {frozenset(c): c for c in get_args(Components)}


_HAS_LEVEL_0: WeakKeyDictionary[object, bool] = WeakKeyDictionary()

S = TypeVar("S", "Spell", "OwnSpell")


class Spell(Value, frozen=True):
    name: Name
    list: Name
    level: SpellLevel
    components: Components = "VSM"
    casting_time: Text = ""
    school: Text = ""
    reverse_of: Text = ""
    duration: Text = ""
    concentration: bool = False
    also: tuple[str, ...] = ()  # other names

    @property
    def book_name(self) -> str:
        """A reversed form is learnt with the spell that it reverses."""
        return self.reverse_of or self.name

    @property
    def book_key(self) -> str:
        return name_key(self.book_name)


class OwnSpell(Value, frozen=True):
    """What a campaign says of a spell. A fact that it leaves out stays as the list has it."""

    name: Name
    list: Name
    level: SpellLevel
    components: Components | None = None
    casting_time: Text | None = None
    duration: Text | None = None
    concentration: bool | None = None
    school: Text | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.list, name_key(self.name)

    @property
    def alone(self) -> Spell:
        return self.over(Spell(self.name, self.list, self.level))

    def over(self, other: S) -> S:
        """The other, with the facts that this gives."""
        return replace(
            other,
            level=self.level,
            components=self.components or other.components,
            casting_time=self.casting_time or other.casting_time,
            duration=self.duration or other.duration,
            concentration=other.concentration if self.concentration is None else self.concentration,
            school=self.school or other.school,
        )


class Version(NamedTuple):
    spell: Spell
    edition: str | None  # None if no published list has it
    is_own: bool


def read_level(text: str) -> int | None:
    """The spell level in "3", "3rd" or "level 3"; None if the text is something else."""
    if text.lower().removesuffix("s") in ("cantrip", "orison"):
        return 0
    match = _LEVEL.fullmatch(text.lower())
    if match is None:
        return None
    if not 0 <= int(match[1]) <= MAX_SPELL_LEVEL:
        raise Refusal(f"Spell levels run from 0 to {MAX_SPELL_LEVEL}, not {match[1]}.")
    return int(match[1])


def read_components(text: str) -> Components:
    """The components in "V, S, M", "sv" or "verbal and material", in the usual order."""
    letters = frozenset(_COMPONENT_WORDS.sub("", text.lower()).upper())
    if letters not in _COMPONENTS:
        raise Refusal(f"Components are V, S and M, not “{text}”.")
    return _COMPONENTS[letters]


def _read_published(edition: str) -> Iterator[Spell]:
    with (DATA / "spells" / f"{edition}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            for list_name in (row.get("list") or row["classes"]).split():
                spell = Spell(
                    row["name"],
                    list_name,
                    int(row["level"]),
                    read_components(row.get("components", "VSM")),
                    row.get("casting_time", ""),
                    row.get("school") or row["book"],
                    duration=row["duration"],
                    concentration=bool(row.get("concentration")),
                    also=tuple(filter(None, [row.get("also")])),
                )
                yield spell
                if row.get("reverse"):
                    yield replace(spell, name=row["reverse"], reverse_of=spell.name, also=())


def _index(spells: Iterable[Spell]) -> NameIndex[Spell]:
    named = ((each.name, each) for each in spells)
    return NameIndex(named, lambda spell: other_names(spell.name, spell.also), OPTIONAL_ENDING)


def has_level_0(index: NameIndex[Spell]) -> bool:
    if index not in _HAS_LEVEL_0:
        _HAS_LEVEL_0[index] = any(spell.level == 0 for spell in index)
    return _HAS_LEVEL_0[index]


def published_lists(edition: str | None) -> Iterable[str]:
    return _published(edition)


@cache
def _published(edition: str | None) -> dict[str, NameIndex[Spell]]:
    """By list."""
    lists: dict[str, list[Spell]] = {}
    for spell in _read_published(edition) if edition else ():
        lists.setdefault(spell.list, []).append(spell)
    return {name: _index(spells) for name, spells in lists.items()}


_NO_SPELLS: NameIndex[Spell] = NameIndex(())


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
        if listed := _published(edition).get(lists.published, _NO_SPELLS).exactly(name):
            return self._overruled(listed, lists)
        key = name_key(name)
        for on in reversed((*lists.borrowed, *lists.overruling)):
            if own := self.own.get((on, key)):
                return own.alone
        return None

    def own_called(self, name: str) -> list[OwnSpell]:
        """On each list that has it."""
        key = name_key(name)
        return [self.own[on, key] for on in sorted(self._lists) if (on, key) in self.own]

    def index(self, edition: str | None, lists: ClassLists) -> NameIndex[Spell]:
        published = _published(edition).get(lists.published, _NO_SPELLS)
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
            lists = (*map(class_lists, _published(edition)), first)
            spells = chain.from_iterable(self.index(edition, each) for each in lists)
            self._cached((edition, first, "all"), spells)
        return self._indexes[edition, first, "all"]

    def every_name(self) -> NameIndex[Spell]:
        if not self.own and self is not PUBLISHED:
            return PUBLISHED.every_name()
        lists = (each for edition in GAMES for each in _published(edition).values())
        return self._cached("every", chain(self._own_spells(), *lists))

    def own_names(self) -> NameIndex[Spell]:
        return self._cached("own", self._own_spells())

    def versions(self, name: str) -> list[Version]:
        """The spell on each list that has it."""
        found = []
        for edition in GAMES:
            for on, index in sorted(_published(edition).items(), reverse=True):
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
            self._indexes[key] = _index(spells)
        return self._indexes[key]

    def _overruled(self, spell: Spell, lists: ClassLists) -> Spell:
        """A reversed form follows the campaign's version of the spell that it reverses."""
        for on in lists.overruling:
            own = self.own.get((on, name_key(spell.name))) or self.own.get((on, spell.book_key))
            spell = own.over(spell) if own else spell
        return spell


PUBLISHED = Library()
