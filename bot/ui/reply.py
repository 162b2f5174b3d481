"""What the bot says, before it is sent."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple, get_args

from discord import ButtonStyle
from msgspec import Struct, field

from bot.ui.chart import Chart
from bot.ui.text import clip, size

# Posted buttons hold these, so each must keep its name and its numbers for good.
PageVerb = Literal[
    "status",
    "sheet",
    "book",
    "party",
    "history",
    "batch",
    "secrets",
    "campaign",
    "privacy",
    "panel",
]
AnswerVerb = Literal["pick", "spell", "list", "confirm", "tap", "cancel"]
PanelVerb = Literal["again", "level", "endspell", "rest"]
Verb = Literal[
    "release", "struck", "damage", "undo", "undoall", "reveal",
    "cast", "next", "end", "endcombat", "restnpcs", "dismiss",
    AnswerVerb, PanelVerb, PageVerb,
]  # fmt: skip
ANSWER_VERBS, PANEL_VERBS = get_args(AnswerVerb), get_args(PanelVerb)

MAX_BUTTONS = 25
PAGE_SIZE = 3000
_MAX_LABEL = 80


class Colour(IntEnum):
    MAGIC = 0x7B68EE
    GOOD = 0x3BA55C
    BAD = 0xD83C3E
    WAITING = 0xE8A33D
    PLAIN = 0x7F8C99


class Button(Struct, frozen=True, gc=False):
    label: str
    custom_id: str
    style: ButtonStyle


class Beside(NamedTuple):
    """Text with a button beside it."""

    text: str
    button: Button


class Menu(NamedTuple):
    placeholder: str
    custom_id: str
    labels: dict[int, str]  # by the number that choosing one adds to the id


Part = str | Beside | Menu | list[Button]


class Reply(Struct, gc=False):
    text: str
    colour: int = Colour.PLAIN
    buttons: list[Button] = field(default_factory=list)
    private: bool = True
    parts: Sequence[Part] = ()  # between the text and the buttons
    files: Sequence[tuple[str, bytes]] = ()
    chart: Chart | None = None  # still to be drawn, and added to the files
    # For the asker alone, after a public reply.
    aside: "Reply | None" = None


def button_id(verb: Verb, campaign: int, *ids: int) -> str:
    return f"sp:{verb}:{campaign}" + ":%d" * len(ids) % ids


def button(
    label: str, verb: Verb, campaign: int, *ids: int, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(clip(label, _MAX_LABEL), button_id(verb, campaign, *ids), style)


def page(blocks: Iterable[str], most: int = 40, room: int = PAGE_SIZE) -> list[str]:
    """As many of the first blocks as fit on one card, and at least one."""
    taken: list[str] = []
    for block in blocks:
        room -= size(block) + len("\n\n")
        if taken and room < 0:
            break
        taken.append(block)
        if len(taken) == most:
            break
    return taken


def page_buttons(start: int, shown: int, total: int, verb: Verb, *ids: int) -> list[Button]:
    """Buttons to the next and the first page. Each ends with where its page starts."""
    buttons = [button("First page", verb, *ids, 0)] if start else []
    if start + shown < total:
        buttons.append(button("More", verb, *ids, start + shown))
    return buttons


def paged(heading: str, lines: list[str], start: int, verb: Verb, *ids: int) -> Reply:
    shown = page(lines[start:])
    buttons = page_buttons(start, len(shown), len(lines), verb, *ids)
    return Reply("\n".join([heading, *shown]), buttons=buttons)
