"""A magic-user's spell book: what is written in it, known of it, and barred from it."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from bot.engine import lookup
from bot.engine.caster import Context
from bot.engine.dice import roll
from bot.engine.events import SpellRemoved, Studied, Swapped
from bot.engine.griff.caster import MAX_BOOK, GriffCaster
from bot.engine.names import NameIndex
from bot.engine.refusal import Refusal
from bot.engine.requests import CopySpell, Learn, RemoveSpell, Swap
from bot.engine.sheet import BookEntry, Scroll
from bot.engine.spells import Spell

Recorded = TypeVar("Recorded", BookEntry, Scroll)


def learn(caster: GriffCaster, request: Learn, context: Context) -> tuple[GriffCaster, Studied]:
    spell, failed = _new_spell(caster, request, context)
    caster.require_magic()
    if failed:
        raise Refusal(f"{caster.name} failed to learn {failed.name}, and can never try again.")
    check = roll(context.dice, "d20", caster.learning_target, request.roll)
    entry = _written(caster, spell, context)
    if not check.succeeded:
        entry = replace(entry, status="failed")
    after = replace(caster, book=(*caster.book, entry))
    return after, Studied(entry.name, entry.status == "known", check)


def copy(caster: GriffCaster, request: CopySpell, context: Context) -> tuple[GriffCaster, Studied]:
    spell, failed = _new_spell(caster, request, context)
    entry = _written(caster, spell, context)
    after = replace(caster, book=(*_without(caster, failed), entry))
    return after, Studied(entry.name, entry.status == "known", once_failed=failed is not None)


def remove(
    caster: GriffCaster, request: RemoveSpell, context: Context
) -> tuple[GriffCaster, SpellRemoved]:
    entry = _entry(caster, request.spell, context)
    after = replace(caster, book=_without(caster, entry))
    return after, SpellRemoved(entry.name, entry.status == "failed")


def swap(caster: GriffCaster, request: Swap, context: Context) -> tuple[GriffCaster, Swapped]:
    wanted = _entry(caster, request.memorize, context)
    forgotten = None if request.forget is None else _entry(caster, request.forget, context)
    caster.require_magic()
    if context.in_combat:
        raise Refusal("Changing known spells takes a week between adventures, not a combat.")
    known = set(caster.known)
    if wanted.status == "failed":
        raise Refusal(f"{caster.name} failed to learn {wanted.name}, and can never know it.")
    if wanted in known:
        raise Refusal(f"{caster.name} already knows {wanted.name}.")
    lookup.require_level(caster, Spell(wanted.name, "wizard", wanted.level), context.rules)
    if forgotten and forgotten not in known:
        raise Refusal(f"{caster.name} doesn't know {forgotten.name}, so can't forget it.")
    if not forgotten and len(known) >= caster.most_known:
        raise Refusal(
            f"{caster.name} can know only {caster.most_known} spells. Name one to forget."
        )
    now_known = (known - {forgotten}) | {wanted}
    book = tuple(
        entry
        if entry.status == "failed"
        else replace(entry, status="known" if entry in now_known else "written")
        for entry in caster.book
    )
    return replace(caster, book=book), Swapped(wanted.name, forgotten.name if forgotten else None)


def pick(recorded: Iterable[Recorded], text: str, missing: str, advice: str) -> Recorded:
    index = NameIndex((each.name, each) for each in recorded)
    return index.one(text, missing, lambda each: each.name, advice)


def _require_book(caster: GriffCaster) -> None:
    if not caster.is_magic_user:
        raise Refusal(f"{caster.name} is a cleric, who keeps no book and knows the whole list.")


def _entry(caster: GriffCaster, text: str, context: Context) -> BookEntry:
    _require_book(caster)
    listed = caster.spell_index(context.rules, context.library).exactly(text)
    entry = caster.entry_for(listed) if listed else None
    return entry or pick(caster.book, text, f"{caster.name}'s book has no", "See /spellbook show.")


def _new_spell(
    caster: GriffCaster, request: Learn | CopySpell, context: Context
) -> tuple[Spell, BookEntry | None]:
    """A spell that is not in the book yet, and the record of a failure to learn it, if any."""
    _require_book(caster)
    spell = lookup.choose_named(caster, request.spell, request.level, context)
    entry = caster.entry_for(spell)
    if entry and entry.status != "failed":
        raise Refusal(f"{entry.name} is already in {caster.name}'s book.")
    if not entry and len(caster.book) >= MAX_BOOK:
        raise Refusal(f"A book holds {MAX_BOOK} entries at most. Use /spellbook remove first.")
    return spell, entry


def _written(caster: GriffCaster, spell: Spell, context: Context) -> BookEntry:
    has_room = len(caster.known) < caster.most_known
    known = has_room and spell.level <= caster.highest_level(context.rules)
    return BookEntry(spell.book_name, spell.level, "known" if known else "written")


def _without(caster: GriffCaster, unwanted: BookEntry | None) -> tuple[BookEntry, ...]:
    return tuple(entry for entry in caster.book if entry is not unwanted)
