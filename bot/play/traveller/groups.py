"""Rolls a line for several at once, which makes one card and one DM."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.characters.actors import Actor, party_members
from bot.play.characters.naming import Scope, rollers_for
from bot.play.characters.party import whole_party
from bot.play.rolls.attacks import attack_buttons
from bot.play.rolls.publishing import LogItem, publish, require_repeatable, typed_words
from bot.play.rolls.subjects import Words
from bot.play.traveller.cards import groups as cards
from bot.play.traveller.check_log import effect_to_add, own_words_only
from bot.play.traveller.stored_checks import PreparedCheck, RolledCheck
from bot.play.traveller.stored_groups import GroupRoll
from bot.play.traveller.tasks import roll_lone, task_for
from bot.readers.line.values import CheckLine, Purpose, Roller, Side
from bot.store.scenes import Stored
from rules.dice import Thrown
from rules.errors import Refusal
from rules.traveller.checks import roll
from rules.traveller.opposed import same_target
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility


def is_for_group(line: CheckLine) -> bool:
    """Whether the line makes a group's card. Initiative does, even for one roller."""
    sides = [line.side, line.opponent] if line.opponent else [line.side]
    return line.purpose is Purpose.INITIATIVE or any(side.who.is_group for side in sides)


async def roll_group(ctx: Context, scope: Scope, line: CheckLine, visibility: Visibility) -> Reply:
    """Roll a line for which `is_for_group`."""
    group = GroupRoll(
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
    return (await roll_tasks(ctx, group, sides, left_out, just_typed=True))[1]


async def repeat_group(
    ctx: Context,
    group_id: int,
    renew: Callable[[Context, PreparedCheck, Visibility], Awaitable[PreparedCheck]],
) -> Reply:
    """Roll a group again, with its party as it is now and each task as `renew` makes it."""
    group, left_out = (await ctx.scene(GroupRoll, group_id)).scene, []
    require_repeatable(ctx, group.audience, "whoever rolled that group")
    sides = [
        [await renew(ctx, x.task, group.visibility) for x in each] for each in group.sides if each
    ]
    if request := group.party_request:
        party = whole_party(ctx, await party_members(ctx), travellers_only=True)
        first, earlier = (
            sides[0][0],
            {x.subject.character_id: x for x in sides[group.party_opposes]},
        )
        tasks = [
            earlier.get(x.character_id)
            or await _member_task(ctx, request, x, group.visibility, group.is_initiative)
            for x in party.actors
        ]
        sides[group.party_opposes] = [_with_target(task, first) for task in tasks]
        left_out = party.left_out
    group = replace(group, player=ctx.player, origin=ctx.interaction_id)
    return (await roll_tasks(ctx, group, sides, left_out))[1]


def _with_target(task: PreparedCheck, other: PreparedCheck) -> PreparedCheck:
    return replace(task, check=same_target(task.check, other.check))


async def roll_tasks(
    ctx: Context,
    group: GroupRoll,
    sides: Sequence[Sequence[PreparedCheck]],
    left_out: Sequence[str] = (),
    just_typed: bool = False,
) -> tuple[Stored[GroupRoll], Reply]:
    """Roll, store and log the tasks of each side of a group."""
    opponents = [_with_target(task, sides[0][0]) for side in sides[1:] for task in side]
    tasks, always = [*sides[0], *opponents], opponents or group.is_initiative
    rolls = tuple(
        RolledCheck(x, roll(x.check, ctx.dice) if always else roll_lone(ctx, x)) for x in tasks
    )
    group = replace(
        group, rolls=rolls, opponents=len(opponents), gm_id=ctx.secret_owner(group.visibility)
    )
    stored = await ctx.open_scene(group)
    thrown = {place: rolled.result.thrown for place, rolled in enumerate(rolls)}
    seen = cards.blind(group.seen(with_skill=just_typed), stored.id)
    return stored, publish_group(ctx, stored, thrown, seen, left_out)


async def group_tasks(
    ctx: Context, scope: Scope, line: CheckLine, side: Side, visibility: Visibility
) -> list[PreparedCheck]:
    """A task for each roller on one side. It has no label, which stays out of others' entries."""
    request, is_initiative = side.request, line.purpose is Purpose.INITIATIVE
    # An opponent or a numbered copy is not the caller's character, and does not join the party.
    is_npc = side is line.opponent or side.who.count > 1
    return [
        await _member_task(ctx, request, actor, visibility, is_initiative, is_npc)
        for actor in rollers_for(ctx, scope, side.who, travellers_only=True).actors
    ]


async def _member_task(
    ctx: Context,
    request: CheckRequest,
    actor: Actor,
    visibility: Visibility,
    is_initiative: bool,
    is_npc: bool = False,
) -> PreparedCheck:
    try:
        return await task_for(
            ctx, request, actor, visibility, is_initiative=is_initiative, is_npc=is_npc
        )
    except Refusal as error:
        if actor.by_gm and actor.player.name not in str(error):
            raise Refusal(f"{actor.player.name}: {error}") from error
        raise


def card(ctx: Context, stored: Stored[GroupRoll]) -> Card:
    """The group's card, with its buttons."""
    group = stored.scene
    onward = _in_fight(ctx, group) if group.rolls[0].task.in_fight else [cards.again(group.origin)]
    return cards.card(group, [*onward, cards.amend(ctx.channel.id, stored.id)])


def _in_fight(ctx: Context, group: GroupRoll) -> list[Button]:
    """Apply and Next, if these are attacks that were made in a fight."""
    in_fight, may_hit = group.rolls[0].task.in_fight, any(x.result.success for x in group.rolls)
    return attack_buttons(in_fight, ctx.channel.id, group.origin, may_hit) if in_fight else []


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
    for_gm = [*_in_fight(ctx, stored.scene), cards.amend(ctx.channel.id, stored.id)]
    return publish(
        ctx, audience, whole, _records(ctx, stored, thrown), seen=seen, gm_buttons=for_gm
    )


def _records(
    ctx: Context, stored: Stored[GroupRoll], thrown: Mapping[int, Thrown]
) -> list[LogItem]:
    """An entry of each player's that the GM rolled for, and one of the typist's for the rest."""
    group, records = stored.scene, []
    # With a `check_id` and no Effect, the entry stops `+effect` from taking an older check's.
    is_whole = group.origin == ctx.interaction_id and not group.is_initiative
    kind = Kind.OPPOSED if group.opponents else Kind.CHECK
    members = (x for x in cards.members(group) if x.place in thrown)
    rolls = [replace(x, rolled=own_words_only(x.rolled)) for x in members]
    if own := [x for x in rolls if not x.rolled.task.subject.by_gm]:
        lone = next((x.rolled for x in own if x.place == group.lone_place == 0), None)
        title = "Initiative" if group.is_initiative else "A group's roll"
        heading = dotted(group.player.name, own[0].rolled.task.subject.skill, group.label)
        rest = LogItem(
            kind,
            Card(title, cards.lines(group, own), heading),
            group.player,
            thrown=tuple(die for x in own for die in thrown[x.place]),
            again=stored.id,
            by_gm=ctx.is_gm and group.player.user_id == ctx.user.user_id,
            scene_id=stored.id,
            effect=lone.result.effect if lone else None,
            check_id=group.origin if lone or is_whole else None,
            character_id=lone.task.subject.character_id if lone else None,
        )
        records.append(rest)
    elif group.player.user_id == ctx.user.user_id:
        words = typed_words(ctx.user.user_id, Words("", group.label), stored.id)
        records.append(replace(words, check_id=group.origin if is_whole else None))
    return records + [
        LogItem(
            kind,
            cards.own_entry(group, each),
            each.rolled.task.subject.player,
            thrown=thrown[each.place],
            by_gm=True,
            scene_id=stored.id,
            effect=None if group.is_initiative else effect_to_add(each.rolled.result),
        )
        for each in rolls
        if each.rolled.task.subject.by_gm
    ]
