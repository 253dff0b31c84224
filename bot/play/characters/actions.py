"""The ids of this feature's buttons and forms."""

from bot.models.actions import ButtonId


class SheetAction(ButtonId):
    """The buttons and forms of /character."""

    SHEET_FORM = "character.form"
    EDIT_SHEET = "character.edit"
    EDIT_SHEET_FORM = "character.edited"
    RETYPE_SHEET = "character.again"
    ARMOUR_CLASS = "character.ac"
    WORKBOOK_SHEET = "character.tab"
    NPC_SHEET_FORM = "character.npc"
