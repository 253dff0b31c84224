"""A table's house rules."""

from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Annotated, Any, get_args

from rules.dungeon.chances import ThiefRules
from rules.dungeon.encounters import Wandering
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import FailureCost
from rules.traveller.chains import ChainRule
from rules.traveller.requests import TravellerRules


class Allowed(Enum):
    """Who may do something."""

    EVERYONE = "everyone"
    GM = "gm"
    OFF = "off"


class Timekeeper(Enum):
    """Who passes time."""

    EVERYONE = "everyone"
    GM = "gm"


class Group(Enum):
    """The part of play that a setting is listed under."""

    ANY_GAME = "Any game"
    TRAVELLER = "Traveller"
    THIEF = "The Time Tax Thief"
    CLOCK = "The dungeon clock"


@dataclass(frozen=True)
class Setting:
    """Where a setting is listed, what it decides, and the bounds of its number."""

    group: Group
    meaning: str
    low: int | None = None
    high: int | None = None


_any_game, _traveller, _thief, _clock = (partial(Setting, group) for group in Group)


@dataclass(frozen=True)
class Settings:
    """A channel's settings. The options, the card and the docs are made from these fields."""

    entered_dice: Annotated[
        Allowed, _any_game("Who may enter real dice with the rolled option")
    ] = Allowed.EVERYONE
    chain_rule: Annotated[
        ChainRule, _traveller("Which table turns an Effect into the next link's modifier")
    ] = ChainRule.PRINTING_2016
    retries: Annotated[
        Allowed, _traveller("Who may roll again: push, retry, undo a link, or amend with a new die")
    ] = Allowed.EVERYONE
    auto_success: Annotated[
        bool,
        _traveller("Whether a Routine or easier check needs no roll, unless hurried or unlikely"),
    ] = False
    usual_characteristics: Annotated[
        bool, _traveller("Whether a skill takes its usual characteristic if none is named")
    ] = True
    thief_table: Annotated[ThiefTable, _thief("Which edition's thief chances to use")] = (
        ThiefTable.BX
    )
    thief_modifier: Annotated[
        int, _thief("Points added to every percentage in the thief table", -100, 100)
    ] = 0
    untaxed: Annotated[
        tuple[Skill, ...], _thief("Thief skills that roll the plain chance and pass no turn")
    ] = ()
    failure_cost: Annotated[
        FailureCost, _thief("What an open failure costs: one turn, or turns by its margin")
    ] = FailureCost.ONE
    exploding: Annotated[
        bool, _thief("Whether a thief's 100 is rolled again and added, instead of always failing")
    ] = False
    open_attempts: Annotated[bool, _thief("Whether players may see their own thief rolls")] = True
    clock: Annotated[
        Timekeeper, _clock("Who passes time: everyone, or the GM alone, whom players then ask")
    ] = Timekeeper.EVERYONE
    wandering_every: Annotated[
        int, _clock("Turns between checks for wandering monsters", 1, 144)
    ] = 2
    wandering_chance: Annotated[
        int, _clock("The chance in 6 of wandering monsters; 0 turns them off", 0, 6)
    ] = 1
    pause_on_encounter: Annotated[
        bool, _clock("Whether encounters and hidden events stop the clock to wait for the GM")
    ] = True
    rest_reminder: Annotated[bool, _clock("Whether the clock says when the party must rest")] = True

    @property
    def traveller_rules(self) -> TravellerRules:
        return TravellerRules(self.usual_characteristics)

    @property
    def thief_rules(self) -> ThiefRules:
        return ThiefRules(
            table=self.thief_table,
            exploding=self.exploding,
            failure_cost=self.failure_cost,
            modifier=self.thief_modifier,
            untaxed=self.untaxed,
        )

    @property
    def wandering(self) -> Wandering:
        return Wandering(self.wandering_every, self.wandering_chance)


DECLARED: dict[str, tuple[Any, Setting]] = {
    name: get_args(hint) for name, hint in Settings.__annotations__.items()
}
"""Each setting's type and declaration, by its name."""
