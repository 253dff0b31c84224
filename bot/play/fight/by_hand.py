"""One hit or heal whose points are given, as by /character hurt, and its card."""

from dataclasses import replace

from bot.cards.card import Card, Tone
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say, Whisper
from bot.models.entries import Kind
from bot.models.party import Member
from bot.play.characters.actor import Actor
from bot.play.characters.actors import find_actor, no_character
from bot.play.characters.foes import may_run
from bot.play.fight import wounding
from bot.play.fight.roster import Fighter, Roster, refresh, roster_or_party, show
from bot.play.fight.stored import Wound
from bot.store import characters
from rules.characters import damage
from rules.errors import Refusal
from rules.fight.fights import State
from rules.fight.wounds import Harm, HarmKind
from rules.player import Player
from rules.text import counted, folded


async def by_hand(ctx: Context, typed: str | None, harm: Harm) -> Reply:
    """Hurt or heal the foe or the character that is named, or the caller's active one."""
    roster = await roster_or_party(ctx)
    target = await _named(ctx, roster, typed)
    return await deal_and_show(
        ctx, roster, target, ctx.interaction_id, Wound(0, harm), is_told=False
    )


async def deal_and_show(
    ctx: Context, roster: Roster, before: Fighter, origin: int, wound: Wound, is_told: bool
) -> Reply:
    """Deal one wound, and show it. `is_told` is whether the table has seen its points."""
    assert wound.harm
    harm, is_heal = wound.harm, wound.harm.kind is HarmKind.HEAL
    if before.member and (before.is_on_sheet or not before.slot.number):
        # These refuse the dead, the unhurt, and a sheet with nothing to lose.
        (damage.heal if is_heal else damage.hurt)(before.member.sheet, harm.points, harm.named)
    elif is_heal and before.state is State.UNHURT:
        raise Refusal(f"{before.name} has no damage to heal.")
    roster, (dealt,) = await wounding.deal(ctx, roster, origin, [(before, wound)], is_told)
    after = await wounding.find_target(ctx, roster, dealt.wound) or before
    back = [wounding.take_back_button(ctx, dealt)]
    if before.member and after.member and before.is_on_sheet:
        card = wounding.sheet_card(ctx, before.member, after.member, wound)
        return await _announce(ctx, roster, after.member, replace(card, buttons=back))
    title = (
        f"Heals {counted(-dealt.wound.lost.total, 'point')}"
        if is_heal
        else f"Takes {harm.points} damage"
    )
    private = Card(title, [wounding.standing_line(after)], after.name, Tone.SECRET, buttons=back)
    if not after.slot.is_foe:
        return [Say(replace(private, tone=Tone.PLAIN)), *refresh(ctx, roster)]
    if is_told:
        told = Card(
            dotted("Healed" if is_heal else title, after.condition),
            heading=after.name,
            buttons=back,
        )
        return [Say(told), *refresh(ctx, roster)]
    news = [f"{short(after.name)} is {after.condition}."] if after.state != before.state else []
    return [Whisper(private), *([show(ctx, roster, news)] if news else [])]


async def _announce(ctx: Context, roster: Roster, member: Member, card: Card) -> Reply:
    """Show a change to a sheet, unless it is an NPC's, which only its owner is told."""
    if member.character_id in roster.members:
        return [Say(card), *refresh(ctx, roster)]
    card = card if ctx.may_act_as_gm else replace(card, buttons=[])
    if ctx.is_gm or await characters.is_npc(ctx.db, member.character_id):
        return [Whisper(card)]
    ctx.log(Kind.DAMAGE, card, Player(member.user_id, member.sheet.name), again=0)
    return [Say(card)]


async def _named(ctx: Context, roster: Roster, typed: str | None) -> Fighter:
    """The one who is meant. In a fight, the name of a foe's stored sheet means the foe."""
    foes = [x for x in roster.fighters if may_run(ctx, x.slot)]
    if not (found := _called(foes, typed or "")):
        actor = await find_actor(ctx, typed, with_foes=False)
        found = [] if actor.by_gm else _called(foes, actor.player.name)
        found = found or [await _as_fighter(ctx, roster, actor)]
    if len(found) > 1:
        raise Refusal(f"There are {len(found)} of those. Say which, as in {found[0].name}.")
    return found[0]


async def _as_fighter(ctx: Context, roster: Roster, actor: Actor) -> Fighter:
    user_id = actor.player.user_id
    if actor.character_id and actor.sheet:
        return roster.as_fighter(Member(actor.character_id, user_id, actor.sheet, frozenset()))
    for each in roster.fighters:
        if not (each.slot.is_foe or each.member) and each.slot.player.user_id == user_id:
            return each
    raise await no_character(ctx)


def _called(foes: list[Fighter], name: str) -> list[Fighter]:
    return [x for x in foes if folded(name) in (folded(x.name), folded(x.slot.player.name))]
