"""The systems on offer in a campaign: its own, and the built-in ones that they don't replace."""

from collections.abc import Iterable
from functools import cached_property

from bot.engine.data_files import DATA
from bot.engine.names import NameIndex, name_key, unmatched
from bot.engine.refusal import Refusal
from bot.engine.systems.caster_class import CasterClass, System
from bot.engine.systems.reader import read_system

MAX_OWN_SYSTEMS = 20


def _built_in() -> dict[str, System]:
    files = (file for file in (DATA / "systems").iterdir() if file.name.endswith(".toml"))
    systems = (read_system(file.read_text(encoding="utf-8")) for file in files)
    # Those with the most features come first, as they are the ones that the bot was made for.
    ordered = sorted(systems, key=lambda each: (-_feature_count(each), each.game, each.name))
    return {name_key(system.name): system for system in ordered}


def _feature_count(system: System) -> int:
    return max(len(each.features) for each in system.classes.values())


_BUILT_IN = _built_in()


class Catalog:
    def __init__(self, own: Iterable[System] = ()) -> None:
        self.own = {name_key(system.name): system for system in own}
        if len(self.own) > MAX_OWN_SYSTEMS:
            raise Refusal(f"A campaign has {MAX_OWN_SYSTEMS} systems of its own at most.")
        self.systems = [*self.own.values(), *(s for k, s in _BUILT_IN.items() if k not in self.own)]
        taken: dict[str, CasterClass] = {}
        for each in (each for system in reversed(self.systems) for each in system.classes.values()):
            if (other := taken.setdefault(name_key(each.id), each)) is not each:
                raise Refusal(
                    f"The {other.system_name} system already has a class {other.id}. "
                    f"Give yours another key, such as [classes.our-{name_key(each.id)}]."
                )
        self.classes = {
            key: each for system in self.systems for key, each in system.classes.items()
        }

    @classmethod
    def of_files(cls, texts: Iterable[str]) -> "Catalog":
        own = [*map(read_system, texts)]
        return cls(own) if own else BUILT_IN

    @property
    def files(self) -> list[str]:
        return [system.text for system in self.own.values()]

    @cached_property
    def system_index(self) -> NameIndex[System]:
        return NameIndex((system.name, system) for system in self.systems)

    def system_named(self, text: str) -> System:
        advice = "/system show lists them."
        return self.system_index.one(text, "There is no system", lambda each: each.name, advice)

    def classes_like(self, text: str) -> list[CasterClass]:
        """Whatever the text might mean, best first."""
        key = name_key(text)
        found = [c for c in self.classes.values() if key in f"{name_key(c.id)} {name_key(c.label)}"]
        found.sort(key=lambda each: not name_key(each.title).startswith(key))
        return found or [*NameIndex((c.label, c) for c in self.classes.values()).search(text)]

    def class_named(self, text: str, within: System | None = None) -> CasterClass:
        """By its key, else by its label or a title that only it has."""
        key, among = name_key(text), (within or self).classes.values()
        for name in ("id", "label", "title"):
            found = [each for each in among if name_key(getattr(each, name)) == key]
            if len(found) == 1:
                return found[0]
        close = (each.id for each in self.classes_like(text) if each in among)
        missing = f"{within.name} has no class" if within else "There is no class"
        raise unmatched(text, bool(found), close, missing, "Pick one from the list.")

    def changed(self, name: str, system: System | None) -> "Catalog":
        """With this system as the campaign's own or, for None, without its own of that name."""
        others = (each for key, each in self.own.items() if key != name_key(name))
        return Catalog([*others, system] if system else others)


BUILT_IN = Catalog()
