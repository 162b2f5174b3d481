import logging
import random

import pytest
from hypothesis import HealthCheck, settings

from bot.store.store import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class LoadedDice:
    """Throws what a test asks for, and after that a seeded sequence."""

    def __init__(self):
        self.next = []
        self._random = random.Random(1974)

    def will_roll(self, *results):
        self.next.extend(results)

    def randint(self, a, b):
        return self.next.pop(0) if self.next else self._random.randint(a, b)


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture
async def store(tmp_path):
    opened = await Store.open(tmp_path / "spellpoints.db")
    yield opened
    await opened.close()


@pytest.fixture
def errors_expected():
    """Ask for this to let a test log errors."""


@pytest.fixture(autouse=True)
def no_errors_logged(caplog, request):
    yield
    if "errors_expected" not in request.fixturenames:
        logged = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not logged, logged[0].getMessage()
