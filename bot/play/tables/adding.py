"""Adding random tables: read off the event loop, written in steps, then put in use at once."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.cards.card import Card
from bot.interactions.context import Context
from bot.interactions.options import read_in_thread
from bot.interactions.replies import Continue, Handler, Prepare, Reply, Whisper
from bot.play import refused_forms
from bot.play.refused_forms import RefusedForm
from bot.play.tables import cards
from bot.play.tables.actions import TableAction
from bot.readers import workbooks
from bot.readers.tables import reading
from bot.store import random_tables
from bot.store.engine import Database, StoreError
from bot.workers.process import WorkerDied, WorkerProcess
from rules.errors import Refusal
from rules.random_tables.rolling import NamedTable
from rules.random_tables.table import MAX_TABLES, RandomTable
from rules.text import folded

logger = logging.getLogger(__name__)

PATIENCE = 60
# Up to this many bytes, even awkward text holds the thread that reads sheets for only a moment.
_SMALL_FILE = 5_000
# Ended after each file, since large uploads are rare and it holds much memory.
_LARGE_FILES = WorkerProcess(keep=False)
_FULL = f"You can have {MAX_TABLES} tables, and that would make more. Use /table remove first."


async def require_room(ctx: Context, name: str) -> None:
    """Refuse at once what is sure to be refused once it has been read."""
    names = await random_tables.names(ctx.db, ctx.user.user_id)
    may_replace = any(f"{folded(other)} ".startswith(f"{folded(name)} ") for other in names)
    if len(names) >= MAX_TABLES and not may_replace:
        raise Refusal(_FULL)


def add_file(ctx: Context, name: str, data: bytes, column: str) -> Reply:
    return [Prepare(partial(_stage, ctx, name, column, partial(_read_file, data, column)))]


async def _read_file(data: bytes, column: str) -> list[RandomTable]:
    if len(data) <= _SMALL_FILE and not workbooks.is_workbook(data):
        tables: list[RandomTable] = await read_in_thread(partial(reading.read_file, data), column)
        return tables
    try:
        return await _LARGE_FILES.run(partial(reading.read_file, data, column), PATIENCE)
    except TimeoutError:
        raise Refusal("That file took too long to read. Split it up, or save it as CSV.") from None
    except WorkerDied as error:
        logger.warning("The process that was reading a table died, with %s", error)
        raise Refusal(
            "Reading that file failed through a fault on my side, so nothing was changed. "
            "Try again, and tell the bot's host if it keeps happening."
        ) from None


def add_pasted(ctx: Context, name: str, text: str, column: str) -> Reply:
    """As `add_file`, but a refusal offers the form again with what was typed."""

    async def prepare(database: Database) -> Handler:
        try:
            read = partial(_read_pasted, text, column)
            return partial(keeping, await _stage(ctx, name, column, read, database))
        except Refusal as error:
            return partial(refuse, error)

    async def keeping(finish: Handler, ctx: Context) -> Reply:
        try:
            return await finish(ctx)
        except Refusal as error:
            return await refuse(error, ctx)

    async def refuse(error: Refusal, ctx: Context) -> Reply:
        typed = {"name": name, "rows": text, "column": column}
        refused = RefusedForm(ctx.user.user_id, typed, "table")
        return await refused_forms.offer_retry(ctx, error, refused, TableAction.TABLE_RETRY.id)

    return [Prepare(prepare)]


async def _read_pasted(text: str, column: str) -> list[RandomTable]:
    """Discord cuts a paste short without a word, so a full box is a doubt."""
    tables = await _read_file(text.encode(), column)
    if len(text) < cards.BOX_LENGTH - 10:
        return tables
    return [
        replace(x, outline=replace(x.outline, doubts=(cards.BOX_WAS_FULL, *x.outline.doubts)))
        for x in tables
    ]


async def _stage(
    ctx: Context,
    name: str,
    column: str,
    read: Callable[[], Awaitable[list[RandomTable]]],
    database: Database,
) -> Handler:
    """Read and write an upload's tables. Returns the handler that adds them, or asks which."""
    if not name:
        raise Refusal("The name is blank. Fill it in.")
    tables = await read()
    await random_tables.stage(database, ctx.user.user_id, ctx.interaction_id, name, tables)

    async def finish(ctx: Context) -> Reply:
        choices = await staged(ctx, ctx.interaction_id)
        if len(choices) == 1:
            card = await add_one(ctx, choices[0])
        elif folded(column) == reading.ALL:
            card = await add_all(ctx, choices)
        else:
            firsts = [table.rows[0] for table in tables]
            card = cards.which(ctx.interaction_id, list(zip(choices, firsts, strict=True)))
        return [Whisper(card), SWEEP]

    return finish


async def staged(ctx: Context, upload_id: int) -> list[NamedTable]:
    """The tables of the caller's upload, while they still wait to be chosen from."""
    if ctx.may_write:
        await random_tables.lock_owner(ctx.db, ctx.user.user_id)
    if choices := await random_tables.staged(ctx.db, ctx.user.user_id, upload_id):
        return choices
    raise Refusal("That upload is not waiting for a choice, so nothing was changed. Add it again.")


async def add_one(ctx: Context, table: NamedTable) -> Card:
    """Add one of an upload's tables under the name that was typed, and drop the others."""
    replaced = await _put_in_use(ctx, [table])
    rows = await random_tables.page(ctx.db, table.id, cards.PAGE)
    return cards.added(table, rows, replaced=folded(table.name) in replaced)


async def add_all(ctx: Context, choices: Sequence[NamedTable]) -> Card:
    """Add each of an upload's tables, under the name that was typed and then its own."""
    tables = [
        NamedTable(x.id, f"{x.name} {x.outline.label}", replace(x.outline, family=x.name))
        for x in [x for x in choices if not x.outline.combined] or choices
    ]
    return cards.added_all(tables, await _put_in_use(ctx, tables))


async def _put_in_use(ctx: Context, tables: Sequence[NamedTable]) -> set[str]:
    """Returns the folded names of the tables that the caller had before."""
    user_id = ctx.user.user_id
    before = set(map(folded, await random_tables.names(ctx.db, user_id)))
    if len(before | {folded(table.name) for table in tables}) > MAX_TABLES:
        raise Refusal(_FULL)
    for table in tables:
        await random_tables.put_in_use(ctx.db, user_id, table)
    await random_tables.discard_unchosen(ctx.db, user_id)
    return before


async def _sweep(database: Database) -> Reply:
    # The change itself is saved, and the next sweep takes whatever this one leaves.
    with suppress(StoreError):
        await random_tables.sweep(database)
    return []


SWEEP = Continue(_sweep)
"""Ends a reply that discarded a table, and deletes its rows once the rest has been sent."""
