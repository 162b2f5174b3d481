from bot.engine.caster import CasterClass
from bot.engine.facts import load_toml
from bot.engine.values import Value


class Band(Value, frozen=True):
    score: int
    modifier: int
    duration: int
    saves: int


class Tables(Value, frozen=True):
    spell_values: tuple[int, ...]
    bands: tuple[Band, ...]
    classes: dict[str, CasterClass]

    def band_for(self, score: int) -> Band | None:
        return next((band for band in reversed(self.bands) if score >= band.score), None)


TABLES = load_toml("griff.toml", Tables)
