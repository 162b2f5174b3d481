"""What an action replaced, kept so that it can be put back whatever the rules have become."""

from difflib import SequenceMatcher
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

import msgspec
from msgspec.json import Decoder
from msgspec.structs import astuple, fields, replace

from bot.engine.caster import Caster

C = TypeVar("C", bound=Caster)

# The slice of a tuple that an action wrote, and what was there.
Splice = tuple[int, int, tuple[Any, ...]]

_FIELDS = Decoder(dict[str, msgspec.Raw])


def replaced(before: C, after: C) -> msgspec.Raw:
    """The old value of each field that changed, as JSON; for a book or scrolls, just the splices.

    The pool is always there, so that undoing can tell whether the caster was full.
    """
    old: dict[str, object] = {"points": before.points, "maximum": before.maximum}
    touched = map(is_not, astuple(before), astuple(after))
    for field in compress(before.__struct_fields__, touched):
        was, now = getattr(before, field), getattr(after, field)
        if was != now:
            old[field] = _splices(was, now) if isinstance(now, tuple) else was
    return msgspec.Raw(msgspec.json.encode(old))


def rewind(caster: C, old: msgspec.Raw) -> C:
    """The caster with what was `replaced` put back. A ValueError if that is not a caster's."""
    decoders, restored = _decoders(type(caster)), {}
    for field, encoded in _FIELDS.decode(old).items():
        if field not in decoders:
            raise ValueError(f"an action can't change {field[:40]}")
        was, now = decoders[field].decode(encoded), getattr(caster, field)
        restored[field] = _spliced(now, was) if isinstance(now, tuple) else was
    return replace(caster, **restored)


def _splices(was: tuple[Any, ...], now: tuple[Any, ...]) -> list[Splice]:
    if now[: len(was)] == was:  # Most changes only add, and the matcher is slow.
        return [(len(was), len(now), ())]
    steps = SequenceMatcher(None, now, was, autojunk=False).get_opcodes()
    return [(start, stop, was[a:b]) for kind, start, stop, a, b in steps if kind != "equal"]


def _spliced(now: tuple[Any, ...], splices: list[Splice]) -> tuple[Any, ...]:
    items = list(now)
    for start, stop, was in reversed(splices):
        items[start:stop] = was
    return tuple(items)


@cache
def _decoders(caster_type: type[Caster]) -> dict[str, Decoder[Any]]:
    def stored_as(field: msgspec.structs.FieldInfo) -> Any:
        return list[tuple[int, int, field.type]] if field.default == () else field.type  # type: ignore[name-defined]

    return {f.name: Decoder(stored_as(f)) for f in fields(caster_type) if f.name != "class_id"}
