"""What a spell book holds, and which of that is known. `spellbooks` has the rules that use it."""

from typing import Annotated, Literal

from cachetools import LRUCache
from msgspec import Meta
from msgspec.structs import replace

from bot.engine.features.feature import State
from bot.engine.field_types import Name, SpellLevel, Value
from bot.engine.names import NameIndex, name_key
from bot.engine.sheet import Sheet
from bot.engine.spells.library import Spell

MAX_BOOK = 500


class BookEntry(Value, frozen=True, array_like=True):
    name: Name
    level: SpellLevel
    status: Literal["known", "written", "failed"]
    # Recorded at the level that the list gave, and so following the list if that changes.
    as_listed: bool = False


Entries = tuple[BookEntry, ...]
BOOK = State[Entries]("book", Annotated[Entries, Meta(max_length=MAX_BOOK)], ())


class Book:
    """As it stands under today's level, limit and spell lists.

    Spells that were chosen fill the limit first, and then any others within reach. Lower levels go
    first among those, so that a new level never pushes a known spell out.
    """

    def __init__(
        self, recorded: Entries, listed: NameIndex[Spell], highest: int, most: int
    ) -> None:
        self.most_known = most
        self._made_from = recorded, listed
        levels = [
            spell.level
            if entry.as_listed and (spell := listed.exactly(entry.name))
            else entry.level
            for entry in recorded
        ]
        ranked = sorted(
            (-1 if entry.status == "known" else level, place)
            for place, (entry, level) in enumerate(zip(recorded, levels, strict=True))
            if entry.status != "failed" and level <= highest
        )
        known = {place for _, place in ranked[:most]}
        self.entries = tuple(
            replace(entry, level=level, status="known" if place in known else "written")
            if entry.status != "failed"
            else entry
            for place, (entry, level) in enumerate(zip(recorded, levels, strict=True))
        )
        self.known = [entry for entry in self.entries if entry.status == "known"]
        self.has_room = len(self.known) < most
        self._by_key = {name_key(entry.name): entry for entry in self.entries}
        self.own_levels = {
            key: entry.level
            for key, entry in self._by_key.items()
            if not entry.as_listed and entry.status != "failed"
        }

    def entry_for(self, spell: Spell) -> BookEntry | None:
        return self._by_key.get(spell.book_key)


# By identity, as comparing a long book takes as long as reading it. Each Book keeps its keys alive.
_RECENT: LRUCache[tuple[int, ...], Book] = LRUCache(20_000, lambda book: 20 + len(book.entries))


def keeps_book(sheet: Sheet) -> bool:
    return "keeps_book" in sheet.caster_class.questions and bool(sheet.figures.value("keeps_book"))


def book_of(sheet: Sheet) -> Book:
    recorded, listed = BOOK.of(sheet.caster), sheet.spell_index
    limits = sheet.figures.highest_spell, max(0, sheet.figures.whole("most_known"))
    key = (id(recorded), id(listed), *limits)
    book = _RECENT.get(key)
    if book is None:
        book = _RECENT[key] = Book(recorded, listed, *limits)
    return book
