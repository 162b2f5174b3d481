"""Trying a system's equations before it is accepted."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from bot.engine.dice import SIDES
from bot.engine.field_types import MAX_LEVEL, MAX_SPELL_LEVEL
from bot.engine.house_rules import DEFAULT_RULES, switches
from bot.engine.refusal import Refusal
from bot.engine.systems.caster_class import CasterClass, System
from bot.engine.systems.equations import Question
from bot.engine.systems.figures import Figures

_MOST_STEPS = 500_000
_SCORES = (3, 13, 30)
_TRIED = {
    "level": range(1, MAX_LEVEL + 1),
    "ability": _SCORES,
    "con": _SCORES,
    "concentration": (0, 1),
    "spell": range(MAX_SPELL_LEVEL + 1),
    "in_school": (0, 1),
    "hours": (1, 8),
    "damage": (0, 10),
    "pool": (0, 10),
    "cost": (0, 9),
    **{die: (1, sides) for die, sides in SIDES.items()},
}


def try_out(system: System) -> None:
    """Refuse one that fails for some caster, or that would take too long to be sure of."""
    trials = list(_distinct(system))
    steps = sum(
        reach.steps * (prod(len(_TRIED[name]) for name in varied) + reach.faces)
        for each, question, varied in trials
        for reach in [each.reaches[question.name]]
    )
    if steps > _MOST_STEPS:
        raise Refusal(
            f"The {system.name} system has too much arithmetic to check. "
            "Use tables in place of its longest formulas, or fewer classes."
        )
    rules = switches(DEFAULT_RULES)
    for caster_class, question, varied in trials:
        figures = Figures(caster_class, rules)
        for values in product(*(_TRIED[name] for name in varied)):
            figures.work_out(question.name, dict(zip(varied, values, strict=True)))
        if question.is_check:
            middling = {name: _TRIED[name][len(_TRIED[name]) // 2] for name in varied}
            Figures(caster_class, rules | middling).check(question.name)


@lru_cache(maxsize=1024)
def try_sheet(figures: Figures) -> None:
    """Refuse a sheet that its system fails for, before any card needs its figures."""
    for name, question in figures.caster_class.questions.items():
        given = {each: _TRIED[each][0] for each in question.given if each not in SIDES}
        levels = _TRIED["spell"] if "spell" in given and not question.is_check else [0]
        for level in levels:
            ask = figures.check if question.is_check else figures.value
            ask(name, **given | ({"spell": level} if "spell" in given else {}))


def _distinct(system: System) -> Iterator[tuple[CasterClass, Question, list[str]]]:
    """Each question with the inputs that matter to it, once for all the classes that share it."""
    seen = set()
    for caster_class in system.classes.values():
        for name, question in caster_class.questions.items():
            reach = caster_class.reaches[name]
            key = frozenset((each, caster_class.equations[each]) for each in reach.equations)
            if (name, key) not in seen:
                seen.add((name, key))
                yield caster_class, question, [each for each in _TRIED if each in reach.inputs]
