"""The ids of this feature's buttons and forms."""

from bot.models.actions import ButtonId


class RecordAction(ButtonId):
    """The buttons of /log and /privacy."""

    # It counts from an interaction, since a gap between two rows' ids would show a secret.
    LOG_UNTIL = "log.until"
    FORGET_ME = "privacy.delete"
    KEEP_ME = "privacy.keep"
