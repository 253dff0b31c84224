"""Charts of checks, chains and opposed checks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.cards.card import File
from bot.charts import style
from bot.charts.labels import METHODS
from bot.charts.requests import ChainMaps, ChainSpread, CheckCurves, OpposedMaps
from rules.text import percent, signed
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Edge, Modifier, success_chance
from rules.traveller.odds import CheckOdds, chain_grid, chain_odds, opposed_odds
from rules.traveller.opposed import Verdict

_NET = "Net (modifiers − target)"
_LINES = {
    Edge.BOON: (style.BLUE, "^", "--"),
    Edge.PLAIN: (style.INK, "o", "-"),
    Edge.BANE: (style.VERMILION, "v", ":"),
}
Grid = Sequence[Sequence[Fraction]]


class _Axis(NamedTuple):
    """An axis of a heat map: its label, its values, and the asker's own value."""

    label: str
    values: range
    own: int


def _is_automatic(request: CheckCurves, odds: CheckOdds) -> bool:
    """Whether the asker's check, moved to this net and edge, would need no roll."""
    if (check := request.auto_success) is None:
        return False
    check = replace(check, boons=int(odds.edge is Edge.BOON), banes=int(odds.edge is Edge.BANE))
    return check.plus(Modifier("", odds.net - check.net)).is_routine


def check_curves(request: CheckCurves) -> File:
    """Three curves of chance against net modifier: with a boon, plain, and with a bane."""
    own = request.odds

    def chance(net: int, edge: Edge) -> Fraction:
        is_automatic = _is_automatic(request, CheckOdds(net, edge))
        return Fraction(1) if is_automatic else success_chance(net, edge)

    boon, plain, bane = (chance(own.net, edge) for edge in _LINES)
    yours = percent(chance(own.net, own.edge))
    if _is_automatic(request, own):
        title, yours = "This check succeeds with no roll", "automatic"
    elif boon == bane:
        title = f"At net {signed(own.net)} a check cannot {'fail' if plain else 'succeed'}"
    else:
        title = (
            f"A boon turns {percent(plain)} into {percent(boon)}, and a bane into {percent(bane)}"
        )
    sheet, axes = style.chart(title)
    nets = range(min(own.net, -13), max(own.net, -2) + 1)
    for edge, (colour, marker, line) in _LINES.items():
        chances = [float(chance(net, edge)) for net in nets]
        axes.plot(nets, chances, line, color=colour, marker=marker, ms=4, label=edge.value.title())
    axes.set(xlabel=_NET, ylabel="Chance of success", ylim=(-0.03, 1.03))
    axes.set_xticks(*style.signed_ticks(nets))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    sheet.legend(loc="outside lower center", ncols=3)
    height = float(chance(own.net, own.edge))
    clear = (0.22, 0.9) if height < 0.5 else (0.75, 0.12)
    style.mark(axes, own.net, height, f"You: {yours}", clear)
    return style.picture(
        sheet,
        "check",
        "Three rising curves of chance against net modifier: boon, plain and bane. "
        f"Yours is marked at net {signed(own.net)}, {yours}.",
    )


