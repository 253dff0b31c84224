"""The grammar of dice notation. Whatever is past a limit is refused here, before any roll."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rules.errors import Refusal, Unreadable
from rules.notation.expression import (
    D66,
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_REPEATS,
    MAX_SIDES,
    Brackets,
    Expression,
    Negative,
    Operation,
    Pool,
    Target,
    Term,
    bounds,
    pools,
)
from rules.notation.typed import EDGE_WORDS, blanked, parted, unwrapped

_POOL = r"([0-9]*)d([0-9]+|%)?(!)?(?:([kd][hl]?)([0-9]+)|([kd][hl]))?(!)?"
_GRAMMAR = rf"""
start: [REPEATS] sum [target]
?sum: product | sum ADD product -> operation
?product: atom | product MULTIPLY atom -> operation
?atom: NUMBER -> number | POOL -> pool | ADD atom -> signed | "(" sum ")" -> brackets
target: COMPARE [ADD] NUMBER | OR_MORE -> or_more

REPEATS.3: /[0-9]+ ?#/
POOL.2: /(?=[0-9]+d|d[0-9%])(?<![0-9]){_POOL}/i
OR_MORE.1: /(?<= )[0-9]+\+/
NUMBER: /[0-9]+/
ADD: /[-+]/
MULTIPLY: /[*x\/]/i
COMPARE: /[<>=]=|=[<>]|[<>=≥≤]/
%ignore " "
"""
_POOL_PARTS = re.compile(_POOL, re.I)
_EDGE = re.compile(rf"(?<= ){EDGE_WORDS}", re.I)
_COMPARISONS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}


class _Fault(Exception):
    """A refusal from inside the parser, which does not know the text as it was typed."""

    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message)
        self.position = token.start_pos or 0


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def start(self, repeats: Token | None, term: Term, target: Target | None) -> Expression:
        times = int(repeats.rstrip(" #")) if repeats else 1
        if repeats and not 1 <= times <= MAX_REPEATS:
            raise _Fault(f"A roll can be repeated 1 to {MAX_REPEATS} times.", repeats)
        return Expression(term, times, target)

    def operation(self, left: Term, sign: Token, right: Term) -> Term:
        if sign == "/":
            least, most = bounds(right)
            if least <= 0 <= most:
                raise _Fault("This could divide by zero.", sign)
        return Operation(left, "×" if sign in "*xX" else str(sign), right)

    def number(self, digits: Token) -> Term:
        return int(digits)

    def signed(self, sign: Token, inner: Term) -> Term:
        return Negative(inner) if sign == "-" else inner

    def brackets(self, inner: Term) -> Term:
        return Brackets(inner)

    def target(self, compare: Token, sign: Token | None, digits: Token) -> Target:
        return Target(_COMPARISONS.get(compare, str(compare)), int(f"{sign or ''}{digits}"))

    def or_more(self, token: Token) -> Target:
        return Target(">=", int(token[:-1]))

    def pool(self, token: Token) -> Term:
        parts = _POOL_PARTS.fullmatch(token.lower())
        assert parts
        counted, size, before, how, many, how_one, after = parts.groups()
        count, sides = int(counted or 1), 100 if size == "%" else int(size or 6)
        if not 1 <= count <= MAX_DICE:
            raise _Fault(f"Roll 1 to {MAX_DICE:,} dice.", token)
        if not 1 <= sides <= MAX_SIDES:
            raise _Fault(f"A die has 1 to {MAX_SIDES:,} sides.", token)
        if before and after:
            raise _Fault("One ! is enough to explode these dice.", token)
        if (before or after) and sides in (1, D66):
            raise _Fault(f"A d{sides} cannot explode. Take the ! away.", token)
        keep, lowest = count, False
        if how := how or how_one:
            keep = int(many or 1) if how[0] == "k" else count - int(many or 1)
            lowest = how in ("kl", "dh") and keep < count
            if not 1 <= keep <= count:
                raise _Fault(f"Keep at least one of these dice, and at most {count}.", token)
        return Pool(count, sides, keep, lowest, bool(before or after))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def read(typed: str) -> Expression:
    """The expression that `typed` means."""
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"A roll can be {MAX_LENGTH} characters long, and this is {len(typed):,}.")
    text = unwrapped(typed)
    notation, label = parted(text)
    _check_depth(notation, text)
    edges = _EDGE.findall(notation)
    expression = _parsed(_EDGE.sub(blanked, notation), text)
    if edges:
        expression = _with_edge(expression, edges)
    _check_dice(expression)
    return replace(expression, label=label) if label else expression


def _parsed(notation: str, text: str) -> Expression:
    try:
        expression = _parser().parse(notation)
    except _Fault as fault:
        raise Unreadable(str(fault), text, fault.position) from None
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            message, position = "The roll stops short here.", len(notation.rstrip())
        else:
            message, position = "I can't read the roll from here.", error.pos_in_stream or 0
        raise Unreadable(
            f"{message} Try something like 2d6+1, or see /help topic:Dice.", text, position
        ) from None
    assert isinstance(expression, Expression)
    return expression


def _check_depth(notation: str, text: str) -> None:
    if notation.count("(") > MAX_DEPTH:
        for position, depth in enumerate(accumulate((c == "(") - (c == ")") for c in notation)):
            if depth > MAX_DEPTH:
                raise Unreadable(f"Brackets can go {MAX_DEPTH} deep.", text, position)


def _check_dice(expression: Expression) -> None:
    """Exploding dice count for as many as they come to on average."""
    dice = expression.repeats * sum(
        pool.count * (pool.sides / (pool.sides - 1) if pool.exploding else 1 + (pool.sides == D66))
        for pool in pools(expression.term)
    )
    if not dice:
        raise Refusal("There are no dice in that. Try something like 2d6+1.")
    if dice > MAX_DICE:
        raise Refusal(f"That takes over {MAX_DICE:,} dice, counting repeats and explosions.")


def _with_edge(expression: Expression, words: list[str]) -> Expression:
    """One more die, and the worst or best dropped. Boons and banes cancel one for one."""
    net = sum(1 if word.lower().startswith(("boon", "adv")) else -1 for word in words)
    found = list(pools(expression.term))
    if not net or not found:
        return expression
    if len(found) > 1 and words[0].lower().startswith(("adv", "dis")):
        found = [pool for pool in found if pool.sides == 20]
    if len(found) != 1 or found[0].keep != found[0].count:
        raise Refusal(
            f"It is unclear which dice “{words[0]}” is for. Say what to keep instead, as in 3d6kh2."
        )
    (pool,) = found
    low_is_good = expression.target is not None and expression.target.sign[0] == "<"
    edged = replace(pool, count=pool.count + 1, lowest=(net > 0) == low_is_good)
    return replace(expression, term=_swapped(expression.term, pool, edged))


def _swapped(term: Term, old: Pool, new: Pool) -> Term:
    if isinstance(term, Operation):
        return Operation(_swapped(term.left, old, new), term.sign, _swapped(term.right, old, new))
    if isinstance(term, Negative | Brackets):
        return replace(term, inner=_swapped(term.inner, old, new))
    return new if term is old else term
