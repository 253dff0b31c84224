"""Charts and tables of the time tax."""

import csv
import io
from typing import Any

from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.cards.card import File
from bot.charts import style
from bot.charts.requests import Measure, ThiefCsv, ThiefCurves, ThiefGrid
from rules.dungeon.odds import by_level, mean_turns
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import Job
from rules.text import hundredths, percent

# The editions often agree, so the one drawn first has the larger marker.
_LINES: dict[ThiefTable, dict[str, Any]] = {
    ThiefTable.BX: {"color": style.BLUE, "marker": "o", "ms": 8},
    ThiefTable.RC: {"color": style.ORANGE, "marker": "s", "ms": 3.5, "ls": "--"},
    ThiefTable.BFRPG: {"color": style.GREEN, "marker": "^", "ms": 5, "ls": ":"},
}


def curves(request: ThiefCurves) -> File:
    own, level = request.job, request.level
    # Other has no column, so a typical skill stands behind it.
    skill = Skill.OPEN_LOCKS if own.skill is Skill.OTHER else own.skill
    chance, turns = percent(own.net_chance), hundredths(mean_turns(own))
    title = f"At level {level}, {chance} of tries succeed, in {turns} turns on average"
    sheet, (upper, lower) = style.figure(title, 7, panels=2)
    top = max(14, level)
    for table in dict.fromkeys((ThiefTable.BX, ThiefTable.RC, own.table)):
        jobs = {n: job for n, job in by_level(table, skill, own.exploding).items() if n <= top}
        chances = [float(job.net_chance) for job in jobs.values()]
        means = [float(mean_turns(job)) for job in jobs.values()]
        upper.plot(list(jobs), chances, label=table.title, **_LINES[table])
        lower.plot(list(jobs), means, **_LINES[table])
    upper.set(title=f"{skill.value}, unmodified", ylabel="Net chance", ylim=(0, 1.05))
    upper.yaxis.set_major_formatter(PercentFormatter(1))
    longest = max(lower.get_ylim()[1], float(mean_turns(own)) * 1.05, 2)
    lower.set(ylabel="Mean turns of a success", ylim=(0.9, longest))
    for axes in (upper, lower):
        axes.set(xlabel="Level", xlim=(0.5, top + 0.5))
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.grid()
    sheet.legend(loc="outside lower center", ncols=2)
    style.mark(upper, level, float(own.net_chance), f"You: {chance}", (0.6, 0.4))
    style.mark(lower, level, float(mean_turns(own)), f"You: {turns}", (0.7, 0.85))
    words = f"Net chance and mean turns by level for {skill.value}, edition beside edition."
    return style.picture(sheet, "thief", f"{words} Your case is marked.")


def _cell(job: Job, measure: Measure) -> tuple[float, str]:
    if measure is Measure.MEAN_TURNS:
        return float(mean_turns(job)), hundredths(mean_turns(job))
    whole = min(round(job.net_chance * 100), 99)
    return float(job.net_chance), f"{whole}{'+' * (job.net_chance * 100 > 99)}"


def grid(request: ThiefGrid) -> File:
    table, measure = request.table, request.measure
    columns = [by_level(table, skill, request.exploding) for skill in table.skills]
    levels = range(1, table.top_level + 1)
    cells = [[_cell(jobs[n], measure) if n in jobs else None for jobs in columns] for n in levels]
    values = [[cell[0] if cell else float("nan") for cell in row] for row in cells]
    most = max(cell[0] for row in cells for cell in row if cell)
    if measure is Measure.MEAN_TURNS:
        least, unit = 1.0, "Mean turns of a success"
        slowest = next(n for n, row in zip(levels, values, strict=True) if most in row)
        title = f"{table.title}: the time tax is heaviest at level {slowest}"
    else:
        least, unit = 0.0, "Net chance, %"
        percentile = [jobs for jobs in columns if jobs[table.top_level].sides == 100]
        sure = next(n for n in levels if all(n in j and j[n].net >= 99 for j in percentile))
        title = f"{table.title}: every d100 skill nets 99% from level {sure}"
    sheet, (axes,) = style.figure(title, 2.9 + 0.25 * len(levels))
    across = range(len(columns))
    axes.pcolormesh(across, levels, values, cmap=style.HEAT, vmin=least, vmax=most)
    for level, row in zip(levels, cells, strict=True):
        for x, cell in enumerate(row):
            is_dim = cell is not None and (cell[0] - least) / (most - least) < 0.55
            words, colour = cell[1] if cell else "–", "white" if is_dim else "black"
            axes.text(x, level, words, ha="center", va="center", color=colour, fontsize=11)
    axes.set(xlabel=unit, ylabel="Level", yticks=levels, ylim=(levels[-1] + 0.5, 0.5))
    axes.set_xticks(across, [skill.value for skill in table.skills], rotation=90, fontsize=11)
    axes.xaxis.tick_top()
    if request.level is not None and request.level in levels:
        style.outline(axes, 0, request.level, len(columns))
        axes.set_xlabel(f"{unit} (your level is boxed)")
    words = f"A table with a row for each level and a column for each skill. {unit}."
    return style.picture(sheet, f"{table.value}-{measure.value}", f"{words} The CSV has the same.")


def spreadsheet(request: ThiefCsv) -> File:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["skill", "level", "chance", "die", "net_percent", "mean_turns", "most_turns"])
    for skill in request.table.skills:
        for level, job in by_level(request.table, skill, request.exploding).items():
            net, mean = f"{float(job.net_chance * 100):.10g}", f"{float(mean_turns(job)):.4f}"
            writer.writerow([skill.value, level, job.chance, job.sides, net, mean, job.most_turns])
    return File(f"time-tax-{request.table.value}.csv", text.getvalue().encode())
