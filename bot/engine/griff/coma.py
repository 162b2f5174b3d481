from msgspec.structs import replace

from bot.engine.caster import Context
from bot.engine.events import Revived
from bot.engine.griff.caster import GriffCaster
from bot.engine.refusal import Refusal
from bot.engine.requests import Revive


def revive(caster: GriffCaster, request: Revive, context: Context) -> tuple[GriffCaster, Revived]:
    if caster.condition != "coma":
        raise Refusal(f"{caster.name} is not in a coma.")
    wizard = context.helper
    if wizard is not None:
        # An AD&D mage of a mixed party is a magic-user by another name; a bard is not.
        is_wizard = wizard.class_id in ("odnd-magic-user", "mage", "specialist-mage")
        if not is_wizard or wizard.level <= caster.level or wizard.condition != "awake":
            raise Refusal(
                f"{wizard.name} can't end the coma. That takes a conscious magic-user above level "
                f"{caster.level}. Leave out by, and the GM supplies one."
            )
    by = wizard.name if wizard and not wizard.hidden else None
    return replace(caster, points=0, condition="unconscious"), Revived(by)
