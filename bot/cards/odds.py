"""The odds in words. Each card is a whole answer, since its chart may not be allowed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.cards import checks, thief
from bot.cards.card import Card, Section
from bot.cards.markdown import dotted, short
from bot.models.tasks import Task
from bot.models.thief_task import ThiefTask
from rules.dungeon.encounters import Wandering
from rules.dungeon.odds import by_level, encounter_chance, mean_turns
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import Job, Unit
from rules.errors import Refusal
from rules.text import counted, hundredths, percent, signed
from rules.traveller.chains import ChainRule
from rules.traveller.checks import CHARACTERISTIC, Check, Edge
from rules.traveller.odds import (
    ChainOdds,
    Footing,
    chance_with_push,
    chance_with_retry,
    degree_chances,
)
from rules.traveller.opposed import Method, Verdict

METHODS = {Method.EFFECT: "By Effect", Method.NEGATIVE_CHAIN: "As a negative chain"}
_MOST_LISTED = 13
# For a check with each edge, the chart's two other curves.
_OTHER_EDGES = {
    Edge.PLAIN: {Edge.BOON: "With a boon", Edge.BANE: "With a bane"},
    Edge.BOON: {Edge.PLAIN: "With the boon cancelled", Edge.BANE: "With a bane and no boon"},
    Edge.BANE: {Edge.PLAIN: "With the bane cancelled", Edge.BOON: "With a boon and no bane"},
}


def _footing(footing: Footing) -> str:
    edge = "" if footing.edge is Edge.PLAIN else f" with a {footing.edge.value}"
    return f"net {signed(footing.net)}{edge}"


def _automatic(check: Check, auto_success: bool) -> bool:
    return auto_success and check.is_routine


def _what_if(check: Check, auto_success: bool) -> list[str]:
    """A line for each thing that a player could change, with the chance that it would give."""
    lines = []
    for words, changes in (
        *(
            (words, {"boons": int(edge is Edge.BOON), "banes": int(edge is Edge.BANE)})
            for edge, words in _OTHER_EDGES[check.edge].items()
        ),
        ("One step slower", {"pace": check.pace + 1}),
        ("One step faster", {"pace": check.pace - 1}),
    ):
        try:
            other = replace(check, **changes)  # type: ignore[arg-type]
        except Refusal:
            lines.append(f"{words}: off the end of the timeframes")
            continue
        chance = "automatic" if _automatic(other, auto_success) else percent(other.chance)
        row = other.timeframe.at_pace(other.pace) if other.timeframe else None
        time = f" ({row.value})" if row and "pace" in changes else ""
        lines.append(f"{words}: **{chance}**{time}")
    return lines


def check(
    task: Task, rule: ChainRule, auto_success: bool, retries: bool, usual: Task | None = None
) -> Card:
    """A check's chance, what would change it, and the chance of each degree.

    `usual` is the same check with the characteristic that it leaves out.
    """
    asked, footing = task.check, Footing.of(task.check)
    automatic = _automatic(asked, auto_success)
    choices = _what_if(asked, auto_success)
    if retries and not automatic and asked.chance < 1:
        choices += [
            f"Pushing a failure: **{percent(chance_with_push(asked))}** in all",
            f"Retrying it once as a chain: **{percent(chance_with_retry(asked, rule))}** in all",
        ]
    degrees = [
        f"{degree.value}: {percent(chance)}"
        for degree, chance in reversed(degree_chances(footing).items())
        if chance
    ]
    lines = [dotted(checks.modifiers(asked.all_modifiers), _footing(footing))]
    if usual:
        other = (
            "automatic" if _automatic(usual.check, auto_success) else percent(usual.check.chance)
        )
        added = checks.modifiers(usual.check.modifiers_from(CHARACTERISTIC))
        lines.append(f"That has no characteristic. With {added}, as `/roll` adds it: **{other}**")
    return Card(
        "Automatic success" if automatic else f"{percent(asked.chance)} to succeed",
        lines,
        checks.heading(task.doing, asked),
        sections=[
            Section("What would change it", choices),
            Section("If it were rolled" if automatic else "Degrees", degrees),
        ],
        footer="Net is all the modifiers less the target",
    )


def chain(links: Sequence[Footing], odds: ChainOdds, rule: ChainRule) -> Card:
    """Each link's chance, and the modifiers that the last one may pass on."""
    lines = [
        f"Link {number} · {_footing(link)} · **{percent(chance)}**"
        for number, (link, chance) in enumerate(zip(links, odds.links, strict=True), start=1)
    ]
    mean = sum((modifier * chance for modifier, chance in odds.passed_on.items()), Fraction(0))
    likeliest = sorted(odds.passed_on, key=odds.passed_on.__getitem__)[-_MOST_LISTED:]
    spread = [f"{signed(x)}:\xa0{percent(odds.passed_on[x])}" for x in sorted(likeliest)]
    if rest := 1 - sum(odds.passed_on[x] for x in likeliest):
        spread.append(f"others:\xa0{percent(Fraction(rest))}")
    return Card(
        f"{percent(odds.links[-1])} that the last link succeeds",
        [*lines, f"Every link succeeds: **{percent(odds.all_succeed)}**"],
        sections=[
            Section("The last link passes on", [dotted(*spread), f"On average {hundredths(mean)}"])
        ],
        footer=f"Chain rule: {rule.value}",
    )


