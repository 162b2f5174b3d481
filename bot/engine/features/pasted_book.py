"""Copying a whole list of spells into a book at once."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from bot.engine.caster import Caster
from bot.engine.events import Action
from bot.engine.features.book import BOOK, MAX_BOOK, BookEntry, book_of
from bot.engine.field_types import MAX_NAME, Name
from bot.engine.names import NameIndex
from bot.engine.refusal import Refusal
from bot.engine.sheet import Sheet
from bot.engine.spells.spell import Spell

Miss = Literal["unlisted", "unclear", "other level", "already there", "failed", "no room"]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_BOOK)]

MISSES: dict[Miss, str] = {
    "unlisted": "Not on the list (add with a level)",
    "unclear": "Could be several spells",
    "other level": "Listed at another level",
    "already there": "Already in the book",
    "failed": "Failed before (a GM can add one by itself)",
    "no room": f"Past the book's {MAX_BOOK} entries",
}

# "1st level: Sleep, Shield, and Light"
_LEAD_IN = re.compile(r"^(?:(?:level |l)?\d(?:st|nd|rd|th)?(?: level)?: *|and )", re.IGNORECASE)


class ListCopied(Action, frozen=True):
    known: Names = ()
    written: Names = ()
    missed: Annotated[tuple[tuple[Name, Miss], ...], Meta(max_length=MAX_BOOK)] = ()


def pasted_names(sheet: Sheet, text: str, level: int | None) -> list[str]:
    """Split at semicolons, and at commas that aren't part of a name."""
    if text.count(",") + text.count(";") >= 2 * MAX_BOOK:
        raise Refusal(f"A book holds {MAX_BOOK} entries at most, and that list has more.")
    index, names = sheet.spell_index, list[str]()
    for stretch in text.split(";"):
        parts: list[str] = []
        for part in filter(None, (_LEAD_IN.sub("", each.strip()) for each in stretch.split(","))):
            joined = f"{parts[-1]}, {part}" if parts else ""
            if any("," in each.name for each in index.candidates(joined)):
                parts[-1] = joined
            else:
                parts.append(part)
        # With a level, it may well be one unlisted name that has a comma.
        is_one_name = (
            level is not None and len(parts) == 2 and not all(map(index.candidates, parts))
        )
        names += [stretch.strip()] if is_one_name else parts
    return names


def copy_all(sheet: Sheet, names: list[str], level: int | None) -> tuple[Caster, ListCopied]:
    book, newly_known = book_of(sheet), 0
    added: dict[str, BookEntry] = {}
    missed: dict[str, Miss] = {}
    recorded = NameIndex(
        (name, Spell(name, sheet.caster_class.settings.list, its_level))
        for feature in sheet.features
        for name, its_level in feature.recorded_spells(sheet.caster)
    )
    for name in names:
        spell = _meant(sheet, recorded, name[:MAX_NAME].strip(), level)
        if isinstance(spell, str):
            missed[name[:MAX_NAME].strip()] = spell
        elif entry := book.entry_for(spell):
            missed[entry.name] = "failed" if entry.status == "failed" else "already there"
        elif len(book.entries) + len(added) >= MAX_BOOK:
            missed[spell.name] = "no room"
        elif spell.book_key not in added:
            is_listed = sheet.spell_index.exactly(spell.name) is not None
            new = added[spell.book_key] = book.new_entry(spell, is_listed, newly_known)
            newly_known += new.status == "known"
    if not added:
        name, why = next(iter(missed.items()))
        raise Refusal(f"None of those could be copied in. {MISSES[why]}: {name}.")
    known, written = (
        tuple(each.name for each in added.values() if each.status == status)
        for status in ("known", "written")
    )
    caster = BOOK.set(sheet.caster, (*BOOK.of(sheet.caster), *added.values()))
    return caster, ListCopied(known, written, tuple(missed.items())[:MAX_BOOK])


def _meant(sheet: Sheet, recorded: NameIndex[Spell], name: str, level: int | None) -> Spell | Miss:
    own = None if sheet.spell_index.exactly(name) else recorded.exactly(name)
    found = [own] if own else sheet.spell_index.candidates(name)
    if len(found) > 1:
        return "unclear"
    if found:
        return found[0] if level in (None, found[0].level) else "other level"
    return "unlisted" if level is None else Spell(name, sheet.caster_class.settings.list, level)
