"""A request for a check, whichever way it was typed, and the check that it makes on a sheet."""

from dataclasses import dataclass, replace

from rules.characters import modifiers
from rules.characters.sheets import Character, Traveller
from rules.errors import Refusal
from rules.traveller.checks import UNSKILLED, Check, Difficulty, Modifier
from rules.traveller.timeframes import Timeframe
from rules.traveller.usual_characteristics import usual_characteristic
from rules.words import NO_CHARACTERISTIC

USUAL, NONE = "usual", "none"
"""In place of a characteristic: the skill's usual one if the sheet has it, or none."""


@dataclass(frozen=True)
class TravellerRules:
    """A table's house rules for building a check."""

    usual_characteristics: bool = True

    @property
    def unsaid_characteristic(self) -> str:
        """What a check takes when the bot chooses its characteristic."""
        return USUAL if self.usual_characteristics else NONE


@dataclass(frozen=True)
class CheckRequest:
    """What was asked for, before any sheet is read."""

    skill: str = ""
    skill_level: int | None = None
    characteristic: str = ""
    """`DEX`, `DEX 9`, `+1`, `USUAL` or `NONE`. If it is empty, the table's rules choose."""
    modifier: int = 0
    boons: int = 0
    banes: int = 0
    timeframe: Timeframe | None = None
    pace: int = 0
    tasks: int = 1
    target: int = Difficulty.AVERAGE.value


def flat_modifier(modifier: int, name: str = "modifier") -> tuple[Modifier, ...]:
    """A typed number as a modifier, or none if it is 0."""
    return (Modifier(name, modifier),) if modifier else ()


def build_check(
    request: CheckRequest, sheet: Traveller | None, rules: TravellerRules
) -> tuple[str, Check]:
    """The skill's name for the card, and the check."""
    chosen = request.characteristic or rules.unsaid_characteristic
    typed = usual_for(request, sheet) if chosen == USUAL else chosen
    is_named = typed and typed not in NO_CHARACTERISTIC
    named = (modifiers.for_characteristic(typed, sheet),) if is_named else ()
    letters = named[0].name if named else ""
    skill, trained = modifiers.read_skill(request.skill, request.skill_level, sheet, letters)
    check = Check(
        (*named, *trained, *flat_modifier(request.modifier)),
        tasks=request.tasks,
        boons=request.boons,
        banes=request.banes,
        timeframe=request.timeframe,
        pace=request.pace,
    )
    return skill, check.against(request.target)


def usual_for(request: CheckRequest, sheet: Character | None) -> str:
    """The letters of the skill's usual characteristic, or nothing if the sheet lacks it."""
    if not (request.skill and isinstance(sheet, Traveller)):
        return ""
    if (name := sheet.skill_levels.find(request.skill)) is None:
        return ""
    has_level = request.skill_level is not None
    usual = usual_characteristic(name if has_level else sheet.skill(request.skill)[0])
    return usual if usual and sheet.score(usual) else ""


def with_level(request: CheckRequest, sheet: Character | None, name: str) -> CheckRequest:
    """A line's request as `name` rolls it. Its skill needs a level, from the sheet or the line."""
    if not request.skill or request.skill_level is not None:
        return request
    if not isinstance(sheet, Traveller):
        skill = request.skill.lower()
        raise Refusal(
            f"What is the level of {name} in {request.skill}? With no Traveller's sheet, type "
            f"it: {skill} 2, {skill} 2 dex 9 or {skill} unskilled. /character add saves a sheet."
        )
    # It may be another member's own skill, in a roll for the whole party.
    is_known = sheet.skill_levels.find(request.skill)
    return request if is_known else replace(request, skill_level=UNSKILLED)
