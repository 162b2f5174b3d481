"""Which caster a command means. It is never guessed."""

from bot.engine.refusal import Refusal
from bot.store.records import Character
from bot.table import rights
from bot.table.seat import Seat


def no_caster(seat: Seat) -> Refusal:
    if seat.is_gm and seat.roster.characters:
        return Refusal(
            "You have no caster of your own here. Name one with the caster option. "
            "/party shows everyone, and /rest party:True rests them."
        )
    return Refusal("You have no caster in this campaign. Make one with /caster create.")


def named(seat: Seat, text: str) -> list[Character]:
    """The caster with this name. A GM gets two if a player has taken a hidden one's."""
    characters, index = seat.roster.characters, seat.roster.names(seat.is_gm)
    ids = index.one(
        text,
        "There is no caster here called",
        lambda ids: characters[ids[0]].caster.name,
        "/party lists them.",
    )
    found = [characters[each] for each in ids]
    seat.typed_a_secret |= any(each.caster.hidden for each in found)
    return found


def one_named(seat: Seat, text: str) -> Character:
    """For options that can't stop to ask: the plain name is then the players' caster."""
    return named(seat, text)[0]


def own(seat: Seat) -> list[Character]:
    """The user's casters or, for someone with none, those shared with them."""
    everyone, user = seat.roster.characters.values(), seat.user
    return [each for each in everyone if each.owner == user and seat.sees(each)] or [
        each for each in everyone if user in each.shared_with and seat.sees(each)
    ]


def implied(seat: Seat) -> list[Character]:
    """The casters that the user may mean by naming none: their choice, or else all they play."""
    user, theirs = seat.user, []
    for each in seat.roster.characters.values():
        if user in each.default_for and rights.plays(seat, each):
            return [each]
        if (user == each.owner or user in each.shared_with) and seat.sees(each):
            theirs.append(each)
    return theirs


def by_id(seat: Seat, character_id: int, version: int | None = None) -> Character:
    """The caster that a button holds; with a version, only if it has not changed since."""
    character = seat.roster.characters.get(character_id)
    if character is None or not seat.sees(character):
        raise Refusal("That caster is no longer in this campaign.")
    if version not in (None, character.version):
        raise Refusal(
            f"{character.caster.name} has changed since that was asked. Run the command again."
        )
    return character
