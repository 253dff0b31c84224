"""The ids of the buttons and forms of the clock, of attempts and of exploring."""

from enum import IntEnum

from bot.models.actions import ButtonId


class OnPress(IntEnum):
    """What becomes of a card when its button changes the clock."""

    EDIT = 0
    """A card that only shows how things stand is brought up to date."""
    KEEP = 1
    """A card that holds a result stays in the channel, and a new one is posted."""
    DISMISS = 2
    """A private card is reduced to a line, and a new one is posted."""


class RefereeAction(ButtonId):
    """Each names its channel, so that it works in a DM."""

    NEXT_TURN = "referee.next"
    REST = "referee.rest"
    NARRATE = "referee.narrate"
    NARRATION = "referee.words"
    NARRATE_AGAIN = "referee.again"
    BACK_TO_SLEEP = "referee.sleep"


class AttemptAction(ButtonId):
    """The buttons of a thief's attempt."""

    CONTINUE = "thief.continue"
    STOP = "thief.stop"
    ROLL_AFRESH = "thief.afresh"
    GIVE_UP = "thief.quit"
    KEEP_BOTH = "thief.both"


class ExploreAction(ButtonId):
    """The buttons of the Explore menu."""

    EXPLORE = "explore.open"
    EXPLORE_AS = "explore.as"
    EXPLORE_SKILL = "explore.skill"
    LISTEN = "explore.listen"
    SEARCH = "explore.search"
    FORCE_DOOR = "explore.force"


class ClockAction(ButtonId):
    """The clock's buttons, and the GM's answers to an encounter."""

    NEXT_TURN = "turn.next"
    REST = "turn.rest"
    CLOCK_GM_VIEW = "turn.gm"
    LET_THEM_CONTINUE = "turn.release"
    FIGHT_ON_PAPER = "turn.fight"
    START_FIGHT = "turn.start"
    GM_UNDO = "turn.back"
    NEW_TORCH = "light.torch"
    RELIGHT = "light.relight"
