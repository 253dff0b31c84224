"""The ids of this feature's buttons and forms."""

from bot.models.actions import ButtonId


class CheckAction(ButtonId):
    """The buttons that only a check has."""

    PUSH = "check.push"
    RETRY = "check.retry"
    CHAIN_FROM_CHECK = "check.chain"
    CHECK_MORE = "check.more"
    PUSH_FOR_PLAYER = "check.pushfor"
    RETRY_FOR_PLAYER = "check.retryfor"


class ChainAction(ButtonId):
    """The buttons and forms of a task chain."""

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


class ContestAction(ButtonId):
    """The buttons and forms of an opposed check."""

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


class CallAction(ButtonId):
    """The buttons and forms of a called check."""

    ROLL_CALLED = "ask.roll"
    CLOSE_CALL = "ask.close"
    CALL_GM_VIEW = "ask.gm"
    HELP_CALLED = "ask.help"
    CALLED_AS = "ask.as"
    CALLED_AS_FORM = "ask.asform"
    ROLL_FOR_THE_REST = "ask.rest"
