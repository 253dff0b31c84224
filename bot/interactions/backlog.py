"""The queue that serves people in turn, and that a crowd waits in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from bot.interactions.responder import Responder

# A queue this long is a burst, whose tail will not be answered before its deferral falls due.
CROWD = 100
# Each takes a socket. Enough for 3,000 in 3 s at a round trip of 0.15 s.
_DEFERRING_AT_ONCE = 200
# Enough to keep every connection to the database busy.
_WORKING_AT_ONCE = 20
# More than one, so that someone's slow upload does not hold up their own roll.
_EACH_AT_ONCE = 3


class Backlog:
    """Lets a few of each person's interactions through at a time, and defers and queues a crowd."""

    def __init__(self) -> None:
        self._in_hand = 0
        self._people: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._deferring = asyncio.Semaphore(_DEFERRING_AT_ONCE)
        self._working = asyncio.Semaphore(_WORKING_AT_ONCE)

    @asynccontextmanager
    async def turn(self, user_id: int, responder: Responder) -> AsyncIterator[None]:
        """Wait until this interaction's work may start, and defer it if the two take long."""
        # A few people's bursts are no crowd to anyone else.
        is_of_the_crowd = user_id in self._people or len(self._people) >= CROWD
        theirs = self._people.setdefault(user_id, asyncio.Semaphore(_EACH_AT_ONCE))
        self._in_hand += 1
        try:
            is_crowded = self._in_hand > CROWD and is_of_the_crowd
            if is_crowded:
                async with self._deferring:
                    await responder.defer()
            with responder.deadline():
                async with theirs, self._working if is_crowded else nullcontext():
                    yield
        finally:
            self._in_hand -= 1
