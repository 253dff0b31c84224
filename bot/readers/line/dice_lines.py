"""Reads a line that is dice: any expression, one with `+effect`, or a chance such as `2 in 6`."""

import re
from dataclasses import replace

from bot.readers.line.values import DiceLine, Names, Roller
from rules.errors import Refusal, Unreadable
from rules.notation.expression import Expression, Operation
from rules.notation.reading import read
from rules.text import plain_signs
from rules.visibility import most_secret_asked

# Matches the "+effect" of "3D+effect-1", but not of "3D+effect*2" or "(3D+effect)*2".
_EFFECT = re.compile(
    r"""
    \+ \s? effect \b
    (?! \s? (?: [*×/] | x \s? [0-9(] ) )    # nothing multiplies it
    (?! [^(]* \) )                          # and it is in no brackets
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Matches "2 in 6", "2-in-6" and "2in6".
_IN_SIX = re.compile(r"(?P<chance>[0-9]+)[ -]?in[ -]?6(?=$|[ #])", re.IGNORECASE)


def read_dice(typed: str) -> DiceLine:
    """The dice that the line asks for."""
    text = plain_signs(typed)
    if chance := _IN_SIX.match(text):
        return _in_six(int(chance["chance"]), typed, chance.end())
    try:
        return _line(read(typed))
    except Refusal:
        effects = list(_EFFECT.finditer(text))
        if not effects:
            raise
    start, end = effects[0].span()
    line = _line(read(typed[:start] + typed[end:]))
    if line.expression.others:
        raise Unreadable("The Effect goes on one roll. Make the others apart.", typed, start)
    return replace(line, adds_effect=True)


def written(line: DiceLine, names: Names, notation: str = "") -> str:
    """Text that means these dice and nothing else, with any other `notation` in place of theirs."""
    who = (
        f"{names.characters[line.who.index].name}: " if line.who.roller is Roller.CHARACTER else ""
    )
    dice = re.sub(
        r"(?= [<>=]|$)", "+effect" * line.adds_effect, notation or line.expression.notation, count=1
    )
    secrecy = f" {line.visibility.value}" if line.visibility else ""
    return f"{who}{dice}{secrecy}{line.label and ' # '}{line.label}"


def labelled(line: DiceLine, label: str) -> DiceLine:
    """The dice under another label."""
    return replace(line, label=label, expression=replace(line.expression, label=label))


def with_effect(expression: Expression, effect: int) -> Expression:
    """The dice with an Effect added to them."""
    sign = "-" if effect < 0 else "+"
    return replace(expression, term=Operation(expression.term, sign, abs(effect)))


def with_addition(saved: DiceLine, typed: str, start: int) -> DiceLine:
    """Saved dice, and whatever follows their name, which ends at `start` in the line."""
    rest = typed[start:]
    try:
        added = read_dice(f"{saved.expression.term}{rest}")
    except Refusal:
        added = None
    if (
        added is None
        or added.label != rest.partition("#")[2].strip()
        or (added.adds_effect and saved.adds_effect)
    ):
        raise Unreadable(
            "After a saved roll's name I take a number, dice or +effect, then blind or private, "
            "and a label after a #.",
            typed,
            len(typed) - len(rest.lstrip()),
        )
    adds_something = added.adds_effect or added.expression.term != saved.expression.term
    if added.expression.others or (saved.expression.others and adds_something):
        raise Unreadable("I can't tell which of these rolls to add that to.", typed, start)
    expression = replace(
        saved.expression,
        term=added.expression.term,
        meanings=added.expression.meanings,
        target=added.expression.target or saved.expression.target,
        label=added.label or saved.label,
        visibility=most_secret_asked((saved.visibility, added.visibility)),
    )
    # Read again, since the saved roll's repeats count towards the limit on dice.
    read(expression.notation)
    return replace(
        _line(expression), adds_effect=saved.adds_effect or added.adds_effect, who=saved.who
    )


def _line(expression: Expression) -> DiceLine:
    return DiceLine(expression, label=expression.label, visibility=expression.visibility)


def _in_six(chance: int, typed: str, end: int) -> DiceLine:
    if not 1 <= chance <= 6:
        raise Unreadable("A chance in 6 runs from 1 to 6.", typed, 0)
    try:
        expression = read(f"1d6 <= {chance}{typed[end:]}")
    except Refusal:
        problem = "After a chance in 6 I take blind or private, and a label."
        raise Unreadable(problem, typed, end + 1) from None
    name = f"{chance} in 6"
    return labelled(_line(expression), f"{expression.label}, {name}" if expression.label else name)
