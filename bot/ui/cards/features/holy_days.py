from bot.engine.features.holy_days import Blessed
from bot.engine.grammar import count
from bot.ui.cards.event_text import EventText, wording
from bot.ui.reply import Colour


@wording
def blessed(event: Blessed, who: str) -> EventText:
    gift = f"Gains {count(event.gained, 'point')}. Any surplus stays until it is spent."
    return EventText(f"**{who} keeps a holy day**", [gift], Colour.GOOD)
