"""Spreads long work out, so that other people's commands run between its steps."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

_LONGEST_PAUSE = 0.1
# Each holds a file in memory while it is being made.
_REPORTS_AT_ONCE = 2


@asynccontextmanager
async def paced() -> AsyncIterator[None]:
    """Run one step of long work, then pause for as long as it took.

    A thread alone would not do: it shares the interpreter's lock with the event loop. Nor is
    SQLite's write lock fair to another process, which finds it free only in such a pause.
    """
    started = time.perf_counter()
    yield
    # Not asyncio.sleep: the offline Discord owns the loop's clock, and hangs on a run of sleeps.
    await asyncio.to_thread(time.sleep, min(time.perf_counter() - started, _LONGEST_PAUSE))


class ReportQueue:
    """Limits how many exports and statistics are made at once, and allows each user only one."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_REPORTS_AT_ONCE)
        self._users: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user_id: int) -> AsyncIterator[None]:
        """Wait for a place. A user's second request waits outside the queue, behind their first."""
        async with self._users.setdefault(user_id, asyncio.Lock()), self._places:
            yield
