"""The look that all charts share: upright, with large type, on paper that suits either theme."""

import io
import textwrap
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Rectangle

from bot.cards.card import File

# Okabe and Ito's palette, which the colour-blind can tell apart. Lines differ in shape too.
BLUE, ORANGE, GREEN, VERMILION, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9"
INK, PAPER = "#1E1F22", "#F7F7F5"
HEAT = "cividis"

matplotlib.rcParams.update(
    {
        "font.size": 12,
        "axes.titlesize": 12,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.facecolor": PAPER,
        "axes.axisbelow": True,
        "figure.facecolor": PAPER,
        "grid.color": "#D9D9D6",
        "legend.frameon": False,
        "legend.fontsize": 11,
        "text.color": INK,
    }
)


def figure(title: str, height: float, panels: int = 1) -> tuple[Figure, list[Axes]]:
    """Panels are stacked, since a phone has no room for two abreast."""
    # The margin keeps the title clear of the corners, which Discord rounds off.
    sheet = Figure(
        figsize=(5, height), dpi=160, layout=ConstrainedLayoutEngine(h_pad=0.1, w_pad=0.08)
    )
    sheet.suptitle(textwrap.fill(title, 40), fontsize=13.5, fontweight="bold")
    return sheet, [sheet.add_subplot(panels, 1, number + 1) for number in range(panels)]


def picture(sheet: Figure, name: str, description: str) -> File:
    png = io.BytesIO()
    sheet.savefig(png, format="png", metadata={"Software": None})
    title = " ".join(sheet.get_suptitle().split())
    return File(f"{name}.png", png.getvalue(), f"{title}. {description}")


def mark(axes: Axes, x: float, y: float, words: str, label_at: tuple[float, float]) -> None:
    """Ring the asker's own case. `label_at` is an empty spot, as fractions of the panel."""
    axes.plot(x, y, "o", ms=14, mfc="none", mec=INK, mew=2.2, clip_on=False, zorder=5)
    axes.annotate(
        words,
        (x, y),
        xytext=label_at,
        textcoords="axes fraction",
        ha="center",
        va="center",
        fontweight="bold",
        bbox={"boxstyle": "round,pad=0.25", "fc": "white", "ec": INK},
        arrowprops={"arrowstyle": "-", "color": INK, "lw": 0.8, "shrinkB": 8},
        zorder=6,
    )


def outline(axes: Axes, x: float, y: float, width: float = 1) -> None:
    """Box cells of a heat map, in two colours so that it shows on any."""
    for colour, weight in (("white", 5), (VERMILION, 2.5)):
        corner = (x - 0.5, y - 0.5)
        axes.add_patch(Rectangle(corner, width, 1, fill=False, ec=colour, lw=weight, clip_on=False))


def around(usual: range, own: int) -> range:
    """The usual span of an axis, slid along if need be to hold the asker's value."""
    shift = min(own - usual[0], 0) + max(own - usual[-1], 0)
    return range(usual.start + shift, usual.stop + shift)


def signed_ticks(values: Sequence[int]) -> tuple[list[int], list[str]]:
    ticks = [value for value in values if value % (4 if len(values) > 16 else 2) == 0]
    return ticks, [f"{tick:+}".replace("-", "−") if tick else "0" for tick in ticks]
