"""Moves a fight on: the next turn or round, taking someone out of it, and its end."""

from dataclasses import replace

from bot.cards.card import Button, Card, note
from bot.cards.markdown import short
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Renew, Reply
from bot.models.entries import Kind
from bot.play.characters.foes import stored_fight
from bot.play.fight import clock
from bot.play.fight.actions import FightAction
from bot.play.fight.cards import fights as cards
from bot.play.fight.roster import Roster, save, show, with_party
from bot.play.fight.stored import EndedFight
from bot.store import log, scenes
from rules.errors import Refusal
from rules.fight.fights import Fight, Game, Status


def with_sides_dice(ctx: Context, fight: Fight) -> Fight:
    """The fight with B/X's initiative rolled for its round, and logged."""
    ours, theirs = ctx.dice(6), ctx.dice(6)
    card = Card(f"Initiative for round {fight.round}", [f"The party {ours} · the foes {theirs}"])
    ctx.log(Kind.ROLL, card, ctx.player, thrown=((6, ours), (6, theirs)))
    return replace(fight, party_die=ours, foes_die=theirs)


def require_current(roster: Roster, turn: int) -> None:
    """Refuse a button that names an earlier turn."""
    if turn != roster.fight.turn:
        raise Refusal(f"That turn has already ended. Now: {cards.title(roster.seen())}.")


async def end_turn(ctx: Context, roster: Roster, turn: int) -> Reply:
    """End the turn that a button names or, in B/X, the round."""
    require_current(roster, turn)
    fight = roster.fight
    if fight.game is Game.OLD_SCHOOL:
        ctx.require_gm("begin the next round")
        fight = with_sides_dice(ctx, fight.next_round(roster.fallen))
    else:
        slot = fight.slot(fight.up)
        if slot and slot.is_foe:
            ctx.require_gm("end the foes' turn")
        elif slot:
            ctx.require_player("end this turn", slot.player)
        fight = fight.next_turn(roster.fallen)
    return [await _show_turn(ctx, roster, fight, [], is_new=True)]


async def _show_turn(
    ctx: Context, roster: Roster, fight: Fight, news: list[str], is_new: bool
) -> Renew:
    """Save and show the fight, without the statuses whose rounds are over."""

    def lasts(status: Status) -> bool:
        return status.last_round is None or status.last_round >= fight.round

    for each in roster.with_fight(fight).fighters:
        over = (x for x in each.combatant.shown_statuses if not lasts(x))
        news += [cards.status_ended(each.name, x) for x in over]
    fight = fight.with_each(lambda x: x.keeping(lasts))
    return show(ctx, await save(ctx, roster, fight), news, is_new)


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
        fight = fight.next_turn(roster.fallen)
    name = leaving[0].name if len(leaving) == 1 else f"{slot.player.name} ×{len(leaving)}"
    news = [f"Out of the fight: {short(name)}."]
    return [
        Edit(note(f"Removed {name}.")),
        await _show_turn(ctx, roster, fight, news, is_new_turn),
    ]


async def end(ctx: Context, roster: Roster) -> Reply:
    """End the fight. In B/X it has taken a turn, and the clock's card follows it."""
    ctx.require_gm("end a fight")
    await ctx.close_scene(roster.stored)
    card = cards.ended(roster.seen())
    ctx.log(Kind.FIGHT, Card(card.title, heading=ctx.player.name), ctx.player)
    after = await clock.resume(ctx) if roster.fight.game is Game.OLD_SCHOOL else []
    last = Renew(ctx.channel.id, replace(card, key=cards.key(roster.id)))
    for earlier in await scenes.find(ctx.db, ctx.channel.id, EndedFight):
        await ctx.close_scene(earlier)
    kept = await ctx.open_scene(
        EndedFight(roster.id, roster.fight, ctx.channel.revision, ctx.channel.clock.turn)
    )
    again = Button("Resume", FightAction.RESUME.id(kept.id))
    return [Edit(replace(note("The fight is over."), buttons=[again])), last, *after]


async def resume(ctx: Context, kept_id: int) -> Reply:
    """Bring a fight back as it was when it ended, and the clock too if nothing has touched it."""
    ctx.require_gm("resume a fight")
    if await stored_fight(ctx):
        raise Refusal("A fight is on, so nothing was changed.")
    kept = await ctx.scene(EndedFight, kept_id)
    ended = kept.scene
    await ctx.close_scene(kept)
    stored = await scenes.add(ctx.db, ctx.channel.id, ended.scene_id, ended.fight)
    # Saved once more, so that it counts as used now, and not as idle since it began.
    stored = await ctx.save_scene(stored, ended.fight)
    news = ["The fight is on again."]
    if ended.fight.game is Game.OLD_SCHOOL:
        news += await clock.reopen(ctx, kept.interaction_id, ended.clock_revision, ended.clock_turn)
    await log.mark_undone(ctx.db, kept.interaction_id, [Kind.FIGHT])
    return [Edit(note(news[0])), show(ctx, await with_party(ctx, stored), news)]
