"""What the table is told of an attack's outcome. It is drawn from `SeenHit` alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Card, Tone
from bot.cards.markdown import clip, dotted, escape
from bot.play.rolls.cards import tone_of
from rules.text import counted


@dataclass(frozen=True)
class SeenHit:
    """An attack on someone. The `damage` is known only if they are one of the party."""

    attacker: str
    target: str
    is_hit: bool
    damage: int | None
    condition: str
    is_dodged: bool = False


def _outcome(hit: SeenHit, hits: str, misses: str, with_condition: bool = True) -> str:
    """As in "hits Kesh for 5 · hurt"."""
    target, dodged = clip(hit.target, 30), "dodging" if hit.is_dodged else None
    if not hit.is_hit:
        return dotted(misses.format(target), dodged)
    damage = "" if hit.damage is None else f" for {hit.damage}"
    return dotted(f"{hits} {target}{damage}", dodged, hit.condition * with_condition)


def lines(hits: Sequence[SeenHit]) -> list[str]:
    """A line for each attack. How a target stands is said after the last hit on them."""
    last = {x.target: place for place, x in enumerate(hits) if x.is_hit}
    return [
        f"**{escape(clip(x.attacker, 30))}** "
        + escape(_outcome(x, "hits", "misses {}", last.get(x.target) == place))
        for place, x in enumerate(hits)
    ]


def awaiting(target: str) -> str:
    """The line of an attack that has yet to be applied."""
    return f"At **{escape(clip(target, 30))}** · waiting for the GM"


def with_outcomes(card: Card, hits: Sequence[SeenHit], attacks: int, waiting: int) -> Card:
    """A card of so many `attacks`, with the outcomes of those that have a target on top."""
    if not hits:
        return card
    landed = sum(x.is_hit for x in hits)
    if attacks > 1:
        title = dotted(
            f"{landed} of {counted(attacks, 'attack')} hit",
            f"{waiting} waiting for the GM" if waiting else None,
        )
        return replace(card, title=title, lines=[*lines(hits), *card.lines], tone=Tone.PLAIN)
    rolled = [escape(card.title)] if landed and card.title else []
    title = _outcome(hits[0], "Hits", "Miss · {}")
    return replace(card, title=title, lines=[*rolled, *card.lines], tone=tone_of(bool(landed)))
