"""The time and the memory that upgrading a small and a large database of release 1.2 takes."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from sqlalchemy import text

from tests.formats import released
from tests.process import address

_COLUMNS = "channel_id, kind, visibility, heading, outcome, detail, thrown, again"
# Each copy is another interaction's, as in real play.
_DOUBLE = (
    f"INSERT INTO log (interaction_id, {_COLUMNS}) SELECT (SELECT max(interaction_id) FROM log)"
    f" + id, {_COLUMNS} FROM log WHERE scene_id IS NULL"
)
_UPGRADE = """
import asyncio, pathlib, re, sys
from bot.store import engine, migrate
asyncio.run(migrate.migrate(engine.Database(sys.argv[1])))
print(re.search(r"VmHWM:\\s+(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


async def _upgrade(least_rows):
    """The log's rows, the seconds and the most megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        database = await released("format-3.sql", Path(folder))
        async with database.write() as db:
            while (rows := await db.scalar(text("SELECT count(*) FROM log"))) < least_rows:
                await db.execute(text(_DOUBLE))
        await database.close()
        started = time.perf_counter()
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", _UPGRADE, address(database), stdout=asyncio.subprocess.PIPE
        )
        kilobytes = int((await process.communicate())[0])
        return rows, time.perf_counter() - started, kilobytes * 1024 / 1e6


async def upgrade(report):
    small, large = await _upgrade(10_000), await _upgrade(500_000)
    for rows, seconds, megabytes in (small, large):
        figure = f"{seconds:.1f} s and {megabytes:.0f} MB"
        report(f"Upgrading {rows:,} log entries", figure, megabytes < 1.2 * small[2])
