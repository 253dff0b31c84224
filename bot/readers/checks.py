"""Reading the parts of a check as people type them: a skill with a level, modifiers and boons."""

import re
from dataclasses import dataclass, replace

from rules import words
from rules.errors import Refusal
from rules.text import plain_signs
from rules.traveller.checks import UNSKILLED, Edge
from rules.traveller.odds import MAX_LINKS, CheckOdds
from rules.traveller.requests import CheckRequest

MAX_MODIFIER = 20
LEVEL_WANTED = "Type a skill's level as 0 to 9, as in Pilot 2, or type unskilled for −3."

# As in "Pilot 2", "Pilot-2", "Pilot (level 2)", "2" and "Pilot: Unskilled (-3)".
_SKILL_AND_LEVEL = re.compile(
    rf"""
    (?P<skill> \D*? )
    (?P<between> [ :=/(+·-]* ) (?: \blevel[ ] )?
    (?: (?P<level> [0-9] ) \)?
      | \b {words.UNSKILLED.pattern} \)? (?: [ ]? \(? -3 \)? )?
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# As in "boon", "+ bane", "2 boons", "1 boon" and "+1 boon".
_BOONS_OR_BANES = re.compile(
    rf"""
    (?: (?P<sign> [-+]? ) [ ]? (?P<number> [0-9]+ ) [ ]? | \+ [ ]? )?
    (?<![a-z]) (?P<word> {words.EDGES.pattern} ) \b
    """,
    re.VERBOSE,
)
_SUM = re.compile(r"(?:[0-9]+)?(?: *[-+] ?[0-9]+)*")


@dataclass(frozen=True)
class Adjustment:
    """A typed modifier, with the boons and banes that were typed beside it."""

    modifier: int = 0
    boons: int = 0
    banes: int = 0

    def applied_to(self, request: CheckRequest) -> CheckRequest:
        summed = {name: vars(request)[name] + own for name, own in vars(self).items()}
        return replace(request, **summed)


def split_level(typed: str) -> tuple[str, int | None]:
    """A skill's name, and the level at its end if it has one. Unskilled is `UNSKILLED`."""
    match = _SKILL_AND_LEVEL.fullmatch(plain_signs(typed))
    if not match:
        return typed, None
    skill, between = match["skill"], match["between"]
    # "Pilot-2" is level 2, but "Pilot -2" and "-2" look like a penalty.
    if match["level"] and between.endswith("-") and not (skill and between == "-"):
        raise Refusal(LEVEL_WANTED)
    if skill.count("(") > skill.count(")"):
        skill += ")"
    return skill, int(match["level"]) if match["level"] else UNSKILLED


def read_skill_box(typed: str) -> tuple[str, int | None]:
    """A form's skill box: a name, a level or both. A number that is no level is refused."""
    if picked := re.fullmatch(r"(.+) · ([0-9])", typed):
        return picked[1], int(picked[2])
    skill, level = split_level(typed)
    if level is None and re.search("[0-9]", plain_signs(typed)):
        raise Refusal(LEVEL_WANTED)
    return skill, level


def name_characteristic(typed: str, called: str) -> str:
    """What was typed under "Your DEX", with that name before it if it is a score or a modifier.

    0 to 3 could be either, and are left for the reader of characteristics to refuse.
    """
    is_number = re.fullmatch(r"[-+].*|[4-9]|[0-9]{2}", plain_signs(typed))
    return f"{called} {typed}".strip() if is_number else typed


def read_adjustment(typed: str) -> Adjustment:
    """A form's modifier box, as in "+1", "+1, -2 bane" and "2 boons"."""
    text = plain_signs(typed).lower()
    counts = {Edge.BOON: 0, Edge.BANE: 0}
    for match in _BOONS_OR_BANES.finditer(text):
        counts[words.EDGES[match["word"]]] += _count(match, typed)
    rest = _BOONS_OR_BANES.sub(lambda x: f"{x['sign']}{x['number']} " if x["sign"] else " ", text)
    sums = re.sub(r"\bdm\b:?|,", " ", rest).strip()
    total = sum(map(int, re.findall(r"[-+]?[0-9]+", sums.replace(" ", ""))))
    if not _SUM.fullmatch(sums) or abs(total) > MAX_MODIFIER:
        raise Refusal(
            f"I can't read “{typed}” as a modifier. Type a number from −{MAX_MODIFIER} to "
            f"+{MAX_MODIFIER}, with boon or bane after it if there is one."
        )
    return Adjustment(total, counts[Edge.BOON], counts[Edge.BANE])


def _count(match: re.Match[str], typed: str) -> int:
    """How many boons or banes. "+1 boon" has a modifier, and "1 boon" and "2 boons" a count."""
    number, word = match["number"], words.EDGES[match["word"]].value
    is_plural = match["word"] == f"{word}s"
    if not number or (match["sign"] and not is_plural):
        return 1
    if not match["sign"] and (is_plural or number == "1"):
        return int(number)
    raise Refusal(
        f"In “{typed}”, {number} could be a count or a modifier. "
        f"Type {word} alone, 2 {word}s for a count, or +1 {word} for a modifier too."
    )


# As in "+1", "0 10 boon" and "-2 vs difficult".
_LINK = re.compile(
    rf"""
    (?P<modifier> [-+]? [ ]? [0-9]{{1,2}} )
    (?: [ ] (?: vs\.?[ ] | at[ ] )?
        (?P<target> [0-9]{{1,2}} | {words.DIFFICULTIES.pattern} ) \+?
    )?
    (?: [ ] (?P<edge> {words.EDGES.pattern} ) )?
    """,
    re.VERBOSE,
)


def read_links(text: str) -> tuple[CheckOdds, ...]:
    """The links in `+1 8, 0 10 boon`: a modifier, then a target unless it is 8."""
    parts = [" ".join(part.split()) for part in re.split("[,;]", plain_signs(text).lower())]
    parts = [part for part in parts if part]
    if not 1 <= len(parts) <= MAX_LINKS:
        raise Refusal(f"Give 1 to {MAX_LINKS} links with commas between, as in +1 8, 0 10 boon.")
    links = []
    for number, part in enumerate(parts, start=1):
        match = _LINK.fullmatch(part)
        # A bare 8 could be a modifier or a target.
        if not match or (not match["target"] and part[0] not in "+-0"):
            raise Refusal(
                f"Link {number}, “{part}”, is unclear. "
                "Give its modifier and then its target, as in +1 8, or 0 10 boon."
            )
        named = match["target"] or "average"
        target = words.DIFFICULTIES[named] if named in words.DIFFICULTIES else int(named)
        net = int(match["modifier"].replace(" ", "")) - target
        links.append(CheckOdds(net, words.EDGES[match["edge"]] if match["edge"] else Edge.PLAIN))
    return tuple(links)
