"""The ids of the buttons with which a refusal offers its cure."""

from bot.models.actions import ButtonId

# Discord's limit on an id, in UTF-16 units.
_LONGEST_ID = 100
TEXT_MARK = "|"


class Cure(ButtonId):
    """A button on a refusal."""

    ROLL = "roll.mended"
    TAKE_SEAT = "gm.take"

    def id_with_text(self, text: str) -> str | None:
        """An id that carries the presser's own text, if it fits. It is for a private card only."""
        custom_id = f"{self.value}{TEXT_MARK}{text}"
        return custom_id if len(custom_id.encode("utf-16-le")) <= 2 * _LONGEST_ID else None
