from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.engine.caster import Caster, CasterClass, Casting
from bot.engine.events import Boost
from bot.engine.griff.tables import BANDS, TABLES
from bot.engine.house_rules import HouseRules
from bot.engine.names import NameIndex, name_key
from bot.engine.refusal import Refusal
from bot.engine.sheet import BookEntry, BookFacts, Particulars, Scroll
from bot.engine.spells import Library, Spell
from bot.engine.values import Number

MAX_BOOK = 500
MAX_SCROLLS = 200


class GriffCasting(Casting, frozen=True, kw_only=True):
    needs: Number
    entered: Annotated[int, Meta(ge=1, le=20)] | None = None


class GriffCaster(Caster, frozen=True, kw_only=True, tag="griff"):
    system_name = "Griff's"

    book: Annotated[tuple[BookEntry, ...], Meta(max_length=MAX_BOOK)] = ()
    scrolls: Annotated[tuple[Scroll, ...], Meta(max_length=MAX_SCROLLS)] = ()
    casting: GriffCasting | None = None

    @property
    def caster_class(self) -> CasterClass:
        return TABLES.classes[self.class_id]

    @property
    def is_magic_user(self) -> bool:
        return self.caster_class.spell_list == "wizard"

    @property
    def has_magic(self) -> bool:
        return self.ability in BANDS

    @property
    def modifier(self) -> int:
        band = BANDS.get(self.ability)
        return band.modifier if band else 0

    @property
    def boost(self) -> Boost | None:
        band = BANDS.get(self.ability)
        return Boost(band.duration, band.saves) if band and band.duration else None

    @property
    def learning_target(self) -> int:
        return 10 + self.modifier

    @property
    def most_known(self) -> int:
        return self.ability + self.level

    @property
    def known(self) -> list[BookEntry]:
        """Should an edit lower the limit, the last spells lapse, and return if it rises again."""
        return [entry for entry in self.book if entry.status == "known"][: self.most_known]

    def entry_for(self, spell: Spell) -> BookEntry | None:
        key = spell.book_key
        return next((entry for entry in self.book if name_key(entry.name) == key), None)

    def unrounded_pool(self) -> tuple[int, int]:
        return self.modifier + self.modifier * self.level, 1

    def pool_formula(self) -> str:
        return f"{self.modifier} + {self.modifier} × {self.level}"

    def hourly_half_points(self) -> int:
        return 2

    def standard_cost(self, spell_level: int) -> int:
        return spell_level

    def highest_level(self, rules: HouseRules) -> int:
        value = 10 + self.level + self.modifier
        return bisect_right(TABLES.spell_values, value) if self.has_magic else 0

    def spell_index(self, rules: HouseRules, library: Library) -> NameIndex[Spell]:
        return library.index(rules.griff_spells, self.caster_class.spell_list)

    def recorded_spells(self) -> Iterable[tuple[str, int]]:
        recorded: Iterable[BookEntry | Scroll] = chain(self.scrolls, self.book)
        return ((each.name, each.level) for each in recorded)

    def recorded_count(self) -> int:
        return len(self.scrolls) + len(self.book)

    def knows(self, rules: HouseRules) -> Callable[[Spell], bool]:
        if not self.is_magic_user:
            return super().knows(rules)
        verdicts = {name_key(entry.name): False for entry in self.book}
        verdicts.update((name_key(entry.name), True) for entry in self.known)
        on_paper = rules.spellbooks == "paper"
        if not verdicts:
            return lambda spell: on_paper
        return lambda spell: verdicts.get(spell.book_key, on_paper)

    def particulars(self) -> Particulars:
        lapsed = {e for e in self.book if e.status == "known"}.difference(self.known)
        entries = tuple(replace(e, status="written") if e in lapsed else e for e in self.book)
        book = BookFacts(entries, self.most_known, self.learning_target)
        return Particulars(
            boost=self.boost,
            book=book if self.is_magic_user else None,
            scrolls=self.scrolls,
            remark=self._remark(),
        )

    def _remark(self) -> str:
        score = f"{self.caster_class.ability} {self.ability}"
        if not self.has_magic:
            return f"With {score}, they cannot use magic."
        if self.modifier or self.maximum:
            return ""
        return (
            f"With {score} the pool is 0. They are awake and can read magical scrolls, but know no "
            "spell before level 2, and then cast only desperate ones unless given a bonus."
        )

    def spent(self) -> Self:
        """The condition in which a loss of points leaves this caster."""
        if self.points > 0:
            return self
        return replace(self, condition="coma" if self.points < 0 else "unconscious")

    def after_adjustment(self) -> Self:
        return self if self.held else replace(self, condition="awake").spent()

    def require_magic(self) -> None:
        self.require_awake()
        if not self.has_magic:
            raise Refusal(f"{self.name} can't do that. {self._remark()}")

    def check(self) -> None:
        if self.class_id not in TABLES.classes:
            raise Refusal(f"{self.class_id} is not one of Griff's classes")
        in_coma = self.points < 0 and not self.held
        if self.condition == "dead" or (self.condition == "coma") != in_coma:
            raise Refusal("the points and the condition don't agree")
        if self.casting and not self.held:
            raise Refusal("the cast is not held anywhere")
        if len(self.book) > MAX_BOOK or len(self.scrolls) > MAX_SCROLLS:
            raise Refusal("there are too many spells or scrolls")
        if self.book and not self.is_magic_user:
            raise Refusal("only a magic-user keeps a spell book")
