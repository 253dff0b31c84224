"""Changes a combatant's wounds, on their sheet or in the fight, and finds a foe by name."""

from contextlib import suppress
from dataclasses import replace

from bot.cards.card import Card, Tone
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.models.entries import Kind
from bot.models.party import Member
from bot.play.characters import cards as character_cards
from bot.play.characters.actors import find_actor, within_reach
from bot.play.characters.foes import may_run
from bot.play.fight.cards import fight_gm
from bot.play.fight.roster import Fighter, Roster, find_roster, save, show
from bot.store import characters
from rules.characters.damage import can_be_hurt
from rules.errors import Refusal
from rules.fight import wounds
from rules.fight.fights import Points, State
from rules.player import Player
from rules.text import counted, folded


def require_in_hand(ctx: Context, fighter: Fighter) -> None:
    """Refuse whoever may not wound or heal this combatant."""
    if fighter.member:
        require_reach(ctx, fighter.member)
    elif fighter.slot.is_foe and not may_run(ctx, fighter.slot):
        raise Refusal(
            f"An earlier GM has the numbers of {fighter.name}, and they pass on only by "
            "/gm transfer. Remove it in GM view, and add it again with /fight."
        )
    elif not (fighter.slot.is_foe or ctx.is_gm or fighter.slot.player.user_id == ctx.user.user_id):
        raise Refusal(f"With no GM seated, only {fighter.name} can do that.")


def is_in_hand(ctx: Context, fighter: Fighter) -> bool:
    """Whether the caller may read and change a combatant's numbers."""
    with suppress(Refusal):
        require_in_hand(ctx, fighter)
        return True
    return False


def require_reach(ctx: Context, member: Member) -> None:
    """Refuse all but a character's player, and a GM under whom they have been played."""
    if member.user_id == ctx.user.user_id or (ctx.is_gm and within_reach(ctx, [member])):
        return
    why = "They have not yet played under you" if ctx.is_gm else "No GM is seated"
    raise Refusal(f"{why}, so only the player of {member.sheet.name} can wound or heal them.")


def is_on_sheet(fighter: Fighter) -> bool:
    """Whether their wounds are kept on a stored sheet, and not in the fight."""
    return fighter.member is not None and can_be_hurt(fighter.member.sheet)


async def change_sheet(ctx: Context, member: Member, lost: Points, regained: Points) -> Member:
    """Save and log a change to a character's points."""
    before, by_gm = member.sheet, member.user_id != ctx.user.user_id
    after = wounds.with_left(before, wounds.left(before) + regained - lost)
    if after != before:
        await characters.save(ctx.db, member.character_id, after)
        if lost.total:
            card = character_cards.hurt(before, after, lost.total, by_gm)
        else:
            card = character_cards.healed(before, after, by_gm)
        ctx.log(Kind.DAMAGE, card, Player(member.user_id, after.name), by_gm=by_gm)
    return replace(member, sheet=after)


async def change(
    ctx: Context, roster: Roster, fighter: Fighter, lost: Points, regained: Points
) -> tuple[Roster, Fighter]:
    """Take points from a combatant or give them back, and save. Returns both as they then are."""
    if fighter.member and is_on_sheet(fighter):
        member = await change_sheet(ctx, fighter.member, lost, regained)
        roster = replace(roster, members={**roster.members, member.character_id: member})
        fighter = replace(fighter, member=member)
    else:
        old = fighter.combatant
        new = replace(old, lost=old.lost + lost - regained)
        state = wounds.state_of(replace(fighter, combatant=new).sheet, new.lost)
        fighter = replace(fighter, combatant=replace(new, state=state))
    fight = roster.fight.with_combatant(fighter.slot, fighter.combatant)
    return await save(ctx, roster, fight), fighter


def news_of(before: Fighter, after: Fighter) -> list[str]:
    """What the table is told of a change to a foe: its state if that has changed, and no more."""
    return [f"{short(after.name)} is {after.state.value}."] if after.state != before.state else []


def standing_line(fighter: Fighter) -> str:
    """A combatant's numbers, for whoever has just changed them."""
    state = "**down**" if fighter.state is State.DOWN else None
    return dotted(fight_gm.health(fighter.sheet, fighter.combatant.lost), state)


async def by_name(
    ctx: Context, typed: str | None, points: int, named: str, healing: bool = False
) -> Reply:
    """Hurt or heal someone whose wounds the fight keeps. For anyone else, nothing is done."""
    roster = await find_roster(ctx)
    before = await _named(ctx, roster, typed) if roster else None
    if not (roster and before) or is_on_sheet(before):
        return []
    if healing and before.state is State.UNHURT:
        raise Refusal(f"{before.name} has no damage to heal.")
    moved = (wounds.healed if healing else wounds.taken)(before.sheet, points, named)
    lost, regained = (Points(), moved) if healing else (moved, Points())
    roster, after = await change(ctx, roster, before, lost, regained)
    title = f"Heals {counted(moved.total, 'point')}" if healing else f"Takes {points} damage"
    if not before.slot.is_foe:
        return [show(ctx, roster, [f"{short(after.name)} {title.lower()}."])]
    private, news = (
        Card(title, [standing_line(after)], after.name, Tone.SECRET),
        news_of(before, after),
    )
    return [Whisper(private), *([show(ctx, roster, news)] if news else [])]


async def _named(ctx: Context, roster: Roster, typed: str | None) -> Fighter | None:
    """The combatant meant. The name of a foe's stored sheet means the foe."""
    foes, name = [x for x in roster.fighters if may_run(ctx, x.slot)], folded(typed or "")
    if not _called(foes, name):
        with suppress(Refusal):
            actor = await find_actor(ctx, typed, with_foes=False)
            wanted = actor.character_id, actor.player.user_id
            for each in (x for x in roster.fighters if not x.slot.is_foe):
                if (each.slot.character_id, each.slot.player.user_id) == wanted:
                    return each
            name = name if actor.by_gm else folded(actor.player.name)
    found = _called(foes, name)
    if len(found) > 1:
        raise Refusal(f"There are {len(found)} of those. Say which, as in {found[0].name}.")
    return found[0] if found else None


def _called(foes: list[Fighter], name: str) -> list[Fighter]:
    return [x for x in foes if name in (folded(x.name), folded(x.slot.player.name))]
