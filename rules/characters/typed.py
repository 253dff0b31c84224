"""Reading a typed character. Line ends are optional, since a slash command's option has none."""

import re
from collections.abc import Iterator

from rules.characters.sheets import (
    CHARACTERISTICS,
    MAX_NAME,
    MAX_SKILL_LEVEL,
    Reading,
    Score,
    Thief,
    Training,
    Traveller,
    characteristic,
    ordered,
)
from rules.characters.skills import CORE_BY_KEY, key, understood
from rules.errors import Refusal
from rules.text import one_line, plain_signs

MAX_LENGTH = 4000
EXAMPLE = "Orla Venn 7A8696 Pilot-2, Recon-1"

_UPP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_NAMES = (
    r"(?:psionic strength|social(?: standing)?|strength|dexterity|endurance|intellect"
    r"|intelligence|education|str|dex|end|int|edu|soc|psi)"
)
_NUMBER = r"[0-9]{1,2}\b(?: ?\((?:DM ?)?[-+]?[0-9]\))?"
_LABELLED = re.compile(
    rf"\b({_NAMES})[ :=,;-]{{0,3}}(?:([0-9]{{1,2}})/)?([0-9]{{1,2}}|[A-F])\b"
    r"(?: ?\((?:DM ?)?[-+]?[0-9]\)| (?:DM ?)?[-+][0-9]\b)?(?![^()\n]*\))",
    re.I,
)
_ROW = re.compile(
    rf"(?P<header>(?:\b{_NAMES}[\s,;/]+){{6,7}})?(?<![\w,-])"
    rf"(?P<numbers>{_NUMBER}(?:[\s,;/]+{_NUMBER}){{5,}})",
    re.I,
)
_UPP = re.compile(r"(\bUPP[ :=]*)?\b([0-9a-z]{5,8})(?:-([0-9a-z]))?\b", re.I)
_THIEF = re.compile(
    r"(?P<name>.*?)[\s,;:(-]+(?:an? )?(?:"
    r"(?:level|lvl?|l)\.? ?(?P<a>[0-9]{1,3})[\s,]+thief"
    r"|(?P<b>[0-9]{1,3})(?:st|nd|rd|th)?[ -]level thief"
    r"|thief[\s,:(-]*(?:(?:level|lvl?|l)[.:]? ?)?(?P<c>[0-9]{1,3})"
    r")\b\)?(?P<rest>.*)",
    re.I | re.S,
)
_ASIDES = re.compile(
    r"\b(?:equipment|gear|weapons?|armou?r|possessions|careers?|homeworld|species|race|gender|sex"
    r"|notes?|rank|cash|money|benefits)(?<!heavy weapons) ?:.*?(?=\n|\bskills?\b|$)"
    r"|\b(?:age|rank|terms|TL|credits|cash)[ :]{0,2}[0-9]+(?:,[0-9]{3})*"
    r"|\b[MK]?Cr\.? ?[0-9]+(?:[,. ][0-9]{3}\b)*(?:\.[0-9]+)?"
    r"|\b[0-9]+(?:,[0-9]{3})* ?(?:credits|Cr)\b(?!\.? ?[0-9])",
    re.I,
)
_CAREER = re.compile(r"(?:[^\W\d][^\d\n,;()]{0,40})?\(?\b[0-9]+ terms?\b\)?", re.I)
_HEADINGS = re.compile(r"\b(?:name|skills?|characteristics|stats) ?:|^skills?$", re.I | re.M)
_SEPARATOR = re.compile(r"(?:[;,]|(?<=[0-9])\.(?![0-9]))(?![^()\n]*\))|\n")
_LEVEL = r"[ :=/-]{0,3}(?:level )?\+?(?P<level>[0-9]+)(?!\w|\.[0-9])"
_SKILL = re.compile(
    r"[ -]*(?P<skill>[^\W\d][^()\d]*?)(?: ?\((?P<inside>[^()]*)\))?"
    rf"(?:{_LEVEL}(?: ?\((?P<after>[^()\d]+)\))?|(?<=\)))"
)
_SPECIALITY = re.compile(rf"(?P<name>[^\d]*?)(?:{_LEVEL})?")


def read(typed: str) -> Reading:
    if len(typed) > MAX_LENGTH:
        raise Refusal(f"A typed sheet can be {MAX_LENGTH:,} characters long at most.")
    text = _HEADINGS.sub("\n", _without_markdown(typed))
    left_out = [aside.strip() for aside in _ASIDES.findall(text)]
    text = _ASIDES.sub("\n", text)
    scores, text = _take_scores(text)
    # A thief's ability scores look like a Traveller's, but "Thief (3 terms)" is a career.
    if (thief := _THIEF.match(text)) and not _CAREER.search(text):
        name, *rest = _pieces(thief["name"]) or [""]
        level = int(thief["a"] or thief["b"] or thief["c"])
        unused = [*left_out, *rest, *_pieces(thief["rest"]), *(["ability scores"] * bool(scores))]
        return Reading(Thief(name, level), tuple(unused))
    name, text = _take_name(text, bool(scores))
    left_out += [career.strip() for career in _CAREER.findall(text)]
    skills, unread = _read_skills(_CAREER.sub("\n", text))
    if not scores and not skills:
        raise Refusal(
            "I found no characteristic scores and no skill levels. "
            f"Type a Traveller as in {EXAMPLE}, or a thief with a level, as in Wren, thief 3."
        )
    if unlevelled := [piece for piece in unread if key(piece.partition("(")[0]) in CORE_BY_KEY]:
        raise Refusal(f"There is no level for {', '.join(unlevelled)}. Give one, as in Pilot-2.")
    return Reading(Traveller(name, scores, ordered(skills)), (*left_out, *unread))


