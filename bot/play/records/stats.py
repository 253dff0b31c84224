"""The card that says how fairly the dice fell."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.charts.labels import verdict
from rules.fairness import Tally
from rules.text import counted


def stats(tallies: Sequence[Tally], whose: str) -> Card:
    """The card of /log stats. `whose` names the player, or everyone."""
    lines = [
        f"**d{x.sides}** · {counted(x.dice, 'roll')} · average {x.mean:.2f}, "
        f"where fair is {(x.sides + 1) / 2}\nVerdict: {verdict(x)}."
        for x in tallies
    ]
    footer = "Only dice that the bot rolled in public, by a chi-squared test"
    return Card("How the dice fell", lines or ["No public rolls yet."], whose, footer=footer)
