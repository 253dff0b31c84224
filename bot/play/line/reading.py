"""Reads a /roll line with the caller's own names."""

from collections.abc import Mapping
from contextlib import suppress

from bot.interactions.context import Context
from bot.play.characters.actors import own_actors, party_members, within_reach
from bot.play.characters.naming import Scope
from bot.play.fight.naming import with_foes
from bot.play.tables.rolling import table_names
from bot.store import saved
from rules.errors import Refusal
from rules.line.fighting import is_old_school
from rules.line.reading import has_loose_label, read_line
from rules.line.skills import is_listed_skill
from rules.line.values import (
    AttackLine,
    CheckLine,
    DiceLine,
    Line,
    Names,
    Who,
)


async def load_scope(ctx: Context, saved_rolls: Mapping[str, str] | None = None) -> Scope:
    """All that the caller may name: characters, the party, saved rolls and tables."""
    party = await party_members(ctx) if ctx.is_gm or not ctx.channel.character else []
    members = party if ctx.is_gm else []
    actors = [*await own_actors(ctx), *within_reach(ctx, members)]
    names = Names(
        active=ctx.channel.character,
        characters=[x.sheet for x in actors if x.sheet],
        party=[x.sheet for x in actors if x.sheet and x.by_gm],
        saved=await saved.owned(ctx.db, ctx.user.user_id) if saved_rolls is None else saved_rolls,
        tables=await table_names(ctx),
        is_old_school=is_old_school([x.sheet for x in party]),
    )
    return await with_foes(ctx, Scope(names, actors, members))


async def understand(ctx: Context, typed: str) -> tuple[Line, Scope]:
    """What a line means for the caller."""
    saved_rolls = await saved.owned(ctx.db, ctx.user.user_id)
    # Most lines name no other character and no table, and so need not wait for those to load.
    if ":" not in typed:
        scope = Scope(Names(active=ctx.channel.character, saved=saved_rolls))
        with suppress(Refusal):
            line = read_line(typed, scope.names)
            if _is_settled(line, typed, scope.names):
                return line, scope
            # Only a table of the same name comes before the active sheet's weapon.
            if isinstance(line, AttackLine) and line.who == Who() and not await table_names(ctx):
                return line, scope
    scope = await load_scope(ctx, saved_rolls)
    return read_line(typed, scope.names), scope


def _is_settled(line: Line, typed: str, names: Names) -> bool:
    """Whether a line reads the same whatever other characters and tables the caller has."""
    if isinstance(line, CheckLine) and not line.opponent and not line.side.who.is_group:
        skill = line.side.skill
        return skill.casefold() in typed.casefold() and is_listed_skill(skill, names.active)
    # Dice with an unmarked label, as in "d6 Rumours", may be a table's name.
    return isinstance(line, DiceLine) and not has_loose_label(line, typed)
