"""The ids of a fight's buttons and forms."""

from bot.models.actions import ButtonId


class FightAction(ButtonId):
    """The buttons and forms of a fight. Those that can be in the GM's DMs name the channel."""

    JOIN = "fight.join"
    GM_VIEW = "fight.gm"
    CHOOSE_FOES = "fight.foes"
    ADD_FOES = "fight.add"
    FOES_FORM = "fight.addform"
    CHOOSE_FOES_IN_CHANNEL = "fight.foesin"
    ADD_LEFT_OUT = "fight.leftout"
    ROLL_NUMBER = "fight.number"
    FOES_ATTACK = "fight.strike"
    FOES_ATTACK_FORM = "fight.strikeform"
    MORALE = "fight.morale"
    REMOVE_WHOM = "fight.whom"
    REMOVE = "fight.remove"
    END = "fight.end"
    RESUME = "fight.resume"

    TARGETS = "fight.targets"
    HIT = "fight.hit"
    DEFENCE_FORM = "fight.defence"
    COVER = "fight.cover"
    COVER_FORM = "fight.coverform"
    TAKE_BACK = "fight.back"
    WHICH_WOUND = "fight.which"
    AIM = "fight.aim"
    DODGE = "fight.dodge"
    HURT = "fight.hurt"
    HEAL = "fight.heal"
    RELOAD = "fight.reload"
