"""Running one long computation in a process of its own, where it cannot slow the event loop.

A thread would share the GIL with every table's commands, and could not be stopped.
"""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import TypeVar

_T = TypeVar("_T")

# One at a time, so that a crowd of uploads cannot take every core or all the memory.
_WAITER = ThreadPoolExecutor(1, thread_name_prefix="worker process")


class WorkerDied(Exception):
    """The process ended with no answer, as when the system kills it for want of memory."""


async def run_in_process(work: Callable[[], _T], patience: float) -> _T:
    """Return `work()`, which must be picklable.

    Raises TimeoutError after `patience` seconds, and WorkerDied if the process ends before that.
    """
    return await asyncio.get_running_loop().run_in_executor(_WAITER, _wait_for, work, patience)


def _wait_for(work: Callable[[], _T], patience: float) -> _T:
    # Spawned, since a fork would copy the database's threads and locks in mid-use. Not a Pool,
    # whose shutdown polls for ever if the clock is frozen, as it is on the offline Discord.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    # The work follows by pipe: `start` would block for ever on a large argument to a dead process.
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    with theirs:
        process.start()
    timed_out = threading.Event()

    def give_up() -> None:
        timed_out.set()
        process.kill()

    deadline = threading.Timer(patience, give_up)
    deadline.daemon = True
    deadline.start()
    try:
        ours.send(work)
        outcome: _T | Exception = ours.recv()
    except (EOFError, OSError):
        if timed_out.is_set():
            raise TimeoutError from None
        process.join()
        raise WorkerDied(f"exit code {process.exitcode}") from None
    finally:
        deadline.cancel()
        process.kill()
        process.join()
        ours.close()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _serve(pipe: Connection) -> None:
    """Run in the worker: receive the work, and send what it returns or raises."""
    # Ctrl-C is left to the bot.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pipe.send(pipe.recv()())
    except Exception as error:
        pipe.send(error)
