"""An attack's place in a fight, in either game, and what its card offers there."""

from dataclasses import dataclass

from bot.cards.card import Button
from bot.interactions.context import Context
from bot.play.characters.foes import foe_id, stored_fight
from bot.play.rolls.actions import RollAction
from bot.play.rolls.subjects import RollSubject
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.errors import Refusal
from rules.fight.fights import Fight, Game, Slot


@dataclass(frozen=True)
class InFight:
    """The fight that an attack was made in, and the attacker's number there, if they have one."""

    scene_id: int
    attacker: int = 0
    turn: int = 0
    """The turn that its card's Next would end; 0 if the card has none."""


class CannotAttack(Refusal):
    """The attacker is unconscious, dead or down."""


def place_in(
    stored: Stored[Fight] | None, attacker: RollSubject, audience: Audience
) -> InFight | None:
    """Where an attacker stands in the fight. One who is down is refused, but for a tied round."""
    slot, number = _combatant(stored, attacker) if stored else (None, 0)
    if attacker.condition and not (stored and slot and stored.scene.acts_as_it_falls(number)):
        raise CannotAttack(
            f"{attacker.player.name} is {attacker.condition.value}, and cannot attack."
        )
    if stored is None:
        return None
    has_next = slot is not None and slot.number == stored.scene.up and audience.is_open
    return InFight(stored.id, number, stored.scene.turn if has_next else 0)


def _combatant(stored: Stored[Fight], subject: RollSubject) -> tuple[Slot | None, int]:
    for slot in stored.scene.slots:
        for combatant in slot.combatants:
            own_id = foe_id(stored.id, combatant.number) if slot.is_foe else slot.character_id
            if own_id and own_id == subject.id:
                return slot, combatant.number
    return None, 0


async def fight_of(ctx: Context, game: Game) -> Stored[Fight] | None:
    """The channel's fight, if one of this game is on."""
    stored = await stored_fight(ctx)
    return stored if stored and stored.scene.game is game else None


def is_own_turn(in_fight: InFight | None) -> bool:
    """Whether an attack's card has Next, which takes the place of Again."""
    return bool(in_fight and in_fight.turn)


def next_button(fight_id: int, turn: int, primary: bool = True) -> Button:
    return Button("Next", RollAction.NEXT_IN_FIGHT.id(fight_id, turn), primary=primary)


def onward_buttons(
    ctx: Context, in_fight: InFight | None, may_hit: bool, origin: int
) -> list[Button]:
    """Apply and Next, for an attack in a fight, as far as each has anything to do."""
    if in_fight is None:
        return []
    apply = Button("Apply", RollAction.APPLY.id(ctx.channel.id, origin), primary=True)
    onward = next_button(in_fight.scene_id, in_fight.turn, primary=not may_hit)
    return [x for x, is_of_use in ((apply, may_hit), (onward, in_fight.turn)) if is_of_use]
