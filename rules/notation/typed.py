"""Parting what someone typed or pasted into notation and label."""

import re

from rules.errors import Unreadable
from rules.text import one_line, plain_signs

EDGE_WORDS = r"(?:boon|bane|adv(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’]|-[^\W\d])"

_WRAPPED = re.compile(r"""([`*_|"'])(.+)\1|\[(.+)\]|“(.+)”|\u2018(.+)’""")
_COMMAND = re.compile(r"(?:[/!.$?]r(?:oll)?(?![a-ce-z])|roll\b:?|expression:|dice:)(.*)", re.I)
_SIGNS = str.maketrans(
    {**dict.fromkeys("×\u2715\u2716\u2a2f\u2217\u22c5·", "*"), "÷": "/", "\u2215": "/"}
)
_EMOJI_STYLE = re.compile("(?<=[\u2716\u2795\u2796])\ufe0f")
_REPEATS = re.compile(r"[0-9]+ ?#")
_LABEL = re.compile(
    r"(?P<mark>#| !(?= ?[^\W\d]))"
    rf"| (?!{EDGE_WORDS}|x ?(?:[-(0-9]*[0-9(]|d[0-9%])|(?:x|[dk][hl]?|r)(?:[0-9%]|$| ))"
    r"(?:[^-+*/()<>=≥≤!#%,.0-9]|\((?=[^\W\d]{2}))",
    re.I,
)
_LEFTOVER = re.compile(
    rf"(?<![\w'’-]){EDGE_WORDS}|\b[0-9]*d[0-9%]|\b[0-9]+(?:d\b|\+)"
    r"|(?:[+*/<>=≥≤]|(?<!\w)[-x]|(?<=\bdm)-) ?[0-9]",
    re.I,
)


def unwrapped(text: str) -> str:
    """`text` without another bot's command, a tabletop's brackets or Markdown around it."""
    text = _EMOJI_STYLE.sub("", one_line(text))
    while match := _WRAPPED.fullmatch(text) or _COMMAND.fullmatch(text):
        text = match[match.lastindex or 0].strip()
    return text


def parted(text: str) -> tuple[str, str]:
    """The notation, with each character still in its place, and the label."""
    plain = plain_signs(text).translate(_SIGNS)
    repeats = _REPEATS.match(plain)
    start = _LABEL.search(plain, repeats.end() + 1 if repeats else 0)
    if start is None:
        return plain.removesuffix("."), ""
    if start["mark"]:
        return plain[: start.start()], text[start.end() :].strip()
    if leftover := _LEFTOVER.search(plain, start.start()):
        raise Unreadable(
            "This looks like part of the roll, but it comes after a word. "
            "Move it before the label, or start the label with #.",
            text,
            leftover.start(),
        )
    return plain[: start.start()], text[start.start() :].strip()