def _without_markdown(text: str) -> str:
    text = re.sub(r"```\w*\n|[*`]+|\b_+|_+\b", "", plain_signs(text))
    text = re.sub(r" / |[•·]", "\n", text.translate(str.maketrans("[]|", "() ")))
    return "\n".join(one_line(line).lstrip("#>-+: ") for line in text.splitlines())


def _pieces(text: str) -> list[str]:
    pieces = (piece.strip(' .:-/"') for piece in _SEPARATOR.split(text))
    return [piece for piece in pieces if piece.strip("()")]


def _take_scores(text: str) -> tuple[tuple[Score, ...], str]:
    """The characteristics, and the text with a line end wherever they stood."""
    found: dict[str, Score] = {}
    if row := _ROW.search(text):
        numbers = re.sub(r"\([^()]*\)", "", row["numbers"])
        header = [
            characteristic(name) or "" for name in re.findall(_NAMES, row["header"] or "", re.I)
        ]
        found = _in_order([int(n) for n in re.findall("[0-9]+", numbers)], header)
        text = f"{text[: row.start()]}\n{text[row.end() :]}"
    elif upp := _find_upp(text):
        found = _in_order([_UPP_DIGITS.index(d) for d in (upp[2] + (upp[3] or "")).upper()], [])
        text = f"{text[: upp.start()]}\n{text[upp.end() :]}"
    for name, current, written in _LABELLED.findall(text):
        full = int(written) if written.isdigit() else int(written, 16)
        score = Score(characteristic(name) or "", full, int(current or full))
        if found.setdefault(score.name, score) != score:
            raise Refusal(f"{score.name} is given two different scores. Keep one.")
    return tuple(found[n] for n in CHARACTERISTICS if n in found), _LABELLED.sub("\n", text)


def _in_order(numbers: list[int], header: list[str]) -> dict[str, Score]:
    names = header or list(CHARACTERISTICS)
    if len(numbers) > len(names):
        raise Refusal(f"There are {len(numbers)} scores in a row. Give STR DEX END INT EDU SOC.")
    return {name: Score(name, n, n) for name, n in zip(names, numbers, strict=False)}


def _find_upp(text: str) -> re.Match[str] | None:
    """A word is taken for a UPP if it is called one, or could hardly be a name."""
    doubtful = None
    for match in _UPP.finditer(text):
        word = match[2]
        digits = sum(character.isdigit() for character in word)
        if match[1] or digits >= 3 or re.fullmatch(r"[A-F]{6}|(?=.*[0-9])[0-9A-Fa-f]{6}", word):
            if len(word) == 6 and set((word + (match[3] or "")).upper()) <= set(_UPP_DIGITS):
                return match
            doubtful = doubtful or match[0]
    if doubtful and not _LABELLED.search(text):
        raise Refusal(
            f"“{doubtful}” is not a UPP, which has six characters: 0 to 9, then A for 10 and "
            "upwards, without I and O."
        )
    return None


def _take_name(text: str, has_scores: bool) -> tuple[str, str]:
    first, *rest = _SEPARATOR.split(text.lstrip("\n ,;"), maxsplit=1)
    if re.search(r"[0-9]\)?$", first.strip()) and (not has_scores or _starts_with_skill(first)):
        # "Tamsin Roake. Astrogation-1": the name ran into the skills.
        first, _, skill = first.rpartition(". ")
        rest.insert(0, skill)
    return first.strip(' :-/("'), "\n".join(rest)


def _starts_with_skill(text: str) -> bool:
    match = _SKILL.match(text)
    return match is not None and key(match["skill"]) in CORE_BY_KEY


def _read_skills(text: str) -> tuple[list[Training], list[str]]:
    """The skills that have a level, and the pieces of text that are something else."""
    skills: list[Training] = []
    unread = []
    for piece in _pieces(text):
        while (match := _SKILL.match(piece)) and (found := list(_trainings(match))):
            skills += found
            piece = piece[match.end() :].strip()
        if piece:
            unread.append(piece)
    return skills, unread


def _trainings(match: re.Match[str]) -> Iterator[Training]:
    """One for each speciality in `Electronics (comms 1, sensors 2)`; none if it is no skill."""
    skill = match["skill"].strip(" :=/-")
    is_core = key(skill) in CORE_BY_KEY
    if is_core and re.search(r"[:=] ?-[0-9]", match[0]):
        raise Refusal(f"{skill} has a negative level. Leave an untrained skill out.")
    for part in re.split("[,;]", match["inside"] or match["after"] or ""):
        inner = _SPECIALITY.fullmatch(part.strip())
        level = inner and (inner["level"] or match["level"])
        if not inner or not level:
            if is_core and match["inside"]:
                raise Refusal(f"There is no level for {skill} ({part.strip()}). Give one.")
        elif is_core or (int(level) <= MAX_SKILL_LEVEL and len(match[0]) <= MAX_NAME):
            speciality = "" if key(inner["name"]) in ("any", "all") else inner["name"].strip()
            yield Training(understood(skill, speciality), int(level))
