"""Turns what was asked for into a character's check, ready to roll."""

from dataclasses import replace

from bot.cards.characters import skill_chosen
from bot.interactions.context import Context
from bot.models.scenes import Doing, Task
from bot.play.characters.actors import Actor, find_actor, join_party
from bot.play.publishing import require_entered_dice
from bot.play.traveller.options import CheckOptions, Situation
from rules.audience import Audience, Level
from rules.characters import modifiers
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.line.sides import on_sheet
from rules.line.values import CheckLine, Purpose, Side
from rules.player import Player
from rules.traveller.checks import Check, Modifier, Result, entered_faces, roll, roll_if_in_doubt
from rules.traveller.groups import initiative_characteristic
from rules.traveller.typed import split_level
from rules.visibility import Visibility


def flat_modifier(modifier: int, name: str = "modifier") -> tuple[Modifier, ...]:
    """A typed number as a modifier, or none if it is 0."""
    return (Modifier(name, modifier),) if modifier else ()


async def read_task(
    ctx: Context,
    options: Situation,
    visibility: Visibility = Visibility.PUBLIC,
    someone: Player | None = None,
    *,
    actor: Actor | None = None,
    is_opponent: bool = False,
) -> Task:
    """The check that these options describe, for `actor`, for `someone` or for the caller."""
    ctx.require_visibility(visibility)
    actor = actor or await find_actor(ctx, options.character, someone)
    sheet = actor.sheet if isinstance(actor.sheet, Traveller) else None
    named: list[Modifier] = []
    if options.characteristic:
        named.append(modifiers.for_characteristic(options.characteristic, sheet))
    typed, level = _skill_and_level(options, sheet)
    skill, trained = modifiers.read_skill(typed, level, sheet, named[0].name if named else "")
    check = Check(
        (*named, *trained, *flat_modifier(options.modifier)),
        options.difficulty,
        options.tasks,
        options.boons,
        options.banes,
        options.timeframe,
        options.pace,
    )
    rolled = options.rolled if isinstance(options, CheckOptions) else ""
    entered = read_rolled(ctx, check, rolled, visibility)
    # Last, since a refused form keeps its transaction, and must have changed nothing.
    await join_party(ctx, actor)
    author_id = None if actor.player.user_id == ctx.user.user_id else ctx.user.user_id
    doing = Doing(
        actor.player,
        skill,
        options.label,
        character_id=actor.character_id,
        by_gm=actor.by_gm,
        skill_author_id=author_id if skill and not modifiers.is_listed(skill, sheet) else None,
        label_author_id=author_id if options.label else None,
        npc=(ctx.is_gm or is_opponent) and not actor.by_gm,
    )
    return Task(doing, check, entered, no_characteristic=sheet is not None and not named)


def _skill_and_level(options: Situation, sheet: Traveller | None) -> tuple[str, int | None]:
    """The skill's name, and its level from the end of that name or from `skill_level`."""
    typed = skill_chosen(options.skill)
    if modifiers.is_listed(typed, sheet):
        return typed, options.skill_level
    skill, level = split_level(typed)
    if level is None:
        return typed, options.skill_level
    if options.skill_level not in (None, level):
        raise Refusal(f"“{typed}” and skill_level give two different levels. Leave one out.")
    return skill, level


def read_rolled(ctx: Context, check: Check, rolled: str, visibility: Visibility) -> tuple[int, ...]:
    """The real dice typed for a check, if any were and the caller may enter them."""
    if not rolled:
        return ()
    require_entered_dice(ctx, secret=Audience(visibility).level is Level.BLIND)
    return entered_faces(check, rolled)


def roll_lone(ctx: Context, task: Task) -> Result:
    """Roll a check that is in no chain or contest, and so may need no dice."""
    rule = roll_if_in_doubt if ctx.settings.auto_success else roll
    return rule(task.check, ctx.dice, task.entered)


async def task_for(
    ctx: Context, line: CheckLine, side: Side, actor: Actor, visibility: Visibility
) -> Task:
    """The check that one side of a line asks of an actor, read as the long command's options."""
    # An opponent or a numbered copy is not the caller's character, and does not join the party.
    is_npc = side is line.opponent or side.who.count > 1
    reading = replace(ctx, may_write=False) if is_npc else ctx
    if line.purpose is Purpose.INITIATIVE and not side.characteristic:
        side = replace(side, characteristic=initiative_characteristic(actor.sheet))
    side = on_sheet(side, actor.sheet, actor.player.name)
    options = CheckOptions(
        modifier=side.modifier,
        skill=side.skill,
        skill_level=side.skill_level,
        characteristic=side.characteristic,
        boons=side.boons,
        banes=side.banes,
        timeframe=side.timeframe,
        pace=side.pace,
        tasks=side.tasks,
        label=line.label,
    )
    task = await read_task(
        reading, options, visibility, actor=actor, is_opponent=side is line.opponent
    )
    return replace(task, check=task.check.against(line.target))
