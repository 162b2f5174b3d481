"""A reply as Discord's Components V2.

Filling a view takes a third of the time of building one, so those that have been sent are kept.
"""

from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.ui.reply import Beside, Button, Menu, Part, Reply

_A_ROW = 5
_MOST_LAYOUTS = 16
_MOST_SPARES = 64  # of one layout

# For each item of a card: the class of its part, or a row's number of buttons.
Layout = tuple[type | int, ...]


class _File(str):
    """The name of an attachment."""


class _Picture(str):
    pass


class CardView(ui.LayoutView):
    def __init__(self, layout: Layout) -> None:
        super().__init__(timeout=None)
        self._spares = _spares(layout)
        self.items = [*map(_blank, layout)]
        self.container = ui.Container[Any](*self.items)
        self.add_item(self.container)
        self.stop()  # Presses go by their ids alone, so discord.py need not keep the view.

    def recycle(self) -> None:
        """Once discord.py has finished with it."""
        if len(self._spares) < _MOST_SPARES:
            self._spares.append(self)


def view_of(reply: Reply) -> CardView:
    parts: list[Part] = [reply.text, *reply.parts] if reply.text else [*reply.parts]
    for name, _ in reply.files:
        parts.append(_Picture(name) if name.endswith(".png") else _File(name))
    for start in range(0, len(reply.buttons), _A_ROW):
        parts.append(reply.buttons[start : start + _A_ROW])

    layout: Layout = tuple([len(each) if type(each) is list else type(each) for each in parts])
    spares = _spares(layout)
    view = spares.pop() if spares else CardView(layout)
    view.container.accent_colour = +reply.colour
    for place, part in enumerate(parts):
        _fill(view.items[place], part)
    return view


def edit_to(view: CardView) -> dict[str, Any]:
    """As keyword arguments for any way to edit. Version 1 posted its cards as embeds."""
    nobody = discord.AllowedMentions.none()
    return {"view": view, "content": None, "embeds": [], "allowed_mentions": nobody}


def number_modal(title: str, question: str, custom_id: str) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=custom_id)
    modal.add_item(
        ui.Label(text=question, component=ui.TextInput(custom_id="number", max_length=7))
    )
    modal.stop()
    return modal


@lru_cache(maxsize=_MOST_LAYOUTS)
def _spares(layout: Layout) -> list[CardView]:
    return []


def _blank(kind: type | int) -> ui.Item[Any]:
    if isinstance(kind, int):
        return ui.ActionRow(*(ui.Button(custom_id="") for _ in range(kind)))
    if kind is Beside:
        return ui.Section("", accessory=ui.Button(custom_id=""))
    if kind is Menu:
        return ui.ActionRow(ui.Select(custom_id=""))
    if kind is _Picture:
        return ui.MediaGallery()
    return ui.File("") if kind is _File else ui.TextDisplay("")


def _fill(item: Any, part: Part) -> None:
    """All that `_blank` leaves open, as a spare still holds the last card that it showed."""
    if type(part) is str:
        item.content = part
    elif isinstance(part, list):
        for place, blank in enumerate(item.children):
            _fill_button(blank, part[place])
    elif isinstance(part, Beside):
        item.children[0].content = part.text
        _fill_button(item.accessory, part.button)
    elif isinstance(part, Menu):
        (menu,) = item.children
        menu.custom_id, menu.placeholder = part.custom_id, part.placeholder
        menu.options = [
            discord.SelectOption(label=text, value=str(n)) for n, text in part.labels.items()
        ]
    elif isinstance(part, _Picture):
        item.items = [discord.MediaGalleryItem(f"attachment://{part}")]
    else:
        item.media = f"attachment://{part}"


def _fill_button(blank: ui.Button[Any], button: Button) -> None:
    blank.label, blank.custom_id, blank.style = button.label, button.custom_id, button.style
