"""Charts of checks, chains and opposed checks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.cards.card import File
from bot.cards.odds import METHODS
from bot.charts import style
from bot.charts.requests import ChainMaps, ChainSpread, CheckCurves, OpposedMaps
from rules.text import percent, signed
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Edge, success_chance
from rules.traveller.odds import Footing, chain_grid, chain_odds, opposed_odds
from rules.traveller.opposed import Method, Verdict

_NET = "Net modifier (modifiers − target)"
_LINES = {
    Edge.BOON: (style.BLUE, "^", "--"),
    Edge.PLAIN: (style.INK, "o", "-"),
    Edge.BANE: (style.VERMILION, "v", ":"),
}
Grid = Sequence[Sequence[Fraction]]


def check_curves(request: CheckCurves) -> File:
    own = request.footing
    nets = range(min(own.net, -13), max(own.net, -2) + 1)
    boon, plain, bane = (success_chance(own.net, edge) for edge in _LINES)
    title = f"A boon turns {percent(plain)} into {percent(boon)}, and a bane into {percent(bane)}"
    if plain in (0, 1):
        title = f"At net {signed(own.net)} a check cannot {'fail' if plain else 'succeed'}"
    sheet, (axes,) = style.figure(title, 4.6)
    for edge, (colour, marker, line) in _LINES.items():
        chances = [float(success_chance(net, edge)) for net in nets]
        axes.plot(nets, chances, line, color=colour, marker=marker, ms=5, label=edge.value.title())
    axes.set(xlabel=_NET, ylabel="Chance of success", ylim=(-0.03, 1.03))
    axes.set_xticks(*style.signed_ticks(range(nets.start, nets.stop)[:: 1 + len(nets) // 40 * 2]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    sheet.legend(loc="outside lower center", ncols=3)
    chance = success_chance(own.net, own.edge)
    clear = (0.19, 0.9) if own.net < -6 else (0.8, 0.12)
    style.mark(axes, own.net, float(chance), f"You: {percent(chance)}", clear)
    return style.picture(
        sheet,
        "check",
        "Three rising curves of chance against net modifier: boon, plain and bane. "
        f"Yours is marked at net {signed(own.net)}, {percent(chance)}.",
    )


def chain_spread(request: ChainSpread) -> File:
    own, rule = request.first, request.rule
    nets = style.around(range(-16, 3), own.net)
    spreads = [chain_odds([Footing(net, own.edge)], rule).passed_on for net in nets]
    own_spread = spreads[nets.index(own.net)]
    helps, hurts = (
        sum((p for modifier, p in own_spread.items() if modifier * sign > 0), Fraction(0))
        for sign in (1, -1)
    )
    title = f"Your first link helps {percent(helps)} of the time, and hurts {percent(hurts)}"
    sheet, (axes,) = style.figure(title, 5.2)
    bottoms = [0.0] * len(nets)
    # Under the effect rule there are too many values to colour, so the ends are pooled.
    pooled = rule is ChainRule.EFFECT
    for band in range(-3, 4):
        heights = [
            float(sum(p for modifier, p in spread.items() if max(-3, min(modifier, 3)) == band))
            for spread in spreads
        ]
        if any(heights):
            ends = {-3: " or less", 3: " or more"}.get(band, "") * pooled
            colour = matplotlib.colormaps["PuOr"](0.5 + band * 0.15)
            label = f"{signed(band)}{ends}"
            axes.bar(nets, heights, 1, bottoms, color=colour, ec="#666666", lw=0.4, label=label)
            bottoms = [bottom + height for bottom, height in zip(bottoms, heights, strict=True)]
    for edge, weight in (("white", 5), (style.INK, 2.5)):
        axes.bar(own.net, 1, 1, fill=False, ec=edge, lw=weight, clip_on=False)
    axes.text(own.net, 1.02, "You", ha="center", fontweight="bold")
    axes.set(xlabel=_NET, ylabel="Share of rolls", ylim=(0, 1.09))
    axes.set_xticks(*style.signed_ticks(nets))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    legend_title = f"Modifier passed on (rule: {rule.value})"
    sheet.legend(loc="outside lower center", ncols=4, title=legend_title, columnspacing=1)
    return style.picture(
        sheet,
        "chain-spread",
        "Stacked bars of the modifier that a link passes on, against its net modifier. "
        f"Yours is marked at net {signed(own.net)}.",
    )


def chain_maps(request: ChainMaps) -> File:
    first, second = request.first, request.second
    table = ChainRule.PRINTING_2016 if request.rule is ChainRule.EFFECT else request.rule
    rows, columns = (style.around(range(-17, 3), link.net) for link in (first, second))
    firsts = [Footing(net, first.edge) for net in rows]
    seconds = [Footing(net, second.edge) for net in columns]
    grids = {
        f"By the {table.value} table": chain_grid(firsts, seconds, table),
        "By raw Effect": chain_grid(firsts, seconds, ChainRule.EFFECT),
    }
    sheet, figures = _heat_maps(
        "The table softens what the first link does to the second",
        grids,
        ("Second link's net modifier", columns, second.net),
        ("First link's net", rows, first.net),
        "Second link succeeds",
    )
    return style.picture(
        sheet, "chain-maps", f"Two heat maps of the second link's chance. {figures}"
    )


def opposed_maps(request: OpposedMaps) -> File:
    ours, theirs, target = request.ours, request.theirs, request.target
    own, other = ours.net + target, theirs.net + target
    columns, rows = style.around(range(-4, 9), own), style.around(range(-4, 9), other)

    def wins(method: Method, x: int, y: int) -> Fraction:
        sides = Footing(x - target, ours.edge), Footing(y - target, theirs.edge)
        return opposed_odds(*sides, method, request.rule)[Verdict.WIN]

    sheet, figures = _heat_maps(
        "By Effect only the gap counts; in a negative chain the target does too",
        {name: [[wins(how, x, y) for x in columns] for y in rows] for how, name in METHODS.items()},
        ("Your modifier", columns, own),
        ("Opponent's modifier", rows, other),
        "You win",
    )
    return style.picture(sheet, "opposed", f"Two heat maps of your chance to win. {figures}")


def _heat_maps(
    title: str,
    grids: Mapping[str, Grid],
    across: tuple[str, range, int],
    up: tuple[str, range, int],
    meaning: str,
) -> tuple[Figure, str]:
    """Each axis is its label, its values and the asker's own. Also returns theirs in words."""
    (x_label, xs, x), (y_label, ys, y) = across, up
    sheet, panels = style.figure(title, 8, len(grids))
    figures = []
    for axes, (name, grid) in zip(panels, grids.items(), strict=True):
        cells = [[float(chance) for chance in row] for row in grid]
        mesh = axes.pcolormesh(xs, ys, cells, cmap=style.HEAT, vmin=0, vmax=1)
        chance = percent(grid[ys.index(y)][xs.index(x)])
        figures.append(f"{name}, your case is {chance}.")
        axes.set(title=f"{name} (your box: {chance})", xlabel=x_label, ylabel=y_label)
        axes.set_xticks(*style.signed_ticks(xs))
        axes.set_yticks(*style.signed_ticks(ys))
        style.outline(axes, x, y)
    sheet.colorbar(
        mesh, ax=panels, location="bottom", label=meaning, format=PercentFormatter(1), pad=0.02
    )
    return sheet, " ".join(figures)
