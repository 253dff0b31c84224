"""/gm: the GM's seat, and the secrets that go with it."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards import seat as cards
from bot.cards.card import TAKE_SEAT, Curable, note
from bot.interactions.context import Context
from bot.interactions.decorators import ParentOption, button, command
from bot.interactions.options import Option
from bot.interactions.replies import Continue, Dm, Edit, Reply, Say, Whisper
from bot.models.actions import Cure
from bot.play.rolls import publishing
from bot.play.rolls.actions import RollAction
from bot.play.seat.gm_view import SeatAction, secrets_page
from bot.play.seat.jobs import run_briefly, run_to_end
from bot.play.tables.rolling import seat_changed
from bot.store import channels, jobs, log
from bot.store.engine import Database
from bot.store.jobs import DataJob
from rules.errors import Refusal
from rules.player import Player

MAX_CO_GMS = 3


class Gm(commands.GroupCog, name="gm", description="The GM's seat"):
    """The /gm commands, and the buttons that show a GM their secrets."""

    @command("Become this channel's GM, and get its secrets by DM")
    async def claim(self, ctx: Context, parent: ParentOption = False) -> Reply:
        if ctx.gm_id not in (None, ctx.user.user_id) and not ctx.manages_channel:
            raise Refusal(
                "Someone else is the GM here. They can use /gm transfer or /gm release; "
                "if they are away, anyone with Manage Channels can use /gm claim."
            )
        await _require_no_transfer(ctx)
        return await _seat(ctx, ctx.user.user_id)

    @button(Cure.TAKE_SEAT)
    async def take_seat(self, ctx: Context) -> Reply:
        """Claim the seat, unless someone has since the button was offered."""
        if ctx.gm_id is not None:
            return [Whisper(cards.seat(ctx.gm_id))]
        await _require_no_transfer(ctx)
        return await _seat(ctx, ctx.user.user_id)

    @command("Hand the seat and its secrets to someone else (GM)")
    async def transfer(
        self,
        ctx: Context,
        player: Annotated[Player, Option("The new GM")],
        parent: ParentOption = False,
    ) -> Reply:
        ctx.require_seat_owner("hand over the seat")
        await _require_no_transfer(ctx)
        old_gm_id, new_gm_id = ctx.gm_id, player.user_id
        if await jobs.is_erasing(ctx.db, new_gm_id):
            raise Refusal(f"{player.name} cannot take the seat just now. Try again in a minute.")
        await channels.add_player(ctx.db, ctx.channel, new_gm_id)
        # The seat changes at once, so every secret from here on goes to the new GM.
        announcement = await _seat(ctx, new_gm_id)
        if old_gm_id is None or old_gm_id == new_gm_id:
            return announcement
        job = await jobs.start_transfer(
            ctx.db, ctx.interaction_id, ctx.channel.id, old_gm_id, new_gm_id
        )
        return [Continue(partial(_move_secrets, job, announcement))]

    @command("Leave the seat empty (GM)")
    async def release(self, ctx: Context, parent: ParentOption = False) -> Reply:
        channel = ctx.channel
        if ctx.gm_id is None:
            raise Refusal("The seat is already empty.")
        ctx.require_seat_owner("give up the seat")
        if channel.own_gm_id is None:
            raise Refusal("This thread shares its channel's GM. Add parent:True to leave both.")
        await _require_no_transfer(ctx)
        stopped = await seat_changed(ctx, channel.parent_gm_id)
        await channels.seat(ctx.db, channel, None)
        return [Say(cards.seat(channel.parent_gm_id, inherited=True)), *_ousted(ctx), *stopped]

    @command("Add a co-GM, who reads your secrets here and can run the game with you (GM)")
    async def add(
        self,
        ctx: Context,
        player: Annotated[Player, Option("The new co-GM")],
        parent: ParentOption = False,
    ) -> Reply:
        if ctx.gm_id is None:
            raise Curable("A co-GM shares the GM's seat, which is empty.", TAKE_SEAT)
        ctx.require_seat_owner("add a co-GM")
        _require_own_seat(ctx)
        if player.user_id in ctx.gm_ids:
            raise Refusal(f"{player.name} already runs this game.")
        if len(ctx.co_gm_ids) >= MAX_CO_GMS:
            raise Refusal(f"A seat has {MAX_CO_GMS} co-GMs at most. Use /gm remove first.")
        if await jobs.is_erasing(ctx.db, player.user_id):
            raise Refusal(f"{player.name} cannot be added just now. Try again in a minute.")
        await channels.add_co_gm(ctx.db, ctx.channel, player.user_id)
        welcome = cards.welcome(ctx.channel.id, "a co-GM")
        return [
            Say(cards.co_gm_added(player.user_id)),
            Dm(player.user_id, welcome, cards.dms_closed(is_caller=False)),
        ]

    @command("Remove a co-GM, who then reads none of the secrets (GM, or that co-GM)")
    async def remove(
        self,
        ctx: Context,
        player: Annotated[Player, Option("Which co-GM")],
        parent: ParentOption = False,
    ) -> Reply:
        if player.user_id not in ctx.co_gm_ids:
            raise Refusal(f"{player.name} is not a co-GM here. /gm show lists them.")
        if player.user_id != ctx.user.user_id:
            ctx.require_seat_owner("remove another co-GM")
        _require_own_seat(ctx)
        await channels.remove_co_gm(ctx.db, ctx.channel, player.user_id)
        return [Say(cards.co_gms_removed([player.user_id]))]

    @command("Ask who the GM is", changes=False, private=True)
    async def show(self, ctx: Context) -> Reply:
        return [Whisper(cards.seat(ctx.gm_id, ctx.channel.own_gm_id is None, ctx.co_gm_ids))]

    @command("Read the secret results that you were given here", changes=False, private=True)
    async def secrets(self, ctx: Context) -> Reply:
        return [Whisper(await secrets_page(ctx, skip=0))]

    @button(SeatAction.OLDER_SECRETS, changes=False)
    async def older_secrets(self, ctx: Context, skip: int) -> Reply:
        return [Edit(await secrets_page(ctx, skip))]

    @button(RollAction.GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, origin: int) -> Reply:
        """Show the secrets that one interaction logged, if they are the presser's."""
        entries = await log.secrets_behind(ctx.db, [origin], ctx.viewer.keeper_id)
        return [Whisper(publishing.view(ctx, entries))]


