from collections.abc import Sequence
from dataclasses import dataclass

from bot.ui.reply import Colour


@dataclass(slots=True)
class Telling:
    """An event in words."""

    # Who did what. Reveal posts this, so it never holds points, costs or rolls.
    headline: str
    details: Sequence[str] = ()
    colour: Colour = Colour.PLAIN
    # True at the time, and so left out of the history.
    hint: str = ""
