"""Runs a deletion or a transfer once the command that recorded it has committed."""

import asyncio
import logging

from bot.store import jobs
from bot.store.engine import Database, StoreError
from bot.store.jobs import DataJob

log = logging.getLogger(__name__)

# Enough for someone with a dozen channels or threads, and well under a second.
_STEPS_BEFORE_ANSWERING = 20
# In seconds, and in all within the 15 minutes for which an interaction can be answered.
_RETRY_AFTER = (5, 15, 40, 120, 300)


async def run_briefly(database: Database, job: DataJob) -> bool:
    """Take as many steps as a small job has, and return whether it is finished."""
    return await _try_to_run(database, job, _STEPS_BEFORE_ANSWERING)


async def run_to_end(database: Database, job: DataJob) -> bool:
    """Finish a job, waiting out a lost database for a while. Housekeeping takes over after that."""
    for seconds in (0, *_RETRY_AFTER):
        await asyncio.sleep(seconds)
        if await _try_to_run(database, job):
            return True
    return False


async def _try_to_run(database: Database, job: DataJob, most_steps: int | None = None) -> bool:
    try:
        return await jobs.run(database, job, most_steps)
    except StoreError as error:
        log.warning("The database failed during a %s job: %s", job.kind.value, error)
        return False
