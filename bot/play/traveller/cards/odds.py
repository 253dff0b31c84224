"""The odds in words. Each card is a whole answer, since its chart may not be allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.cards.card import Card, Section
from bot.cards.markdown import dotted
from bot.charts.labels import METHODS
from bot.play.rolls.cards import heading, modifier_list
from bot.play.traveller.cards import checks
from bot.play.traveller.stored_checks import PreparedCheck
from rules.errors import Refusal
from rules.text import hundredths, percent, signed
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Check, Edge
from rules.traveller.odds import (
    ChainOdds,
    CheckOdds,
    chance_with_push,
    chance_with_retry,
    degree_chances,
)
from rules.traveller.opposed import Method, Verdict

_MOST_LISTED = 13
# For a check with each edge, the chart's two other curves.
_OTHER_EDGES = {
    Edge.PLAIN: {Edge.BOON: "With a boon", Edge.BANE: "With a bane"},
    Edge.BOON: {Edge.PLAIN: "With the boon cancelled", Edge.BANE: "With a bane and no boon"},
    Edge.BANE: {Edge.PLAIN: "With the bane cancelled", Edge.BOON: "With a boon and no bane"},
}


def _in_words(check_odds: CheckOdds) -> str:
    edge = "" if check_odds.edge is Edge.PLAIN else f" with a {check_odds.edge.value}"
    return f"net {signed(check_odds.net)}{edge}"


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
    task: PreparedCheck,
    rule: ChainRule,
    auto_success: bool,
    retries: bool,
) -> Card:
    """A check's chance, what would change it, and the chance of each degree."""
    asked, check_odds = task.check, CheckOdds.of(task.check)
    automatic = _automatic(asked, auto_success)
    choices = _what_if(asked, auto_success)
    if retries and not automatic and asked.chance < 1:
        choices += [
            f"Pushing a failure: **{percent(chance_with_push(asked))}** in all",
            f"Retrying it once as a chain: **{percent(chance_with_retry(asked, rule))}** in all",
        ]
    degrees = [
        f"{degree.value}: {percent(chance)}"
        for degree, chance in reversed(degree_chances(check_odds).items())
        if chance
    ]
    lines = [dotted(modifier_list(asked.all_modifiers), _in_words(check_odds))]
    return Card(
        "Automatic success" if automatic else f"{percent(asked.chance)} to succeed",
        lines,
        heading(task.subject, checks.difficulty(asked)),
        sections=[
            Section("What would change it", choices),
            Section("If it were rolled" if automatic else "Degrees", degrees),
        ],
        footer="Net is all the modifiers less the target",
    )


def chain(links: Sequence[CheckOdds], odds: ChainOdds, rule: ChainRule) -> Card:
    """Each link's chance, and the modifiers that the last one may pass on."""
    lines = [
        f"Link {number} · {_in_words(link)} · **{percent(chance)}**"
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
    ours: CheckOdds,
    theirs: CheckOdds,
    method: Method,
    odds: Mapping[Method, Mapping[Verdict, Fraction]],
) -> Card:
    """The chances to win, tie and lose by each method, with the chosen one first."""
    lines = [f"You at {_in_words(ours)}, against {_in_words(theirs)}"]
    for each in sorted(Method, key=lambda other: other is not method):
        chances = (f"{verdict.value} **{percent(p)}**" for verdict, p in odds[each].items())
        lines += [f"{METHODS[each]}:", dotted(*chances)]
    return Card(f"{percent(odds[method][Verdict.WIN])} to win", lines)
