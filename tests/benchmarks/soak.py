"""Random play with double presses, while the real process is killed again and again.

SOAK_KILLS sets the count of kills. A failure ends the run, and keeps the bot's log and journal.
"""

import asyncio
import multiprocessing
import os
import random
import re
import shutil
import signal
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from sqlalchemy import select

from bot.demo.command_parser import leaves
from bot.store import jobs, migrate
from bot.store.engine import Database
from bot.store.tables import interactions, log
from tests import postgres
from tests.benchmarks import life
from tests.benchmarks.random_play import CountingTable, RandomTable, is_answered
from tests.e2e.helpers import turn_on
from tests.interfaces import button_ids
from tests.loopback import Loopback
from tests.process import Processes, until

KILLS = int(os.environ.get("SOAK_KILLS", "1000"))
# Every so many lives, all that was sent must be answered before the kill, so that a hang shows.
_DRAIN_EVERY = 25
_MOST_STEPS = 20
_TROUBLE = re.compile(r"Traceback| ERROR |The database (failed|was lost)")


class Soak:
    def __init__(self, discord, folder, url):
        self.discord, self.folder, self.url = discord, folder, url
        self.chooser, self.kills, self.redelivered = random.Random(0), 0, 0
        self.counting = CountingTable(discord, self.chooser)
        self.tables = [self.counting, *(RandomTable(discord, self.chooser) for _ in range(3))]
        self._forking = multiprocessing.get_context("forkserver")
        self._forking.set_forkserver_preload([life.__name__])

    @asynccontextmanager
    async def alive(self):
        """A bot that has joined the gateway, and is killed afterwards."""
        discord, before = self.discord, self.discord.identifies
        environment = Processes(discord, self.folder, self.url).environment()
        bot = self._forking.Process(target=life.live, args=(environment, self.folder))
        bot.start()
        try:
            await until(lambda: discord.identifies > before or not bot.is_alive(), 120)
            assert bot.is_alive(), "the bot did not start"
            await discord.add_bot_to_server()
            yield
            assert bot.is_alive(), "the bot ended by itself"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(bot.pid, signal.SIGKILL)
            bot.kill()
            bot.join()
            bot.close()
        trouble = _TROUBLE.search((self.folder / "bot.log").read_text(errors="replace"))
        assert not trouble, f"the log has “{trouble[0].strip()}”"
        assert not discord.violations, discord.violations

    async def play_and_kill(self):
        """Play a few steps, and kill the bot while more are in hand."""
        enough = self._steps() + self.chooser.randint(1, _MOST_STEPS)
        is_draining = self.kills % _DRAIN_EVERY == _DRAIN_EVERY - 1

        async def play(table):
            while not (is_draining and self._steps() >= enough):
                await table.step()

        async with self.alive():
            # Discord may deliver an event again, here to a process that never saw it.
            for sent in list(self.discord.interactions.values())[-6:]:
                if self.chooser.random() < 0.3:
                    await self.discord.send(sent)
                    self.redelivered += 1
            playing = [asyncio.create_task(play(table)) for table in self.tables]
            try:
                if is_draining:
                    await asyncio.wait(playing, return_when=asyncio.FIRST_EXCEPTION)
                await until(lambda: self._steps() >= enough or any(x.done() for x in playing), 120)
                await asyncio.sleep(self.chooser.random() / 100)
                for ended in (x for x in playing if x.done()):
                    ended.result()
            finally:
                for each in playing:
                    each.cancel()
        self.kills += 1

    def _steps(self):
        return sum(table.steps for table in self.tables)

    async def audit(self):
        """Check the database against what was answered, and return a summary."""
        database, counting = Database(self.url), self.counting
        try:
            async with self.alive():
                shown = await self.discord.ask("/turn show", counting.player, counting.channel_id)
                await _jobs_finished(database)
            await migrate.examine(database)
            async with database.read() as db:
                applied = set(await db.scalars(select(interactions.c.id)))
                logged = Counter(await db.scalars(select(log.c.interaction_id)))
        finally:
            await database.close()
        sent = {x.id: x for x in self.discord.interactions.values()}
        sent = {key: x for key, x in sent.items() if shown not in x.messages}
        assert logged.keys() <= applied, "a log entry was saved without the rest of its change"
        self._check_count(sent, logged, turn_on(shown))
        cut = self._check_journal(sent, applied)
        pairs = [pair for table in self.tables for pair in table.pairs]
        twice = {a.name for a, b in pairs if logged[a.id] and logged[b.id]}
        assert not twice, f"a double press applied twice: {sorted(twice)}"
        doubles = sum(table.doubles for table in self.tables)
        names = {x.name for x in sent.values() if is_answered(x)}
        commands, buttons = dict(leaves(self.discord.commands)), {x.value for x in button_ids()}
        return (
            f"{self.kills:,} kills, {cut:,} changes cut short, {len(sent):,} interactions, "
            f"{doubles:,} double presses, {self.redelivered:,} delivered again; "
            f"{len(names & commands.keys())} of {len(commands)} commands, "
            f"{len(names & buttons)} of {len(buttons)} buttons and forms; none lost or doubled"
        )

    def _check_count(self, sent, logged, turn):
        """With no help from the journal: no turn was passed twice, or announced and lost."""
        passes = [x for x in sent.values() if x.channel_id == self.counting.channel_id]
        saved = [x for x in passes if logged[x.id]]
        assert turn == len(saved), f"{len(saved)} turns were saved, but the clock says {turn}"
        lost = [x.id for x in passes if not logged[x.id] and _shows_the_table(x)]
        assert not lost, f"turns were announced but not saved: {lost}"

    def _check_journal(self, sent, applied):
        """Check every kind of change, and return how many were under way at a kill."""
        events = defaultdict(list)
        for line in (self.folder / "journal").read_text().splitlines():
            number, event = line.split()
            events[int(number)].append(event)
        for number, history in events.items():
            what = f"{sent[number].name} {number}" if number in sent else number
            assert life.COMMITTED not in history[:-1], f"{what} ran again after it was saved"
            is_answered_change = number in sent and is_answered(sent[number])
            # A refusal can be answered, and its second delivery then be cut short.
            if life.COMMITTED in history or (
                is_answered_change and life.ROLLED_BACK not in history
            ):
                assert number in applied, f"{what} was answered or committed, and then lost"
        return sum(history[-1] == life.BEGUN for history in events.values())


def _shows_the_table(sent):
    return any(not message.private for message in sent.messages)


async def _jobs_finished(database):
    for _ in range(600):
        async with database.read() as db:
            if not await jobs.unfinished(db):
                return
        await asyncio.sleep(0.1)
    raise AssertionError("a deletion or a transfer was never finished")


async def _soak(report, name, url=None):
    folder, started = Path(tempfile.mkdtemp(prefix="stardelve-soak-")), time.monotonic()
    async with Loopback() as discord:
        run = Soak(discord, folder, url or str(folder / "bot.db"))
        try:
            while run.kills < KILLS:
                await run.play_and_kill()
            summary = await run.audit()
        except Exception as error:
            report(name, f"after {run.kills} kills, {error!r}; see {folder / 'bot.log'}", met=False)
            return
    shutil.rmtree(folder)
    report(name, f"{summary}; {time.monotonic() - started:.0f} s")


async def soak(report):
    await _soak(report, "Soak on SQLite")


async def soak_on_postgres(report):
    """The same, if TEST_POSTGRES_URL names a server."""
    if postgres.SERVER:
        await _soak(report, "Soak on PostgreSQL", await postgres.emptied())
