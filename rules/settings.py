"""A table's house rules."""

from dataclasses import dataclass
from enum import Enum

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


@dataclass(frozen=True)
class Settings:
    """A channel's settings. `MEANINGS` says what each one does."""

    chain_rule: ChainRule = ChainRule.PRINTING_2016
    retries: Allowed = Allowed.EVERYONE
    entered_dice: Allowed = Allowed.EVERYONE
    auto_success: bool = False
    thief_table: ThiefTable = ThiefTable.BX
    failure_cost: FailureCost = FailureCost.ONE
    exploding: bool = False
    open_attempts: bool = True
    pause_on_encounter: bool = True
    rest_reminder: bool = True
    wandering_every: int = 2
    wandering_chance: int = 1
    untaxed: tuple[Skill, ...] = ()
    thief_modifier: int = 0
    usual_characteristics: bool = True
    clock: Timekeeper = Timekeeper.EVERYONE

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


MEANINGS = {
    "chain_rule": "Which table turns an Effect into the next link's modifier",
    "retries": "Who may roll again: push, retry, undo a link, or amend with a new die",
    "entered_dice": "Who may enter real dice with the rolled option",
    "auto_success": "Whether a Routine or easier check needs no roll, unless hurried or unlikely",
    "usual_characteristics": "Whether a skill takes its usual characteristic if none is named",
    "thief_table": "Which edition's thief chances to use",
    "failure_cost": "What an open failure costs: one turn, or turns by its margin",
    "exploding": "Whether a thief's 100 is rolled again and added, instead of always failing",
    "open_attempts": "Whether players may see their own thief rolls",
    "clock": "Who passes time: everyone, or the GM alone, whom players then ask",
    "pause_on_encounter": "Whether encounters and hidden events stop the clock to wait for the GM",
    "rest_reminder": "Whether the clock says when the party must rest",
    "wandering_every": "Turns between checks for wandering monsters",
    "wandering_chance": "The chance in 6 of wandering monsters; 0 turns them off",
    "untaxed": "Thief skills that roll the plain chance and pass no turn",
    "thief_modifier": "Points added to every percentage in the thief table",
}

GROUPS = {
    "Any game": ("entered_dice",),
    "Traveller": ("chain_rule", "retries", "auto_success", "usual_characteristics"),
    "The Time Tax Thief": (
        "thief_table",
        "thief_modifier",
        "untaxed",
        "failure_cost",
        "exploding",
        "open_attempts",
    ),
    "The dungeon clock": (
        "clock",
        "wandering_every",
        "wandering_chance",
        "pause_on_encounter",
        "rest_reminder",
    ),
}
