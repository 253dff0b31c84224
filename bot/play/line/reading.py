"""Loads the names that the caller's /roll line may use."""

from bot.interactions.context import Context
from bot.play.characters.actors import as_own, party_members, within_reach
from bot.play.characters.naming import Scope, with_foes
from bot.readers.line.skills import is_old_school
from bot.readers.line.values import Names
from bot.store import own_names
from bot.store.own_names import OwnNames


async def names_of(ctx: Context) -> OwnNames:
    """The caller's own names, which /roll and its suggestions have loaded with the channel."""
    return ctx.channel.names or await own_names.load(ctx.db, ctx.guild_id, ctx.user.user_id)


async def load_scope(ctx: Context) -> Scope:
    """All that the caller may name: characters, the party, foes, saved rolls and tables."""
    own = await names_of(ctx)
    party = await party_members(ctx) if ctx.is_gm or not ctx.channel.character else []
    members = party if ctx.is_gm else []
    actors = [*as_own(ctx, own.sheets), *within_reach(ctx, members)]
    names = Names(
        active=ctx.channel.character,
        characters=[x.sheet for x in actors if x.sheet],
        party=[x.sheet for x in actors if x.sheet and x.by_gm],
        saved=own.saved,
        tables=own.tables,
        is_old_school=is_old_school([x.sheet for x in party]),
    )
    return await with_foes(ctx, Scope(names, actors, members))
