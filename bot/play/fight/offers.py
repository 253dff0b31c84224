"""Hits and heals that are no attack: plain dice at or on someone, first aid, and typed points."""

import re
from dataclasses import replace

from bot.cards.card import Button, Card, Tone, in_rows
from bot.cards.markdown import dotted, short
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Say, Whisper
from bot.models.entries import Kind
from bot.models.party import Member
from bot.play.characters.actor import Actor
from bot.play.characters.actors import find_actor, no_character
from bot.play.characters.foes import may_run
from bot.play.fight import hits, targets, wounding
from bot.play.fight.actions import FightAction
from bot.play.fight.outcomes import Outcome
from bot.play.fight.roster import Fighter, Roster, refresh, roster_or_party, show
from bot.play.fight.stored import Wound
from bot.store import characters, log
from rules.characters import damage
from rules.characters.combat import MAX_POINTS
from rules.errors import Refusal
from rules.fight.fights import State
from rules.fight.wounds import Harm, HarmKind
from rules.player import Player
from rules.text import counted, folded

# Matches the end of "magic missile, at goblin 2".
_AT_OR_ON = re.compile(r"(?:^|.*[ ,])(?P<word>at|on) (?P<names>.+)", re.IGNORECASE)
_MOST_TARGETS = 9


def is_on_someone(label: str) -> bool:
    found = _AT_OR_ON.fullmatch(label)
    return bool(found and found["word"].lower() == "on")


def _buttons(ctx: Context, roster: Roster, label: str, logged_at: int, points: int) -> list[Button]:
    """Apply or Heal for each of those whom a label names. A check's `points` are 0."""
    found = _AT_OR_ON.fullmatch(label)
    named = targets.named(found["names"], targets.everyone(roster)) if found else []
    action, verb = (
        (FightAction.HEAL, "Heal") if is_on_someone(label) else (FightAction.HURT, "Apply")
    )
    return [
        Button(
            dotted(verb, x.name[:20] * (len(named) > 1)),
            action.id(
                logged_at,
                points,
                x.combatant.number,
                0 if x.slot.number else x.slot.character_id or 0,
            ),
            primary=True,
        )
        for x in list(dict.fromkeys(named))[:_MOST_TARGETS]
    ]


async def for_dice(ctx: Context, label: str, total: int) -> list[Button]:
    """The buttons of plain dice whose label ends with "at" or "on" and some names."""
    if ctx.outside_server or not (0 < total <= MAX_POINTS and _AT_OR_ON.fullmatch(label)):
        return []
    return _buttons(ctx, await roster_or_party(ctx), label, ctx.interaction_id, total)


def first_aid(ctx: Context, outcome: Outcome, card: Card) -> Card:
    """A check's card with Heal, if it is a success on someone and has healed nobody yet."""
    logged, roll = outcome.logged, outcome.logged.rolls[0]
    label = roll.task.subject.label
    if logged.group or outcome.dealt or roll.effect is None or not roll.may_hit:
        return card
    heal = _buttons(ctx, outcome.roster, label, logged.logged_at, 0)
    return replace(card, buttons=in_rows([*heal, *card.buttons])) if heal else card


async def accept(
    ctx: Context, kind: HarmKind, logged_at: int, points: int, number: int, character_id: int
) -> Reply:
    """Apply a roll to one of those whom it named, once."""
    roster, check = (
        await roster_or_party(ctx),
        None if points else await hits.standing(ctx, logged_at),
    )
    entry = next(iter(await log.made_by(ctx.db, logged_at)), None)
    member = roster.members.get(character_id)
    target = roster.as_fighter(member) if member else roster.fighter(number)
    if entry is None or target is None or (number and roster.id > logged_at):
        raise Refusal(OUT_OF_DATE)
    is_roller = entry.user_id == ctx.user.user_id and entry.audience.is_open
    if not (is_roller and wounding.is_open_to_attack(ctx, target)):
        wounding.require_in_hand(ctx, target)
    origin = check.origin if check else logged_at
    dealt = await wounding.dealt_by(ctx, origin)
    if any(wounding.target_in(roster, x.wound) == target for x in dealt):
        raise Refusal(f"That has been applied to {target.name}, so nothing was changed.")
    place = 0 if check else max((x.wound.place + 1 for x in dealt), default=0)
    wound = (
        hits.tested(check.rolls[0], Wound(place, None))
        if check
        else Wound(place, Harm(points, kind))
    )
    if wound.harm is None or (check and dealt):
        raise Refusal(OUT_OF_DATE)
    return await _deal(ctx, roster, target, origin, wound, entry.audience.is_open)


async def by_hand(ctx: Context, typed: str | None, harm: Harm) -> Reply:
    """Hurt or heal the foe or the character that is named, or the caller's active one."""
    roster = await roster_or_party(ctx)
    target = await _named(ctx, roster, typed)
    return await _deal(ctx, roster, target, ctx.interaction_id, Wound(0, harm), is_told=False)


async def _deal(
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
