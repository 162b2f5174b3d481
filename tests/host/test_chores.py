from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from bot.host.chores import do_chores
from bot.store import files
from tests.store.sitting import make_durik, points

OURS, ANOTHER = 1001, 1002


@pytest.fixture
async def on_day(store):
    """Do the chores on a given day, as an application that is in the given servers."""
    store.upkeep.application = OURS
    for server in (1, 2):
        await make_durik(store, server)

    async def chores(day, servers, application=OURS):
        store.upkeep.application = application
        bot = SimpleNamespace(store=store, is_in=servers.__contains__)
        await do_chores(bot, datetime(2030, 1, 1, tzinfo=UTC) + timedelta(days=day))
        return [await points(store, server) for server in (1, 2)]

    return chores


async def test_a_servers_data_is_erased_thirty_days_after_removal(on_day):
    assert await on_day(0, {2}) == [104, 104]
    assert await on_day(29.9, {2}) == [104, 104]
    assert await on_day(30, {2}) == [None, 104]


async def test_an_invitation_back_stops_the_count(on_day):
    await on_day(0, {2})
    await on_day(29, {1, 2})
    assert await on_day(31, {2}) == [104, 104]


async def test_another_applications_token_erases_nothing(on_day):
    await on_day(0, {2})
    for day in (1, 40, 80):
        assert await on_day(day, set(), ANOTHER) == [104, 104]
    assert await on_day(81, {1, 2}) == [104, 104]


async def test_one_backup_a_day(on_day, store):
    for day in (0, 0.5, 1, 1.9):
        await on_day(day, {1, 2})
    assert [made.day for made, _ in files.backups(store.path)] == [1, 2]
