"""Benchmarks of awkward sheets and tables: how their cost grows, and who else waits for them."""

import asyncio
import time
from contextlib import suppress

from bot.readers.sheets import uploads
from bot.readers.sheets.foes import read_foes
from bot.readers.tables.reading import read as read_table
from bot.readers.tables.reading import read_file
from rules.errors import Refusal
from tests.benchmarks.heavy import peak_resident
from tests.benchmarks.live import SHEET, running
from tests.loopback import ALICE, BOB, CHANNEL, GM
from tests.readers.helpers import workbook

OTHER = CHANNEL + 1


def repeated(start, unit):
    return lambda size: start + unit * ((size - len(start)) // len(unit))


def numbered(start, row):
    return lambda size: start + "".join(map(row.format, range(1, size // len(row))))


TABLES = {
    "a list": numbered("", "{} Giant rats (2d6)\n"),
    "a plain list": repeated("", "Giant rats (2d6)\n"),
    "a spreadsheet": numbered("Roll,Who,Mood\n", "{},Giant rats,Hungry\n"),
    "Markdown": numbered("|Roll|Who|\n|-|-|\n", "|{}|*Giant* rats|\n"),
    "HTML": numbered("<table>", "<tr><td>{}<td>Giant rats"),
    "open tags": repeated("<table>", "<a "),
    "open quotes": repeated("<table>", '<a b="'),
    "open comments": repeated("<table>", "<!-- >"),
    "tables in tables": repeated("", "<table><tr><td>1"),
    "merged cells": repeated("<table>", "<tr><td colspan=99 rowspan=99>1"),
    "open brackets": numbered("", "{} " + "![*" * 60 + "\n"),
    "block quotes": repeated("|a|b|\n|-|-|\n", ">" * 19 + "- a\n"),
    "blank lines": repeated("Rats\nBats", "\n "),
    "spaces": repeated("1 Rats\n2 Bats\n", " "),
    "numbers": repeated("", "1 "),
    "restarts": repeated("", "1\n2\n"),
    "die headings": repeated("", "d2\nA\nB\n"),
    "pipes": repeated("1|", "[[|\\"),
}
SHEETS = {
    "skills": repeated("Ana 777777 ", "Pilot-1, "),
    "Hello ! !": repeated("Hello", " !"),
    "open brackets": repeated("Ana 777777 Pilot ", "("),
    "lines": repeated("Ana, thief 3\n", "Rope\n"),
}
FOES = {
    "names": repeated("", "rat, "),
    "one name": repeated("", "rat "),
    "fields": repeated("orc, ", "AC 6, HD 1, "),
    "strays": repeated("orc, HD 1, ", "angry, "),
    "attacks": repeated("orc, HD 1, Att ", "2 claws/1 bite, Dam 1d4/"),
    "prose": repeated("Orc\nHD 1, ML 7\n", "It is a brute, and eats 2d6 rats.\n"),
    "open brackets": repeated("orc, HD 1, Att bite ", "("),
}


def rows(header, row):
    return lambda size: workbook(Sheet=[header, *([n, *row] for n in range(1, size // 20))])


TABLE_BOOKS = {"rows": rows(["Roll", "Who"], ["Giant rats (2d6)"])}
SHEET_BOOKS = {"rows": rows(["Name", "UPP"], ["777777"])}


def seconds(read, text):
    times = []
    for _ in range(3):
        started = time.process_time()
        with suppress(Refusal):
            read(text)
        times.append(time.process_time() - started)
    return min(times)


async def growth(report):
    """Each reader's time on each shape of input, beside its time on a tenth as much."""
    for kind, read, shapes, size in (
        ("table", read_table, TABLES, 20_000),
        ("sheet", lambda text: uploads.read_file(text.encode()), SHEETS, 12_000),
        ("list of foes", read_foes, FOES, 4_000),
        ("table's workbook", read_file, TABLE_BOOKS, 20_000),
        ("character's workbook", uploads.read_file, SHEET_BOOKS, 12_000),
    ):
        for name, shape in shapes.items():
            small, large = seconds(read, shape(size // 10)), seconds(read, shape(size))
            figure = f"{large * 1000:.1f} ms, {large / small:.1f} times that for a tenth"
            report(f"A {kind} of {name}", figure, large <= 15 * small)


async def awkward(report):
    """Another channel's slowest /character add during each heavy case, and the most memory."""
    async with running() as discord:

        async def add(name, text):
            command = discord.command(f"/table add name:{name}", GM, OTHER, file=text.encode())
            await (await discord.send(command)).answer(patience=120)

        async def wander(name, row, turns):
            await add("junk", f"1-6 Rats {row}")
            await discord.ask(f"/table wandering table:{name}", GM, OTHER)
            answer = await discord.ask(f"/turn next turns:{turns}", GM, OTHER)
            assert "Turn" in answer.text, answer.text

        await discord.ask("/gm claim", GM, OTHER)
        await add("nest", "1-6 " + "[[junk]] " * 49)
        await add("one", "1-6 [[junk]]")
        await add("wide", "1-6 [[many]] [[many]]")
        await add("many", "".join(f"{n} Rats\n" for n in range(1, 10_001)))
        settings = "wandering_every:1 wandering_chance:6 pause_on_encounter:False"
        await discord.ask(f"/settings set {settings}", GM, OTHER)

        sums = " ".join(f"1d6+1d6+1d6+1d6+1d6+{n}d0" for n in range(48))
        cases = {
            "no long work": lambda: asyncio.sleep(1),
            "12 turns of nested junk": lambda: wander("nest", "1d6+1d6+1d6+1d6+1d6+d0 " * 49, 12),
            "144 turns of junk": lambda: wander("one", sums, 144),
            "144 turns of nested rows": lambda: wander("nest", "", 144),
            "144 turns of rows that all differ": lambda: wander("wide", "", 144),
            "144 turns of long rows": lambda: wander("nest", "squeak " * 560, 144),
            "a sheet of Hello ! !": lambda: discord.ask(
                "/character import", BOB, OTHER, file=repeated("Hello", " !")(12_000).encode()
            ),
        }
        for name in ("open tags", "open brackets", "block quotes", "merged cells"):
            for size in (5_000, 20_000):
                text = TABLES[name](size)
                cases[f"{size:,} bytes of {name}"] = lambda text=text: add("odd", text)
        for name, work in cases.items():
            task, times = asyncio.create_task(work()), []
            while not task.done():
                started = time.perf_counter()
                answer = await discord.ask(f"/character add sheet:{SHEET}", ALICE, CHANNEL)
                times.append((time.perf_counter() - started) * 1000)
                assert "Orla" in answer.text, answer.text
            await task
            figure = f"{max(times):.0f} ms, the slowest of {len(times)}"
            report(f"/character add during {name}", figure, max(times) <= 250)
        most = peak_resident(discord.process)
        report("Memory during those, most", f"{most:.1f} MB", most < 200)
