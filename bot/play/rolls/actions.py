"""The ids of this feature's buttons and forms."""

from bot.models.actions import ButtonId


class RollAction(ButtonId):
    """The buttons that any roll may have."""

    ROLL_AGAIN = "roll.again"
    GM_VIEW = "gm.view"
    APPLY = "fight.apply"
    NEXT_IN_FIGHT = "fight.next"
    AGAIN = "check.again"
    LONE_GM_VIEW = "check.gm"
    AMEND = "amend.open"
    AMEND_IN_CHANNEL = "amend.in"
    AMEND_FORM = "amend.form"
    AMEND_GROUP = "group.amend"
    GROUP_GM_VIEW = "group.gm"
