"""Runs long computations in another process, where they cannot slow the event loop.

A thread would share the GIL with every table's commands, and could not be stopped.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar

_T = TypeVar("_T")


class WorkerDied(Exception):
    """The process ended with no answer, as when the system kills it for want of memory."""


class WorkerProcess:
    """One process that does one thing at a time. It is started when needed, and kept if `keep`."""

    def __init__(self, keep: bool) -> None:
        self._keep = keep
        self._running: tuple[BaseProcess, Connection] | None = None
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
            running[0].kill()
            running[0].join()

    def _wait_for(self, work: Callable[[], _T], patience: float) -> _T:
        process, pipe = self._running = self._running or _start()
        # A timer, since a wait on the pipe polls for ever on the offline Discord's frozen clock.
        timed_out = threading.Event()

        def give_up() -> None:
            timed_out.set()
            process.kill()

        deadline = threading.Timer(patience, give_up)
        deadline.daemon = True
        deadline.start()
        try:
            pipe.send(work)
            outcome: _T | Exception = pipe.recv()
        except (EOFError, OSError):
            process.join()
            self.close()
            if timed_out.is_set():
                raise TimeoutError from None
            raise WorkerDied(f"exit code {process.exitcode}") from None
        finally:
            deadline.cancel()
            if not self._keep:
                self.close()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _start() -> tuple[BaseProcess, Connection]:
    # Spawned, since a fork would copy the database's threads and locks in mid-use.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    # The work follows by pipe: `start` would block for ever on a large argument to a dead process.
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    with theirs:
        process.start()
    return process, ours


def _serve(pipe: Connection) -> None:
    """Run in the worker until the bot has gone: send back what each work returns or raises."""
    if hasattr(os, "nice"):
        os.nice(10)
    # Ctrl-C is left to the bot.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while work := pipe.recv():
            try:
                pipe.send(work())
            except Exception as error:
                pipe.send(error)
