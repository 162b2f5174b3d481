"""Spells, the published lists, and a campaign's own additions to them."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import cast

from msgspec.structs import replace

from bot.engine.facts import DATA
from bot.engine.names import NameIndex, name_key
from bot.engine.refusal import Refusal
from bot.engine.values import (
    MAX_SPELL_LEVEL,
    Components,
    Edition,
    ListName,
    Name,
    SpellLevel,
    Text,
    Value,
)

_LEVEL = re.compile(r"(?:(?:level|lvl|l)\W*)?([-+]?\d{1,9})(?:[.,]0+|\.|st|nd|rd|th)?(?:\W*level)?")
_COMPONENT_WORDS = re.compile(r"erbal|omatic|aterial|and|\(.*?\)|[\W_]")


class Spell(Value, frozen=True):
    name: Name
    list: ListName
    level: SpellLevel
    components: Components = "VSM"
    casting_time: Text = ""
    school: Text = ""
    reverse_of: Text = ""

    @property
    def book_name(self) -> str:
        """A reversed form is learnt with the spell that it reverses."""
        return self.reverse_of or self.name


def read_level(text: str) -> int | None:
    """The spell level in "3", "3rd" or "level 3"; None if the text is something else."""
    match = _LEVEL.fullmatch(text.lower())
    if match is None:
        return None
    if not 1 <= int(match[1]) <= MAX_SPELL_LEVEL:
        raise Refusal(f"Spell levels run from 1 to {MAX_SPELL_LEVEL}, not {match[1]}.")
    return int(match[1])


def read_components(text: str) -> Components:
    """The components in "V, S, M", "sv" or "verbal and material", in the usual order."""
    letters = set(_COMPONENT_WORDS.sub("", text.lower()).upper())
    if not letters or not letters <= set("VSM"):
        raise Refusal(f"Components are V, S and M, not “{text}”.")
    return cast(Components, "".join(letter for letter in "VSM" if letter in letters))


def _read_published(edition: Edition) -> Iterator[Spell]:
    with (DATA / "spells" / f"{edition}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            spell = Spell(
                row["name"],
                cast(ListName, row["list"]),
                int(row["level"]),
                read_components(row.get("components", "VSM")),
                row.get("casting_time", ""),
                row.get("school") or row["book"],
            )
            yield spell
            if row["reverse"]:
                yield replace(spell, name=row["reverse"], reverse_of=spell.name)


@cache
def _published(edition: Edition, list_name: ListName) -> NameIndex[Spell]:
    return NameIndex((s.name, s) for s in _read_published(edition) if s.list == list_name)


class Library:
    """Every spell in a campaign: the published lists, overruled by its own spells."""

    def __init__(self, own: Iterable[Spell] = ()) -> None:
        self.own = {(spell.list, name_key(spell.name)): spell for spell in own}
        self._merged: dict[tuple[Edition, ListName], NameIndex[Spell]] = {}

    def index(self, edition: Edition, list_name: ListName) -> NameIndex[Spell]:
        published = _published(edition, list_name)
        if not self.own:
            return published
        if (edition, list_name) not in self._merged:
            own = (spell for spell in self.own.values() if spell.list == list_name)
            spells = [*map(self._overruled, published), *own]
            self._merged[edition, list_name] = NameIndex((spell.name, spell) for spell in spells)
        return self._merged[edition, list_name]

    def _overruled(self, spell: Spell) -> Spell:
        """A reversed form follows the campaign's version of the spell that it reverses."""
        own = self.own.get((spell.list, name_key(spell.book_name)))
        return replace(own, name=spell.name, reverse_of=spell.reverse_of) if own else spell
