"""Turns what was asked for into a character's check, ready to roll."""

from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actors import Actor, find_actor, join_party
from bot.play.rolls.publishing import require_entered_dice
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.options import CheckOptions, Situation
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers.checks import split_characteristic, split_level
from rules.audience import Audience
from rules.characters import modifiers
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.traveller.checks import (
    CHARACTERISTIC,
    Check,
    Result,
    entered_faces,
    roll,
    roll_if_in_doubt,
)
from rules.traveller.groups import initiative_characteristic
from rules.traveller.requests import NONE, USUAL, CheckRequest, build_check, usual_for, with_level
from rules.visibility import Visibility


async def make_task(
    ctx: Context,
    request: CheckRequest,
    actor: Actor,
    visibility: Visibility,
    *,
    label: str = "",
    rolled: str = "",
    is_npc: bool = False,
) -> PreparedCheck:
    """The check that a request asks of an actor. Every way to roll a check comes through here."""
    ctx.require_visibility(visibility)
    sheet = actor.traveller
    skill, check = build_check(request, sheet, ctx.settings.traveller_rules)
    entered = read_rolled(ctx, check, rolled, visibility)
    if not is_npc:
        # Last, since a refused form keeps its transaction, and must have changed nothing.
        await join_party(ctx, actor)
    author_id = None if actor.player.user_id == ctx.user.user_id else ctx.user.user_id
    subject = RollSubject(
        actor.player,
        skill,
        label,
        character_id=actor.character_id,
        by_gm=actor.by_gm,
        skill_author_id=author_id if skill and not modifiers.is_listed(skill, sheet) else None,
        label_author_id=author_id if label else None,
        npc=(ctx.is_gm or is_npc) and not actor.by_gm,
        from_seat=ctx.is_co_gm and not actor.by_gm,
    )
    is_bare = sheet is not None and not check.modifiers_from(CHARACTERISTIC)
    return PreparedCheck(
        subject, check, entered, no_characteristic=is_bare, origin=ctx.interaction_id
    )


async def task_for(
    ctx: Context,
    request: CheckRequest,
    actor: Actor,
    visibility: Visibility,
    *,
    label: str = "",
    is_initiative: bool = False,
    is_npc: bool = False,
) -> PreparedCheck:
    """The check that one side of a line asks of an actor."""
    if is_initiative and not request.characteristic:
        request = replace(request, characteristic=initiative_characteristic(actor.sheet))
    request = with_level(request, actor.sheet, actor.player.name)
    return await make_task(ctx, request, actor, visibility, label=label, is_npc=is_npc)


async def read_task(
    ctx: Context,
    options: Situation,
    visibility: Visibility = Visibility.PUBLIC,
    *,
    actor: Actor | None = None,
    is_npc: bool = False,
) -> PreparedCheck:
    """The check that these options describe and no more, for `actor` or the caller."""
    actor = actor or await find_actor(ctx, options.character)
    request = request_of(options, actor.traveller)
    rolled = options.rolled if isinstance(options, CheckOptions) else ""
    as_said = replace(request, characteristic=request.characteristic or NONE)
    task = await make_task(
        ctx, as_said, actor, visibility, label=options.label, rolled=rolled, is_npc=is_npc
    )
    if request.characteristic or ctx.settings.traveller_rules.unsaid_characteristic != USUAL:
        return task
    return replace(task, usual_characteristic=usual_for(request, actor.sheet))


def request_of(options: Situation, sheet: Traveller | None) -> CheckRequest:
    """The request that a long command's options, or a form's boxes, make."""
    typed, named = split_characteristic(options.skill, sheet)
    if named and not typed and options.skill_level is not None:
        # With a level it is a skill after all, such as Athletics' "strength".
        typed, named = options.skill, ""
    given = options.characteristic
    if named and not typed and given not in ("", USUAL) and named[:3].upper() not in given.upper():
        raise Refusal(f"“{options.skill}” and “{given}” are two characteristics. Leave one out.")
    skill, level = _skill_and_level(typed, options, sheet)
    return CheckRequest(
        skill=skill,
        skill_level=level,
        characteristic=(named or given) if given in ("", USUAL) else given,
        modifier=options.modifier,
        boons=options.boons,
        banes=options.banes,
        timeframe=options.timeframe,
        pace=options.pace,
        tasks=options.tasks,
        target=options.difficulty.value,
    )


def _skill_and_level(
    typed: str, options: Situation, sheet: Traveller | None
) -> tuple[str, int | None]:
    """The skill's name, and its level from the end of that name or from `skill_level`."""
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
    require_entered_dice(ctx, secret=not Audience(visibility).is_shown_to_roller)
    return entered_faces(check, rolled)


def roll_lone(ctx: Context, task: PreparedCheck) -> Result:
    """Roll a check that is in no chain or contest, and so may need no dice."""
    rule = roll_if_in_doubt if ctx.settings.auto_success else roll
    return rule(task.check, ctx.dice, task.entered)
