"""Benchmarks of the real process. A time runs from the gateway's send to the answer's arrival."""

import asyncio
import random
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, closing
from itertools import count, cycle
from pathlib import Path

from bot.store.engine import Database
from tests import postgres
from tests.loopback import ALICE, BOB, CHANNEL, GM, Loopback
from tests.process import Processes, address

CHECK = "/check skill:pilot characteristic:DEX"
NEXT = "/turn next"
LINE = "/roll pilot +1 10+"
SHEET = (
    "Orla Venn 7A8696 Pilot (spacecraft)-2, Astrogation-1, Electronics (comms 1, sensors 1), "
    "Gun Combat (slug)-1, Mechanic-1, Medic-0, Recon-1, Survival-1, Vacc Suit-1, JoT-1"
)


@asynccontextmanager
async def running(module="tests.launch", url=None, **keys):
    """A bot on a database of its own. TMPDIR must be a real disk, or a commit costs nothing."""
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback() as discord:
            processes = Processes(discord, Path(folder), url or f"{folder}/bot.db")
            try:
                discord.process = await processes.start(module=module, **keys)
                discord.processes = processes
                yield discord
            finally:
                await processes.stop()


def player_in(channel_id):
    """Someone who plays in that channel alone."""
    return BOB + 1 + channel_id - CHANNEL


async def furnish(discord, channel_id=CHANNEL, player=ALICE):
    """Set up a table in the middle of a delve, on the default settings."""
    await discord.ask("/gm claim", GM, channel_id)
    await discord.ask(f"/character add sheet:{SHEET}", player, channel_id)
    for line in ("/light add kind:torch", "/light add kind:lantern", "/timer add name:Bless"):
        await discord.ask(f"{line} turns:9999", player, channel_id)


async def timed(discord, line, channel_id=CHANNEL):
    """Milliseconds until a command's first response. Its answer must be public."""
    sent = await discord.send(discord.command(line, ALICE, channel_id))
    assert not (await sent.answer()).private
    return await _milliseconds(sent)


async def timed_suggestion(discord, line):
    sent = await discord.send(discord.typing(line))
    assert "%" in (await sent.answer())["choices"][0]["name"]
    return await _milliseconds(sent)


async def timed_typing(discord, line):
    """Milliseconds for all the suggestions that a line brings, at one for each keystroke."""
    total = 0
    for end in range(len("/roll p"), len(line) + 1):
        sent = await discord.send(discord.typing(line[:end]))
        assert (await sent.answer())["choices"]
        total += await _milliseconds(sent)
    return total


async def _milliseconds(sent):
    # So that the tail of one command is not counted against the next.
    await asyncio.sleep(0.003)
    return sent.acknowledged_after * 1000


async def medians(runs, rounds=600):
    """Each run's median. The runs take turns, so that other load falls on all alike."""
    times = [[await run() for run in runs] for _ in range(rounds + 60)][60:]
    return [statistics.median(column) for column in zip(*times, strict=True)]


async def floor(report):
    """Median latency beside the floor bot."""
    async with running("tests.benchmarks.floor") as least, running() as ours:
        await furnish(ours)
        runs = [
            lambda: timed(least, "/check"),
            lambda: timed(ours, CHECK),
            lambda: timed(ours, LINE),
            lambda: timed(ours, NEXT),
            lambda: timed_suggestion(ours, LINE),
        ]
        base, check, line, turn, suggestion = await medians(runs)
        (typing,) = await medians([lambda: timed_typing(ours, LINE)], rounds=100)
    report("Floor bot, median", f"{base:.2f} ms")
    report(f"Typing {LINE}, with a suggestion for each keystroke, median", f"{typing:.0f} ms")
    for name, ms, target in (
        ("/check with a character", check, 1.86),
        (f"{LINE} with a character", line, 2.11),
        (NEXT, turn, 2.04),
        ("A /roll suggestion", suggestion, 1.45),
    ):
        figure = f"{ms:.2f} ms, {ms / base:.2f} times the floor"
        report(f"{name}, median", figure, ms <= target * base)


async def burst(report, url=None):
    """500 commands at once from 100 people in 100 channels, and then one person's burst."""
    async with running(url=url) as discord:
        channels = [CHANNEL + n for n in range(100)]
        for channel_id in channels:
            await furnish(discord, channel_id, player_in(channel_id))
        lines = (CHECK, NEXT, CHECK, NEXT, "/roll 3d6")
        waiting = [discord.command(line, player_in(x), x) for line in lines for x in channels]
        started = time.perf_counter()
        for each in waiting:
            await discord.send(each)
        answers = await asyncio.gather(*(x.answer() for x in waiting), return_exceptions=True)
        seconds = time.perf_counter() - started
        turns = [(await discord.ask("/turn show", ALICE, each)).text for each in channels]
    slowest = max(x.sent - started + (x.acknowledged_after or 99) for x in waiting)
    lost = sum(isinstance(x, Exception) or x.private for x in answers)
    lost += sum(not re.search(r'"Turn 2\b', text) for text in turns)
    report("500 at once: slowest acknowledgement", f"{slowest:.2f} s", slowest < 3)
    report(
        "500 at once: all answered",
        f"{seconds:.2f} s ({500 / seconds:.0f} a second), {lost} lost",
        not lost,
    )
    await _one_persons_burst(report, url and await postgres.emptied())


