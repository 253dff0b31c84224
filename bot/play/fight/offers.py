"""Apply and Heal, which plain dice at or on someone offer, and so does first aid."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, in_rows
from bot.cards.markdown import dotted
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Edit, Reply
from bot.models.entries import Entry
from bot.play.fight import hits, targets, wounding
from bot.play.fight.actions import FightAction
from bot.play.fight.by_hand import deal_and_show
from bot.play.fight.outcomes import Outcome
from bot.play.fight.roster import Fighter, Roster, roster_or_party
from bot.play.fight.stored import Wound
from bot.play.rolls import dice_cards
from bot.store import codec, log
from rules.characters.combat import MAX_POINTS
from rules.characters.damage import Condition
from rules.errors import Refusal
from rules.fight.wounds import Harm, HarmKind
from rules.notation.reading import read

# Matches the end of "magic missile, at goblin 2".
_AT_OR_ON = re.compile(r"(?:^|.*[ ,])(?P<word>at|on) (?P<names>.+)", re.IGNORECASE)
_MOST_TARGETS = 9


def is_on_someone(label: str) -> bool:
    found = _AT_OR_ON.fullmatch(label)
    return bool(found and found["word"].lower() == "on")


def _names_in(label: str) -> str:
    found = _AT_OR_ON.fullmatch(label)
    return found["names"] if found else ""


def _buttons(ctx: Context, roster: Roster, label: str, logged_at: int, points: int) -> list[Button]:
    """Apply or Heal for each of those whom a label names. A check's `points` are 0."""
    names = _names_in(label)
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
    done = [wounding.target_in(roster, x.wound) for x in dealt]
    if target in done:
        raise Refusal(f"That has been applied to {target.name}, so nothing was changed.")
    place = 0 if check else max((x.wound.place + 1 for x in dealt), default=0)
    wound = (
        hits.tested(check.rolls[0], Wound(place, None))
        if check
        else Wound(place, Harm(points, kind))
    )
    if wound.harm is None or (check and dealt):
        raise Refusal(OUT_OF_DATE)
    card = check.card(ctx) if check else _dice_card(roster, entry, wound.harm, [*done, target])
    shown = await deal_and_show(ctx, roster, target, origin, wound, entry.audience.is_open)
    return [Edit(card), *shown]


def _dice_card(roster: Roster, entry: Entry, harm: Harm, done: Sequence[Fighter | None]) -> Card:
    """The card of some logged dice, with buttons for just the targets who are not `done`."""
    assert entry.again
    label, logged_at = read(codec.load(str, entry.again)).label, entry.interaction_id
    named = dict.fromkeys(targets.named(_names_in(label), targets.everyone(roster)))
    left = [_button(harm.kind, x, logged_at, harm.points, True) for x in named if x not in done]
    buttons = in_rows([*left[:_MOST_TARGETS], dice_cards.again(logged_at)])
    return Card(entry.outcome, [entry.detail], entry.heading, buttons=buttons)
