"""Reading a typed character. Line ends are optional, since a slash command's option has none."""

import re

from rules.characters.sheets import Reading, Thief, Traveller, ordered
from rules.characters.typed_scores import NAMES, take_scores
from rules.characters.typed_skills import (
    CORE_SKILL,
    LEVELLED_CORE_SKILL,
    SEPARATOR,
    pieces,
    read_skills,
    unwrapped,
)
from rules.errors import Refusal
from rules.text import one_line, plain_signs

MAX_LENGTH = 4000
EXAMPLE = "Orla Venn 7A8696 Pilot-2, Recon-1"

_LEVEL = r"(?:level|lvl?|l)[.:]? ?"
_THIEF = re.compile(
    rf"\b(?:an? |the )?(?:(?:{_LEVEL}(?P<a>[0-9]{{1,3}})|(?P<b>[0-9]{{1,3}})[a-z]{{0,2}}[ -]level)"
    rf"[\s,]+(?:\w+ )?thief|thief[\s,:(-]{{0,4}}(?:{_LEVEL})?(?P<c>[0-9]{{1,3}}))\b\)?",
    re.I,
)
_HEADINGS = re.compile(r"\b(?:name|class|characteristics|stats) ?:|\bskills\b:?|\bskill:", re.I)
_AMOUNT = r"[0-9]+(?:[,.][0-9]{3}\b)*(?:\.[0-9]+)?"
_MONEY = r"(?:credits|cash|money|savings|debt|pension|funds|[MK]?Cr)"
_GEAR = r"(?<![a-z] )\b(?:equipment|gear|weapons?|armou?r|possessions|notes?|benefits)"
_ASIDES = re.compile(
    # Gear runs to the end of its line, or under a heading of its own to the skills.
    rf"{_GEAR}:?\n(?s:.*?)(?=\bskills\b|\Z)|{_GEAR} ?:.*?(?=\n|\bskills\b|\bUPP\b|$)"
    rf"|\b(?:age|rank|terms(?: served)?|TL)[ :]{{0,2}}[0-9]+\b|\b[0-9]+ years(?: old)?"
    rf"|\b{_MONEY}[ .:]{{0,2}}(?:Cr ?)?{_AMOUNT}"
    rf"|(?<![\w,-]){_AMOUNT} ?{_MONEY}\b(?![ .:]{{0,2}}[0-9])"
    # A short fact runs to whatever else is recognised.
    r"|\b(?:careers?|homeworld|species|race|gender|sex|rank) ?:.*?"
    rf"(?=[\n,;]|\(?\b\w*[0-9]|\b\w+:|\b(?:UPP|skills|{NAMES})\b|{CORE_SKILL}|$)",
    re.I,
)
_CAREER = re.compile(
    r"(?:\b[^\W\d][^\d\n,;()]{0,40})?\(?\b[0-9]+ terms?\b\)?"
    r"|\b(?:agent|army|citizen|drifter|entertainer|marines?|merchant|navy|noble|rogue|scholar"
    rf"|scout) (?={CORE_SKILL})",
    re.I,
)


def read(typed: str) -> Reading:
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"A typed sheet can be {MAX_LENGTH:,} characters long at most.")
    text = unwrapped(_without_markdown(typed))
    left_out = [one_line(aside) for aside in _ASIDES.findall(text)]
    scores, text = take_scores(_HEADINGS.sub("\n", _ASIDES.sub("\n", text)))
    # A thief's ability scores look like a Traveller's, but "Thief (3 terms)" is a career.
    if (thief := _THIEF.search(text)) and not _CAREER.search(text):
        name, *rest = pieces(text[: thief.start()].rstrip("( ")) or [""]
        left_out += [*rest, *pieces(text[thief.end() :]), *["ability scores"] * bool(scores)]
        return Reading(Thief(name, int(thief["a"] or thief["b"] or thief["c"])), tuple(left_out))
    name, text = _take_name(text, bool(scores))
    left_out += [career.strip() for career in _CAREER.findall(text)]
    if not scores and not re.search("[0-9]", text):
        raise _nothing_found()
    skills, unread = read_skills(_CAREER.sub("\n", text))
    if not scores and not skills:
        raise _nothing_found()
    return Reading(Traveller(name, scores, ordered(skills)), (*left_out, *unread))


def _nothing_found() -> Refusal:
    return Refusal(
        "I found no characteristic scores and no skill levels. "
        f"Type a Traveller as in {EXAMPLE}, or a thief with a level, as in Wren, thief 3."
    )


def _without_markdown(text: str) -> str:
    text = re.sub(r"```\w*\n|[*`]+|\b_+|(?<!_)_+\b", "", plain_signs(text))
    text = re.sub(r" / |[•·]", "\n", text.translate(str.maketrans("[]|", "() ")))
    return "\n".join(one_line(line).lstrip("#>-+: ") for line in text.splitlines())


def _take_name(text: str, has_scores: bool) -> tuple[str, str]:
    """The name runs to the first separator or score, or to a core skill with its level."""
    first, *rest = SEPARATOR.split(text.lstrip("\n ,;"), maxsplit=1)
    if skill := LEVELLED_CORE_SKILL.search(first):
        first, rest = first[: skill.start()].removesuffix(". "), [first[skill.start() :], *rest]
    elif not has_scores and re.search(r"[0-9]\)?$", first.strip()):
        first, _, other_skill = first.rpartition(". ")
        rest.insert(0, other_skill)
    return re.sub(r'^"([^"]*)"$', r"\1", first.strip(" :-/(")), "\n".join(rest)
