"""Autocomplete. Each suggestion is a label and the text that choosing it sends."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from bot.engine import lookup
from bot.engine.caster import Caster
from bot.engine.house_rules import SETTING_INDEX, find_setting
from bot.engine.names import NameIndex, name_key
from bot.engine.refusal import Refusal
from bot.engine.spells import Spell, read_level
from bot.engine.words import ordinal
from bot.store.cache import hidden_alias
from bot.store.records import Character
from bot.table import campaigns, choosing, rights
from bot.table.seat import Seat

MOST = 25
Suggestions = Iterable[tuple[str, str]]
_LABEL_TAIL = re.compile(r" · (?:-?\d+/\d+ SP|\d(?:st|nd|rd|th) level.*|now .*)$")
Allowed = Callable[[Seat, Character], bool]


def unlabelled(text: str) -> str:
    """Discord sends a suggestion's label, not its value, if the command is edited or pasted."""
    return _LABEL_TAIL.sub("", text)


def casters(seat: Seat, text: str, allowed: Allowed) -> Suggestions:
    characters, offered = seat.roster.characters, set()
    players_names = seat.roster.names(with_hidden=False)
    for character_id in chain.from_iterable(seat.roster.names(seat.is_gm).search(text)):
        character = characters[character_id]
        if character_id not in offered and allowed(seat, character):
            offered.add(character_id)
            caster = character.caster
            label = hidden_alias(caster.name) if caster.hidden else caster.name
            value = label if players_names.exactly(caster.name) else caster.name
            yield f"{label} · {caster.pool_text}", value


def castable_spells(seat: Seat, text: str, caster_name: str | None) -> Suggestions:
    caster = _meant(seat, caster_name)
    if caster is None:
        return any_spell(seat, text)
    rules = seat.campaign.rules
    highest, knows = caster.highest_level(rules), caster.knows(rules)
    on_hand = caster.points + caster.tappable(rules)
    costs = {level: caster.cost(level, rules) for level in range(1, 10)}
    within_reach = {level for level in range(1, highest + 1) if costs[level] <= on_hand}

    def label(spell: Spell) -> str:
        level = spell.level
        described = f"{spell.name or level} · {ordinal(level)} level, costs {costs[level]}"
        if level > highest:
            return f"{described} (too high)"
        if not knows(spell):
            return f"{described} (not known)"
        return described if level in within_reach else f"{described} (short of points)"

    if bare := read_level(text):
        return [(label(Spell("", "wizard", bare)), str(bare))]
    found = lookup.search(caster, text, rules, seat.roster.library)
    best = _those_first(found, lambda spell: spell.level in within_reach and knows(spell))
    return ((label(spell), spell.name) for spell in best)


def learnable_spells(seat: Seat, text: str, caster_name: str | None) -> Suggestions:
    caster = _meant(seat, caster_name)
    book = caster.particulars().book if caster else None
    if caster is None or book is None:
        return ()
    tried = {entry.name for entry in book.entries}
    highest = caster.highest_level(seat.campaign.rules)
    odds = f"needs {book.learning_target} or less ({book.learning_target * 5}%)"
    found = lookup.search(caster, text, seat.campaign.rules, seat.roster.library)
    new = (spell for spell in found if spell.book_name not in tried)
    return (
        (f"{spell.name} · {ordinal(spell.level)} level, {odds}", spell.name)
        for spell in _those_first(new, lambda spell: spell.level <= highest)
    )


def listed_spells(seat: Seat, text: str, caster_name: str | None) -> Suggestions:
    caster = _meant(seat, caster_name)
    if caster is None:
        return any_spell(seat, text)
    found = lookup.search(caster, text, seat.campaign.rules, seat.roster.library)
    return ((f"{spell.name} · {ordinal(spell.level)} level", spell.name) for spell in found)


def book_spells(seat: Seat, text: str, caster_name: str | None, status: str | None) -> Suggestions:
    caster = _meant(seat, caster_name)
    book = caster.particulars().book if caster else None
    entries = (e for e in (book.entries if book else ()) if status in (None, e.status))
    found = NameIndex((entry.name, entry) for entry in entries).search(text)
    return ((f"{e.name} · {ordinal(e.level)} level, {e.status}", e.name) for e in found)


def scrolls(seat: Seat, text: str, caster_name: str | None) -> Suggestions:
    caster = _meant(seat, caster_name)
    carried = caster.particulars().scrolls if caster else ()
    found = NameIndex((scroll.name, scroll) for scroll in carried).search(text)
    return ((f"{each.name} · {ordinal(each.level)} level", each.name) for each in found)


def any_spell(seat: Seat, text: str) -> Suggestions:
    return ((spell.name, spell.name) for spell in seat.roster.library.every_name().search(text))


def own_spells(seat: Seat, text: str) -> Suggestions:
    return ((spell.name, spell.name) for spell in seat.roster.library.own_names().search(text))


def campaign_names(seat: Seat, text: str) -> Suggestions:
    found = campaigns.index(seat).search(text) if rights.organises(seat) else ()
    return ((campaign.name, campaign.name) for campaign in found)


def settings(seat: Seat, text: str) -> Suggestions:
    return (
        (f"{each.name} · now {each.shown(seat.campaign.rules)}. {each.meaning}", each.name)
        for each in SETTING_INDEX.search(text)
    )


def setting_values(seat: Seat, text: str, setting_name: str | None) -> Suggestions:
    setting = find_setting(setting_name or "")
    values = [value for value in setting.choices if name_key(text) in name_key(value)]
    with suppress(Refusal):
        values.insert(0, setting.shown(setting.applied(seat.campaign.rules, text)))
    return ((value, value) for value in dict.fromkeys(values or setting.choices))


def _meant(seat: Seat, caster_name: str | None) -> Caster | None:
    with suppress(Refusal):
        meant = choosing.named(seat, caster_name) if caster_name else choosing.implied(seat)
        if len(meant) == 1:
            return meant[0].caster
    return None


def _those_first(spells: Iterator[Spell], preferred: Callable[[Spell], bool]) -> Iterator[Spell]:
    others = []
    for spell in spells:
        if preferred(spell):
            yield spell
        else:
            others.append(spell)
    yield from islice(others, MOST)
