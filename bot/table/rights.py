"""Who may do what. Commands, buttons and autocomplete all ask here."""

from bot.engine import events, requests
from bot.engine.caster import Caster
from bot.engine.events import Action
from bot.engine.refusal import Refusal
from bot.engine.requests import Request
from bot.store.records import Character, Entry
from bot.table.seat import Seat

_GM_ONLY: dict[type[Request], str] = {
    requests.HolyDay: "grant a holy day",
    requests.Wish: "grant a Wish",
    requests.Revive: "revive a caster",
}
_CHANGES_BY_HAND = (requests.Edit, requests.Adjust, requests.CopySpell, requests.AddScroll)


def require_gm(seat: Seat, deed: str) -> None:
    if not seat.is_gm:
        raise Refusal(f"Only a GM of this campaign can {deed}. Ask one to.")


def organises(seat: Seat) -> bool:
    return seat.visitor.manages_server or seat.visitor.is_gm_of(seat.server.default)


def require_organiser(seat: Seat) -> None:
    if not organises(seat):
        raise Refusal("That needs the Manage Server permission, or a GM of the default campaign.")


def require_gm_or_manager(seat: Seat) -> None:
    if not (seat.is_gm or seat.visitor.manages_server):
        raise Refusal("Only a GM of this campaign, or a member with Manage Server, can change GMs.")


def plays(seat: Seat, character: Character) -> bool:
    theirs = seat.user == character.owner or seat.user in character.shared_with
    return seat.is_gm or (theirs and seat.sees(character))


def require_player(seat: Seat, character: Character) -> None:
    if not plays(seat, character):
        raise Refusal(
            f"You don't play {character.caster.name}. "
            "The owner or a GM can let you, with /caster share."
        )


def owns(seat: Seat, character: Character) -> bool:
    return seat.is_gm or (seat.user == character.owner and seat.sees(character))


def require_owner(seat: Seat, character: Character) -> None:
    if not owns(seat, character):
        raise Refusal(f"Only {character.caster.name}'s owner or a GM can do that.")


def can_strike(seat: Seat, character: Character) -> bool:
    if seat.is_gm:
        return character.caster.casting is not None
    return character.caster.held is not None and plays(seat, character)


def check_request(seat: Seat, character: Character, request: Request) -> None:
    require_player(seat, character)
    if not seat.is_gm and (deed := _reserved_request(seat, character.caster, request)):
        require_gm(seat, deed)


def check_result(seat: Seat, event: Action) -> None:
    """Some rights depend on what the rules make of a request."""
    if not seat.is_gm and (deed := _reserved_result(seat, event)):
        require_gm(seat, deed)


def check_undo(seat: Seat, character: Character, entry: Entry) -> None:
    require_player(seat, character)
    if entry.actor != seat.user or entry.secret:
        require_gm(seat, "undo what someone else did")
    if getattr(entry.event, "roll", None):
        require_gm(seat, "undo an action in which a die was rolled")
    if isinstance(entry.event, events.SpellCast) and _held_in_combat(seat, character.caster):
        require_gm(seat, "undo a held cast while a combat is running")


def _reserved_request(seat: Seat, caster: Caster, request: Request) -> str | None:
    if getattr(request, "roll", None) is not None:
        return "enter a roll"
    match request:
        case requests.Cast():  # The commonest request tries no further case.
            dodges = request.combat is False and seat.in_combat
            return "cast with combat:False while a combat is running" if dodges else None
        case requests.Release() if _held_in_combat(seat, caster):
            return "release a cast before the round ends"
        case requests.Strike() if caster.casting and not caster.held:
            return "strike a spell that has already gone off"
        case requests.RemoveSpell() if seat.in_combat:
            return "take a spell out of a book while a combat is running"
        case requests.Edit() if request.hidden is not None:
            return "hide or unhide a caster"
    if seat.campaign.rules.gm_only_changes and isinstance(request, _CHANGES_BY_HAND):
        return "do that while the house rule gm_only_changes is on"
    return _GM_ONLY.get(type(request))


def _reserved_result(seat: Seat, event: Action) -> str | None:
    match event:
        case events.SpellCast():
            alters = event.listed_level and seat.in_combat
            return "alter a spell's level while a combat is running" if alters else None
        case events.Discarded() if event.charge:
            return "remove a charged reservoir"
        case events.Studied(once_failed=True) | events.SpellRemoved(once_failed=True):
            return "overturn a failure to learn a spell"
        case events.Edited(revived=True):
            return "bring a dead caster back"
    return None


def _held_in_combat(seat: Seat, caster: Caster) -> bool:
    held = caster.held
    return held is not None and (seat.in_combat or held.held_in in seat.campaign.rounds)
