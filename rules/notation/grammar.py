"""The grammar of one roll, without its label, visibility, boons and banes."""

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rules.errors import Refusal, Unreadable
from rules.notation.expression import (
    MAX_DICE,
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
from rules.notation.pool_options import OPTION, with_option

VERSUS = r"""(?:
    (?: (?:vs\.?|versus|against) [ ]? (?:dc|tn)? | dc | tn ) [ ]? [0-9]+ \+?    # vs 8+, DC 15
)"""
"""A verbose pattern for a target that is given in words."""

_GRAMMAR = rf"""
start: [REPEATS] sum [target]
?sum: product
    | sum ADD product -> operation
?product: atom
    | DESTRUCTIVE -> destructive
    | product MULTIPLY atom -> operation
?atom: NUMBER -> number
    | DICE OPTION* -> pool
    | ADD atom -> signed
    | "(" sum ")" -> brackets
target: COMPARE [ADD] NUMBER
    | OR_MORE -> or_more
    | VERSUS -> versus

// 6#3d6, or 6 3d6
REPEATS.4: /[0-9]+( ?#| (?=[0-9]+d))/i
// 2DD
DESTRUCTIVE.3: /[0-9]+dd(?![0-9hl])/i
// 2d6, d%, d1,000, 2D, or at the start 2 d6
DICE.2: /(^[0-9]+ |[0-9]*)d(10?,000|[0-9]+|%)|[0-9]+d/i
OPTION.2: /{OPTION}/ix
VERSUS.3: /{VERSUS}/ix
// The 8+ in 2d6 8+
OR_MORE.1: /(?<= )[0-9]+\+(?= *$)/
// 1,000 or 1000
NUMBER: /[0-9]{{1,3}}(,[0-9]{{3}})+(?![0-9])|[0-9]+/
ADD: /[-+]/
MULTIPLY: /[*x]|\/\/?/i
COMPARE: /[<>=]=|=[<>]|[<>=≥≤]/
%ignore " "
"""
_COMPARISONS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}
_NAMED_SIZES = {"": 6, "%": 100, "00": 100, "000": 1000}
_DESTRUCTIVE_MULTIPLE = 10


class _Fault(Exception):
    """A refusal from inside the parser, which does not know the text as it was typed."""

    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message)
        self.position = token.start_pos or 0


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    """Builds the expression, with a method for each rule of the grammar."""

    def start(self, repeats: Token | None, term: Term, target: Target | Token | None) -> Expression:
        times = _number(repeats) if repeats else 1
        if repeats and not 1 <= times <= MAX_REPEATS:
            raise _Fault(f"A roll can be repeated 1 to {MAX_REPEATS} times.", repeats)
        if isinstance(target, Token):
            number = _number(target)
            if not target.endswith("+") and any(pool.sides == 100 for pool in pools(term)):
                advice = f"Type <= {number} or >= {number}."
                raise _Fault(f"A d100 may have to roll under or over. {advice}", target)
            target = Target(">=", number)
        return Expression(term, times, target)

    def operation(self, left: Term, sign: Token, right: Term) -> Term:
        if sign.startswith("/"):
            least, most = bounds(right)
            if least <= 0 <= most:
                raise _Fault("This could divide by zero.", sign)
        return Operation(left, "×" if sign in "*xX" else sign[0], right)

    def number(self, digits: Token) -> Term:
        return _number(digits)

    def pool(self, dice: Token, *options: Token) -> Term:
        counted, _, size = dice.lower().partition("d")
        sides = _NAMED_SIZES.get(size) or _number(size)
        pool = _plain_pool(int(counted or 1), sides, dice)
        for option in options:
            try:
                pool = with_option(pool, option)
            except Refusal as refusal:
                raise _Fault(str(refusal), option) from None
        return pool

    def destructive(self, dice: Token) -> Term:
        """Traveller's destructive damage, in which 2DD is 2d6 × 10."""
        return Operation(_plain_pool(_number(dice), 6, dice), "×", _DESTRUCTIVE_MULTIPLE)

    def signed(self, sign: Token, inner: Term) -> Term:
        return Negative(inner) if sign == "-" else inner

    def brackets(self, inner: Term) -> Term:
        return Brackets(inner)

    def target(self, compare: Token, sign: Token | None, digits: Token) -> Target:
        number = -_number(digits) if sign == "-" else _number(digits)
        return Target(_COMPARISONS.get(compare.value, compare.value), number)

    def or_more(self, digits: Token) -> Target:
        return Target(">=", _number(digits))

    def versus(self, words: Token) -> Token:
        """Left for `start`, since its meaning depends on the dice."""
        return words


def _number(text: str) -> int:
    """The number that the digits in `text` make."""
    return int("".join(filter(str.isdigit, text)))


def _plain_pool(count: int, sides: int, token: Token) -> Pool:
    if not 1 <= count <= MAX_DICE:
        raise _Fault(f"Roll 1 to {MAX_DICE:,} dice.", token)
    if not 1 <= sides <= MAX_SIDES:
        raise _Fault(f"A die has 1 to {MAX_SIDES:,} sides.", token)
    return Pool(count=count, sides=sides, keep=count)


# Built on import, so that the first roll does not hold up the event loop.
_PARSER = Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def parsed(notation: str, text: str) -> Expression:
    """What bare notation means. An error points into `text`, which it was taken from."""
    try:
        expression = _PARSER.parse(notation)
    except _Fault as fault:
        raise Unreadable(str(fault), text, fault.position) from None
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            position = len(notation.rstrip())
            words_follow = text[position:].strip()
            message = (
                "Words can't finish this sum." if words_follow else "The roll stops short here."
            )
        else:
            message, position = "I can't read the roll from here.", error.pos_in_stream or 0
        raise Unreadable(
            f"{message} Try something like 2d6+1, or see /help topic:Dice.", text, position
        ) from None
    assert isinstance(expression, Expression)
    return expression
