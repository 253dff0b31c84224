"""The options of a thief's job, the same for an attempt and for its odds."""

from dataclasses import dataclass, replace
from typing import Annotated

from bot.interactions.context import Context
from bot.interactions.options import Option
from bot.play.characters.actor import Actor
from bot.play.characters.actors import CharacterOption
from bot.play.delve.stored import ThiefTask
from bot.play.rolls.options import LabelOption
from bot.play.rolls.publishing import require_entered_dice
from rules.characters.sheets import MAX_THIEF_LEVEL, Adventurer
from rules.dungeon import chances, thief
from rules.dungeon.skills import Skill
from rules.dungeon.thief import Unit
from rules.errors import Refusal

LevelOption = Annotated[
    int | None, Option("The thief's level, unless your character is a thief", 1, MAX_THIEF_LEVEL)
]


@dataclass(frozen=True)
class JobOptions:
    """The options that decide a job's chance."""

    skill: Annotated[Skill, Option("Which thief skill; for Other, give a chance")]
    level: LevelOption = None
    modifier: Annotated[int, Option("Points to add to the chance, as in -10", -100, 100)] = 0
    chance: Annotated[int | None, Option("A percentage in place of the table's", 1, 200)] = None
    victim_level: Annotated[int | None, Option("For Pick Pockets: the victim's level", 0, 99)] = (
        None
    )
    tax: Annotated[bool | None, Option("False rolls the plain chance, with no time tax")] = None
    unit: Annotated[Unit, Option("What time is counted in; only turns move the clock")] = Unit.TURNS
    label: LabelOption = ""
    character: CharacterOption = None


@dataclass(frozen=True)
class ThiefOptions(JobOptions):
    """The options of an attempt at a job."""

    alongside: Annotated[bool, Option("Begun together with this channel's latest attempt")] = False
    rolled: Annotated[str, Option("A real d100, as in 67, or 100 23 if exploding", high=30)] = ""


def read_job(ctx: Context, options: JobOptions, actor: Actor) -> tuple[ThiefTask, int]:
    """The job that these options describe, and the thief's level."""
    sheet, title = actor.sheet, options.skill.value
    # Other, under the name of a skill on the sheet, is that skill.
    own = sheet.chance(options.label) if isinstance(sheet, Adventurer) else None
    if own and options.skill is Skill.OTHER and options.chance is None:
        title, options = own.skill, replace(options, label="")
    table = ctx.settings.thief_table
    on_sheet = isinstance(sheet, Adventurer) and sheet.chance(title)
    if options.chance is None and options.skill not in table.skills and not on_sheet:
        raise Refusal(f"The {table.title} table has no chance for {title}. Give a chance.")
    level = options.level or chances.level_for(sheet, title)
    if level is None and (options.tax is not False or options.chance is None):
        if actor.by_gm and not options.character:
            raise Refusal(f"{actor.player.name} is not a thief, so give the thief's level.")
        raise Refusal(
            "Give the thief's level, or pick a thief with character. "
            "To add one: /character add sheet:Wren, thief 3"
        )
    return plan_task(ctx, actor, title, level or 1, options), level or 1


def plan_task(
    ctx: Context, actor: Actor, skill_title: str, level: int, options: JobOptions
) -> ThiefTask:
    """An actor's job at the named skill, under this channel's settings."""
    job = chances.job_for(
        actor.sheet,
        skill_title,
        level,
        ctx.settings.thief_rules,
        modifier=options.modifier,
        chance=options.chance,
        victim_level=options.victim_level,
        tax=options.tax,
    )
    return ThiefTask(
        player=actor.player,
        label=options.label,
        job=job,
        unit=options.unit,
        skill_name=chances.named_skill(skill_title)[1],
        starter_id=ctx.user.user_id if actor.by_gm else None,
    )


def read_attempt(ctx: Context, options: ThiefOptions, actor: Actor, secret: bool) -> ThiefTask:
    """The job, with how it is to be attempted."""
    task, _ = read_job(ctx, options, actor)
    if options.alongside and (ctx.outside_server or not task.moves_clock):
        raise Refusal("alongside is for attempts that move a channel's clock. Leave it out.")
    if options.rolled:
        require_entered_dice(ctx, secret)
        task = replace(task, entered=thief.entered_faces(task.job, options.rolled))
    return replace(task, alongside=options.alongside, secret=secret)
