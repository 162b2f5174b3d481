"""Lengths of game time, as spell lists and people write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.engine.grammar import count

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
# A round is each caster's own, and sorts as the shortest.
_SECONDS = {
    "round": 0,
    "second": 1,
    "minute": MINUTE,
    "turn": 10 * MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "year": 365 * DAY,
}
_SHORT = {"r": "round", "rd": "round", "rnd": "round", "sec": "second", "m": "minute"}
_SHORT |= {"min": "minute", "t": "turn", "h": "hour", "hr": "hour", "wk": "week", "yr": "year"}
_TERM = re.compile(
    r"(?:an? |([0-9]{1,4}) ?)([a-z]+?)s?\b\.?"
    r"( ?(?:/|per ) ?(?:([1-9][0-9]?) ?)?(?:levels?|lvls?|lv|l)\b\.?)?(?:\s*(?:\+|,|and)?\s*)"
)
_UNIT_SAID_ONCE = re.compile(r"^(\d+ ([a-z]+)\.? ?\+ ?\d+) ?(?:/|per ) ?")  # 3 rounds + 1/level
_MOST_ROUNDS_SHOWN = 30
UNTIMED = ("instant", "permanent")
LONGEST = 100 * _SECONDS["year"]


class Term(NamedTuple):
    number: int
    unit: str
    per_levels: int  # 0 if it doesn't grow with level


class Length(NamedTuple):
    seconds: int
    text: str


@lru_cache(maxsize=2048)
def read_terms(text: str) -> tuple[Term, ...]:
    """Empty unless the whole text is a fixed length, with no dice."""
    rest, terms = re.sub(r"^(concentration,? )?(up to )?", "", text.lower().strip()), []
    rest = _UNIT_SAID_ONCE.sub(r"\1 \2/", rest.replace("caster ", ""))
    while rest:
        found = _TERM.match(rest)
        unit = _SHORT.get(found[2], found[2]) if found else ""
        if not found or unit not in _SECONDS:
            return ()
        terms.append(Term(int(found[1] or 1), unit, int(found[4] or 1) if found[3] else 0))
        rest = rest[found.end() :]
    return tuple(terms)


@lru_cache(maxsize=2048)
def length(text: str, level: int, round_seconds: int, bonus: int = 0) -> Length | None:
    """Parts of a unit round down, and a bonus adds that many of the largest unit."""
    amounts: dict[str, int] = {}
    for number, unit, per_levels in read_terms(text):
        amounts[unit] = amounts.get(unit, 0) + (
            number * level // per_levels if per_levels else number
        )
    units = sorted(amounts, key=_SECONDS.__getitem__, reverse=True)
    if units:
        amounts[units[0]] += bonus
    units = [unit for unit in units if amounts[unit] > 0]
    seconds = sum(amounts[unit] * (_SECONDS[unit] or round_seconds) for unit in units)
    if not 0 < seconds <= LONGEST:
        return None
    return Length(seconds, " ".join(count(amounts[unit], unit) for unit in units))


def time_left(seconds: int, round_seconds: int) -> str:
    if seconds <= _MOST_ROUNDS_SHOWN * round_seconds:
        return count(-(-seconds // round_seconds), "round")
    minutes = -(-seconds // MINUTE)
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute"))
    return " ".join([count(number, unit) for number, unit in parts if number][:2])


def rounds_to_cast(casting_time: str, round_seconds: int) -> int:
    taken = length(casting_time, 1, round_seconds)
    return -(-taken.seconds // round_seconds) if taken else 1


def slowness(casting_time: str) -> int:
    """Its place in a round: by the initiative modifier, and any without one last."""
    found = re.fullmatch(r"([0-9]{1,2})( seg.*)?", casting_time)
    return int(found[1]) if found else 100
