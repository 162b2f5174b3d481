"""What an action replaced, kept so that it can be put back whatever the rules have become."""

from functools import cache
from typing import Any, TypeVar

import msgspec

from bot.engine.caster import Caster

C = TypeVar("C", bound=Caster)

_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def replaced(before: C, after: C) -> msgspec.Raw:
    """The old value of each field that changed, as JSON. A full spell book is rarely among them.

    The pool is always there, so that undoing can tell whether the caster was full.
    """
    old = {"points": before.points, "maximum": before.maximum}
    for field, was, now in zip(
        before.__struct_fields__,
        msgspec.structs.astuple(before),
        msgspec.structs.astuple(after),
        strict=True,
    ):
        if was is not now and was != now:
            old[field] = was
    return msgspec.Raw(msgspec.json.encode(old))


def rewind(caster: C, old: msgspec.Raw) -> C:
    """The caster with the `replaced` fields put back. A ValueError if they are not a caster's."""
    decoders = _decoders(type(caster))
    fields = _FIELDS.decode(old)
    if unknown := fields.keys() - decoders.keys():
        raise ValueError(f"an action can't change {min(unknown)[:40]}")
    return msgspec.structs.replace(
        caster, **{field: decoders[field].decode(value) for field, value in fields.items()}
    )


@cache
def _decoders(caster_type: type[Caster]) -> dict[str, msgspec.json.Decoder[Any]]:
    return {
        field.name: msgspec.json.Decoder(field.type)
        for field in msgspec.structs.fields(caster_type)
        if field.name != "class_id"
    }
