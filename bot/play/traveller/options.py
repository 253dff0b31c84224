"""The options of a Traveller check, the same wherever one is rolled."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from bot.interactions.context import Context
from bot.interactions.options import Option, Suggestions
from bot.play.characters.actors import CharacterOption, find_actor
from bot.play.characters.cards import score_choice, skill_choice
from bot.play.rolls.options import LabelOption
from bot.play.traveller.cards.checks import DIFFICULTIES
from bot.readers.checks import MAX_MODIFIER
from bot.readers.line.sides import MAX_EDGES, MAX_LEVEL, MAX_TASKS
from bot.readers.line.skills import CORE_OFFERED
from rules.characters.sheets import CHARACTERISTICS, Traveller
from rules.errors import Refusal
from rules.text import counted, signed
from rules.traveller.checks import UNSKILLED, Difficulty
from rules.traveller.opposed import Method
from rules.traveller.requests import NONE
from rules.traveller.timeframes import MODIFIER_PER_STEP, Timeframe
from rules.words import VISIBILITY_WORD

_EXAMPLES = (
    "a snap shot",
    "a sprint",
    "rerouting power",
    "first aid",
    "a thorough search",
    "building a shelter",
    "research",
    "a major repair",
    "combing a city",
)
_TIMEFRAMES = {f"{row.value} ({eg})": row for row, eg in zip(Timeframe, _EXAMPLES, strict=True)}
_PACES = {
    f"{counted(steps, 'step')} {way} ({signed(steps * sign * MODIFIER_PER_STEP)})": steps * sign
    for steps in range(1, len(Timeframe))
    for way, sign in (("faster", -1), ("slower", 1))
}
SKILL_LEVELS = {"Unskilled": UNSKILLED, **{str(level): level for level in range(MAX_LEVEL + 1)}}


async def _traveller(ctx: Context, filled: Mapping[str, Any]) -> Traveller | None:
    return (await find_actor(ctx, filled.get("character"))).traveller


async def suggest_core_skills(_ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    """The core skills, then their specialities."""
    return [(name, name) for name in CORE_OFFERED]


async def suggest_skills(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    """The character's own skills, best first, then the rest of the core list."""
    sheet = await _traveller(ctx, filled)
    if sheet is None:
        return await suggest_core_skills(ctx, filled)
    own = [str(x.name) for x in sorted(sheet.skills, key=lambda x: -x.level)]
    found = []
    for name in dict.fromkeys([*own, *CORE_OFFERED]):
        with suppress(Refusal):
            _, level = sheet.skill(name)
            found.append((skill_choice(name, level), name))
    return found


async def suggest_characteristics(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    """The character's scores or, with no sheet, ways to type one."""
    sheet = await _traveller(ctx, filled)
    if sheet and sheet.scores:
        return [*((score_choice(score), score.name) for score in sheet.scores), (NONE, NONE)]
    typed = [f"{value:+}" for value in (1, 2, 3, 0, -1, -2, -3)]
    typed += [f"{name} {score}" for score in range(1, 16) for name in CHARACTERISTICS]
    return [(each, each) for each in typed]


ModifierOption = Annotated[
    int, Option("Anything to add that no other option covers", -MAX_MODIFIER, MAX_MODIFIER)
]
DIFFICULTY = Option("How hard it is; Average 8+ if left out", choices=DIFFICULTIES)
DifficultyOption = Annotated[Difficulty, DIFFICULTY]
BoonsOption = Annotated[
    int, Option("How many boons: roll three dice, keep the best two", 0, MAX_EDGES)
]
BanesOption = Annotated[
    int, Option("How many banes: roll three dice, keep the worst two", 0, MAX_EDGES)
]
NpcModifierOption = Annotated[
    int, Option("All the opponent's modifiers, added up", -MAX_MODIFIER, MAX_MODIFIER)
]
NpcBoonsOption = Annotated[int, Option("How many boons the opponent has", 0, MAX_EDGES)]
NpcBanesOption = Annotated[int, Option("How many banes the opponent has", 0, MAX_EDGES)]
TimeframeOption = Annotated[
    Timeframe | None, Option("How long it usually takes; the time is rolled", choices=_TIMEFRAMES)
]
MethodOption = Annotated[
    Method, Option("effect: the higher Effect wins; negative-chain: their roll hinders yours")
]


@dataclass(frozen=True)
class Situation:
    """The options that describe a check."""

    modifier: ModifierOption = 0
    difficulty: DifficultyOption = Difficulty.AVERAGE
    skill: Annotated[
        str,
        Option(
            "A skill, with any words of /roll: Pilot +1 has a modifier, and Pilot 1 a level",
            high=80,
            suggest=suggest_skills,
            private_if=lambda sent: bool(VISIBILITY_WORD.search(sent or "")),
        ),
    ] = ""
    skill_level: Annotated[
        int | None, Option("Your level in the skill, in place of a sheet", choices=SKILL_LEVELS)
    ] = None
    characteristic: Annotated[
        str,
        Option(
            "The skill's usual one if left out; or DEX, DEX 9 (a score), +1 (a modifier) or none",
            high=30,
            suggest=suggest_characteristics,
        ),
    ] = ""
    boons: BoonsOption = 0
    banes: BanesOption = 0
    timeframe: TimeframeOption = None
    pace: Annotated[int, Option("Hurry or take your time", choices=_PACES)] = 0
    tasks: Annotated[
        int, Option("How many tasks at once; each extra is 2 harder", 1, MAX_TASKS)
    ] = 1
    label: LabelOption = ""
    character: CharacterOption = None


@dataclass(frozen=True)
class CheckOptions(Situation):
    """The options that describe a check, and the dice if a player rolled them."""

    rolled: Annotated[str, Option("Real dice that you rolled, as in 6 4", high=30)] = ""
