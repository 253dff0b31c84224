"""The ids of this feature's buttons and forms."""

from bot.models.actions import ButtonId


class TableAction(ButtonId):
    """The buttons and forms of /table."""

    TABLE_FORM = "table.form"
    TABLE_RETRY = "table.retry"
    TABLE_AGAIN = "table.again"
    TABLE_PAGE = "table.page"
    TABLE_FILE = "table.file"
    ADD_ONE_TABLE = "table.one"
    ADD_ALL_TABLES = "table.all"
    CHOOSE_TABLE = "table.choose"
    CHOOSE_TABLE_FORM = "table.chosen"
