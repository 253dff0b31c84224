"""Finding characteristics in a typed sheet: by name, in a row, or as a UPP."""

import re

from rules.characters.sheets import CHARACTERISTICS, Score, characteristic
from rules.errors import Refusal
from rules.traveller.checks import characteristic_modifier

NAMES = (
    r"(?:psionic strength|social(?: standing)?|strength|dexterity|endurance|intellect"
    r"|intelligence|education|str|dex|end|int|edu|soc|psi)"
)
_UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_SCORE = r"(?:[0-9]{1,2}|(?-i:[A-F]))\b(?! ?(?:terms?|years?)\b)"
_IN_BRACKETS = r" ?\((?:DM:? ?)?[-+]?[0-9]\)"
_ATHLETICS = re.compile(rf"\b(Athletics)[: ]+({NAMES})\b", re.I)
_BACKWARDS = re.compile(rf"(?:\b[0-9]{{1,2}} {NAMES}\b[,; ]*){{6,7}}+(?![:=]? ?[0-9])", re.I)
# Athletics comes first so that its specialities, which are named as characteristics, are skipped.
_LABELLED = re.compile(
    rf"Athletics ?\([^()]*\)|\b(?P<name>{NAMES})(?: \({NAMES}\))?[\s.:=,;-]{{0,3}}"
    rf"(?:(?P<first>[0-9]{{1,2}})/(?=[0-9]))?(?P<score>{_SCORE})"
    rf"(?:{_IN_BRACKETS}|[ /][-+][0-9]\b|,? DM:? ?[-+]?[0-9]\b)?",
    re.I,
)
_ROW = re.compile(
    rf"(?P<header>(?:\b{NAMES}[\s,;/]+){{6,7}})?(?<![\w,-])"
    rf"(?P<scores>{_SCORE}(?:{_IN_BRACKETS})?(?:[\s,;/-]+{_SCORE}(?:{_IN_BRACKETS})?){{5,}})",
    re.I,
)
_UPP = re.compile(r"(\bUPP[ :=]*)?\b([0-9a-z]{5,8})(?:-([0-9a-z]))?\b", re.I)
# Nobody starts a career younger, and no human is so strong.
_LEAST_AGE = 18


def take_scores(text: str) -> tuple[tuple[Score, ...], str]:
    """The characteristics, and the text with a line end wherever they stood."""
    text = _ATHLETICS.sub(r"\1 (\2)", text)
    text = _BACKWARDS.sub(lambda run: re.sub(r"([0-9]+) ([^\d,;]+)", r"\2 \1 ", run[0]), text)
    found: dict[str, Score] = {}
    named = sum(bool(match["name"]) for match in _LABELLED.finditer(text))
    if match := _ROW.search(text):
        found = _from_row(match)
    elif match := _find_upp(text, only_if_called_one=named > 2):
        digits = (match[2] + (match[3] or "")).upper()
        found = _in_order([_UPP_DIGITS.index(digit) for digit in digits], list(CHARACTERISTICS))
    if match:
        text = f"{text[: match.start()]}\n{text[match.end() :]}"

    def take(labelled: re.Match[str]) -> str:
        if not labelled["name"]:
            return labelled[0]
        score = _from_label(labelled)
        if found.setdefault(score.name, score) != score:
            raise Refusal(f"{score.name} is given two different scores. Keep one.")
        return "\n"

    text = re.sub(r"\([\s,;]*\)", "\n", _LABELLED.sub(take, text))
    return tuple(found[name] for name in CHARACTERISTICS if name in found), text


def _value(score: str) -> int:
    return int(score, 10 if score.isdigit() else 16)


def _from_label(match: re.Match[str]) -> Score:
    """`5/7` is a hurt 7, but `7/0` is a 7 and its modifier."""
    last = _value(match["score"])
    first = int(match["first"] or last)
    full = first if first > last == characteristic_modifier(first) else last
    return Score(characteristic(match["name"]) or "", full, first)


def _from_row(row: re.Match[str]) -> dict[str, Score]:
    scores = [_value(x) for x in re.findall(r"\w+", re.sub(r"\([^()]*\)", "", row["scores"]))]
    if header := re.findall(NAMES, row["header"] or "", re.I):
        return _in_order(scores, [characteristic(name) or "" for name in header])
    if len(scores) > len(CHARACTERISTICS) or (len(scores) > 6 and scores[0] >= _LEAST_AGE):
        raise Refusal(f"There are {len(scores)} numbers in a row. Give STR DEX END INT EDU SOC.")
    return _in_order(scores, list(CHARACTERISTICS))


def _in_order(scores: list[int], names: list[str]) -> dict[str, Score]:
    return {name: Score(name, n, n) for name, n in zip(names, scores, strict=False)}


def _find_upp(text: str, only_if_called_one: bool) -> re.Match[str] | None:
    """A word is taken for a UPP if it is called one, or could hardly be a name."""
    words = list(_UPP.finditer(text))
    likely = [word for word in words if word[1]]
    if not likely and not only_if_called_one:
        likely = [
            word
            for word in words
            if sum(map(str.isdigit, word[2])) >= 3
            or re.fullmatch(r"[A-F]{6}|(?=.*[0-9])[0-9A-Fa-f]{6}", word[2])
        ]
    valid = [
        word
        for word in likely
        if len(word[2]) == 6 and set((word[2] + (word[3] or "")).upper()) <= set(_UPP_DIGITS)
    ]
    if len(valid) > 1:
        raise Refusal(f"Both {valid[0][2]} and {valid[1][2]} could be the UPP. Put UPP before one.")
    if likely and not valid:
        raise Refusal(
            f"“{likely[0][0]}” is not a UPP, which has six characters: 0 to 9, then A for 10 and "
            "upwards, without I and O."
        )
    return next(iter(valid), None)
