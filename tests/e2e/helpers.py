"""What the tests of the real client share."""

import re
from contextlib import asynccontextmanager

from sqlalchemy import text

CALLBACK, FOLLOW_UP, POST = "POST /interactions/*", "POST /webhooks/*", "POST /channels/*"


def turn_on(message):
    return int(re.search(r'"title": "Turn (\d+)', message.text)[1])


@asynccontextmanager
async def stalled(database):
    """Holds the lock that every change needs."""
    async with database.write() as db:
        sqlite = "DELETE FROM interactions WHERE id = 0"
        await db.execute(text(sqlite if database.path else "LOCK TABLE interactions"))
        yield


async def applied_ids(database):
    async with database.read() as db:
        return set(await db.scalars(text("SELECT id FROM interactions")))
