from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.engine.caster import Caster, CasterClass, Context
from bot.engine.events import Action
from bot.engine.requests import Request

Rule = Callable[[Any, Any, Context], tuple[Any, Action]]


@dataclass(frozen=True)
class System:
    game: str
    caster_type: type[Caster]
    classes: Mapping[str, CasterClass]
    # A request that is not here, nor common to all systems, is refused.
    rules: Mapping[type[Request], Rule]
    # Fields that a new caster must be given, beyond a name, a level and an ability.
    required: tuple[str, ...] = ()
    least_ability: int = 0
