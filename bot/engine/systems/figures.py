"""What a class's equations give for one sheet."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache

from bot.engine.dice import SIDES, Check, Die
from bot.engine.events import Boost
from bot.engine.field_types import MAX_SPELL_LEVEL
from bot.engine.grammar import series
from bot.engine.refusal import Refusal
from bot.engine.systems.caster_class import CasterClass
from bot.engine.systems.formula import Exact, FormulaError, Scope, number, shown

MAX_RESULT = 1_000_000
_FAR = 10_000  # a face beyond any die's, which shows which way a check leans

_remembered = lru_cache(maxsize=8192)


def rounded(value: Exact) -> int:
    """To the nearest whole number, with halves up."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


class Figures:
    def __init__(self, caster_class: CasterClass, inputs: Mapping[str, int]) -> None:
        self.caster_class = caster_class
        self._inputs = inputs

    @cached_property
    def highest_spell(self) -> int:
        """Below 0 if they can cast nothing at all."""
        return min(MAX_SPELL_LEVEL, self.whole("highest_spell"))

    @cached_property
    def can_use_magic(self) -> bool:
        return bool(self.value("can_use_magic"))

    @cached_property
    def casting_level(self) -> int:
        return min(1000, max(1, self.whole("casting_level")))

    @cached_property
    def boost(self) -> Boost | None:
        duration, saves = self.whole("duration_bonus"), self.whole("save_bonus")
        return Boost(duration, saves) if duration or saves else None

    @_remembered
    def value(self, name: str, **given: int) -> Exact:
        return self.work_out(name, given)

    @_remembered
    def whole(self, name: str, **given: int) -> int:
        return math.floor(self.work_out(name, given))

    @_remembered
    def points(self, name: str, **given: int) -> int:
        return max(0, rounded(self.work_out(name, given)))

    @_remembered
    def check(self, name: str, **given: int) -> Check | None:
        """Which faces succeed; None if the class has no such check."""
        return self._faces(name, given) if name in self.caster_class.questions else None

    def die_for(self, name: str) -> Die:
        return "d100" if "d100" in self.caster_class.reaches[name].inputs else "d20"

    def working(self, name: str) -> str:
        equations, value = self.caster_class.equations, self.value(name)
        working = equations[name].working
        return working(Scope(equations, self._inputs)) if working else shown(value)

    def _faces(self, name: str, given: Mapping[str, int]) -> Check:
        die = self.die_for(name)

        def succeeds(face: int) -> bool:
            return bool(self.work_out(name, {**given, die: face}))

        faces = [face for face in range(1, SIDES[die] + 1) if succeeds(face)]
        if len(faces) == SIDES[die] and not succeeds(-_FAR):
            return Check(1, die, or_more=True)
        if not faces or faces[-1] == len(faces):
            return Check(len(faces), die)
        if faces[0] == SIDES[die] + 1 - len(faces):
            return Check(faces[0], die, or_more=True)
        cause = FormulaError("must succeed on either the lowest faces or the highest", name)
        raise self._refusal(name, cause, given)

    def work_out(self, name: str, given: Mapping[str, int]) -> Exact:
        try:
            value = number(Scope(self.caster_class.equations, {**self._inputs, **given})[name])
            if not -MAX_RESULT <= value <= MAX_RESULT:
                raise FormulaError(f"gives more than {MAX_RESULT:,}")
        except FormulaError as error:
            raise self._refusal(name, error, given) from None
        return value if isinstance(value, Fraction) else +value

    def _refusal(self, name: str, error: FormulaError, given: Mapping[str, int]) -> Refusal:
        caster_class = self.caster_class
        used = caster_class.reaches[name].inputs
        inputs = [
            f"{key} {+each}" for key, each in {**self._inputs, **given}.items() if key in used
        ]
        cause, _, advice = str(error).partition(". ")
        return Refusal(
            f"In the {caster_class.system_name} system, {error.key or name} {cause}"
            f"{f' at {series(inputs)}' if inputs else ''}, for the class {caster_class.id}. "
            f"{f'{advice}. ' if advice else ''}"
            f'One that works: {name} = "{caster_class.questions[name].example}".'
        )
