"""/table: the GM's own random tables."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from discord.ext import commands

from bot.cards import exports
from bot.cards.card import Card, File
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.decorators import ParentOption, button, command
from bot.interactions.options import Option, Suggestions, read_in_thread
from bot.interactions.replies import Edit, Handler, Prepare, Reply, Whisper
from bot.play import refused_forms
from bot.play.rolls.options import VisibilityOption
from bot.play.rolls.publishing import require_repeatable
from bot.play.tables import adding, cards
from bot.play.tables.actions import TableAction
from bot.play.tables.adding import SWEEP
from bot.play.tables.rolling import TableRoll, find_table, roll_table, table_names
from bot.readers.tables.export import export
from bot.store import codec, log, random_tables, wandering
from bot.store.engine import Database
from bot.store.random_tables import StoredShelf
from bot.store.wandering import WanderingChoice
from rules.errors import Refusal
from rules.random_tables.rolling import NamedTable
from rules.random_tables.table import MAX_NAME_LENGTH, MAX_ROWS, RandomTable
from rules.text import folded, one_line
from rules.visibility import Visibility

_NONE = "none"


async def _suggest_tables(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return [(name, name) for name in await table_names(ctx)]


async def _suggest_wandering(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    return [*await _suggest_tables(ctx, filled), (_NONE, _NONE)]


TableOption = Annotated[str, Option("Which of your tables", suggest=_suggest_tables)]


class RandomTables(commands.GroupCog, name="table", description="Your random tables"):
    """The /table commands."""

    @command("Add a random table, by pasting or a file", changes=False, private=True, anywhere=True)
    async def add(
        self,
        ctx: Context,
        name: Annotated[str, Option("What to call it, as in rumours", high=MAX_NAME_LENGTH)],
        file: Annotated[
            bytes | None,
            Option("Markdown, a list, CSV, Excel or a Foundry export. Leave it out to paste"),
        ] = None,
        column: Annotated[
            str, Option("If it has several columns or tables: which one, or all, or together")
        ] = "",
    ) -> Reply:
        await adding.require_room(ctx, name)
        if file is None:
            return [cards.form().filled({"name": name, "column": column})]
        return adding.add_file(ctx, name, file, column)

    @button(TableAction.TABLE_FORM, changes=False, anywhere=True)
    async def pasted(self, ctx: Context, answers: Mapping[str, str]) -> Reply:
        name, column = one_line(answers["name"]), one_line(answers.get("column", ""))
        text = answers["rows"].replace("\x00", "")
        return adding.add_pasted(ctx, name, text, column)

    @button(TableAction.TABLE_RETRY, changes=False, anywhere=True)
    async def try_again(self, ctx: Context, scene_id: int) -> Reply:
        return [(await refused_forms.kept(ctx, scene_id)).refill(cards.form())]

    @button(TableAction.CHOOSE_TABLE, changes=False, anywhere=True)
    async def choose(self, ctx: Context, upload_id: int) -> Reply:
        return [cards.choice_form(upload_id, await adding.staged(ctx, upload_id))]

    @button(TableAction.CHOOSE_TABLE_FORM, anywhere=True)
    async def chosen(self, ctx: Context, upload_id: int, answers: Mapping[str, str]) -> Reply:
        number = folded(answers["number"]).rstrip(".")
        return await self.add_one(ctx, upload_id, int(number) if number.isdecimal() else 0)

    @button(TableAction.ADD_ONE_TABLE, anywhere=True)
    async def add_one(self, ctx: Context, upload_id: int, number: int) -> Reply:
        choices = await adding.staged(ctx, upload_id)
        if not 1 <= number <= len(choices):
            raise Refusal(f"Choose it by its number in the list, from 1 to {len(choices)}.")
        return [Edit(await adding.add_one(ctx, choices[number - 1])), SWEEP]

    @button(TableAction.ADD_ALL_TABLES, anywhere=True)
    async def add_all(self, ctx: Context, upload_id: int) -> Reply:
        choices = await adding.staged(ctx, upload_id)
        return [Edit(await adding.add_all(ctx, choices)), SWEEP]

    @command("Roll on one of your tables", anywhere=True)
    async def roll(
        self,
        ctx: Context,
        table: TableOption,
        modifier: Annotated[
            int,
            Option("Added to the roll. Past either end, it gives that row", -MAX_ROWS, MAX_ROWS),
        ] = 0,
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        return await roll_table(ctx, table, modifier=modifier, visibility=visibility)

    @button(TableAction.TABLE_AGAIN, anywhere=True)
    async def roll_again(self, ctx: Context, origin: int) -> Reply:
        entry = next(iter(await log.made_by(ctx.db, origin)), None)
        if entry is None or entry.again is None:
            raise Refusal(OUT_OF_DATE)
        if entry.user_id != ctx.user.user_id:
            raise Refusal("Only a table's owner can roll on it.")
        require_repeatable(ctx, entry.audience, "its owner")
        last = codec.load(TableRoll, entry.again)
        # By its whole name alone, or another table might answer for one that was removed.
        if not await StoredShelf(ctx.db, ctx.user.user_id).find(last.name):
            raise Refusal(f"You have removed {last.name}. /table list shows your tables.")
        return await roll_table(
            ctx,
            last.name,
            modifier=last.modifier,
            label=last.label,
            visibility=entry.visibility,
            by_button=True,
        )

    @command("Read one of your tables", changes=False, private=True, anywhere=True)
    async def show(self, ctx: Context, table: TableOption) -> Reply:
        return [Whisper(await _page(ctx, await find_table(ctx, table), 0))]

    @button(TableAction.TABLE_PAGE, changes=False, anywhere=True)
    async def turn_page(self, ctx: Context, table_id: int, skip: int) -> Reply:
        return [Edit(await _page(ctx, await _pressed(ctx, table_id), skip))]

    @button(TableAction.TABLE_FILE, changes=False, anywhere=True)
    async def save_as_file(self, ctx: Context, table_id: int) -> Reply:
        ctx.require_uploads()
        return [Whisper(cards.saved(await _file(ctx, await _pressed(ctx, table_id))))]

    @command("List your tables", name="list", changes=False, private=True, anywhere=True)
    async def list_tables(self, ctx: Context) -> Reply:
        tables = await random_tables.owned(ctx.db, ctx.user.user_id)
        return [Whisper(cards.listed(tables, await _own_wandering_name(ctx)))]

    @command("Delete one of your tables", changes=False, private=True, anywhere=True)
    async def remove(self, ctx: Context, table: TableOption) -> Reply:
        found = await find_table(ctx, table)
        # Made before the write lock is taken, since a large table takes a while.
        file = await _file(ctx, found) if ctx.upload_limit else None

        async def prepare(_database: Database) -> Handler:
            return partial(_remove, table=found, file=file)

        return [Prepare(prepare)]

    @command("Choose this channel's wandering monster table (GM)", name="wandering", private=True)
    async def set_wandering(
        self,
        ctx: Context,
        table: Annotated[
            str, Option("One of your tables. Leave it out for none", suggest=_suggest_wandering)
        ] = "",
        parent: ParentOption = False,
    ) -> Reply:
        ctx.require_seat_owner("choose the wandering monsters")
        shelf = StoredShelf(ctx.db, ctx.user.user_id)
        await random_tables.lock_owner(ctx.db, ctx.user.user_id)
        choice = WanderingChoice(
            ctx.channel.id, ctx.user.user_id, folded_name=None, secret=ctx.is_gm
        )
        if table and (folded(table) != _NONE or await shelf.find(table)):
            found = await find_table(ctx, table)
            await wandering.save(ctx.db, replace(choice, folded_name=folded(found.name)))
            return [Whisper(cards.wandering(found, has_gm=ctx.is_gm))]
        last = await shelf.find(await _own_wandering_name(ctx) or "")
        await wandering.save(ctx.db, choice)
        return [Whisper(cards.no_wandering(last.name if last else None))]


async def _pressed(ctx: Context, table_id: int) -> NamedTable:
    """The caller's table that a button names."""
    if table := await random_tables.get(ctx.db, ctx.user.user_id, table_id):
        return table
    raise Refusal("That table has been replaced or removed. /table list shows your tables.")


