"""Griff's spell point system for OD&D."""

from bot.engine import requests
from bot.engine.griff import book, casting, coma, scrolls
from bot.engine.griff.caster import GriffCaster
from bot.engine.griff.tables import TABLES
from bot.engine.system import System

__all__ = ["SYSTEM", "GriffCaster"]

SYSTEM = System(
    game="OD&D, Griff",
    caster_type=GriffCaster,
    classes=TABLES.classes,
    least_ability=TABLES.bands[0].score,
    rules={
        requests.Cast: casting.cast,
        requests.Release: casting.release,
        requests.Strike: casting.strike,
        requests.Revive: coma.revive,
        requests.Learn: book.learn,
        requests.CopySpell: book.copy,
        requests.RemoveSpell: book.remove,
        requests.Swap: book.swap,
        requests.Scribe: scrolls.scribe,
        requests.AddScroll: scrolls.add,
        requests.ReadScroll: scrolls.read,
        requests.DropScroll: scrolls.drop,
    },
)
