"""Turns what was asked for into a character's check, ready to roll."""

from contextlib import suppress
from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actor import Actor
from bot.play.characters.actors import find_actor, join_party
from bot.play.rolls.attacks import pay_for_dodges
from bot.play.rolls.publishing import require_entered_dice
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.options import CheckOptions, Situation
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers.checks import Adjustment
from bot.readers.line.called import Called, read_skill
from rules.audience import Audience
from rules.characters import modifiers
from rules.errors import Refusal
from rules.traveller.checks import CHARACTERISTIC, Check, Difficulty, entered_faces
from rules.traveller.groups import initiative_characteristic
from rules.traveller.requests import USUAL, CheckRequest, build_check, with_level
from rules.visibility import Visibility, most_secret
from rules.words import VISIBILITY_WORD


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
    subject = RollSubject.of(ctx, actor, is_npc).labelled(ctx, label)
    task = PreparedCheck(
        subject.with_skill(ctx, skill, modifiers.is_listed(skill, sheet)),
        check,
        entered,
        no_characteristic=sheet is not None and not check.modifiers_from(CHARACTERISTIC),
        names_characteristic=request.characteristic not in ("", USUAL),
        origin=ctx.interaction_id,
    )
    return task.after_dodges(await pay_for_dodges(ctx, subject, visibility))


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


def asked_visibility(options: Situation, option: Visibility = Visibility.PUBLIC) -> Visibility:
    """The more secret of a command's option and of any word in its skill."""
    # The words may need the sheet, with which `read_task` reads them again and refuses any fault.
    with suppress(Refusal):
        if VISIBILITY_WORD.search(options.skill):
            return most_secret(option, read_skill(options.skill, None).visibility)
    return option


async def read_task(
    ctx: Context,
    options: Situation,
    visibility: Visibility = Visibility.PUBLIC,
    *,
    actor: Actor | None = None,
    is_npc: bool = False,
    added: Adjustment | None = None,
) -> PreparedCheck:
    """The check that a long command or a form asks of `actor` or the caller.

    `added` is what a form's modifier box says.
    """
    actor = actor or await find_actor(ctx, options.character)
    called = read_skill(options.skill, actor.traveller)
    if not Audience(visibility).admits(called.visibility):
        word = called.visibility.value
        raise Refusal(f"This roll is {visibility.value}, so it can't be {word}. Leave that out.")
    request, label = _request(options, called), called.label_with(options.label)
    request = added.applied_to(request) if added else request
    rolled = options.rolled if isinstance(options, CheckOptions) else ""
    return await make_task(
        ctx, request, actor, visibility, label=label, rolled=rolled, is_npc=is_npc
    )


def _request(options: Situation, called: Called) -> CheckRequest:
    """The request that a command's options make, with the words in its skill."""
    said, level, given = dict(called.said), options.skill_level, options.characteristic
    if level is not None and said.setdefault("skill_level", level) != level:
        raise Refusal(
            f"“{options.skill}” and skill_level give two different levels. Leave one out."
        )
    if level is not None and called.said.keys() == {"characteristic"}:
        # With a level it is a skill after all, such as Athletics' "strength".
        said = {"skill": options.skill, "skill_level": level}
    if given and (named := said.pop("characteristic", "")):
        if given != USUAL and named[:3].upper() not in given.upper():
            raise Refusal(
                f"“{options.skill}” and “{given}” are two characteristics. Leave one out."
            )
        given = named if given == USUAL else given
    return Called(said).with_options(
        characteristic=given,
        modifier=options.modifier,
        boons=options.boons,
        banes=options.banes,
        timeframe=options.timeframe,
        pace=options.pace,
        tasks=options.tasks > 1 and options.tasks,
        target=options.difficulty is not Difficulty.AVERAGE and options.difficulty.value,
    )


def read_rolled(ctx: Context, check: Check, rolled: str, visibility: Visibility) -> tuple[int, ...]:
    """The real dice typed for a check, if any were and the caller may enter them."""
    if not rolled:
        return ()
    require_entered_dice(ctx, secret=not Audience(visibility).is_shown_to_roller)
    return entered_faces(check, rolled)


async def member_task(
    ctx: Context,
    request: CheckRequest,
    actor: Actor,
    visibility: Visibility,
    is_initiative: bool,
    is_npc: bool = False,
) -> PreparedCheck:
    """`task_for`, for one of a group, whom a refusal names."""
    try:
        return await task_for(
            ctx, request, actor, visibility, is_initiative=is_initiative, is_npc=is_npc
        )
    except Refusal as error:
        if actor.by_gm and actor.player.name not in str(error):
            raise Refusal(f"{actor.player.name}: {error}") from error
        raise
