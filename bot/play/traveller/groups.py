"""Rolls a line for several at once, which makes one card and one DM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards import groups as cards
from bot.cards.card import Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.models.groups import GroupRoll
from bot.models.scenes import Task, Tried
from bot.models.tasks import Words
from bot.play.characters.actors import living_and_dead
from bot.play.characters.naming import Scope, actors_for
from bot.play.publishing import LogItem, publish, require_repeatable, typed_words
from bot.play.traveller.check_log import effect_to_add, own_words_only
from bot.play.traveller.choosing import afresh, travellers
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


async def roll_group(ctx: Context, scope: Scope, line: CheckLine, visibility: Visibility) -> Reply:
    """Roll a line for which `is_for_group`."""
    tasks, opponents = await group_tasks(ctx, scope, line, line.side, visibility), []
    if line.opponent:
        theirs = await group_tasks(ctx, scope, line, line.opponent, visibility)
        opponents = [replace(x, check=same_target(x.check, tasks[0].check)) for x in theirs]
    group = GroupRoll(
        player=ctx.player,
        origin=ctx.interaction_id,
        rolls=(),
        opponents=len(opponents),
        is_initiative=line.purpose is Purpose.INITIATIVE,
        label=line.label,
        visibility=visibility,
    )
    return await _roll(ctx, group, [*tasks, *opponents], _dead(ctx, scope, line), just_typed=True)


async def repeat_group(ctx: Context, group_id: int) -> Reply:
    """Roll a group once more, on its terms as last amended and with its sheets as they are now."""
    group = (await ctx.scene(GroupRoll, group_id)).scene
    require_repeatable(ctx, group.audience, "whoever rolled that group")
    tasks = [await afresh(ctx, tried.task) for tried in group.rolls]
    return await _roll(ctx, replace(group, player=ctx.player, origin=ctx.interaction_id), tasks, [])


async def _roll(
    ctx: Context,
    group: GroupRoll,
    tasks: Sequence[Task],
    left_out: Sequence[str],
    just_typed: bool = False,
) -> Reply:
    always = group.opponents or group.is_initiative
    rolls = tuple(Tried(x, roll(x.check, ctx.dice) if always else roll_lone(ctx, x)) for x in tasks)
    group = replace(group, rolls=rolls, gm_id=ctx.secret_owner(group.visibility))
    stored = await ctx.open_scene(group)
    thrown = {place: tried.result.thrown for place, tried in enumerate(rolls)}
    seen = cards.blind(group.seen(with_skill=just_typed), stored.id)
    return publish_group(ctx, stored, thrown, seen, cards.left_out(left_out))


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


def publish_group(
    ctx: Context,
    stored: Stored[GroupRoll],
    thrown: Mapping[int, Thrown],
    seen: Card | None = None,
    notes: Sequence[str] = (),
) -> Reply:
    """Show a group's roll, and log those at the places in `thrown`, which has their new dice."""
    whole, audience = card(ctx, stored), stored.scene.audience
    whole = replace(whole, lines=[*whole.lines, *notes])
    for_gm = [cards.amend(ctx.channel.id, stored.id)]
    return publish(
        ctx, audience, whole, _records(ctx, stored, thrown), seen=seen, gm_buttons=for_gm
    )


def _records(
    ctx: Context, stored: Stored[GroupRoll], thrown: Mapping[int, Thrown]
) -> list[LogItem]:
    """An entry of each player's that the GM rolled for, and one of the typist's for the rest."""
    group, records = stored.scene, []
    kind = Kind.OPPOSED if group.opponents else Kind.CHECK
    members = (x for x in cards.members(group) if x.place in thrown)
    rolls = [replace(x, tried=own_words_only(x.tried)) for x in members]
    if own := [x for x in rolls if not x.tried.task.doing.by_gm]:
        lone = next((x.tried for x in own if x.place == group.lone_place == 0), None)
        title = "Initiative" if group.is_initiative else "A group's roll"
        heading = dotted(group.player.name, own[0].tried.task.doing.skill, group.label)
        rest = LogItem(
            kind,
            Card(title, cards.lines(group, own), heading),
            group.player,
            thrown=tuple(die for x in own for die in thrown[x.place]),
            again=stored.id,
            by_gm=ctx.is_gm and group.player.user_id == ctx.user.user_id,
            scene_id=stored.id,
            effect=lone.result.effect if lone else None,
        )
        records.append(rest)
    elif group.player.user_id == ctx.user.user_id:
        records.append(typed_words(ctx.user.user_id, Words("", group.label), stored.id))
    return records + [
        LogItem(
            kind,
            cards.own_entry(group, each),
            each.tried.task.doing.player,
            thrown=thrown[each.place],
            by_gm=True,
            scene_id=stored.id,
            effect=None if group.is_initiative else effect_to_add(each.tried.result),
        )
        for each in rolls
        if each.tried.task.doing.by_gm
    ]
