"""How much each section does, and where it may keep files."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp


@dataclass(frozen=True)
class Sizes:
    rounds: int
    job_rounds: int
    playing_servers: int
    throughput_commands: int
    cast_samples: int
    everyday_samples: int
    keystrokes: int
    extra_spells: int
    crowd: int
    stored_servers: int
    connected_servers: int
    warming_commands: int
    growth_commands: int
    disk_commands: int
    profile_seconds: int
    usual_casters: int
    usual_entries: int
    usual_spells: int


FULL = Sizes(
    rounds=7,
    job_rounds=3,
    playing_servers=200,
    throughput_commands=3000,
    cast_samples=200,
    everyday_samples=30,
    keystrokes=300,
    extra_spells=5000,
    crowd=500,
    stored_servers=100_000,
    connected_servers=10_000,
    warming_commands=40_000,
    growth_commands=200_000,
    disk_commands=20_000,
    profile_seconds=30,
    usual_casters=10,
    usual_entries=2000,
    usual_spells=500,
)
QUICK = Sizes(
    rounds=3,
    job_rounds=1,
    playing_servers=80,
    throughput_commands=500,
    cast_samples=40,
    everyday_samples=6,
    keystrokes=100,
    extra_spells=500,
    crowd=50,
    stored_servers=2000,
    connected_servers=500,
    warming_commands=2000,
    growth_commands=4000,
    disk_commands=2000,
    profile_seconds=3,
    usual_casters=5,
    usual_entries=100,
    usual_spells=50,
)


@dataclass(frozen=True)
class Plan:
    sizes: Sizes
    folder: Path

    def new_database(self) -> Path:
        """In a folder of its own, as its backups and its lock go beside it."""
        return Path(mkdtemp(dir=self.folder)) / "spellpoints.db"