def chain_spread(request: ChainSpread) -> File:
    """Stacked bars of the modifier that a link passes on, against its net modifier."""
    own, rule = request.first, request.rule
    nets = style.around(range(-16, 3), own.net)
    spreads = [chain_odds([CheckOdds(net, own.edge)], rule).passed_on for net in nets]
    own_spread = spreads[nets.index(own.net)]
    helps = sum((p for modifier, p in own_spread.items() if modifier > 0), Fraction(0))
    hurts = sum((p for modifier, p in own_spread.items() if modifier < 0), Fraction(0))
    sheet, axes = style.chart(
        f"Your first link helps {percent(helps)} of the time, and hurts {percent(hurts)}"
    )
    bottoms = [0.0] * len(nets)
    # Under the effect rule there are too many values to colour, so the ends are pooled.
    pooled = {-3: "≤", 3: "≥"} if rule is ChainRule.EFFECT else {}
    for band in range(-3, 4):
        heights = [
            float(sum(p for modifier, p in spread.items() if max(-3, min(modifier, 3)) == band))
            for spread in spreads
        ]
        if any(heights):
            colour = matplotlib.colormaps["PuOr"](0.5 + band * 0.15)
            label = f"{pooled.get(band, '')}{signed(band)}"
            axes.bar(nets, heights, 1, bottoms, color=colour, ec="#666666", lw=0.4, label=label)
            bottoms = [bottom + height for bottom, height in zip(bottoms, heights, strict=True)]
    for edge, weight in (("white", 4), (style.INK, 2)):
        axes.bar(own.net, 1, 1, fill=False, ec=edge, lw=weight, clip_on=False)
    axes.text(own.net, 1.03, "You", ha="center", fontweight="bold")
    axes.set(xlabel=_NET, ylabel="Share of rolls", ylim=(0, 1.1))
    axes.set_xticks(*style.signed_ticks(nets))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(
        loc="center left",
        bbox_to_anchor=(0.97, 0.46),
        title="Passes\non",
        handlelength=1,
        reverse=True,
    )
    return style.picture(
        sheet,
        "chain-spread",
        "Stacked bars of the modifier that a link passes on, against its net modifier. "
        f"Yours is marked at net {signed(own.net)}.",
    )


def chain_maps(request: ChainMaps) -> File:
    """A heat map of the second link's chance."""
    first, second, rule = request.first, request.second, request.rule
    rows, columns = (style.around(range(-17, 3), link.net) for link in (first, second))
    firsts = [CheckOdds(net, first.edge) for net in rows]
    seconds = [CheckOdds(net, second.edge) for net in columns]
    is_raw = rule is ChainRule.EFFECT
    how = "By raw Effect" if is_raw else f"By the {rule.value} table"
    sheet = _heat_map(
        f"{how}, your second link succeeds",
        chain_grid(firsts, seconds, rule),
        across=_Axis("Second link's net", columns, second.net),
        up=_Axis("First link's net", rows, first.net),
    )
    words = "A heat map of the second link's chance, by each link's net modifier."
    return style.picture(sheet, "chain-maps-effect" if is_raw else "chain-maps", words)


def opposed_maps(request: OpposedMaps) -> File:
    """A heat map of the asker's chance to win."""
    ours, theirs, target, method = request.ours, request.theirs, request.target, request.method
    own, other = ours.net + target, theirs.net + target
    columns, rows = style.around(range(-4, 9), own), style.around(range(-4, 9), other)

    def wins(x: int, y: int) -> Fraction:
        sides = CheckOdds(x - target, ours.edge), CheckOdds(y - target, theirs.edge)
        return opposed_odds(*sides, method, request.rule)[Verdict.WIN]

    sheet = _heat_map(
        f"{METHODS[method]}, you win",
        [[wins(x, y) for x in columns] for y in rows],
        across=_Axis("Your modifier", columns, own),
        up=_Axis("Opponent's modifier", rows, other),
    )
    words = "A heat map of your chance to win, by each side's modifier."
    return style.picture(sheet, f"opposed-{method.value}", words)


def _heat_map(title: str, grid: Grid, across: _Axis, up: _Axis) -> Figure:
    """A map of chances with the asker's cell boxed. Its chance is added to the title."""
    own = grid[up.values.index(up.own)][across.values.index(across.own)]
    sheet, axes = style.chart(f"{title} {percent(own)} of the time")
    cells = [[float(chance) for chance in row] for row in grid]
    mesh = axes.pcolormesh(across.values, up.values, cells, cmap=style.HEAT, vmin=0, vmax=1)
    axes.set(xlabel=f"{across.label} (yours is boxed)", ylabel=up.label)
    axes.set_xticks(*style.signed_ticks(across.values))
    axes.set_yticks(*style.signed_ticks(up.values))
    style.outline(axes, across.own, up.own)
    sheet.colorbar(mesh, format=PercentFormatter(1), ticks=[0, 0.25, 0.5, 0.75, 1], pad=0.01)
    return sheet
