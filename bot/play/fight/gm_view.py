"""A fight's GM view: the foes' numbers, and the buttons that run them."""

from dataclasses import replace

from bot.cards.card import Button, Card
from bot.cards.markdown import clip, dotted
from bot.interactions.context import Context
from bot.play.characters.foes import may_run
from bot.play.fight.actions import FightAction
from bot.play.fight.cards import fight_gm, fights
from bot.play.fight.foes import with_morale
from bot.play.fight.roster import Roster
from bot.play.rolls import group_cards
from bot.play.rolls.publishing import gm_view_refusal
from bot.store.characters import cached_sheet
from rules.characters.combat import Damage
from rules.characters.sheets import Monster
from rules.fight.fights import Fight, Slot, State

_MOST_NUMBERS = 2


def card(ctx: Context, roster: Roster) -> Card:
    """The numbers of the foes that the caller runs, under the buttons for what they can do now."""
    if not ctx.may_act_as_gm:
        raise gm_view_refusal(ctx)
    fight = roster.fight
    foes = [x for x in fight.order if x.is_foe]
    own = [x for x in foes if may_run(ctx, x)]
    is_up = any(may_run(ctx, x) for x in roster.foes_up)
    buttons = [fights.attack_button(roster.id, fight.turn)] if is_up else []
    if with_morale(ctx, roster):
        buttons.append(Button("Morale", FightAction.MORALE.id(roster.id)))
    buttons += _numbers_to_roll(roster, own)
    buttons.append(Button("Add foes", FightAction.ADD_FOES.id(ctx.channel.id, 0)))
    buttons.append(Button("Remove", FightAction.REMOVE_WHOM.id(roster.id, 0)))
    if fight.scene_id and fight.round == 1:
        amend = group_cards.amend(ctx.channel.id, fight.scene_id)
        buttons.append(replace(amend, label="Amend initiative"))
    buttons.append(Button("End fight", FightAction.END.id(roster.id), danger=True))
    lines = [line for slot in foes for line in _lines(ctx, roster, slot)]
    return fight_gm.view(fights.title(roster.seen()), lines, buttons)


def number_to_roll(fight: Fight, slot: Slot) -> Damage | None:
    """The dice for how many of a monster appear, while it is alone and the fight has just begun."""
    sheet = cached_sheet(slot.sheet)
    is_new = slot.copies == 1 and fight.round == 1
    return sheet.appearing if is_new and isinstance(sheet, Monster) else None


def _numbers_to_roll(roster: Roster, slots: list[Slot]) -> list[Button]:
    return [
        Button(
            dotted(
                f"Roll number {dice.written(False)}",
                clip(slot.player.name, 20) if slots[1:] else None,
            ),
            FightAction.ROLL_NUMBER.id(roster.id, slot.number),
        )
        for slot in slots
        if (dice := number_to_roll(roster.fight, slot))
    ][:_MOST_NUMBERS]


def _lines(ctx: Context, roster: Roster, slot: Slot) -> list[str]:
    if not may_run(ctx, slot):
        return fight_gm.foe_lines(slot.player.name, "an earlier GM has its numbers", [(0, "")])
    each = roster.in_slot(slot)
    guard = each[0].defence
    shown = None if guard is None else fight_gm.defence(roster.fight.game, guard)
    copies = [
        (
            x.combatant.copy if slot.copies > 1 else 0,
            dotted(fight_gm.health(x.sheet, x.combatant.lost), "down" * (x.state is State.DOWN)),
        )
        for x in each
    ]
    shared = fight_gm.numbers(cached_sheet(slot.sheet), shown)
    return fight_gm.foe_lines(slot.player.name, shared, copies)


def whom_to_remove(ctx: Context, roster: Roster, page: int) -> Card:
    """Asks who has fled, yielded or left."""
    ctx.require_gm("remove someone from a fight")

    def button(label: str, slot: Slot, number: int = 0) -> Button:
        return Button(clip(label, 30), FightAction.REMOVE.id(roster.id, slot.number, number))

    slots = roster.fight.order
    whole = [button(f"Every {x.player.name}", x) for x in slots if len(x.combatants) > 1]
    each = sorted(roster.fighters, key=lambda x: not x.slot.is_foe)
    choices = [*whole, *(button(x.label(30), x.slot, x.combatant.number) for x in each)]
    buttons = fight_gm.paged(choices, [], page, lambda n: FightAction.REMOVE_WHOM.id(roster.id, n))
    return fight_gm.question("Who has fled, yielded or left?", [], buttons)
