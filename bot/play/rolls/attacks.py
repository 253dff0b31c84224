"""What an attack's card offers in a fight, in either game."""

from dataclasses import dataclass

from bot.cards.card import Button
from bot.play.rolls.actions import RollAction


@dataclass(frozen=True)
class InFight:
    """The fight that an attack was made in, and the attacker's number there, if they have one."""

    scene_id: int
    attacker: int = 0
    turn: int = 0
    """The turn that its card's Next would end; 0 if the card has none."""


def next_button(fight_id: int, turn: int, primary: bool = True) -> Button:
    return Button("Next", RollAction.NEXT_IN_FIGHT.id(fight_id, turn), primary=primary)


def attack_buttons(in_fight: InFight, channel_id: int, origin: int, may_hit: bool) -> list[Button]:
    """Apply and Next, for an attack's card, as far as each has anything to do."""
    apply = Button("Apply", RollAction.APPLY.id(channel_id, origin), primary=True)
    onward = next_button(in_fight.scene_id, in_fight.turn, primary=not may_hit)
    return [x for x, is_of_use in ((apply, may_hit), (onward, in_fight.turn)) if is_of_use]
