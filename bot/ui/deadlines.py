"""Deferring whichever replies are late, with one timer for them all."""

import asyncio
from math import inf
from time import monotonic

from bot.ui.delivery import Delivery

DEFER_AFTER = 2.0  # of Discord's 3 seconds


class Deadlines:
    def __init__(self) -> None:
        self._deadlines: dict[Delivery, float] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._next = inf

    def watch(self, delivery: Delivery) -> None:
        self._deadlines[delivery] = deadline = monotonic() + DEFER_AFTER
        if deadline < self._next:
            self._wake_at(deadline)

    def forget(self, delivery: Delivery) -> None:
        del self._deadlines[delivery]
        if self._timer and not self._deadlines:
            self._timer.cancel()
            self._next = inf

    def _wake_at(self, deadline: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._next = deadline
        self._timer = asyncio.get_running_loop().call_later(deadline - monotonic(), self._defer)

    def _defer(self) -> None:
        now, self._next = monotonic(), inf
        for delivery, deadline in self._deadlines.items():
            if deadline <= now:
                delivery.defer()
            elif deadline < self._next:
                self._wake_at(deadline)
