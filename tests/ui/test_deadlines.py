import asyncio

from bot.ui.deadlines import Deadlines


class Awaited:
    def __init__(self):
        self.deferred = asyncio.Event()
        self.defer = self.deferred.set


async def test_each_late_reply_is_deferred_and_no_other(monkeypatch):
    deadlines, answered, late, later, patient = Deadlines(), *(Awaited() for _ in range(4))
    for delivery, seconds in ((patient, 600), (answered, 0), (late, 0.01), (later, 0.03)):
        monkeypatch.setattr("bot.ui.deadlines.DEFER_AFTER", seconds)
        deadlines.watch(delivery)
    deadlines.forget(answered)
    await asyncio.wait_for(asyncio.gather(late.deferred.wait(), later.deferred.wait()), 30)
    assert not answered.deferred.is_set()
    assert not patient.deferred.is_set()