async def _one_persons_burst(report, url):
    """A stranger's checks, from the moment that someone sends all that the default limit allows."""
    async with running(url=url, commands_per_minute="") as discord:
        await furnish(discord)
        await timed(discord, CHECK)
        flood = [discord.command(NEXT, BOB, CHANNEL + 1) for _ in range(120)]
        for each in flood:
            await discord.send(each)
        waits = []
        while not all(each.messages for each in flood) and len(waits) < 100:
            started = time.perf_counter()
            await timed(discord, CHECK)
            waits.append((time.perf_counter() - started) * 1000)
        assert not any([(await each.answer()).private for each in flood])
    report(
        "Slowest /check during one person's 120 at once",
        f"{max(waits):.0f} ms, of {len(waits)}",
        max(waits) <= 250,
    )


def fill(path, channels=10_000, rolls=1_000_000):
    """Copy the one played channel's rows until the database is as large as a busy public bot's."""
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
    spread = f"1 + i * 7919 % {channels}"
    each_channel = {"channel_id": "channel_id + i"}
    each_roll = {"id": "NULL", "interaction_id": "interaction_id - i"}
    each_roll |= {"channel_id": f"channel_id + {spread}", "user_id": f"user_id + {spread}"}
    with closing(sqlite3.connect(path)) as db, db:
        for times, table, changed, which in (
            (channels, "channels", {"id": "id + i"}, ""),
            (channels, "snapshots", each_channel, ""),
            (channels, "players", each_channel, ""),
            (channels, "party", each_channel, ""),
            (channels, "characters", {"id": "NULL", "user_id": "user_id + 9 + i"}, ""),
            (rolls, "interactions", {"id": "id - i"}, "ORDER BY id LIMIT 1"),
            (rolls, "log", each_roll, "WHERE kind = 'check' LIMIT 1"),
        ):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
            copies = f"SELECT {values} FROM (SELECT * FROM {table} {which}), n"
            db.execute(f"{numbers.format(times)} INSERT INTO {table} {copies}")
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return [db.execute(f"SELECT count(*) FROM {x}").fetchone()[0] for x in ("channels", "log")]


async def large(report):
    """10,000 channels and a million rolls, beside an empty database."""
    async with running() as empty, running() as full:
        for discord in (empty, full):
            await furnish(discord)
            await timed(discord, CHECK)
        path = Path(full.processes.database_url)
        channels, rolls = await asyncio.to_thread(fill, path)
        report(
            "Large database",
            f"{channels:,} channels, {rolls:,} rolls, {path.stat().st_size / 1e6:.0f} MB",
        )
        chooser = random.Random(0)
        for line in (CHECK, NEXT):
            small, big = await medians(
                [
                    lambda line=line: timed(empty, line),
                    lambda line=line: timed(full, line, CHANNEL + chooser.randint(1, 10_000)),
                ]
            )
            report(
                f"{line.split(' skill')[0]} there",
                f"{big:.2f} ms, {big / small:.2f} times empty",
                big <= 1.2 * small,
            )


def resident(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1024 / 1e6


async def memory(report):
    """Resident memory over 50,000 commands and presses, each from a new user."""
    lines = cycle(["/check", NEXT, "/roll 4d6kh3", "/opposed npc", "/check visibility:blind"])
    users, sizes = count(ALICE + 10), []

    async def play(discord, channel_id, commands):
        for _ in range(commands):
            line = next(lines)
            card = await discord.ask(line, next(users), channel_id)
            if line == NEXT:
                await (await discord.send(discord.press(card, "Next turn", next(users)))).answer()

    async with running() as discord:
        channels = [CHANNEL + n for n in range(10)]
        for channel_id in channels:
            await furnish(discord, channel_id)
        for _ in range(10):
            await asyncio.gather(*(play(discord, each, 500) for each in channels))
            sizes.append(resident(discord.process))
    report("Memory, most", f"{max(sizes):.1f} MB", max(sizes) < 150)
    # The bot's caches, such as that of its latest 10,000 cards, are filling until then.
    report(
        "Memory, from 30,000 to 50,000 commands",
        f"{sizes[5]:.1f} to {sizes[-1]:.1f} MB",
        sizes[-1] - sizes[5] < 1,
    )


async def charts(report):
    """/check while the worker draws one new chart after another."""
    async with running() as discord:
        await furnish(discord)
        drawn = 0

        async def draw_one():
            line = f"/odds opposed modifier:{drawn % 20} npc_modifier:{drawn // 20}"
            asked = await discord.send(discord.command(line))
            while len(asked.messages) < 2:
                await asyncio.sleep(0.02)

        async def keep_drawing():
            nonlocal drawn
            while True:
                drawn += 1
                await draw_one()

        await draw_one()
        (usual,) = await medians([lambda: timed(discord, CHECK)])
        drawing = asyncio.create_task(keep_drawing())
        (busy,) = await medians([lambda: timed(discord, CHECK)], rounds=1200)
        drawing.cancel()
    report(
        f"/check while {drawn} charts were drawn",
        f"{busy:.2f} ms, {busy / usual:.2f} times usual",
        busy <= 2 * usual,
    )


async def on_postgres(report):
    """The burst again, if TEST_POSTGRES_URL names a server."""
    if postgres.SERVER:
        url = address(Database(await postgres.emptied()))
        await burst(lambda name, *rest: report(f"PostgreSQL, {name}", *rest), url)
