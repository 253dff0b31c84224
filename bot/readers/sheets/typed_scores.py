"""Finds a Traveller's characteristics in a typed sheet: by name, in a row, or as a UPP."""

import re

from bot.readers.sheets.sheet_words import any_of
from rules.characters.sheets import (
    ALL_CHARACTERISTICS,
    CHARACTERISTICS,
    Score,
    characteristic,
    in_sheet_order,
)
from rules.errors import Refusal
from rules.traveller.checks import characteristic_modifier

NAMES = any_of(
    [
        "psionic strength",
        "social standing",
        "social status",
        *map(str.lower, ALL_CHARACTERISTICS),
        *(name for names in ALL_CHARACTERISTICS.values() for name in names.split()),
    ]
)
# Stands on a line where scores were taken out. It is a line end, so none that was typed gets here.
SCORES_MARK = "\f"
SCORES_GAP = f"\n{SCORES_MARK}\n"
_UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_SCORE = r"(?:[0-9]{1,2}|(?-i:[A-F]))\b(?![ ]?(?:terms?|years?|hours?)\b|%|[.,][0-9]{3})"
_MODIFIER = r"[ ]?\((?:DM:?[ ]?)?[-+]?[0-9]\)"
_PHYSICAL = r"(?:strength|dexterity|endurance)"

# Athletics - Endurance 2 - Strength 1. Its specialities are named as characteristics are.
_ATHLETICS = re.compile(
    rf"""
    \bAthletics (?:[ :-]{{1,2}}0\b)?
    (?P<specialities>
        (?: [\s,:/-]+ {_PHYSICAL} [ :-]{{1,3}} [0-6]\b )++
      | [: ][ ]? (?:str|dex|end) [ :-]{{1,3}} [0-6]\b (?! [ ]{NAMES}[ ][0-9] )
    )
    (?! [\s,]* (?:{_PHYSICAL}|intellect|intelligence) [ :]+ [0-9] )
    """,
    re.I | re.X,
)
# 7 STR, 10 DEX, 8 END, 6 INT, 9 EDU, 6 SOC
_BACKWARDS = re.compile(rf"(?:\b[0-9]{{1,2}} {NAMES}[,; ]*){{6,7}}+(?![:=]? ?[0-9])", re.I)
# END 5/8 (-1), or with the modifier first, END -1 5
_LABELLED = re.compile(
    rf"""
    # The specialities of Athletics, to be skipped.
    Athletics [ 0-]{{0,3}} \( (?: [\s,;/]* {NAMES} (?:[ :-]{{1,3}} [0-6])? ){{1,3}} \)
  | \( (?: [\s,;]* {_PHYSICAL} (?:[ :-]{{1,3}} [0-6])? ){{1,2}} \)
  | (?P<name>{NAMES}) (?:[ ]\({NAMES}\))?
    (?: :?[ ] \(? [-+][0-3] \)? (?=[ ]{_SCORE}) )?
    [\s.:=,;-]{{0,3}}
    (?: (?P<first>[0-9]{{1,2}}) / (?=[0-9]) )?
    (?: (?P<score>{_SCORE}) | \( (?P<bracketed>[0-9]{{1,2}}) \) )
    (?: {_MODIFIER} | [ /][-+][0-9]\b | ,?[ ]DM:?[ ]?[-+]?[0-9]\b )?
    """,
    re.I | re.X,
)
# 7 10 8 6 9 6, perhaps under STR DEX END INT EDU SOC
_ROW = re.compile(
    rf"""
    (?P<header> (?:{NAMES} [\s,;/:]+){{6,16}} (?:(?:score|value)s?[\s:]+)? )?
    (?<![\w-]) (?<![0-9],)
    (?P<scores> {_SCORE} (?:{_MODIFIER})? (?: [\s,;/-]+ {_SCORE} (?:{_MODIFIER})? ){{5,}} )
    """,
    re.I | re.X,
)
# 7A8696, UPP: 857-A96, or with PSI, 777C98-6
_UPP = re.compile(
    r"""
    (?P<label> \bUPP [\s:=(]* )?
    \b (?P<digits>
        (?-i: [0-9A-F]{3} - [0-9A-F]{3} )
      | (?(label) [0-9A-F]{3} [ ] [0-9A-F]{3} | (?!) )
      | [0-9a-z]{5,8}
    )
    (?: - (?P<psi>[0-9a-z]) )? \b
    """,
    re.I | re.X,
)
# The start of any of the three forms, where a name or a career before it must end.
SCORES_START = re.compile(
    rf"""
    {NAMES} [\s.:=-]{{0,3}} (?: [0-9] | {NAMES} )
  | \b (?=[A-F-]{{0,6}}[0-9]) [0-9A-F]{{3}} -? [0-9A-F]{{3}} \b
  | \b (?-i:[A-F]{{6}}) \b
  | \b [0-9]{{1,2}} (?: [ ]{NAMES} (?!:) | (?:[ ,/-]+ {_SCORE}){{5}} )
""",
    re.I | re.X,
)
_ONLY_A_MODIFIER = re.compile(rf"(?<!\()(?P<name>{NAMES}):? ?\(?\+[0-9]", re.I)
# Nobody starts a career younger, and no human is so strong.
_LEAST_AGE = 18


