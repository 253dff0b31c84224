"""Noticing arithmetic that other bots read as something else, so that a card can say so."""

import re

from rules.notation.expression import MAX_REPEATS, Lookalike

_DICE = r"[0-9]*d[0-9%]+"
_SUM = rf"{_DICE}(?: ?[-+] ?[0-9]+)?"
_TIMES = "|".join(map(str, range(2, MAX_REPEATS + 1)))
_PATTERNS = {
    Lookalike.REPEATS: rf"(?:{_TIMES}) ?x ?\(?{_DICE}.*|{_DICE}\S* x[2-9]",  # 6x3d6, 3d6 x6
    Lookalike.ADVANTAGE: r"\+d[0-9%].*",  # +d20
    Lookalike.DISADVANTAGE: r"-d[0-9%].*",  # -d20
    Lookalike.TWO_ROLLS: rf"{_SUM}(?: ?/ ?{_SUM})+",  # 1d20/1d6
    Lookalike.EXPLODING: r"[0-9]*d([0-9]+)x\1",  # 3d6x6
}
# As in 6d10>7 and 3d6!>4.
_COMPARED = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+)(?P<explodes>!*)[<>=]+(?P<number>[0-9]+)", re.I
)


def lookalike(notation: str) -> Lookalike | None:
    """What other bots would take this notation for, if that is not what it means here."""
    if compared := _COMPARED.fullmatch(notation):
        is_a_face = int(compared["number"]) <= int(compared["sides"])
        # Two dice against a low number are an ordinary Traveller check.
        if is_a_face and (compared["explodes"] or int(compared["count"] or 1) > 2):
            return Lookalike.EACH_DIE
    found = (kind for kind, pattern in _PATTERNS.items() if re.fullmatch(pattern, notation, re.I))
    return next(found, None)
