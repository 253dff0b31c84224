"""Apply and Heal, which plain dice at or on someone offer, and so does first aid."""

import re

from bot.cards.card import Button
from bot.cards.markdown import dotted
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Post, RemoveButton, Reply, Say
from bot.play.fight import hits, targets, wounding
from bot.play.fight.actions import FightAction
from bot.play.fight.by_hand import deal_and_show
from bot.play.fight.outcomes import Outcome
from bot.play.fight.roster import Fighter, Roster, roster_or_party
from bot.play.fight.stored import Wound
from bot.store import log
from rules.characters.combat import MAX_POINTS
from rules.characters.damage import Condition
from rules.errors import Refusal
from rules.fight.wounds import Harm, HarmKind
from rules.words import HEALING, SELF, WOUNDING

# Matches in "magic missile, at goblin 2" and in "at goblin 2 # magic missile".
_AT_OR_ON = re.compile(r"(?:^|.*[ ,])(?P<word>at|on) (?P<names>[^#]+?)(?: #.*)?", re.IGNORECASE)
_MOST_TARGETS = 9


def is_on_someone(label: str) -> bool:
    found = _AT_OR_ON.fullmatch(label)
    return bool(found and found["word"].lower() == "on")


def _named(ctx: Context, roster: Roster, label: str) -> list[Fighter]:
    """Those whom a label names after "at" or "on"."""
    found = _AT_OR_ON.fullmatch(label)
    names = found["names"] if found else ""
    names = ctx.player.name if names in SELF else names
    return list(dict.fromkeys(targets.named(names, targets.everyone(roster))))[:_MOST_TARGETS]


def _without_names(label: str) -> str:
    found = _AT_OR_ON.fullmatch(label)
    return label.replace(found["names"], "") if found else label


def _kinds(label: str, named: list[Fighter]) -> list[HarmKind]:
    """What dice may be for. Their words decide; or else "at" wounds, and "on" heals a friend."""
    words = _without_names(label)
    if HEALING.search(words):
        return [HarmKind.HEAL]
    if not is_on_someone(label) or WOUNDING.search(words):
        return [HarmKind.HIT]
    return [HarmKind.HIT, HarmKind.HEAL] if any(x.slot.is_foe for x in named) else [HarmKind.HEAL]


def _buttons(
    ctx: Context, kind: HarmKind, named: list[Fighter], logged_at: int, points: int
) -> list[Button]:
    """Apply or Heal for each target. A check's `points` are 0."""
    is_heal = kind is HarmKind.HEAL
    action, verb = (FightAction.HEAL, "Heal") if is_heal else (FightAction.HURT, "Apply")
    buttons = []
    for target in named:
        character_id = 0 if target.slot.number else target.slot.character_id or 0
        numbers = ctx.channel.id, logged_at, points, target.combatant.number, character_id
        label = dotted(verb, target.label(20) if named[1:] else None)
        buttons.append(Button(label, action.id(*numbers), primary=True))
    return buttons


async def for_dice(ctx: Context, label: str, total: int) -> list[Button]:
    """The buttons of plain dice whose label has "at" or "on" and some names."""
    if ctx.outside_server or not (0 < total <= MAX_POINTS and _AT_OR_ON.fullmatch(label)):
        return []
    named = _named(ctx, await roster_or_party(ctx), label)
    each = (_buttons(ctx, x, named, ctx.interaction_id, total) for x in _kinds(label, named))
    return [button for buttons in each for button in buttons]


def first_aid(ctx: Context, outcome: Outcome) -> list[Button]:
    """Heal, for a healer's success on someone that has healed nobody yet."""
    logged, roll = outcome.logged, outcome.logged.rolls[0]
    subject = roll.task.subject
    if logged.group or outcome.dealt or roll.effect is None or not roll.may_hit:
        return []
    if not HEALING.search(f"{subject.skill} {_without_names(subject.label)}"):
        return []
    named = _named(ctx, outcome.roster, subject.label)
    return _buttons(ctx, HarmKind.HEAL, named, logged.logged_at, 0)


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
    # The GM may have pressed it in a DM.
    posted = (Post(ctx.channel.id, x.card) if isinstance(x, Say) else x for x in shown)
    return [RemoveButton(), *posted]