def take_scores(text: str) -> tuple[tuple[Score, ...], str]:
    """The characteristics, and the text with `SCORES_GAP` wherever they stood."""
    text = _ATHLETICS.sub(_bracketed_specialities, text)
    text = _BACKWARDS.sub(lambda run: re.sub(r"([0-9]+) ([^\d,;]+)", r"\2 \1 ", run[0]), text)
    found: dict[str, Score] = {}
    named = sum(bool(match["name"]) for match in _LABELLED.finditer(text))
    if match := _ROW.search(text):
        found = _from_row(match)
        _refuse_second_row(text, match)
    elif match := _find_upp(text, only_if_called_one=named > 2):
        found = _in_order([_UPP_DIGITS.index(x) for x in _digits(match)], list(CHARACTERISTICS))
    if match:
        text = f"{text[: match.start()]}{SCORES_GAP}{text[match.end() :]}"

    def take(labelled: re.Match[str]) -> str:
        if not labelled["name"]:
            return labelled[0]
        score = _from_label(labelled)
        if found.setdefault(score.name, score) != score:
            raise Refusal(f"{score.name} is given two different scores. Keep one.")
        return SCORES_GAP

    text = re.sub(r"\([\s,;]*\)|\bUPP\b:?", "\n", _LABELLED.sub(take, text))
    _refuse_modifiers_for_scores(text, found)
    return in_sheet_order(found.values()), text


def _refuse_modifiers_for_scores(rest: str, found: dict[str, Score]) -> None:
    """Beside STR +1, the modifier END 0 would be read as a score of 0."""
    for match in _ONLY_A_MODIFIER.finditer(rest):
        if (name := characteristic(match["name"])) in CHARACTERISTICS and name not in found:
            raise Refusal(f"{name} has a modifier but no score. Give the scores, as in {name} 9.")


def has_traveller_scores(text: str) -> bool:
    """Whether the text has a UPP, or a characteristic that no old-school sheet has."""
    named = {characteristic(match["name"] or "") for match in _LABELLED.finditer(text)}
    return bool(named & {"END", "EDU", "SOC"}) or any(map(_is_valid, _likely_upps(text)))


def _bracketed_specialities(athletics: re.Match[str]) -> str:
    levels = re.findall(r"([^\W\d]+)\W+([0-9])", athletics["specialities"])
    return ", ".join(f"Athletics ({speciality}) {level}" for speciality, level in levels)


def _value(score: str) -> int:
    return int(score, 10 if score.isdigit() else 16)


def _from_label(match: re.Match[str]) -> Score:
    """`5/7` is a hurt 7, but `7/0` is a 7 and its modifier."""
    last = _value(match["score"] or match["bracketed"])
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


def _refuse_second_row(text: str, first: re.Match[str]) -> None:
    """A second row of scores is another character. A row of modifiers has nothing above 3."""
    for row in _ROW.finditer(text, first.end()):
        if row["scores"] != first["scores"] and re.search("[4-9]", row["scores"]):
            raise Refusal(
                "There are two rows of scores. Add one character at a time, or put a row of "
                "headings above them, as in Name,STR,DEX,END,INT,EDU,SOC,Skills."
            )


def _in_order(scores: list[int], names: list[str]) -> dict[str, Score]:
    return {name: Score(name, n, n) for name, n in zip(names, scores, strict=False)}


def _digits(upp: re.Match[str]) -> str:
    return re.sub("[ -]", "", upp["digits"] + (upp["psi"] or "")).upper()


def _is_valid(upp: re.Match[str]) -> bool:
    digits = _digits(upp)
    return len(digits) == (7 if upp["psi"] else 6) and set(digits) <= set(_UPP_DIGITS)


def _likely_upps(text: str, only_if_called_one: bool = False) -> list[re.Match[str]]:
    """The words that are called a UPP or, if none is, those that could hardly be a name."""
    words = list(_UPP.finditer(text))
    called = [word for word in words if word["label"] and not characteristic(word["digits"])]
    if called or only_if_called_one:
        return called
    return [
        word
        for word in words
        if sum(map(str.isdigit, word["digits"])) >= 3
        or re.fullmatch(r"[A-F]{6}|(?=.*[0-9])[0-9A-Fa-f]{6}", word["digits"])
    ]


def _find_upp(text: str, only_if_called_one: bool) -> re.Match[str] | None:
    likely = _likely_upps(text, only_if_called_one)
    valid = list({_digits(word): word for word in reversed(likely) if _is_valid(word)}.values())
    if len(valid) > 1:
        raise Refusal(
            f"Both {valid[-1]['digits']} and {valid[-2]['digits']} could be the UPP. "
            "Add one character at a time, and put UPP before just one."
        )
    if likely and not valid:
        raise Refusal(
            f"“{likely[0]['digits']}” is not a UPP, which has six characters: 0 to 9, then A for "
            "10 and upwards, without I and O."
        )
    return next(iter(valid), None)
