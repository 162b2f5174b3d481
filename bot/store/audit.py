"""Whether each caster is what its history says that it should be."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from bot.engine import pool
from bot.engine.caster import Caster
from bot.engine.house_rules import HouseRules
from bot.engine.refusal import Refusal
from bot.engine.rewind import rewind
from bot.store import schema
from bot.store.history import ENTRY_JSON
from bot.store.records import NOTHING, Campaign, Character, Entry


@dataclass
class Audit:
    campaigns: int = 0
    casters: int = 0
    entries: int = 0
    problems: list[str] = field(default_factory=list)


def disagreement(caster: Caster, rules: HouseRules, newest_first: Iterable[Entry]) -> str | None:
    """Rewind the caster entry by entry. Each must have led to the pool that comes after it."""
    try:
        caster.check()
        if caster.maximum != (expected := pool.maximum(caster, rules)):
            return f"the maximum is {caster.maximum}, but the sheet gives {expected}"
        for entry in newest_first:
            recorded = (entry.points, entry.maximum, entry.condition or "awake")
            if recorded != (caster.points, caster.maximum, caster.condition):
                shown = f"{entry.points}/{entry.maximum} SP, {recorded[2]}"
                return f"the history has {shown} where the caster had {caster.pool_text}"
            if entry.replaced != NOTHING:
                caster = rewind(caster, entry.replaced)
                caster.check()
    except (Refusal, ValueError) as error:
        return str(error)
    return None


def audit(path: Path) -> Audit:
    found = Audit()
    decode_entry = msgspec.json.Decoder(Entry).decode
    with schema.read_only(path) as db:
        (found.entries,) = db.execute("SELECT count(*) FROM history").fetchone()
        for campaign_id, settings in db.execute(
            "SELECT id, record FROM campaigns WHERE server IS NOT NULL"
        ):
            found.campaigns += 1
            for character_id, record in db.execute(
                "SELECT id, record FROM characters WHERE campaign = ?", (campaign_id,)
            ):
                found.casters += 1
                rows = db.execute(
                    f"SELECT {ENTRY_JSON} FROM history WHERE character = ? ORDER BY id DESC",
                    (character_id,),
                )
                try:
                    problem = disagreement(
                        msgspec.json.decode(record, type=Character).caster,
                        msgspec.json.decode(settings, type=Campaign).rules,
                        (decode_entry(entry) for (entry,) in rows),
                    )
                except msgspec.DecodeError as error:
                    problem = f"its record is unreadable ({error})"
                if problem:
                    found.problems.append(f"Caster {character_id}: {problem}")
    return found
