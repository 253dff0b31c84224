"""The secrecy test of `tests/twins.py`, for longer."""

import tempfile
from pathlib import Path

from bot.store import migrate
from bot.store.engine import Database
from tests.interfaces import button_ids
from tests.twins import first_difference, play_twins

SCRIPTS, STEPS = 20, 150


async def secrecy(report):
    pressed, received, leaks = set(), 0, 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        await migrate.migrate(Database(str(folder / "empty.db")))
        for seed in range(100, 100 + SCRIPTS):
            pause, slow = bool(seed % 2), seed % 10 == 0
            worlds = await play_twins(folder / "empty.db", folder, seed, pause, STEPS, slow)
            pressed |= worlds[1].pressed
            received += len(worlds[0].received)
            if difference := first_difference(worlds):
                leaks += 1
                print(f"Seed {seed}:", *difference, sep="\n")
    figure = (
        f"{leaks} of {SCRIPTS} scripts of {STEPS} steps differed, in {received:,} messages, "
        f"with {len(pressed)} of the {len(button_ids())} kinds of button and form"
    )
    report("Secrecy", figure, met=not leaks)
