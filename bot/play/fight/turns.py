"""Moves a fight on: the next turn or round, taking someone out of it, and its end."""

from dataclasses import replace

from bot.cards.card import Card, note
from bot.cards.markdown import short
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Renew, Reply
from bot.models.entries import Kind
from bot.play.fight import clock
from bot.play.fight.cards import fights as cards
from bot.play.fight.roster import Roster, save, show
from rules.errors import Refusal
from rules.fight.fights import Fight, Game


def with_sides_dice(ctx: Context, fight: Fight) -> Fight:
    """The fight with B/X's initiative rolled for its round, and logged."""
    ours, theirs = ctx.dice(6), ctx.dice(6)
    card = Card(f"Initiative for round {fight.round}", [f"The party {ours} · the foes {theirs}"])
    ctx.log(Kind.ROLL, card, ctx.player, thrown=((6, ours), (6, theirs)))
    return replace(fight, party_die=ours, foes_die=theirs)


async def end_turn(ctx: Context, roster: Roster, turn: int) -> Reply:
    """End the turn that a button names or, in B/X, the round."""
    fight = roster.fight
    if turn != fight.turn:
        raise Refusal(f"That turn has already ended. Now: {cards.title(roster.seen())}.")
    if fight.game is Game.OLD_SCHOOL:
        ctx.require_gm("begin the next round")
        fight = with_sides_dice(ctx, fight.next_round(roster.fallen))
    else:
        slot = fight.slot(fight.up)
        if slot and slot.is_foe:
            ctx.require_gm("end the foes' turn")
        elif slot:
            ctx.require_player("end this turn", slot.player)
        fight = fight.next_turn(roster.standing)
    return [show(ctx, await save(ctx, roster, fight), new_turn=True)]


async def remove(ctx: Context, roster: Roster, slot_number: int, number: int) -> Reply:
    """Take a combatant out of the fight or, with no `number`, all in a slot."""
    ctx.require_gm("remove someone from a fight")
    fight, slot = roster.fight, roster.fight.slot(slot_number)
    leaving = [x for x in roster.in_slot(slot) if number in (0, x.combatant.number)] if slot else []
    if not (slot and leaving):
        raise Refusal("They have already left the fight.")
    gone = {x.combatant for x in leaving}
    fight = fight.with_slot(
        replace(slot, combatants=tuple(x for x in slot.combatants if x not in gone))
    )
    is_new_turn = fight.up == slot_number and fight.slot(slot_number) is None
    if is_new_turn:
        fight = fight.next_turn(roster.with_fight(fight).standing)
    name = leaving[0].name if len(leaving) == 1 else f"{slot.player.name} ×{len(leaving)}"
    news = [f"Out of the fight: {short(name)}."]
    return [
        Edit(note(f"Removed {name}.")),
        show(ctx, await save(ctx, roster, fight), news, is_new_turn),
    ]


async def end(ctx: Context, roster: Roster) -> Reply:
    """End the fight. In B/X it has taken a turn, and the clock's card follows it."""
    ctx.require_gm("end a fight")
    await ctx.close_scene(roster.stored)
    card = cards.ended(roster.seen())
    ctx.log(Kind.FIGHT, Card(card.title, heading=ctx.player.name), ctx.player)
    after = await clock.resume(ctx) if roster.fight.game is Game.OLD_SCHOOL else []
    last = Renew(ctx.channel.id, replace(card, key=cards.key(roster.id)))
    return [Edit(note("The fight is over.")), last, *after]
