"""Rolls a line for several at once, which makes one card and one DM."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.characters.naming import Scope, rollers_for
from bot.play.characters.party import whole_party
from bot.play.rolls.group_publishing import publish_new_group
from bot.play.traveller.check_group import CheckGroup
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.tasks import member_task
from bot.readers.line.values import CheckLine, Purpose, Roller, Side
from rules.visibility import Visibility


def is_for_group(line: CheckLine) -> bool:
    """Whether the line makes a group's card. Initiative does, even for one roller."""
    sides = [line.side, line.opponent] if line.opponent else [line.side]
    return line.purpose is Purpose.INITIATIVE or any(side.who.is_group for side in sides)


async def roll_group(ctx: Context, scope: Scope, line: CheckLine, visibility: Visibility) -> Reply:
    """Roll a line for which `is_for_group`."""
    group = CheckGroup(
        player=ctx.player,
        origin=ctx.interaction_id,
        rolls=(),
        is_initiative=line.purpose is Purpose.INITIATIVE,
        label=line.label,
        visibility=visibility,
    )
    sides, left_out = [], []
    for side in filter(None, (line.side, line.opponent)):
        sides.append(await group_tasks(ctx, scope, line, side, visibility))
        if side.who.roller is Roller.PARTY:
            left_out = whole_party(ctx, scope.members, travellers_only=True).left_out
            group = replace(group, party_request=side.request, party_opposes=len(sides) > 1)
    return (await publish_new_group(ctx, group.rolled(ctx, sides), left_out, names_skill=True))[1]


async def group_tasks(
    ctx: Context, scope: Scope, line: CheckLine, side: Side, visibility: Visibility
) -> list[PreparedCheck]:
    """A task for each roller on one side. It has no label, which stays out of others' entries."""
    request, is_initiative = side.request, line.purpose is Purpose.INITIATIVE
    # An opponent or a numbered copy is not the caller's character, and does not join the party.
    is_npc = side is line.opponent or side.who.count > 1
    return [
        await member_task(ctx, request, actor, visibility, is_initiative, is_npc)
        for actor in rollers_for(ctx, scope, side.who, travellers_only=True).actors
    ]