def _require_own_seat(ctx: Context) -> None:
    if ctx.channel.own_gm_id is None:
        raise Refusal("This thread shares its channel's GM and co-GMs. Add parent:True.")


def _ousted(ctx: Context, new_gm_id: int | None = None) -> Reply:
    """Word to the channel of the co-GMs whom a change of seat has removed, if there are any."""
    ousted = [x for x in ctx.co_gm_ids if x != new_gm_id]
    return [Say(cards.co_gms_removed(ousted))] if ousted else []


async def _require_no_transfer(ctx: Context) -> None:
    """Refuse a change of seat while secrets are moving: some could end with the wrong GM."""
    if await jobs.is_transferring(ctx.db, ctx.channel):
        raise Refusal("I am still moving the last GM's secrets here. Try again in a minute.")


async def _move_secrets(job: DataJob, announcement: Reply, database: Database) -> Reply:
    async def finish(database: Database) -> Reply:
        await run_to_end(database, job)
        return []

    if await run_briefly(database, job):
        return announcement
    wait = note("There are many secrets to move. The new GM will have them all in a minute or so.")
    return [*announcement, Whisper(wait), Continue(finish)]


async def _seat(ctx: Context, gm_id: int) -> Reply:
    """Seat a GM, and tell the channel, the GM, and the owner of a wandering table that stops."""
    stopped = await seat_changed(ctx, gm_id)
    await channels.seat(ctx.db, ctx.channel, gm_id)
    is_caller = gm_id == ctx.user.user_id
    card = replace(cards.seat(gm_id), mention=[] if is_caller else [gm_id])
    welcome = Dm(gm_id, cards.welcome(ctx.channel.id), cards.dms_closed(is_caller))
    ousted = [] if gm_id == ctx.channel.own_gm_id else _ousted(ctx, gm_id)
    return [Say(card), *ousted, *stopped, welcome]