def opposed(
    ours: Footing,
    theirs: Footing,
    method: Method,
    odds: Mapping[Method, Mapping[Verdict, Fraction]],
) -> Card:
    """The chances to win, tie and lose by each method, with the chosen one first."""
    lines = [f"You at {_footing(ours)}, against {_footing(theirs)}"]
    for each in sorted(Method, key=lambda other: other is not method):
        chances = (f"{verdict.value} **{percent(p)}**" for verdict, p in odds[each].items())
        lines += [f"{METHODS[each]}:", dotted(*chances)]
    return Card(f"{percent(odds[method][Verdict.WIN])} to win", lines)


def thief_job(task: ThiefTask, wandering: Wandering | None, turn: int) -> Card:
    """A job's chance, how long it will take, and the risk of an encounter meanwhile."""
    job, noun = task.job, task.unit.noun
    title = f"{percent(job.net_chance)} to succeed"
    heading = dotted(task.player.name, task.skill_title, task.label)
    if not job.takes_time:
        return Card(
            title, [f"A plain {thief.chance(job)}: it is untaxed, and takes no time."], heading
        )
    lines = [
        f"{thief.chance(job)} at a time. A success takes **{hundredths(mean_turns(job))}** "
        f"{task.unit.value} on average, and {counted(job.most_turns, noun)} at most."
    ]
    if wandering and task.unit is Unit.TURNS:
        lines.append(
            f"An encounter meanwhile, starting after turn {turn}: "
            f"**{percent(encounter_chance(job, wandering, turn))}** during a success, and "
            f"{percent(wandering.chance_within(job.most_turns, turn))} at the longest."
        )
    chances = list(job.band_chances())
    each = [f"{noun.title()} {n}: {percent(p)}" for n, p in enumerate(chances[:_MOST_LISTED], 1)]
    if later := chances[_MOST_LISTED:]:
        each.append(f"Later: {percent(sum(later, Fraction(0)))}")
    ends = Section("When it ends", [*each, f"Fails: {percent(1 - job.net_chance)}"])
    return Card(title, lines, heading, sections=[ends])


def listed_levels(table: ThiefTable) -> tuple[int, ...]:
    """The levels that a card or a chart has room for. The first ones differ most."""
    return (1, 2, 3, 4, 5, 9, table.top_level)


def chance_cell(job: Job | None) -> str:
    """A net chance in whole percent, for a cell of a table."""
    if job is None:
        return "–"
    return "99⁺" if job.net_chance * 100 > 99 else str(round(job.net_chance * 100))


def turns_cell(job: Job | None) -> str:
    """A success's mean turns, for a cell of a table."""
    if job is None:
        return "–"
    return f"{float(mean_turns(job)):.1f}" if job.takes_time else "0"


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
