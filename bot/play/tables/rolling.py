"""Rolling on the caller's random tables, and on a channel's wandering table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.interactions.context import Context
from bot.interactions.replies import Dm, Reply, Whisper
from bot.models.entries import Kind
from bot.play.candidates import Candidate, pick
from bot.play.rolls import publishing
from bot.play.rolls.publishing import LogItem, publish
from bot.play.tables import roll_cards as cards
from bot.store import random_tables, wandering
from bot.store.random_tables import StoredShelf
from rules.errors import Refusal
from rules.random_tables.rolling import NamedTable, roll
from rules.visibility import Visibility


@dataclass(frozen=True)
class TableRoll:
    """What Roll again needs. It is stored in the log."""

    name: str
    modifier: int = 0
    label: str = ""


async def table_names(ctx: Context) -> list[str]:
    """The names of the caller's tables."""
    return await random_tables.names(ctx.db, ctx.user.user_id)


async def find_table(ctx: Context, name: str) -> NamedTable:
    """The caller's table of that name, or the only one with a word that starts so."""
    if found := await StoredShelf(ctx.db, ctx.user.user_id).find(name):
        return found
    tables = await random_tables.owned(ctx.db, ctx.user.user_id)
    if not tables:
        raise Refusal("You have no tables yet. Use /table add.")
    return pick([Candidate(x, x.id, x.name, [x.name]) for x in tables], name, "table of yours")


async def roll_table(
    ctx: Context,
    name: str,
    *,
    modifier: int = 0,
    label: str = "",
    visibility: Visibility = Visibility.PUBLIC,
    by_button: bool = False,
) -> Reply:
    """Roll on one of the caller's tables, log it, and show it to those who may see it."""
    audience = ctx.audience(visibility)
    table = await find_table(ctx, name)
    shelf = StoredShelf(ctx.db, ctx.user.user_id)
    result, thrown = await roll(shelf, table, ctx.dice, modifier, ctx.table_budget)
    card, origin = cards.card(ctx.player, result, label), ctx.interaction_id
    again = TableRoll(table.name, modifier, label)
    record = LogItem(Kind.TABLE, card, ctx.player, thrown=thrown, again=again)
    card = replace(card, buttons=[cards.again(origin)])
    reply = publish(ctx, audience, card, [record], seen=cards.blind(ctx.player, origin))
    # The command's options name the table. A GM's first answer is private already.
    if not (audience.may_read(ctx.viewer) or by_button):
        return [publishing.hiding_options(cards.sent_to_gm(table.name)), *reply]
    return reply


@dataclass(frozen=True)
class Wanderer:
    """What has come, for the GM alone if one is seated."""

    lines: Sequence[str] = ()
    """Markdown on what it is, or on why the table has not said."""
    row: str = ""
    owner_id: int | None = None
    """Whose words these are, for erasure to reach."""


async def wandering_monsters(ctx: Context, count: int) -> list[Wanderer]:
    """A roll on the channel's wandering table for each of so many encounters.

    This never refuses: a player would lose a turn, and learn of the encounter.
    """
    unknown = [Wanderer()] * count
    choice = await wandering.chosen(ctx.db, ctx.channel) if count else None
    if choice is None:
        return unknown
    shelf = StoredShelf(ctx.db, choice.user_id)
    serves = choice.serves(ctx.gm_id)
    if serves and choice.folded_name and (table := await shelf.find(choice.folded_name)):
        return [await _wanderer(ctx, shelf, table, choice.user_id) for _ in range(count)]
    # A thread with a GM of its own has no say over its parent's table.
    is_theirs = choice.channel_id == ctx.channel.id or ctx.gm_id == ctx.channel.parent_gm_id
    if ctx.gm_id is not None and is_theirs and (choice.stopped or choice.folded_name):
        await random_tables.forget_channel(ctx.db, choice.channel_id)
        return [Wanderer([cards.WANDERING_STOPPED], owner_id=ctx.gm_id), *unknown[1:]]
    return unknown


async def _wanderer(ctx: Context, shelf: StoredShelf, table: NamedTable, owner_id: int) -> Wanderer:
    if ctx.table_budget.is_spent:
        return Wanderer([cards.BUDGET_SPENT], owner_id=owner_id)
    try:
        result, _ = await roll(shelf, table, ctx.dice, budget=ctx.table_budget)
    except Refusal as error:
        return Wanderer(cards.no_monster(table.name, error), owner_id=owner_id)
    return Wanderer(cards.monster(result), cards.as_text(result), owner_id)


async def seat_changed(ctx: Context, new_gm_id: int | None) -> Reply:
    """Stop each wandering table here whose owner will not be the GM, and tell its owner.

    `new_gm_id` is who will be the GM afterwards, which in a thread may be its parent's.
    """
    stopped: dict[int, list[int]] = {}
    for choice in await wandering.under_seat(ctx.db, ctx.channel.id):
        if choice.user_id == new_gm_id:
            await wandering.save(ctx.db, replace(choice, secret=True))
        elif choice.folded_name and not choice.serves(new_gm_id):
            await wandering.save(ctx.db, replace(choice, folded_name=None, stopped=True))
            stopped.setdefault(choice.user_id, []).append(choice.channel_id)
    notices = {owner: cards.wandering_stopped(places) for owner, places in stopped.items()}
    return [
        Whisper(card) if owner == ctx.user.user_id else Dm(owner, card)
        for owner, card in notices.items()
    ]
