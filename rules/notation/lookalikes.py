"""Notices arithmetic that other bots read as something else, so that the roller can be asked."""

import re

from rules.notation.expression import MAX_REPEATS

_DICE = r"[0-9]*d[0-9%]+"
_SUM = rf"{_DICE}(?: ?[-+] ?[0-9]+)?"
# A multiple of ten is a sum of gold or a distance.
_TIMES = f"(?P<n>{'|'.join(str(n) for n in range(2, MAX_REPEATS + 1) if n % 10)})"
# Each pattern has the ways to write its meanings that leave no doubt.
_MEANINGS = {
    # 3d6x6
    rf"(?P<roll>[0-9]*d{_TIMES})x(?P=n)": (r"\g<n>#\g<roll>", r"\g<roll>×\g<n>", r"\g<roll>!"),
    # 6x3d6
    rf"{_TIMES} ?x ?(?P<roll>\(?[0-9]*d.*)": (r"\g<n>#\g<roll>", r"\g<n>×\g<roll>"),
    # 3d6 x6
    rf"(?P<roll>[^#x]*d[^#x]*?) *x ?{_TIMES}(?P<rest>(?:[-+<>= ].*)?)": (
        r"\g<n>#\g<roll>\g<rest>",
        r"\g<roll>×\g<n>\g<rest>",
    ),
    # +d20 and -d20
    r"\+(?P<roll>d[0-9%].*)": (r"1\g<roll> adv", r"1\g<roll>"),
    r"-(?P<roll>d[0-9%].*)": (r"1\g<roll> dis", r"-1\g<roll>"),
}
# As in 6d10>7 and 3d6!>4.
_COMPARED = re.compile(
    r"(?P<count>[0-9]*)(?P<die>d(?P<sides>[0-9]+)(?P<explodes>!*))(?P<sign>[<>=]+)(?P<n>[0-9]+)"
)


def meanings(notation: str) -> tuple[str, ...]:
    """Each thing that this notation may mean, written plainly, if there is more than one."""
    text = " ".join(notation.lower().split())
    if found := _COMPARED.fullmatch(text):
        count, die, target = int(found["count"] or 1), found["die"], f"{found['sign']} {found['n']}"
        # Two dice against a low number are an ordinary Traveller check.
        if int(found["n"]) <= int(found["sides"]) and count > (1 if found["explodes"] else 2):
            return f"{count}#{die} {target}", f"{count}{die} {target}"
    if re.fullmatch(rf"{_SUM}(?: ?/ ?{_SUM})+", text):
        return re.sub(" ?/ ?", ", ", text), text.replace("/", "//")
    for pattern, templates in _MEANINGS.items():
        if found := re.fullmatch(pattern, text):
            return tuple(map(found.expand, templates))
    return ()
