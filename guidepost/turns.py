"""Requests take turns, since Python runs one thread at a time and loses much by switching between many."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LENGTH = 0.05
"""Seconds. A request that takes longer goes on beside the next, as it may be waiting for a disk or a lock."""


class Turns:
    def __init__(self) -> None:
        self._taken = False
        self._first: deque[asyncio.Future[None]] = deque()
        self._last: deque[asyncio.Future[None]] = deque()

    def _pass_on(self) -> None:
        while queue := self._first or self._last:
            if not (called := queue.popleft()).done():  # else it has given up
                called.set_result(None)
                return
        self._taken = False

    async def _wait(self, queue: deque[asyncio.Future[None]]) -> None:
        queue.append(called := asyncio.get_running_loop().create_future())
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():  # its turn came as it gave up
                self._pass_on()
            raise

    @asynccontextmanager
    async def take(self, *, last: bool = False) -> AsyncIterator[None]:
        """With `last`, it lets all others go first."""
        if self._taken:
            await self._wait(self._last if last else self._first)
        self._taken, over = True, False

        def end() -> None:
            nonlocal over
            if not over:
                over = True
                self._pass_on()

        timer = asyncio.get_running_loop().call_later(LENGTH, end)
        try:
            yield
        finally:
            timer.cancel()
            end()
