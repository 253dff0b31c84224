"""Charts and tables of the time tax."""

import csv
import io
import math
from dataclasses import replace
from typing import Any

from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.cards.card import File
from bot.cards.exports import spreadsheet_cell
from bot.charts import style
from bot.charts.labels import chance_cell, listed_levels, plain_chance, turns_cell
from bot.charts.requests import Measure, ThiefCsv, ThiefCurves, ThiefGrid
from rules.dungeon.odds import by_level, mean_turns
from rules.dungeon.skills import ThiefTable
from rules.dungeon.thief import Job
from rules.text import hundredths, percent, signed

# The editions often agree, so the one drawn first has the larger marker.
_LINES: dict[ThiefTable | None, dict[str, Any]] = {
    ThiefTable.BX: {"color": style.BLUE, "marker": "o", "ms": 7},
    ThiefTable.RC: {"color": style.ORANGE, "marker": "s", "ms": 3, "ls": "--"},
    ThiefTable.BFRPG: {"color": style.GREEN, "marker": "^", "ms": 4, "ls": ":"},
    None: {"color": style.BLUE, "marker": "o", "ms": 4},
}
_USUAL_TOP_LEVEL = 14


def _measured(job: Job, measure: Measure) -> float:
    return float(mean_turns(job) if measure is Measure.MEAN_TURNS else job.net_chance)


def _house_rule(modifier: int) -> str:
    return f" at {signed(modifier)}" if modifier else ""


def _jobs_by_edition(request: ThiefCurves, top: int) -> dict[ThiefTable | None, dict[int, Job]]:
    """The skill's job by level in each edition. With none that has it, its own chance at each."""
    own = request.job
    untaxed = () if own.takes_time else (own.skill,)
    editions: dict[ThiefTable | None, dict[int, Job]] = {}
    for table in dict.fromkeys((ThiefTable.BX, ThiefTable.RC, own.table)):
        jobs = by_level(table, own.skill, own.exploding, request.modifier, untaxed)
        if shown := {level: job for level, job in jobs.items() if level <= top}:
            editions[table] = shown
    is_taxable = own.takes_time and own.sides == 100
    levels = range(1, top + 1)
    return editions or {None: {n: replace(own, multiple=n) if is_taxable else own for n in levels}}


def curves(request: ThiefCurves) -> File:
    """A skill's net chance or mean time by level, with the asker's job marked."""
    own, level, measure, unit = request.job, request.level, request.measure, request.unit.value
    is_time = measure is Measure.MEAN_TURNS
    yours = hundredths(mean_turns(own)) if is_time else percent(own.net_chance)
    finding = (
        f"a success takes {yours} {unit} on average" if is_time else f"{yours} of tries succeed"
    )
    sheet, axes = style.chart(f"At level {level}, {finding}")
    top = max(_USUAL_TOP_LEVEL, level)
    editions = _jobs_by_edition(request, top)
    for table, jobs in editions.items():
        label = table.title if table else f"A chance of {plain_chance(own)} at each level"
        axes.plot(
            list(jobs), [_measured(x, measure) for x in jobs.values()], label=label, **_LINES[table]
        )
    height = _measured(own, measure)
    if is_time:
        longest = max(axes.get_ylim()[1], height, 2)
        # The top of the panel is kept clear for the label.
        axes.set(ylabel=f"Mean {unit}", ylim=(0.9, longest + (longest - 1) * 0.2))
        clear = (0.7, 0.92)
    else:
        axes.set(ylabel="Net chance", ylim=(0, 1.05))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        clear = (0.65, 0.3) if height > 0.5 else (0.65, 0.65)
    axes.set(xlabel="Level", xlim=(0.5, top + 0.5))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.grid()
    subject = "That chance"
    if None not in editions:
        subject = f"{own.skill.value} by the tables{_house_rule(request.modifier)}"
        axes.set_title(subject)
    sheet.legend(loc="outside lower center", ncols=2)
    style.mark(axes, level, height, f"You: {yours}", clear)
    words = f"{subject}, as a curve of {axes.get_ylabel().lower()} against level. Yours is marked."
    return style.picture(sheet, f"thief-{measure.value}", words)


def grid(request: ThiefGrid) -> File:
    """A coloured table with a row for each skill, and a column for some of the levels."""
    table, measure, level = request.table, request.measure, request.level
    levels = listed_levels(table)
    columns = [str(n) for n in levels]
    own = {job.skill: job for job in request.own}
    rows: list[list[Job | None]] = []
    for skill in table.skills:
        jobs = by_level(table, skill, request.exploding, request.modifier, request.untaxed)
        rows.append([jobs.get(n) for n in levels])
        if level is not None:
            rows[-1].append(own.get(skill) if own else jobs.get(level))
    values = [[_measured(job, measure) if job else math.nan for job in row] for row in rows]
    if measure is Measure.MEAN_TURNS:
        meaning, cell, least = "mean turns of a success", turns_cell, 1.0
        most = max([2.0, *(x for row in values for x in row if not math.isnan(x))])
    else:
        meaning, cell, least, most = "net chance, in %", chance_cell, 0.0, 1.0
    sheet, axes = style.chart(f"{table.title}{_house_rule(request.modifier)}: {meaning}")
    across, down = range(len(rows[0])), range(len(rows))
    axes.pcolormesh(across, down, values, cmap=style.HEAT, vmin=least, vmax=most)
    for y, row in enumerate(rows):
        for x, job in enumerate(row):
            is_dim = job is not None and (values[y][x] - least) / (most - least) < 0.55
            colour = "white" if is_dim else "black"
            axes.text(x, y, cell(job), ha="center", va="center", color=colour, fontsize=10)
    axes.set_xticks(across, columns if level is None else [*columns, "You"], fontsize=10.5)
    axes.set_yticks(down, [skill.value for skill in table.skills], fontsize=10)
    axes.set(xlabel="Level" if level is None else f"Level (yours is {level})")
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if level is not None:
        axes.axvline(len(levels) - 0.5, color=style.PAPER, lw=3)
    words = "A table with a row for each skill and a column for each level. The CSV has them all."
    return style.picture(sheet, f"{table.value}-{measure.value}", words)


def spreadsheet(request: ThiefCsv) -> File:
    """A CSV row for each skill at each level, and then for each of the asker's own chances."""
    table, text = request.table, io.StringIO()
    writer = csv.writer(text)
    figures = ["chance", "die", "net_percent", "mean_turns", "most_turns"]
    writer.writerow(["skill", "level", *figures, "source"])
    for skill in table.skills:
        jobs = by_level(table, skill, request.exploding, request.modifier, request.untaxed)
        writer.writerows([skill.value, n, *_figures(job), "table"] for n, job in jobs.items())
    for name, job in request.own:
        writer.writerow([spreadsheet_cell(name), request.level, *_figures(job), "sheet"])
    return File(f"time-tax-{table.value}.csv", text.getvalue().encode())


def _figures(job: Job) -> list[int | str]:
    net, mean = f"{float(job.net_chance * 100):.10g}", f"{float(mean_turns(job)):.4f}"
    return [job.chance, job.sides, net, mean, job.most_turns if job.takes_time else 0]
