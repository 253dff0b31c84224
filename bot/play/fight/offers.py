"""Apply and Heal, which plain dice at or on someone offer, and so does first aid."""

import re
from dataclasses import replace

from bot.cards.card import Button, Card, in_rows
from bot.cards.markdown import dotted
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import RemoveButton, Reply
from bot.play.fight import hits, targets, wounding
from bot.play.fight.actions import FightAction
from bot.play.fight.by_hand import deal_and_show
from bot.play.fight.outcomes import Outcome
from bot.play.fight.roster import Fighter, Roster, roster_or_party
from bot.play.fight.stored import Wound
from bot.store import log
from rules.characters.combat import MAX_POINTS
from rules.characters.damage import Condition
from rules.characters.skills import CORE, core_name, understood
from rules.errors import Refusal
from rules.fight.wounds import Harm, HarmKind

# Matches the end of "magic missile, at goblin 2".
_AT_OR_ON = re.compile(r"(?:^|.*[ ,])(?P<word>at|on) (?P<names>.+)", re.IGNORECASE)
_MOST_TARGETS = 9


def is_on_someone(label: str) -> bool:
    found = _AT_OR_ON.fullmatch(label)
    return bool(found and found["word"].lower() == "on")


def _buttons(ctx: Context, roster: Roster, label: str, logged_at: int, points: int) -> list[Button]:
    """Apply or Heal for each of those whom a label names. A check's `points` are 0."""
    found = _AT_OR_ON.fullmatch(label)
    names = found["names"] if found else ""
    names = ctx.player.name if names.lower() in ("me", "myself", "self") else names
    named = list(dict.fromkeys(targets.named(names, targets.everyone(roster))))
    kind = HarmKind.HEAL if is_on_someone(label) else HarmKind.HIT
    return [_button(kind, x, logged_at, points, len(named) > 1) for x in named[:_MOST_TARGETS]]


def _button(kind: HarmKind, target: Fighter, logged_at: int, points: int, is_named: bool) -> Button:
    is_heal = kind is HarmKind.HEAL
    action, verb = (FightAction.HEAL, "Heal") if is_heal else (FightAction.HURT, "Apply")
    character_id = 0 if target.slot.number else target.slot.character_id or 0
    custom_id = action.id(logged_at, points, target.combatant.number, character_id)
    return Button(dotted(verb, target.label(20) * is_named), custom_id, primary=True)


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
    # A skill of the table's own, such as a psion's, may be for healing too.
    skill = core_name(understood(roll.task.subject.skill))
    if skill in CORE and skill.skill != "Medic":
        return card
    heal = _buttons(ctx, outcome.roster, label, logged.logged_at, 0)
    return replace(card, buttons=in_rows([*heal, *card.buttons])) if heal else card


async def accept(
    ctx: Context, kind: HarmKind, logged_at: int, points: int, number: int, character_id: int
) -> Reply:
    """Apply a roll to one of those whom it named, once, and take that button off its card."""
    roster = await roster_or_party(ctx)
    check = None if points else await hits.standing(ctx, logged_at)
    entry = next(iter(await log.made_by(ctx.db, logged_at)), None)
    member = roster.members.get(character_id)
    target = roster.as_fighter(member) if member else roster.fighter(number)
    if entry is None or target is None or (number and roster.id > logged_at):
        raise Refusal(OUT_OF_DATE)
    is_roller = entry.user_id == ctx.user.user_id and entry.audience.is_open
    if not (is_roller and wounding.is_open_to_attack(ctx, target)):
        wounding.require_in_hand(ctx, target)
    if target.condition == Condition.DEAD.value:
        raise Refusal(f"{target.name} is dead. If that is wrong, use /character heal.")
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
    shown = await deal_and_show(ctx, roster, target, origin, wound, entry.audience.is_open)
    return [RemoveButton(), *shown]
