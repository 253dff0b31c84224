"""Rolls a B/X line, in a fight or not."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import note
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.characters.actor import Actor
from bot.play.characters.actors import join_party
from bot.play.characters.foes import are_kept_foes
from bot.play.characters.party import Rollers
from bot.play.old_school import cards
from bot.play.old_school.stored import PreparedThrow, RolledThrow, ThrowGroup
from bot.play.rolls.cards import side_name
from bot.play.rolls.group_publishing import publish_new_group
from bot.play.rolls.lone import publish_new
from bot.play.rolls.publishing import hiding_options
from bot.readers.line.values import OldSchoolLine, Roller
from rules.audience import Audience
from rules.characters.sheets import Monster
from rules.fight.throws import RULES, ThrowKind, ThrowRequest
from rules.fight.wounds import unhurt
from rules.player import Player
from rules.visibility import Visibility


async def roll_old_school(
    ctx: Context, rollers: Rollers, line: OldSchoolLine, asked: Visibility | None
) -> Reply:
    """Roll for each roller. With nothing `asked`, the GM's morale or reaction is private."""
    rule, actors = RULES[line.request.kind], rollers.actors
    audience = ctx.audience(
        asked or (Visibility.PRIVATE if ctx.is_gm and rule.is_the_gms else Visibility.PUBLIC)
    )
    tells_outcome = line.request.kind is ThrowKind.SAVE and are_kept_foes(ctx, actors, asked)
    audience = ctx.audience(Visibility.BLIND) if tells_outcome else audience
    for actor in actors:
        await join_party(ctx, actor)
    is_party = line.who.roller is Roller.PARTY
    if rule.is_for_a_side and line.who.is_group:
        actors, is_party = [side(ctx, actors, is_party)], False
    is_kept = rule.is_the_gms and (ctx.is_gm or isinstance(actors[0].sheet, Monster))
    hides_score = is_kept and audience.is_open
    tasks = [
        replace(
            PreparedThrow.of(ctx, line.request, x),
            hides_score=hides_score,
            tells_outcome=tells_outcome,
        )
        for x in actors
    ]
    party_request = line.request if is_party else None
    reply = await roll_throws(ctx, tasks, audience, line.label, rollers.left_out, party_request)
    return [hiding_options(note("The table is shown no score.")), *reply] if hides_score else reply


def side(ctx: Context, actors: Sequence[Actor], is_party: bool = False) -> Actor:
    """Several who make one roll between them, with the first one's sheet."""
    name = side_name([x.player.name for x in actors], is_party)
    return Actor(Player(ctx.user.user_id, name), actors[0].sheet and unhurt(actors[0].sheet))


async def roll_throws(
    ctx: Context,
    tasks: Sequence[PreparedThrow],
    audience: Audience,
    label: str = "",
    left_out: Sequence[str] = (),
    party_request: ThrowRequest | None = None,
) -> Reply:
    """Make these rolls and publish them on one card."""
    if len(tasks) == 1 and not (left_out or party_request):
        task = replace(tasks[0], subject=tasks[0].subject.labelled(ctx, label))
        return publish_new(ctx, RolledThrow.of(ctx, task), audience.visibility)
    group = ThrowGroup(
        ctx.player, ctx.interaction_id, (), label, audience.visibility, party_request=party_request
    )
    return (await publish_new_group(ctx, group.rolled(ctx, [tasks]), left_out))[1]


def describe_throw(ctx: Context, actor: Actor, request: ThrowRequest) -> str:
    """A roll's terms and chance, for a suggestion."""
    return cards.in_brief(PreparedThrow.of(ctx, request, actor).throw)