async def _page(ctx: Context, table: NamedTable, skip: int) -> Card:
    """The page of rows that starts `skip` results on from the table's first."""
    after = table.outline.low + skip - 1
    return cards.shown(table, await random_tables.page(ctx.db, table.id, cards.PAGE, after))


async def _file(ctx: Context, table: NamedTable) -> File:
    def write(whole: RandomTable) -> File:
        return exports.json_file("table.json", export(table.name, whole))

    file: File = await read_in_thread(write, await random_tables.whole(ctx.db, table))
    return file


async def _remove(ctx: Context, table: NamedTable, file: File | None) -> Reply:
    user_id = ctx.user.user_id
    await random_tables.lock_owner(ctx.db, user_id)
    await _pressed(ctx, table.id)
    await random_tables.discard(ctx.db, user_id, table.name)
    wandering_in = await wandering.stop_everywhere(ctx.db, user_id, table.name)
    return [Whisper(cards.removed(table, wandering_in, file)), SWEEP]


async def _own_wandering_name(ctx: Context) -> str | None:
    """The folded name of the wandering table that is used here, if it is the caller's."""
    choice = await wandering.chosen(ctx.db, ctx.channel)
    if choice and choice.user_id == ctx.user.user_id and choice.serves(ctx.gm_id):
        return choice.folded_name
    return None
