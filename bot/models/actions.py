"""The ids of buttons and forms. Old messages keep theirs, so a value here never changes."""

import re
from enum import Enum, IntEnum


class ButtonId(Enum):
    """The base of an enum that names buttons and forms. Each value is the start of an id."""

    def id(self, *numbers: int) -> str:
        """The `custom_id` for this action on these rows. Nothing secret may go into one."""
        return ":".join([self.value, *map(str, numbers)])


class Action(ButtonId):
    """The bot's own buttons and forms."""

    PUSH = "check.push"
    RETRY = "check.retry"
    CHAIN_FROM_CHECK = "check.chain"
    CHECK_GM_VIEW = "check.gm"
    CHECK_AGAIN = "check.again"
    CHECK_MORE = "check.more"
    PUSH_FOR_PLAYER = "check.pushfor"
    RETRY_FOR_PLAYER = "check.retryfor"

    AMEND = "amend.open"
    AMEND_IN_CHANNEL = "amend.in"
    AMEND_FORM = "amend.form"
    ADD_CHARACTERISTIC = "amend.usual"

    NEXT_LINK = "chain.next"
    END_CHAIN = "chain.end"
    CHAIN_GM_VIEW = "chain.gm"
    ADD_TO_IDLE_CHAIN = "chain.idle"
    START_NEW_CHAIN = "chain.new"
    HELP_CHAIN = "chain.help"
    CHAIN_MORE = "chain.more"
    ADD_TO_CHAIN = "chain.add"
    LINK_AS = "chain.as"
    LINK_AS_FORM = "chain.asform"

    ANSWER = "opposed.answer"
    CALL_OFF = "opposed.off"
    OPPOSE_AGAIN = "opposed.again"
    OPPOSE = "opposed.oppose"
    OPPOSE_AS = "opposed.opposeas"
    OPPOSE_FORM = "opposed.opposeform"
    ANSWER_AS = "opposed.as"
    ANSWER_AS_FORM = "opposed.asform"
    AMEND_CONTEST = "opposed.amend"
    CONTEST_GM_VIEW = "opposed.gm"

    ROLL_CALLED = "ask.roll"
    CLOSE_CALL = "ask.close"
    CALL_GM_VIEW = "ask.gm"
    HELP_CALLED = "ask.help"
    CALLED_AS = "ask.as"
    CALLED_AS_FORM = "ask.asform"
    ROLL_FOR_THE_REST = "ask.rest"

    AMEND_GROUP = "group.amend"
    GROUP_GM_VIEW = "group.gm"

    ROLL_AGAIN = "roll.again"

    CONTINUE = "thief.continue"
    STOP = "thief.stop"
    ROLL_AFRESH = "thief.afresh"
    GIVE_UP = "thief.quit"
    KEEP_BOTH = "thief.both"

    EXPLORE = "explore.open"
    EXPLORE_AS = "explore.as"
    EXPLORE_SKILL = "explore.skill"
    LISTEN = "explore.listen"
    SEARCH = "explore.search"
    FORCE_DOOR = "explore.force"

    NEXT_TURN = "turn.next"
    REST = "turn.rest"
    CLOCK_GM_VIEW = "turn.gm"
    LET_THEM_CONTINUE = "turn.release"
    FIGHT = "turn.fight"
    GM_UNDO = "turn.back"

    NEW_TORCH = "light.torch"
    RELIGHT = "light.relight"

    TABLE_FORM = "table.form"
    TABLE_RETRY = "table.retry"
    TABLE_AGAIN = "table.again"
    TABLE_PAGE = "table.page"
    TABLE_FILE = "table.file"
    ADD_ONE_TABLE = "table.one"
    ADD_ALL_TABLES = "table.all"
    CHOOSE_TABLE = "table.choose"
    CHOOSE_TABLE_FORM = "table.chosen"

    SHEET_FORM = "character.form"
    EDIT_SHEET = "character.edit"
    EDIT_SHEET_FORM = "character.edited"
    RETYPE_SHEET = "character.again"
    NPC_SHEET_FORM = "character.npc"

    GM_VIEW = "gm.view"
    OLDER_SECRETS = "gm.older"

    # It counts from an interaction, since a gap between two rows' ids would show a secret.
    LOG_UNTIL = "log.until"

    FORGET_ME = "privacy.delete"
    KEEP_ME = "privacy.keep"

    HELP = "help.page"


class OnPress(IntEnum):
    """What becomes of a card when its button changes the clock. It is the id's last number."""

    EDIT = 0
    """A card that only shows how things stand is brought up to date."""
    KEEP = 1
    """A card that holds a result stays in the channel, and a new one is posted."""
    DISMISS = 2
    """A private card is reduced to a line, and a new one is posted."""


def split_id(custom_id: str) -> tuple[str, tuple[int, ...]] | None:
    """The name and the numbers in a `custom_id`, or None if it is not of that form."""
    name, *numbers = custom_id.split(":")
    if not all(re.fullmatch("[0-9]{1,19}", n) for n in numbers):
        return None
    return name, tuple(map(int, numbers))


def opens_gm_view(custom_id: str) -> bool:
    """Whether this is the id of a GM view button, whose name ends in `.gm` or is `gm.view`."""
    name = custom_id.partition(":")[0]
    return name.endswith(".gm") or name == Action.GM_VIEW.value
