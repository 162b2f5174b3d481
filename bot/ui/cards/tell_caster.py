"""Rest, edits and the GM's favours, in words."""

from bot.engine import events
from bot.engine.words import count
from bot.ui.cards.phrases import rolled, until_full
from bot.ui.cards.telling import Telling
from bot.ui.reply import Colour
from bot.ui.text import escape

_FIELD_NAMES = {"con": "CON", "hp": "Hit points", "concentration": "Concentration slots"}


def created(event: events.Created, who: str) -> Telling:
    return Telling(f"**{who} joins the campaign**", colour=Colour.GOOD)


def edited(event: events.Edited, who: str) -> Telling:
    details = [
        f"{_FIELD_NAMES.get(change.field, change.field.title())}: "
        f"{_value(change.old)} → {_value(change.new)}"
        for change in event.changes
    ]
    return Telling(f"**{who}'s sheet changes**", details)


def refitted(event: events.Refitted, who: str) -> Telling:
    return Telling(f"**{who}'s maximum moves**", [f"It was {event.old_maximum}."])


def adjusted(event: events.Adjusted, who: str) -> Telling:
    change = f"{event.points:+} by hand"
    if event.points != event.asked:
        change += f" ({event.asked:+} stops at {'the maximum' if event.asked > 0 else '0'})"
    reason = f": {escape(event.reason)}" if event.reason else ""
    return Telling(
        f"**{who} {'gains' if event.points > 0 else 'loses'} points**", [change + reason]
    )


def rested(event: events.Rested, who: str) -> Telling:
    headline = f"**{who} rests for {count(event.hours, 'hour')}**"
    return Telling(headline, [regained(event).capitalize()], Colour.GOOD)


def regained(event: events.Rested) -> str:
    woke = "wakes and " if event.woke else ""
    again = " (the last thing they did was rest too)" if event.again else ""
    return f"{woke}regains {event.gained}, {until_full(event.hours_to_full)}{again}"


def blessed(event: events.Blessed, who: str) -> Telling:
    gift = f"Gains {count(event.gained, 'point')}. Any surplus stays until it is spent."
    return Telling(f"**{who} keeps a holy day**", [gift], Colour.GOOD)


def wished(event: events.Wished, who: str) -> Telling:
    left = f"{event.still_lost} still lost" if event.still_lost else "all that were lost"
    details = [rolled(event.roll), f"Restores {count(event.restored, 'hit point')}: {left}."]
    return Telling(f"**A Wish mends {who}**", details, Colour.GOOD)


def revived(event: events.Revived, who: str) -> Telling:
    if event.from_death:
        return Telling(
            f"**{who} lives again**", ["By the GM's ruling, with 1 hit point."], Colour.GOOD
        )
    wizard = escape(event.by) if event.by else "A more powerful wizard"
    hint = "This is done between adventures. An hour of /rest wakes them."
    return Telling(f"**{wizard} ends {who}'s coma**", (), Colour.GOOD, hint)


def _value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "not set" if value is None else escape(value) if isinstance(value, str) else str(value)
