"""What Discord's events mean for the count of days before a server's data is erased."""

import pytest


@pytest.mark.parametrize("outage", [True, False])
async def test_removal_starts_the_count_and_an_outage_does_not(party, outage):
    event = {"id": str(party.guild.id), "unavailable": outage}
    party.env.bot._connection.parse_guild_delete(event)
    await party.store.upkeep.review_all(party.env.bot.is_in, now=1)
    ((_, _, left_at),) = party.stored()["servers"]
    assert (left_at is None) == outage
