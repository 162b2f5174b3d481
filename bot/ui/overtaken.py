"""Keeping posted cards from saying what is no longer so."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

import discord
from msgspec import Struct, field

from bot.ui.errors import DELIVERY_FAILURES
from bot.ui.notices import PARTLY_UNDONE, Notice
from bot.ui.reply import ANSWER_VERBS, PANEL_VERBS, Beside, Button, Colour, Menu, Part, Reply
from bot.ui.views import edit_to, view_of

_CAMPAIGNS = 100
_CARDS_A_CAMPAIGN = 40
_MOST_NOTES = 2
_NOTES = re.compile(r"\*[^*].*\*", re.DOTALL)
# Buttons that stand or fall with another.
_GOES_WITH = {"release": "struck", "damage": "struck", "end": "next"}
_UNDOES = ("undo", "undoall")
_CLOSES_THE_CARD = (*_UNDOES, *ANSWER_VERBS, *PANEL_VERBS)


class PostedCard(Struct):
    reply: Reply
    message: int
    # A channel's id, or for a private card the webhook that can edit it for 15 minutes.
    place: int | discord.Webhook
    notes: dict[str, str] = field(default_factory=dict)  # by subject
    _subjects: list[str] | None = None

    def subjects(self) -> list[str]:
        if self._subjects is None:
            self._subjects = [subject_of(each.custom_id) for each in _controls(self.reply)]
        return self._subjects

    def show(self, parts: list[Part]) -> bool:
        """Whether they change it."""
        is_new = parts != self.reply.parts
        self.reply.parts, self._subjects = parts, None
        return is_new

    def take(self, notices: dict[str, Notice]) -> bool:
        """Whether they change it."""
        if notices.keys().isdisjoint(self.subjects()):
            return False
        before = self.notes.copy()
        for notice in filter(None, map(notices.get, self.subjects())):
            if notice.secret and not self.reply.private:
                continue
            if notice.note is None:
                self.notes.pop(notice.subject, None)
            else:
                self.notes[notice.subject] = notice.note
        return before != self.notes

    def as_it_stands(self) -> Reply:
        reply = self.reply
        if not self.notes:
            return reply
        spent = [each for each, note in self.notes.items() if note != PARTLY_UNDONE]
        if closing := [self.notes[each] for each in spent if _verb(each) in _CLOSES_THE_CARD]:
            texts = [*_texts(reply.parts), _italics(closing[-1:])]
            return Reply(reply.text, Colour.PLAIN, [], reply.private, texts)
        parts = [part for each in reply.parts if (part := _still_standing(each, spent))]
        last_text = max((n + 1 for n, e in enumerate(parts) if not isinstance(e, list)), default=0)
        parts.insert(last_text, _italics(list(dict.fromkeys(self.notes.values()))[-_MOST_NOTES:]))
        buttons = _still_apply(reply.buttons, spent)
        # A round goes on, whatever becomes of those who are casting in it.
        colour = reply.colour if buttons and buttons == reply.buttons else Colour.PLAIN
        return Reply(reply.text, colour, buttons, reply.private, parts)


class RecentCards:
    """Only until a restart. An older card is brought up to date when it is next pressed."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._of: Callable[[int], list[PostedCard]] = lru_cache(_CAMPAIGNS)(lambda campaign: [])

    def add(self, campaign: int, card: PostedCard) -> None:
        cards = self._of(campaign)
        cards.append(card)
        if len(cards) > _CARDS_A_CAMPAIGN:
            del cards[0]

    def find(self, campaign: int, message: int) -> PostedCard | None:
        return next((each for each in self._of(campaign) if each.message == message), None)

    def with_button(self, campaign: int, button: Button) -> list[PostedCard]:
        return [card for card in self._of(campaign) if button in card.reply.buttons]

    def forget(self, campaign: int, message: int) -> None:
        if card := self.find(campaign, message):
            self._of(campaign).remove(card)

    def changed_by(self, campaign: int, notices: dict[str, Notice]) -> list[PostedCard]:
        return [card for card in self._of(campaign) if card.take(notices)]

    async def edit(self, card: PostedCard) -> None:
        view = view_of(card.as_it_stands())
        with suppress(*DELIVERY_FAILURES):
            if isinstance(card.place, int):
                channel = self._client.get_partial_messageable(card.place)
                await channel.get_partial_message(card.message).edit(**edit_to(view))
            else:
                await card.place.edit_message(card.message, **edit_to(view))
        view.recycle()


def subject_of(custom_id: str) -> str:
    verb = _verb(custom_id)
    custom_id = custom_id.rpartition(":")[0] if verb == "damage" else custom_id  # less its roll
    return custom_id.replace(verb, _GOES_WITH[verb], 1) if verb in _GOES_WITH else custom_id


def _controls(reply: Reply) -> Iterator[Button | Menu]:
    for part in (*reply.parts, reply.buttons):
        if isinstance(part, list):
            yield from part
        elif not isinstance(part, str):
            yield part if isinstance(part, Menu) else part.button


def _still_standing(part: Part, spent: list[str]) -> Part:
    if isinstance(part, Beside) and subject_of(part.button.custom_id) in spent:
        return _struck_out(part)
    return _still_apply(part, spent) if isinstance(part, list) else part


def _still_apply(row: list[Button], spent: list[str]) -> list[Button]:
    """What ended a cast or a round is in the way of its Undo and its Cast too."""
    subjects = [subject_of(each.custom_id) for each in row]
    is_over = any(each in spent and _verb(each) in _GOES_WITH.values() for each in subjects)
    return [
        button
        for button, subject in zip(row, subjects, strict=True)
        if subject not in spent and not (is_over and _verb(subject) in (*_UNDOES, "cast"))
    ]


def _texts(parts: Iterable[Part]) -> Iterator[str]:
    """Without the notes that a card read back from Discord may have already."""
    for part in parts:
        if isinstance(part, Beside):
            yield _struck_out(part)
        elif isinstance(part, str) and part and not _NOTES.fullmatch(part):
            yield part


def _struck_out(part: Beside) -> str:
    return f"~~{part.text}~~"


def _italics(notes: list[str]) -> str:
    return "\n".join(f"*{note}*" for note in notes)


def _verb(custom_id: str) -> str:
    return custom_id.partition(":")[2].partition(":")[0]
