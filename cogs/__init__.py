"""A module for each command group, with its buttons.

Importing this also registers every feature's stored scenes, which `erase-user` relies on.
"""

from cogs.ask import Ask
from cogs.chain import Chains
from cogs.character import Characters
from cogs.check import Checks
from cogs.explore import Explore
from cogs.fight import Fights
from cogs.gm import Gm
from cogs.help import Help
from cogs.light import Lights
from cogs.log import Log
from cogs.odds import Odds
from cogs.opposed import Opposed
from cogs.party import Party
from cogs.privacy import Privacy
from cogs.random_tables import RandomTables
from cogs.referee import Referee
from cogs.roll import Roll
from cogs.rolls import AnyRoll
from cogs.saved import Saved
from cogs.settings import HouseRules
from cogs.supplies import Supplies
from cogs.thief import Thieves
from cogs.timer import Timers
from cogs.turn import Turns

COGS = (
    *(Checks, Chains, Opposed, Ask, AnyRoll, Fights),
    *(Thieves, Turns, Referee, Lights, Timers, Explore, RandomTables),
    *(Odds, Characters, Party, Supplies, Roll, Saved, Log),
    *(Gm, HouseRules, Privacy, Help),
)
