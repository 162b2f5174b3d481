from dataclasses import dataclass
from functools import cached_property

import discord

from bot.ui.overtaken import PostedCard
from bot.ui.posted_reply import reply_from
from bot.ui.reply import PANEL_VERBS, Verb

_ONLY_ON_PANELS: tuple[Verb, ...] = ("panel", *PANEL_VERBS)


@dataclass
class Pressed:
    """A button, menu or modal that was used, and the card that it is on."""

    interaction: discord.Interaction
    custom_id: str
    verb: str
    ids: list[int]
    typed: str
    campaign: int | None
    page_start: int | None  # if it turns a page

    @property
    def is_private(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @cached_property
    def card(self) -> PostedCard | None:
        message = self.interaction.message
        return PostedCard(reply_from(message), message.id, message.channel.id) if message else None

    @cached_property
    def listed_casters(self) -> list[int]:
        """Those on the card, if it is a panel of several."""
        return [int(each.split(":")[3]) for each in self._subjects_for("panel")]

    @property
    def is_on_panel(self) -> bool:
        if self.page_start is not None or not (self.is_private and self.ids):
            return False
        return self.verb in PANEL_VERBS or any(map(self._subjects_for, _ONLY_ON_PANELS))

    def _subjects_for(self, verb: Verb) -> list[str]:
        subjects = self.card.subjects() if self.card else ()
        return [each for each in subjects if each.startswith(f"sp:{verb}:")]
