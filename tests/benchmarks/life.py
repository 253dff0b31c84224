"""One life of the real bot, forked from a server that has imported this, so it starts cheaply."""

import gc
import os
from contextlib import asynccontextmanager

import aiosqlite  # noqa: F401
import psycopg  # noqa: F401
import sqlalchemy.dialects.postgresql.psycopg
import sqlalchemy.dialects.sqlite.aiosqlite  # noqa: F401

from bot.cli import main
from bot.store import codec, scenes
from bot.store.engine import AlreadyApplied, Database
from rules.dungeon.clock import Clock
from tests.launch import point_at_loopback

BEGUN, ROLLED_BACK, COMMITTED = "begun", "rolled-back", "committed"

# Building these would take a good part of each short life.
for _stored in (Clock, *scenes.KINDS):
    codec._adapter(_stored)
# Or each life's first collection would copy every page of the server's.
gc.freeze()


def live(environment, folder):
    """Run the bot, with its output in `bot.log` and its transactions in `journal`."""
    # A group of its own, so that its workers can be killed with it.
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    appending = os.O_WRONLY | os.O_APPEND | os.O_CREAT
    output = os.open("bot.log", appending)
    for stream in (1, 2):
        os.dup2(output, stream)
    _keep_journal(os.open("journal", appending))
    point_at_loopback()
    main(["run"], prog_name="stardelve")


def _keep_journal(journal):
    """Note each change's progress, since from outside a change looks like any other answer."""
    change = Database.change

    @asynccontextmanager
    async def noted(self, interaction_id, *rest):
        def note(event):
            os.write(journal, f"{interaction_id} {event}\n".encode())

        try:
            async with change(self, interaction_id, *rest) as db:
                note(BEGUN)
                yield db
        except AlreadyApplied:
            raise
        except Exception:
            note(ROLLED_BACK)
            raise
        note(COMMITTED)

    Database.change = noted
