"""Mark Morgan's spell point system for AD&D, as modified by Matt Miller."""

from bot.engine import requests
from bot.engine.morgan import casting, favours, reservoir
from bot.engine.morgan.caster import MorganCaster
from bot.engine.morgan.tables import TABLES
from bot.engine.system import System

__all__ = ["ITEMS", "SYSTEM", "MorganCaster"]

ITEMS = TABLES.items
SYSTEM = System(
    game="AD&D, Morgan",
    caster_type=MorganCaster,
    classes=TABLES.classes,
    required=("con",),
    rules={
        requests.Cast: casting.cast,
        requests.Release: casting.release,
        requests.Strike: casting.strike,
        requests.Purify: reservoir.purify,
        requests.Charge: reservoir.charge,
        requests.Disturb: reservoir.disturb,
        requests.Discard: reservoir.discard,
        requests.HolyDay: favours.holy_day,
        requests.Wish: favours.wish,
        requests.Revive: favours.revive,
    },
)
