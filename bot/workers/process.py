"""Runs long computations in another process, where they cannot slow the event loop.

A thread would share the GIL with every table's commands, and could not be stopped.
"""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

_T = TypeVar("_T")

# Spawned, since a fork would copy the database's threads and locks in mid-use.
_CONTEXT: Any = multiprocessing.get_context("spawn")


class WorkerDied(Exception):
    """The process ended with no answer, as when the system kills it for want of memory."""


class WorkerProcess:
    """One process that does one thing at a time. It is started when needed, and kept if `keep`."""

    def __init__(self, keep: bool) -> None:
        self._keep = keep
        self._running: tuple[ProcessPool, Future[Any]] | None = None
        self._waiter = ThreadPoolExecutor(1, thread_name_prefix="worker process")

    async def run(self, work: Callable[[], _T], patience: float) -> _T:
        """Return `work()`, which must be picklable.

        Raises TimeoutError after `patience` seconds, and WorkerDied if the process ends first.
        """
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._waiter, self._wait_for, work, patience)

    def close(self) -> None:
        """End the process, even if it is busy."""
        running, self._running = self._running, None
        if running:
            pool, outcome = running
            outcome.cancel()
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    def _wait_for(self, work: Callable[[], _T], patience: float) -> _T:
        pool = (
            self._running[0] if self._running else ProcessPool(1, 0, _lower_priority, (), _CONTEXT)
        )
        outcome: Future[_T] = pool.schedule(work, timeout=patience)
        self._running = pool, outcome
        try:
            return outcome.result()
        except (ProcessExpired, BrokenExecutor, CancelledError) as error:
            self.close()
            raise WorkerDied(repr(error)) from None
        finally:
            if not self._keep:
                self.close()


def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
