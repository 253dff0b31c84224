"""An attack's place in a fight, in either game, and what its card offers there."""

from dataclasses import dataclass, replace

from bot.cards.card import Button
from bot.interactions.context import Context
from bot.play.characters.foes import foe_id, stored_fight
from bot.play.rolls.actions import RollAction
from bot.play.rolls.subjects import RollSubject
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.fight.fights import Combatant, Fight, Game, Slot
from rules.visibility import Visibility


@dataclass(frozen=True)
class InFight:
    """The fight that an attack was made in, and the attacker's number there, if they have one."""

    scene_id: int
    attacker: int = 0
    turn: int = 0
    """The turn that its card's Next would end; 0 if the card has none."""
    target: int = 0
    """The combatant whom it was aimed at, if any was named."""


class CannotAttack(Refusal):
    """The attacker is unconscious, dead, down, stunned or surprised."""


def place_in(stored: Stored[Fight] | None, attacker: RollSubject, is_told: bool) -> InFight | None:
    """Where an attacker stands in the fight. `is_told` is whether the table learns of the attack.

    One who cannot act is refused. One who has fallen in a tied round still can.
    """
    found = _combatant(stored, attacker) if stored else None
    why = attacker.condition and attacker.condition.value
    if stored and found:
        why = None if stored.scene.acts_as_it_falls(found[1].number) else why
        why = why or stored.scene.hindrance(*found)
    if why:
        raise CannotAttack(f"{attacker.player.name} is {why}, and cannot attack.")
    if not (stored and found):
        return InFight(stored.id) if stored else None
    has_next = is_told and found[0].number == stored.scene.up
    return InFight(stored.id, found[1].number, stored.scene.turn if has_next else 0)


async def pay_for_dodges(ctx: Context, subject: RollSubject, visibility: Visibility) -> int:
    """The dodges that count against a check. It pays them off, unless its roller cannot know."""
    stored = await stored_fight(ctx) if subject.id else None
    found = _combatant(stored, subject) if stored else None
    if not (stored and found and found[1].dodges):
        return 0
    slot, combatant = found
    if ctx.may_write and (visibility is not Visibility.PRIVATE or not ctx.is_gm):
        await ctx.save_scene(
            stored, stored.scene.with_combatant(slot, replace(combatant, dodges=0))
        )
    return combatant.dodges


def _combatant(stored: Stored[Fight], subject: RollSubject) -> tuple[Slot, Combatant] | None:
    for slot in stored.scene.slots:
        for combatant in slot.combatants:
            own_id = foe_id(stored.id, combatant.number) if slot.is_foe else slot.character_id
            if own_id and own_id == subject.id:
                return slot, combatant
    return None


async def fight_of(ctx: Context, game: Game) -> Stored[Fight] | None:
    """The channel's fight, if one of this game is on."""
    stored = await stored_fight(ctx)
    return stored if stored and stored.scene.game is game else None


def is_own_turn(in_fight: InFight | None) -> bool:
    """Whether an attack's card has Next, which takes the place of Again."""
    return bool(in_fight and in_fight.turn)


def next_button(fight_id: int, turn: int, primary: bool = True) -> Button:
    return Button("Next", RollAction.NEXT_IN_FIGHT.id(fight_id, turn), primary=primary)


def apply_button(ctx: Context, origin: int) -> Button:
    return Button("Apply", RollAction.APPLY.id(ctx.channel.id, origin), primary=True)


def onward_buttons(
    ctx: Context, in_fight: InFight | None, may_hit: bool, origin: int
) -> list[Button]:
    """Apply and Next, for an attack in a fight, as far as each has anything to do."""
    if in_fight is None:
        return []
    apply = apply_button(ctx, origin)
    onward = next_button(in_fight.scene_id, in_fight.turn, primary=not may_hit)
    return [x for x, is_of_use in ((apply, may_hit), (onward, in_fight.turn)) if is_of_use]
