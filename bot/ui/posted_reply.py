"""A message that is already posted, as a reply again."""

from collections.abc import Iterable, Iterator

import discord

from bot.ui.reply import Beside, Button, Colour, Menu, Part, Reply


def reply_from(message: discord.Message) -> Reply:
    parts: list[Part] = [embed.description or "" for embed in message.embeds]
    parts += _parts(message.components)
    colours = (
        each.accent_colour for each in message.components if isinstance(each, discord.Container)
    )
    colour = next((each.value for each in colours if each), Colour.PLAIN)
    return Reply("", colour, private=message.flags.ephemeral, parts=parts)


def _parts(components: Iterable[object]) -> Iterator[Part]:
    for each in components:
        match each:
            case discord.Container():
                yield from _parts(each.children)
            case discord.TextDisplay():
                yield each.content
            case discord.SectionComponent(children=[text], accessory=discord.Button() as beside):
                yield Beside(text.content, _posted(beside))
            case discord.ActionRow(children=[discord.SelectMenu() as menu]):
                labels = {int(option.value): option.label for option in menu.options}
                yield Menu(menu.placeholder or "", menu.custom_id, labels)
            case discord.ActionRow():
                yield [_posted(b) for b in each.children if isinstance(b, discord.Button)]


def _posted(button: discord.Button) -> Button:
    return Button(button.label or "", button.custom_id or "", button.style)
