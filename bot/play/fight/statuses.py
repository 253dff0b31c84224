"""Conditions that /timer puts on those in a fight."""

from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.candidates import Candidate
from bot.play.fight import targets
from bot.play.fight.cards.fights import status_ended
from bot.play.fight.roster import Fighter, Roster, find_roster, save, show
from rules.errors import Refusal
from rules.fight.fights import Status
from rules.text import counted

MAX_STATUSES = 3


@dataclass(frozen=True)
class Placed:
    """A status, and whom it is on."""

    roster: Roster
    fighter: Fighter
    status: Status


async def add(ctx: Context, name: str, on: str, rounds: int | None, timer_id: int | None) -> Reply:
    """Show a condition beside some combatants, for some rounds, with a timer or until removed."""
    roster = await find_roster(ctx)
    if roster is None:
        raise Refusal("No fight is on here, so leave on and rounds out, and give turns.")
    if not (named := targets.named(on, roster.fighters)):
        raise Refusal(f"Nobody in the fight is called “{on}”. Pick a name from the suggestions.")

    def is_kept(old: Status) -> bool:
        """One of the same name gives way, if the caller could have ended it."""
        return old.name != name or not (old.author_id == ctx.user.user_id or ctx.may_act_as_gm)

    fight = roster.fight
    for each in named:
        own = each.combatant.keeping(is_kept)
        if len(own.shown_statuses) >= MAX_STATUSES:
            raise Refusal(f"{each.name} has {MAX_STATUSES} conditions. Use /timer remove first.")
        last = rounds and fight.next_acts_in(each.slot) + rounds - 1
        status = Status(ctx.interaction_id, name, ctx.user.user_id, last, timer_id)
        slot = fight.slot(each.slot.number) or each.slot
        fight = fight.with_combatant(slot, replace(own, statuses=(*own.statuses, status)))
    if timer_id is None:
        lasts = counted(rounds, "round") if rounds else "Until it is removed"
        ctx.log(Kind.TIMER, Card(lasts, heading=name), ctx.player)
    names = short(", ".join(dict.fromkeys(x.name for x in named)), 200)
    return [show(ctx, await save(ctx, roster, fight), [f"⏳ {names}: {short(name)}."])]


async def candidates(ctx: Context) -> list[Candidate[Placed]]:
    """The statuses that no timer ends, for /timer remove."""
    roster = await find_roster(ctx)
    return [
        Candidate(
            Placed(roster, x, y),
            y.id % 10**9 * 1000 + x.combatant.number,
            dotted(y.name, x.name),
            [y.name, x.name],
        )
        for x in (roster.fighters if roster else ())
        for y in x.combatant.statuses
        if roster and y.timer_id is None
    ]


async def remove(ctx: Context, placed: Placed) -> Reply:
    """End a status, for whoever added it or the GM."""
    roster, fighter, status = placed.roster, placed.fighter, placed.status
    if status.author_id != ctx.user.user_id:
        ctx.require_gm("end a condition that someone else added")
    fight = roster.fight.with_combatant(
        fighter.slot, fighter.combatant.keeping(lambda x: x != status)
    )
    news = status_ended(fighter.name, status)
    return [show(ctx, await save(ctx, roster, fight), [news])]
