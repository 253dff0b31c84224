"""Reading a roll as it was typed. Whatever is past a limit is refused here, before any die."""

import re
from dataclasses import replace
from itertools import accumulate

from rules.errors import Refusal, Unreadable
from rules.notation.expression import (
    DIGIT_DICE,
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_REPEATS,
    Brackets,
    Expression,
    Negative,
    Operation,
    Pool,
    Term,
    pools,
)
from rules.notation.grammar import parsed
from rules.notation.lookalikes import meanings
from rules.notation.typed import (
    EDGE_WORDS,
    blanked,
    parted,
    roll_spans,
    unwrapped,
    without_visibility,
)
from rules.visibility import most_secret_asked

_EDGE = re.compile(rf"(?<= ){EDGE_WORDS}", re.I)


def read(typed: str) -> Expression:
    """The expression that `typed` means."""
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"A roll can be {MAX_LENGTH} characters long, and this is {len(typed):,}.")
    text = unwrapped(typed)
    rolls = []
    for start, end in roll_spans(text):
        try:
            rolls.append(_read_one(text[start:end]))
        except Unreadable as error:
            raise Unreadable(str(error), text, start + error.position) from None
    expression = replace(
        rolls[0],
        label=", ".join(each.label for each in rolls if each.label),
        visibility=most_secret_asked(each.visibility for each in rolls),
        others=tuple(replace(each, label="", visibility=None) for each in rolls[1:]),
        meanings=_meanings(rolls),
    )
    _check_size(expression)
    return expression


def _read_one(text: str) -> Expression:
    text, visibility = without_visibility(text)
    notation, label = parted(text)
    _check_depth(notation, text)
    expression = _with_edge(parsed(_EDGE.sub(blanked, notation), text), _EDGE.findall(notation))
    if not pools(expression.term):
        raise Refusal("There are no dice in that. Try something like 2d6+1.")
    return replace(expression, label=label, visibility=visibility, meanings=meanings(notation))


def _meanings(rolls: list[Expression]) -> tuple[str, ...]:
    """The whole list of rolls, with each doubtful one taken the first way, then the second."""
    return tuple(
        ", ".join(x.meanings[way] if way < len(x.meanings) else x.notation for x in rolls)
        for way in range(max(len(x.meanings) for x in rolls))
    )


def _check_depth(notation: str, text: str) -> None:
    if notation.count("(") > MAX_DEPTH:
        for position, depth in enumerate(accumulate((c == "(") - (c == ")") for c in notation)):
            if depth > MAX_DEPTH:
                raise Unreadable(f"Brackets can go {MAX_DEPTH} deep.", text, position)


def _check_size(expression: Expression) -> None:
    if len(expression.rolls) > MAX_REPEATS:
        raise Refusal(f"That is over {MAX_REPEATS} rolls, counting repeats.")
    if sum(sum(map(_average_dice, pools(each.term))) for each in expression.rolls) > MAX_DICE:
        raise Refusal(
            f"That takes over {MAX_DICE:,} dice, counting repeats, rerolls and explosions."
        )


def _average_dice(pool: Pool) -> float:
    """How many dice the pool throws on average, or near it if it both rerolls and explodes."""
    each: float = DIGIT_DICE.get(pool.sides, 1)
    if pool.reroll:
        chance = (pool.reroll.last - pool.reroll.first + 1) / pool.sides
        each *= 1 + chance if pool.reroll.once else 1 / (1 - chance)
    if pool.exploding:
        each *= pool.sides / (pool.sides - 1)
    return pool.count * each


def _with_edge(expression: Expression, words: list[str]) -> Expression:
    """The expression with one more die, and the worst or best dropped. Boons cancel banes."""
    net = sum(1 if word.lower().startswith(("boon", "adv")) else -1 for word in words)
    found = pools(expression.term)
    if not net or not found:
        return expression
    is_advantage = words[0].lower().startswith(("adv", "dis"))
    if len(found) > 1 and is_advantage:
        found = [pool for pool in found if pool.sides == 20]
    if len(found) != 1 or found[0].keep != found[0].count:
        raise Refusal(
            f"It is unclear which dice “{words[0]}” is for. Say what to keep instead, as in 3d6kh2."
        )
    (pool,) = found
    low_is_good = expression.target is not None and expression.target.sign[0] == "<"
    good, bad = ("advantage", "disadvantage") if is_advantage else ("boon", "bane")
    edged = replace(
        pool, count=pool.count + 1, lowest=(net > 0) == low_is_good, edge=good if net > 0 else bad
    )
    return replace(expression, term=_swapped(expression.term, pool, edged))


def _swapped(term: Term, old: Pool, new: Pool) -> Term:
    """The term with `new` in the place of `old`."""
    if isinstance(term, Operation):
        return Operation(_swapped(term.left, old, new), term.sign, _swapped(term.right, old, new))
    if isinstance(term, Negative | Brackets):
        return replace(term, inner=_swapped(term.inner, old, new))
    return new if term is old else term
