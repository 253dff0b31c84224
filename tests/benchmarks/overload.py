"""More commands at once than one process can answer within Discord's deadline."""

import asyncio
import sqlite3
import time
from collections import Counter
from contextlib import closing

from tests.benchmarks.live import CHECK, NEXT, furnish, player_in, running
from tests.loopback import CHANNEL

LINES = (CHECK, NEXT, f"{CHECK} visibility:private", NEXT, "/roll 3d6")


async def flood(commands):
    """Send that many commands at once over 100 channels, and return what became of them.

    That is the commands, how often each id was logged, and the seconds until the last answer.
    """
    async with running() as discord:
        channels = [CHANNEL + n for n in range(100)]
        await discord.add_bot_to_server(channels)
        for channel_id in channels:
            await furnish(discord, channel_id, player_in(channel_id))
        lines = LINES * (commands // len(LINES) // len(channels))
        sent = [discord.command(line, player_in(each), each) for line in lines for each in channels]
        started = time.perf_counter()
        for each in sent:
            await discord.send(each)
            # Every deadline runs from the start, however long the socket takes to accept them all.
            each.sent = started
        await asyncio.sleep(3)
        in_time = [each.answer(120) for each in sent if each.acknowledged_after is not None]
        await asyncio.gather(*in_time, return_exceptions=True)
        seconds = time.perf_counter() - started
        # Stopping waits for any work that is still in hand.
        discord.process.terminate()
        await discord.process.wait()
        with closing(sqlite3.connect(discord.processes.database_url)) as db:
            rows = db.execute(
                "SELECT interaction_id FROM log WHERE kind IN ('check', 'roll', 'clock')"
            )
            return sent, Counter(interaction_id for (interaction_id,) in rows), seconds


async def overload(report):
    """3,000 at once with none late; 5,000 with each acknowledged and applied once, or neither."""
    for commands in (3000, 5000):
        sent, logged, seconds = await flood(commands)
        times = [x.acknowledged_after for x in sent if x.acknowledged_after is not None]
        late = len(sent) - len(times)
        report(
            f"{commands:,} at once: acknowledged",
            f"{len(times):,}, the last in {max(times):.2f} s; {late:,} late",
            not late or commands > 3000,
        )
        outcomes = Counter(
            (x.acknowledged_after is not None, logged[int(x.payload["id"])], len(x.messages))
            for x in sent
        )
        done, dropped = outcomes.pop((True, 1, 1), 0), outcomes.pop((False, 0, 0), 0)
        report(
            f"{commands:,} at once: applied and answered once",
            f"{done:,} in {seconds:.1f} s; {dropped:,} not applied; {outcomes.total():,} otherwise",
            not outcomes,
        )
