"""Rolls a line for several at once, which makes one card and one DM."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards import groups as cards
from bot.cards.card import Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.models.groups import GroupRoll
from bot.models.scenes import Task, Tried
from bot.play import publishing
from bot.play.characters.actors import living_and_dead
from bot.play.characters.naming import Scope, actors_for
from bot.play.traveller.check_log import effect_to_add, own_words_only
from bot.play.traveller.checks import offer_gm
from bot.play.traveller.choosing import travellers
from bot.play.traveller.tasks import roll_lone, task_for
from bot.store.scenes import Stored
from rules.dice import Thrown
from rules.errors import Refusal
from rules.line.values import CheckLine, Purpose, Roller, Side
from rules.traveller.checks import roll
from rules.traveller.opposed import same_target
from rules.visibility import Visibility


def is_for_group(line: CheckLine) -> bool:
    """Whether the line makes a group's card. Initiative does, even for one roller."""
    sides = [line.side, line.opponent] if line.opponent else [line.side]
    return line.purpose is Purpose.INITIATIVE or any(side.who.is_group for side in sides)


async def roll_group(
    ctx: Context, scope: Scope, line: CheckLine, typed: str, visibility: Visibility
) -> Reply:
    """Roll a line for which `is_for_group`. Its Again button reads `typed` once more."""
    tasks, opponents = await group_tasks(ctx, scope, line, line.side, visibility), []
    if line.opponent:
        theirs = await group_tasks(ctx, scope, line, line.opponent, visibility)
        opponents = [replace(x, check=same_target(x.check, tasks[0].check)) for x in theirs]
    always_rolled = line.opponent or line.purpose
    group = GroupRoll(
        player=ctx.player,
        origin=ctx.interaction_id,
        rolls=tuple(
            Tried(task, roll(task.check, ctx.dice) if always_rolled else roll_lone(ctx, task))
            for task in (*tasks, *opponents)
        ),
        opponents=len(opponents),
        is_initiative=line.purpose is Purpose.INITIATIVE,
        label=line.label,
        visibility=visibility,
        gm_id=ctx.secret_owner(visibility),
    )
    stored = await ctx.open_scene(group)
    thrown = {place: tried.result.thrown for place, tried in enumerate(group.rolls)}
    log_rolls(ctx, stored, thrown, skill=line.side.skill, typed=typed)
    offer_gm(ctx, visibility, [cards.amend(ctx.channel.id, stored.id)])
    whole = card(ctx, stored)
    whole = replace(whole, lines=[*whole.lines, *cards.left_out(_dead(ctx, scope, line))])
    return publishing.deliver(ctx, visibility, whole, cards.blind(group, stored.id))


def _dead(ctx: Context, scope: Scope, line: CheckLine) -> list[str]:
    """The names of the party's dead, if the line rolls for the party."""
    for side in (line.side, line.opponent):
        if side and side.who.roller is Roller.PARTY:
            _, dead = living_and_dead(actors_for(ctx, scope, side.who))
            return [actor.player.name for actor in dead]
    return []


async def group_tasks(
    ctx: Context, scope: Scope, line: CheckLine, side: Side, visibility: Visibility
) -> list[Task]:
    """A task for each roller on one side. In a party, only living Travellers make a check."""
    actors = actors_for(ctx, scope, side.who)
    if side.who.roller is Roller.PARTY:
        actors, dead = living_and_dead(travellers(actors))
        if dead and not actors:
            raise Refusal("Every Traveller in the party is dead. To roll for one, name them.")
        if not actors:
            raise Refusal("That is a Traveller's check, and there is no Traveller in the party.")
    tasks = []
    for actor in actors:
        try:
            # The label is the caller's text, so it stays out of other people's log entries.
            tasks.append(await task_for(ctx, replace(line, label=""), side, actor, visibility))
        except Refusal as error:
            if actor.by_gm and actor.player.name not in str(error):
                raise Refusal(f"{actor.player.name}: {error}") from error
            raise
    return tasks


def card(ctx: Context, stored: Stored[GroupRoll]) -> Card:
    """The group's card, with its buttons."""
    buttons = [cards.again(stored.scene.origin), cards.amend(ctx.channel.id, stored.id)]
    return cards.card(stored.scene, buttons)


def log_rolls(
    ctx: Context,
    stored: Stored[GroupRoll],
    thrown: Mapping[int, Thrown],
    skill: str = "",
    typed: str | None = None,
) -> None:
    """Log the rolls at the places in `thrown`, which has each one's new dice.

    Each roll that the GM made for a player gets an entry of that player's. The rest share one entry
    of whoever typed the line, which for a new roll also has its `skill` and the line as `typed`.
    """
    group = stored.scene
    kind = Kind.OPPOSED if group.opponents else Kind.CHECK
    rolls = [
        replace(roll, tried=own_words_only(roll.tried))
        for roll in cards.members(group)
        if roll.place in thrown
    ]
    own = [x for x in rolls if not x.tried.task.doing.by_gm]
    if own or typed:
        lone = next((x.tried for x in own if x.place == group.lone_place == 0), None)
        title = "Initiative" if group.is_initiative else "A group's roll"
        ctx.log(
            kind,
            Card(title, cards.lines(group, own), dotted(group.player.name, skill, group.label)),
            group.player,
            group.visibility,
            thrown=tuple(die for x in own for die in thrown[x.place]),
            again=typed,
            by_gm=ctx.is_gm and group.player.user_id == ctx.user.user_id,
            scene_id=stored.id,
            effect=lone.result.effect if lone else None,
        )
    for each in (x for x in rolls if x.tried.task.doing.by_gm):
        ctx.log(
            kind,
            cards.own_entry(group, each),
            each.tried.task.doing.player,
            group.visibility,
            thrown=thrown[each.place],
            by_gm=True,
            scene_id=stored.id,
            effect=None if group.is_initiative else effect_to_add(each.tried.result),
        )
