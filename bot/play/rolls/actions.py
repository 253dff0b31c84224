"""The ids of this feature's buttons and forms."""

from bot.models.actions import ButtonId


class RollAction(ButtonId):
    """The buttons that any roll may have."""

    ROLL_AGAIN = "roll.again"
    GM_VIEW = "gm.view"
    APPLY = "fight.apply"
    NEXT_IN_FIGHT = "fight.next"
