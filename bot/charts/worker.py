"""The worker process that draws, since matplotlib would stall every table's commands."""

import asyncio
import importlib
import logging
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.cards.card import Card, File, note
from bot.charts.requests import Request
from bot.workers.process import WorkerDied, WorkerProcess

log = logging.getLogger(__name__)

MAX_CACHED = 64
MAX_PEOPLE_WAITING = 16
# The first chart on a new machine includes matplotlib's search for fonts.
PATIENCE = 60


class ChartWorker:
    """One worker, started on first use and replaced if it dies or hangs."""

    def __init__(self) -> None:
        self._process = WorkerProcess(keep=True)
        self._cache: LRUCache[Request, File] = LRUCache(MAX_CACHED)
        self._drawing = asyncio.Lock()
        self._people: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def card(self, request: Request, user_id: int) -> Card:
        """A card with the picture, or with the reason that there is none. People take turns."""
        if request in self._cache:
            return _attached(self._cache[request])
        if user_id not in self._people and len(self._people) >= MAX_PEOPLE_WAITING:
            return note("I am too busy to draw that chart. The figures above are complete.")
        async with self._people.setdefault(user_id, asyncio.Lock()), self._drawing:
            file = self._cache.get(request) or await self._drawn(request)
        if file is None:
            return note("I could not draw that chart. The figures above are complete.")
        self._cache[request] = file
        return _attached(file)

    async def _drawn(self, request: Request) -> File | None:
        for _ in range(2):
            try:
                return await self._process.run(partial(_draw, request), PATIENCE)
            except (WorkerDied, TimeoutError):
                log.warning("The chart worker died or hung, and is being replaced")
            except Exception:
                log.exception("A chart could not be drawn")
                break
        return None

    def close(self) -> None:
        """End the worker, even if it is drawing."""
        self._process.close()


def _attached(file: File) -> Card:
    # Outside an embed, whose padding would narrow the picture on a phone.
    return Card(file=file, boxed=False)


def _draw(request: Request) -> File:
    file: File = importlib.import_module("bot.charts.drawing").draw(request)
    return file
