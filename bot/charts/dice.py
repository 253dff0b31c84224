"""How the bot's dice fell."""

from bot.cards.card import File
from bot.charts import style
from bot.charts.labels import verdict
from bot.charts.requests import DiceBars
from rules.text import counted


def bars(request: DiceBars) -> File:
    """A bar for each face, against what fair dice would average."""
    tally = request.tally
    sheet, axes = style.chart(
        f"{counted(tally.dice, 'roll')} of a d{tally.sides}: {verdict(tally)}"
    )
    width = tally.sides // len(tally.counts)
    faces = range(width, tally.sides + 1, width)
    axes.bar(faces, tally.counts, 0.8 * width, color=style.SKY, label="These dice")
    axes.axhline(tally.dice / len(faces), color=style.INK, ls="--", label="Fair, on average")
    axes.set(xlabel="Face" if width == 1 else "Ten faces, up to", ylabel="Times rolled")
    axes.set_xticks(faces if len(faces) <= 12 else faces[1::2])
    axes.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    sheet.legend(loc="outside lower center", ncols=2)
    counts = ", ".join(map(str, tally.counts))
    return style.picture(sheet, "dice", f"A bar for each face, lowest first: {counts}.")
