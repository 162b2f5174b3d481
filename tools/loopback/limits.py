"""The limits that Discord holds a message or an autocomplete answer to."""

from .wire import UPLOAD_LIMIT, ApiError, Files
from .world import Json


def check_message(message: Json, files: Files) -> None:
    if not (message["content"] or message["embeds"] or message["components"] or files):
        raise ApiError(50006)
    if any(len(content) > UPLOAD_LIMIT for content in files.values()):
        raise ApiError(40005)
    _at_most(2000, len(message["content"]), "characters of content")
    _at_most(10, len(message["embeds"]), "embeds")
    _at_most(6000, sum(map(_checked_embed_length, message["embeds"])), "characters of embeds")
    _check_components(message["components"])


def check_choices(choices: list[Json]) -> None:
    _at_most(25, len(choices), "choices")
    for choice in choices:
        if not choice["name"]:
            raise ApiError(50035, "a choice has no name")
        _at_most(100, len(choice["name"]), "characters in a choice's name")
        _at_most(100, len(str(choice["value"])), "characters in a choice's value")


def _checked_embed_length(embed: Json) -> int:
    length = _at_most(4096, len(embed.get("description", "")), "characters in a description")
    length += _at_most(256, len(embed.get("title", "")), "characters in a title")
    if "footer" in embed:
        length += _at_most(2048, len(embed["footer"].get("text", "")), "characters in a footer")
    for field in embed.get("fields", ()):
        length += _at_most(256, len(field["name"]), "characters in a field's name")
        length += _at_most(1024, len(field["value"]), "characters in a field's value")
    return length


def _check_components(rows: list[Json]) -> None:
    _at_most(5, len(rows), "rows")
    custom_ids = []
    for row in rows:
        _at_most(5, len(row["components"]), "components in a row")
        for component in row["components"]:
            _at_most(80, len(component.get("label") or ""), "characters in a label")
            if "custom_id" in component:
                _at_most(100, len(component["custom_id"]), "characters in a custom_id")
                custom_ids.append(component["custom_id"])
    if len(set(custom_ids)) < len(custom_ids):
        raise ApiError(50035, "a custom_id is used twice")


def _at_most(limit: int, count: int, what: str) -> int:
    if count > limit:
        raise ApiError(50035, f"{count} {what}, where the limit is {limit}")
    return count
