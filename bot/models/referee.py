"""The ids of the buttons and the form with which a GM runs the clock."""

from bot.models.actions import ButtonId


class RefereeAction(ButtonId):
    """Each names its channel, so that it works in a DM."""

    NEXT_TURN = "referee.next"
    REST = "referee.rest"
    NARRATE = "referee.narrate"
    NARRATION = "referee.words"
    NARRATE_AGAIN = "referee.again"
    BACK_TO_SLEEP = "referee.sleep"
