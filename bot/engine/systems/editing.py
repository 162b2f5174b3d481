"""A system's file as a person sends it, or with one equation changed and its comments kept."""

import re
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.engine.refusal import Refusal
from bot.engine.systems.caster_class import System
from bot.engine.systems.reader import read_system
from bot.engine.systems.trial import try_out
from bot.engine.tidying import tidy

# What a phone's keyboard or a word processor puts in place of a quote or a space.
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\xa0": " "})
_ROW = re.compile(r"-?[0-9.]+(?:[\s,;]+-?[0-9.]+)+,?")
_QUOTED = re.compile(r"""[^=]*+=\s*+(["'])(?P<words>.*?)\1\s*+(?:#.*)?""")
_FIXED = ("name", "classes")
_REMOVALS = ("none", "default")
_YES_OR_NO = {
    **dict.fromkeys(("true", "on", "yes"), "true"),
    **dict.fromkeys(("false", "off", "no"), "false"),
}
_BY_HAND = "Edit the file from /system show, and /system import it."


def accepted(text: str) -> System:
    """Curly quotes are taken for straight ones, unless the file makes sense with them."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        system = read_system(text)
    except Refusal:
        system = read_system(re.sub(r"(?m)^.*$", _straightened, text))
    try_out(system)
    return system


def key_named(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", tidy(typed).lower())[:100]


def with_equation(system: System, key: str, typed: str, class_id: str | None) -> System:
    """For one class, or else for all of them, whatever their own had been."""
    if key in _FIXED:
        raise Refusal(f"/system set can't change {key}. {_BY_HAND}")
    typed = typed.translate(_STRAIGHT).strip("\"' ")
    try:
        document: Any = tomlkit.parse(system.text)
        classes = document[_spelling(document, "classes")]
        place = document if class_id is None else classes[class_id]
        if class_id is None:
            for own in classes.values():
                own.pop(_spelling(own, key), None)
        if typed.lower() in _REMOVALS:
            place.pop(_spelling(place, key), None)
        else:
            place[_spelling(place, key)] = _value(key, typed)
        text = tomlkit.dumps(document)
    except (TOMLKitError, ValueError, RecursionError):
        raise Refusal(f"I can't change that in this file. {_BY_HAND}") from None
    return accepted(text)


def _straightened(line: re.Match[str]) -> str:
    """What stands between a value's own quotes is left as it is."""
    if quoted := _QUOTED.fullmatch(line[0].translate(_STRAIGHT)):
        start, end = quoted.span("words")
        return quoted[0][:start] + line[0][start:end] + quoted[0][end:]
    return line[0].translate(_STRAIGHT)


def _spelling(table: Any, key: str) -> str:
    return next((each for each in table if each.lower() == key), key)


def _value(key: str, typed: str) -> Any:
    if key == "features":
        return re.findall(r"\w+", typed.lower())
    if _ROW.fullmatch(typed):
        typed = f"[{', '.join(re.findall(r'-?[0-9.]+', typed))}]"
    typed = _YES_OR_NO.get(typed.lower(), typed)
    if re.fullmatch(r"-?[0-9.]+|true|false|[\[{][-0-9.,=\s\[\]{}]{1,2000}", typed):
        with suppress(TOMLKitError, RecursionError):
            return tomlkit.value(typed)
    return typed
