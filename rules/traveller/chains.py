"""Task chains: one check's Effect becomes the next one's modifier."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from rules.traveller.checks import Check, Degree, Modifier, Result


class ChainRule(Enum):
    PRINTING_2016 = "2016"
    PRINTING_2022 = "2022"
    EFFECT = "effect"


_TABLES = {
    ChainRule.PRINTING_2016: dict(zip(Degree, (-3, -2, -1, 0, 1, 2), strict=True)),
    ChainRule.PRINTING_2022: dict(zip(Degree, (-3, -2, -1, 1, 2, 3), strict=True)),
}


def chain_modifier(effect: int, rule: ChainRule) -> int:
    """What a check with this Effect passes on."""
    return effect if rule is ChainRule.EFFECT else _TABLES[rule][Degree.of(effect)]


@dataclass(frozen=True)
class Link:
    """One check in a chain. A helper's takes no modifier, and adds to the next link's."""

    result: Result
    helper: bool = False


def waiting(links: Iterable[Link], rule: ChainRule, hinder: bool = False) -> tuple[Modifier, ...]:
    """The modifiers that the next link receives.

    `hinder` reverses the previous link's alone: helpers are on the side of whoever rolls next.
    """
    modifiers: list[Modifier] = []
    for link in links:
        value = chain_modifier(link.result.effect, rule)
        if link.helper:
            modifiers.append(Modifier("help", value))
        else:
            modifiers = [Modifier("negative chain", -value) if hinder else Modifier("chain", value)]
    return tuple(modifiers)


def retry(check: Check, failed_effect: int, rule: ChainRule) -> Check:
    """`check` as first tried, chained to its latest failure alone."""
    return check.plus(Modifier("retry", chain_modifier(failed_effect, rule)))
