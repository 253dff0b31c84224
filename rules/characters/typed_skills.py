"""Finding skills and their levels in a typed sheet."""

import re
from collections.abc import Iterator

from rules.characters.sheets import MAX_NAME, MAX_SKILL_LEVEL, Training
from rules.characters.skills import CORE, CORE_BY_KEY, SkillName, key, understood
from rules.errors import Refusal

_SKILLS = sorted({r"[\s-]+".join(re.split("[ -]", name.skill)) for name in CORE})
CORE_SKILL = rf"\b(?:{'|'.join(_SKILLS)})\b"
_LEVEL = r"(?P<gap>[ :=/-]{0,3})(?:level )?\+?(?P<level>[0-9]+)(?!\w|\.[0-9])"
LEVELLED_CORE_SKILL = re.compile(rf"{CORE_SKILL}(?: ?\([^()]*\))?[ :=/-]{{0,3}}\+?[0-9]\b", re.I)

SEPARATOR = re.compile(r"(?:[;,]|(?<=[0-9])\.(?![0-9]))(?![^()\n]{0,200}\))|\n")
_SKILL = re.compile(
    r"[ /-]*(?P<skill>[^\W\d][^()\d]{0,80}?)(?: ?\((?P<inside>[^()]*)\))?"
    rf"(?:{_LEVEL}(?: ?\((?P<after>[^()\d]+)\))?|(?<=\)))"
)
_SPECIALITY = re.compile(rf"(?P<name>[^\d]*?)(?:{_LEVEL})?")
# Things that a sheet counts, and so writes just as it does a skill.
_NOT_SKILLS = re.compile(
    r"(?:equipment|armou?r|cloth|ship shares?|all(?:y|ies)|contacts?|rivals?|enem(?:y|ies)|level"
    r"|cha|con|wis|lck|mor|dm|hp|ac|xp)\b",
    re.I,
)


def pieces(text: str) -> list[str]:
    stripped = (piece.strip(' .:-/"') for piece in SEPARATOR.split(text))
    return [piece for piece in stripped if piece.strip("()")]


def unwrapped(text: str) -> str:
    """`text` without the line ends that a narrow column put inside skills."""
    text = re.sub(r"(?<=[a-z]-)\n", "", text)
    text = re.sub(rf"{CORE_SKILL}|\([^()]*\)", lambda x: x[0].replace("\n", " "), text, flags=re.I)
    text = re.sub(rf"({CORE_SKILL})\n(?=\(|[0-9]\b)", r"\1 ", text, flags=re.I)
    return re.sub(r"(?<=[a-z]\))\n(?=[0-9]\b)", " ", text)


def read_skills(text: str) -> tuple[list[Training], list[str]]:
    """The skills that have a level, and the pieces of text that are something else."""
    skills: list[Training] = []
    unread = []
    for piece in pieces(text):
        piece = re.sub(r"(?i)^(?:and|&) ", "", piece)
        while match := _SKILL.match(piece):
            if found := list(_trainings(match, uses_plus="+" in text)):
                skills += (_under(skills[-1].name, each) if skills else each for each in found)
            else:
                unread.append(match[0].strip())
            piece = piece[match.end() :].strip()
        unread += [piece] * bool(piece)
    for piece in unread:
        if key(piece.partition("(")[0]) in CORE_BY_KEY:
            raise Refusal(f"There is no level for {piece}. Give one, as in Pilot-2.")
        if LEVELLED_CORE_SKILL.search(piece):
            raise Refusal(f"I can't read the skills in “{piece}”. Put commas around each one.")
    return skills, unread


def _under(heading: SkillName, skill: Training) -> Training:
    """A speciality that is listed by itself, just after its skill, belongs to that skill."""
    whole = CORE_BY_KEY.get(key(heading.skill + str(skill.name)))
    return Training(whole, skill.level) if whole else skill


def _trainings(match: re.Match[str], uses_plus: bool) -> Iterator[Training]:
    """One for each speciality in `Electronics (comms 1, sensors 2)`; none if it is no skill."""
    skill = match["skill"].strip(" :=/-")
    is_core = key(understood(skill).skill) in CORE_BY_KEY
    # "Pilot -2" is usually a hyphen astray, but not beside "+1", and −3 is an untrained skill.
    gap = match["gap"] or ""
    if is_core and len(gap) > 1 and gap[-1] == "-" and (uses_plus or match["level"] == "3"):
        raise Refusal(f"{skill} may have a negative level. Type Pilot-2, and leave untrained out.")
    if _NOT_SKILLS.match(skill):
        return
    for part in re.split("[,;]", match["inside"] or match["after"] or ""):
        inner = _SPECIALITY.fullmatch(part.strip())
        level = inner and (inner["level"] or match["level"])
        if not inner or not level:
            if is_core and match["inside"]:
                raise Refusal(f"There is no level for {skill} ({part.strip()}). Give one.")
        elif is_core or (int(level) <= MAX_SKILL_LEVEL and len(match[0]) <= MAX_NAME):
            speciality = "" if key(inner["name"]) in ("any", "all") else inner["name"].strip()
            yield Training(understood(skill, speciality), int(level))
