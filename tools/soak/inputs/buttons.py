"""Presses of the bot's own buttons, and of ids forged from them."""

from collections import deque
from random import Random
from typing import get_args

from bot.ui.reply import Verb
from tools.loopback import Member, Reply
from tools.soak.inputs.text import NUMBERS, hostile_text

_LONGEST_ID = 100
_REMEMBERED = 20


class Buttons:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._cards: deque[Reply] = deque(maxlen=_REMEMBERED)

    def notice(self, card: Reply) -> None:
        if card.buttons:
            self._cards.append(card)

    async def press(self, member: Member) -> Reply:
        if self._random.random() < 0.5:
            card = self._random.choice((self._cards[-1], self._random.choice(self._cards)))
            if not card.message.deleted:
                return await member.click(card, self._random.choice(list(card.buttons)))
        return await member.click_id(self._forged()[:_LONGEST_ID] or " ")

    def _forged(self) -> str:
        random, parts = self._random, self._real_parts()
        place = random.randrange(2, len(parts))
        number = str(random.choice((*NUMBERS, 10**18 - 1, 2**63, *self._real_parts()[2:])))
        match random.randrange(7):
            case 0:
                return hostile_text(random)
            case 1:
                parts[random.randrange(len(parts))] = hostile_text(random, 30)
            case 2:
                del parts[place]
            case 3:
                parts.append(number)
            case 4:
                parts[place] = number
            case _:
                parts[1] = random.choice(get_args(Verb))
                parts[3:] = random.choices([*parts[3:], number, "0"], k=random.randint(1, 3))
        return ":".join(parts)

    def _real_parts(self) -> list[str]:
        card = self._random.choice(self._cards)
        return self._random.choice(list(card.buttons.values())).split(":")
