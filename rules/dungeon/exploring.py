"""Listening, searching and forcing doors, which anyone can try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from rules.characters.sheets import Adventurer, ChanceKind, Character, Thief
from rules.dice import Dice
from rules.dungeon import chances
from rules.dungeon.chances import ThiefRules
from rules.dungeon.clock import Clock, Request, Wish
from rules.dungeon.passage import Dungeon, Passage, pass_turns
from rules.dungeon.skills import Skill
from rules.errors import Refusal
from rules.player import Player
from rules.text import signed

MAX_PIPS = 5


class Feat(Enum):
    """What one exploring roll is for. Its value is its name on a sheet."""

    LISTEN = chances.LISTEN
    SECRET_DOORS = chances.SECRET_DOORS
    ROOM_TRAPS = chances.ROOM_TRAPS
    FORCE_DOOR = chances.FORCE_DOOR


class Activity(Enum):
    """What a character does. A search makes two rolls."""

    LISTEN = "Listen"
    SEARCH = "Search"
    FORCE_DOOR = "Force a door"

    @property
    def feats(self) -> tuple[Feat, ...]:
        if self is Activity.SEARCH:
            return (Feat.SECRET_DOORS, Feat.ROOM_TRAPS)
        return (Feat.LISTEN,) if self is Activity.LISTEN else (Feat.FORCE_DOOR,)

    @property
    def is_secret(self) -> bool:
        """Whether the GM rolls it, since finding nothing must not show that nothing is there."""
        return self is not Activity.FORCE_DOOR


_TWO_IN_SIX = {
    Feat.LISTEN: ("dwarf", "elf", "halfling"),
    Feat.SECRET_DOORS: ("elf",),
    Feat.ROOM_TRAPS: ("dwarf",),
}
# The least STR for 2, 3, 4 and 5 in 6.
_DOOR_STRENGTHS = (9, 13, 16, 18)


@dataclass(frozen=True)
class Chance:
    """A die, and the highest face on it that succeeds."""

    faces: int
    sides: int = 6

    @property
    def share(self) -> Fraction:
        """The chance as a fraction, for comparing a d6 with a d100."""
        return Fraction(self.faces, self.sides)

    def with_pips(self, pips: int) -> "Chance":
        """The chance raised by so many sixths. On a d100, a 100 still fails."""
        most = 99 if self.sides == 100 else self.sides
        faces = self.faces + round(pips * self.sides / 6)
        return replace(self, faces=max(0, min(faces, most)))


@dataclass(frozen=True)
class FeatRoll:
    """One exploring roll."""

    feat: Feat
    chance: Chance
    face: int

    @property
    def success(self) -> bool:
        return self.face <= self.chance.faces


def chance_of(sheet: Character | None, feat: Feat, rules: ThiefRules, pips: int = 0) -> Chance:
    """A character's chance, with a modifier in pips. A number on their sheet comes first."""
    if abs(pips) > MAX_PIPS:
        raise Refusal(
            f"Exploring is rolled on a d6, so {signed(pips)} is too much. "
            f"Give a modifier in pips, from −{MAX_PIPS} to +{MAX_PIPS}."
        )
    if not isinstance(sheet, Adventurer):
        return Chance(2 if feat is Feat.FORCE_DOOR else 1).with_pips(pips)
    own = sheet.chance(feat.value)
    if own and own.kind is not ChanceKind.ADJUSTMENT:
        return Chance(own.value, 6 if own.kind is ChanceKind.IN_SIX else 100).with_pips(pips)
    usual = _usual_chance(sheet, feat, rules)
    if own and usual.sides == 100 and abs(own.value) >= MAX_PIPS:
        usual = replace(usual, faces=usual.faces + own.value)
    elif own:
        pips += chances.in_pips(own.value)
    return usual.with_pips(pips)


def _usual_chance(sheet: Adventurer, feat: Feat, rules: ThiefRules) -> Chance:
    if feat is Feat.FORCE_DOOR:
        if sheet.strength is None:
            return Chance(2)
        return Chance(1 + sum(sheet.strength >= least for least in _DOOR_STRENGTHS))
    by_race = Chance(2 if any(map(sheet.is_of, _TWO_IN_SIX[feat])) else 1)
    hear_noise = Skill.HEAR_NOISE.value
    if feat is not Feat.LISTEN or not (isinstance(sheet, Thief) or sheet.chance(hear_noise)):
        return by_race
    try:
        job = chances.job_for(sheet, hear_noise, min(sheet.level, rules.table.top_level), rules)
    except Refusal:
        return by_race
    return max(Chance(job.chance, job.sides), by_race, key=lambda chance: chance.share)


def roll(
    sheet: Character | None, activity: Activity, rules: ThiefRules, pips: int, dice: Dice
) -> tuple[FeatRoll, ...]:
    """One character's rolls for an activity."""
    needed = {feat: chance_of(sheet, feat, rules, pips) for feat in activity.feats}
    return tuple(FeatRoll(feat, chance, dice(chance.sides)) for feat, chance in needed.items())


def shares_last_search(clock: Clock, searchers: Sequence[Player]) -> bool:
    """Whether the last turn was spent on a search that none of these has yet joined."""
    return bool(clock.searchers) and not set(searchers) & set(clock.searchers)


def note_search(clock: Clock, searcher: Player) -> Clock:
    """Note a search for the turn that the GM has yet to pass. A character has one in each turn."""
    if searcher in clock.searching:
        raise Refusal(
            f"{searcher.name} has searched this turn already, so nothing was rolled. "
            "Search again once the GM has passed it."
        )
    return replace(clock, searching=(*clock.searching, searcher))


def search(clock: Clock, searchers: Sequence[Player], dungeon: Dungeon) -> Passage:
    """Spend a turn searching, or join the search on which the last one was spent."""
    shares = shares_last_search(clock, searchers)
    if dungeon.must_ask and not shares:
        return Passage(clock.with_request(Request(Wish.SEARCH)))
    passage = Passage(clock) if shares else pass_turns(clock, 1, dungeon)
    everyone = tuple(dict.fromkeys((*passage.clock.searchers, *searchers)))
    return replace(passage, clock=replace(passage.clock, searchers=everyone))
