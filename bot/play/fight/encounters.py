"""An encounter's Fight, which starts one with what the wandering table rolled."""

from functools import partial

from bot.interactions.context import Context
from bot.interactions.options import read_in_thread
from bot.interactions.replies import Handler, Prepare, Reply, Retire
from bot.play.characters.foes import stored_fight
from bot.play.delve import timekeeping
from bot.play.fight import clock, listing, starting
from bot.readers.sheets.foe_items import is_bare_name
from bot.readers.sheets.foes import MAX_LENGTH, Foes, read_foes, sheet_named
from bot.store.engine import Database
from rules.errors import Refusal


async def start(ctx: Context, moved: int, held_at: int) -> Reply:
    """Start the fight, or open the form for foes if the row has any words that are not theirs."""
    await _require_fresh(ctx, moved, held_at)
    met, sheets = await clock.unanswered(ctx), await starting.own_sheets(ctx)
    row = met.row[:MAX_LENGTH] if met else ""
    try:
        listed = await read_in_thread(partial(read_foes, sheet_names=[x.name for x in sheets]), row)
    except Refusal:
        listed = []
    if not listed or any(
        x.left_out or not (sheet_named(x.name, sheets) or (x.reading and is_bare_name(x.name)))
        for x in listed
    ):
        return [(await listing.form(ctx)).filled({"foes": row})]

    async def prepare(_database: Database) -> Handler:
        return partial(_begin, moved=moved, held_at=held_at, listed=listed)

    return [Prepare(prepare)]


async def _require_fresh(ctx: Context, moved: int, held_at: int) -> None:
    timekeeping.require_fresh_answer(ctx, moved, held_at)
    if await stored_fight(ctx):
        raise Refusal("A fight is on, so nothing was changed. /fight with foes brings in more.")


async def _begin(ctx: Context, moved: int, held_at: int, listed: list[Foes]) -> Reply:
    await _require_fresh(ctx, moved, held_at)
    return [Retire(), *await starting.bring_in(ctx, listed)]
