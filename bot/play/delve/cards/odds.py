"""The cards of /odds for a thief."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from bot.cards.card import Card, Section
from bot.cards.markdown import dotted, short
from bot.charts.labels import chance_cell, listed_levels, plain_chance, turns_cell
from bot.play.delve.stored import ThiefTask
from rules.dungeon.encounters import Wandering
from rules.dungeon.odds import by_level, chance_of_outlasting, encounter_chance, mean_turns
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import Job, Unit
from rules.text import counted, hundredths, percent, signed

_MOST_LISTED = 13


def thief_job(task: ThiefTask, wandering: Wandering | None, turn: int, light: int | None) -> Card:
    """A job's chance, how long it will take, and the risk of an encounter or the dark meanwhile."""
    job, noun = task.job, task.unit.noun
    title = f"{percent(job.net_chance)} to succeed"
    heading = dotted(task.player.name, task.skill_title, task.label)
    if not job.takes_time:
        return Card(
            title, [f"A plain {plain_chance(job)}: it is untaxed, and takes no time."], heading
        )
    lines = [
        f"{plain_chance(job)} at a time. A success takes **{hundredths(mean_turns(job))}** "
        f"{task.unit.value} on average, and {counted(job.most_turns, noun)} at most."
    ]
    if wandering and task.unit is Unit.TURNS:
        lines.append(
            f"An encounter meanwhile, starting after turn {turn}: "
            f"**{percent(encounter_chance(job, wandering, turn))}** during a success, and "
            f"{percent(wandering.chance_within(job.most_turns, turn))} at the longest."
        )
    if light and task.unit is Unit.TURNS:
        lines.append(
            f"The party has light for {counted(light, 'turn')}: "
            f"**{percent(chance_of_outlasting(job, light, task.secret))}** that it fails "
            f"before {'a secret' if task.secret else 'an open'} attempt ends."
        )
    chances = list(job.band_chances())
    each = [f"{noun.title()} {n}: {percent(p)}" for n, p in enumerate(chances[:_MOST_LISTED], 1)]
    if later := chances[_MOST_LISTED:]:
        each.append(f"Later: {percent(sum(later, Fraction(0)))}")
    ends = Section("When it ends", [*each, f"Fails: {percent(1 - job.net_chance)}"])
    return Card(title, lines, heading, sections=[ends])


def _own_line(name: str, job: Job) -> str:
    time = f"{turns_cell(job)} turns" if job.takes_time else "no time"
    return dotted(f"{short(name)} **{percent(job.net_chance)}**", time)


def thief_table(
    table: ThiefTable,
    exploding: bool,
    modifier: int = 0,
    untaxed: Collection[Skill] = (),
    own: Sequence[tuple[str, Job]] = (),
) -> Card:
    """Each skill at several levels under a channel's settings, and then the asker's `own` jobs."""
    levels = listed_levels(table)
    lines = [f"Net chance and mean turns of a success, at levels **{dotted(*map(str, levels))}**"]
    if modifier:
        lines.append(f"The table's percentages have this channel's {signed(modifier)}.")
    for skill in table.skills:
        jobs = by_level(table, skill, exploding, modifier, untaxed)
        row = [jobs.get(level) for level in levels]
        turns = "Takes no time" if skill in untaxed else f"{dotted(*map(turns_cell, row))} turns"
        lines += [f"**{skill.value}**", f"{dotted(*map(chance_cell, row))} %", turns]
    return Card(
        f"The time tax in {table.title}",
        lines,
        sections=[Section("By your sheet", [_own_line(name, job) for name, job in own])],
        footer="/thief table has any one level",
    )
