"""Gives an attack its target afterwards: by a name on its card, or by the GM's Apply."""

import re
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace

from bot.cards.card import Button, Card, Tone, note
from bot.cards.markdown import clip, dotted
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Message, Renew, Reply, Whisper
from bot.play.fight import hits, taking_back, wounding
from bot.play.fight.actions import FightAction
from bot.play.fight.cards import fight_gm
from bot.play.fight.outcomes import Outcome
from bot.play.fight.resolving import needs_no_gm, on_the_fight, outcome_of, strike
from bot.play.fight.roster import OVER, Fighter, refresh
from bot.play.fight.stored import Wound
from bot.play.rolls.publishing import gm_view_refusal, not_yours
from bot.readers.checks import MAX_MODIFIER
from rules.characters.combat import ASCENDING_BASE, check_range, descending
from rules.errors import Refusal
from rules.fight.fights import Game
from rules.text import plain_signs

# Matches "6", "AC 6", "+8" and "6 [13]".
_NUMBER = re.compile(r"[^\d+-]*([-+]?[0-9]{1,3}) *(?:\[[0-9]+\])? *")


@dataclass(frozen=True)
class Aiming:
    """Which hit is being applied, and the dodge or cover against it. Its numbers go in an id."""

    logged_at: int
    place: int
    cover: int = 0

    def id(self, ctx: Context, action: FightAction, *more: int) -> str:
        return action.id(ctx.channel.id, *astuple(self), *more)


async def aim(ctx: Context, logged_at: int, number: int) -> Reply:
    """Give a target to the attacks on a card that have none, for their roller or the GM."""
    before = await outcome_of(ctx, logged_at)
    logged, target = before.logged, before.roster.fighter(number)
    if not logged.audience.may_change(ctx.viewer):
        raise not_yours(ctx, logged.audience, logged.rolls[0].task.subject.player.name, "aim it")
    if not before.waiting:
        raise Refusal(
            "That attack has its target, so nothing was changed." if before.dealt else OVER
        )
    if target is None or target.is_beyond_harm:
        raise Refusal("They are down, or have left the fight. Choose someone else.")
    if not needs_no_gm(ctx, before, target):
        ctx.require_gm(f"apply an attack on {target.name}")
        return await _hit(ctx, before, Aiming(logged_at, before.waiting[0]), target, Whisper)
    done = {x.wound.place for x in before.dealt}
    places = [x for x in range(len(logged.rolls)) if x not in done]
    after = await strike(ctx, before, dict.fromkeys(places, target))
    told = None if logged.audience.is_open else after.public_card(ctx)
    shown = [Renew(ctx.channel.id, told)] if told else []
    return [Edit(after.own_card(ctx)), *shown, *refresh(ctx, after.roster)]


async def begin(ctx: Context, logged_at: int) -> Reply:
    """Apply the first hit to the target that it names, or ask for one. Offer Take back if done."""
    outcome = await _for_the_gm(ctx, logged_at)
    reply: Reply = (
        [Whisper(taking_back.choice(ctx, outcome.roster, outcome.dealt))] if outcome.dealt else []
    )
    if waiting := _promising(ctx, outcome, 0) or outcome.waiting:
        aiming = Aiming(logged_at, waiting[0])
        in_fight = outcome.logged.rolls[aiming.place].task.in_fight
        target = outcome.roster.fighter(in_fight.target) if in_fight else None
        if target and not target.is_beyond_harm:
            return await _hit(ctx, outcome, aiming, target, Whisper)
        reply.append(Whisper(_question(ctx, outcome, waiting, aiming)))
    if not reply:
        may_hit = any(x.may_hit for x in outcome.logged.rolls)
        raise Refusal(OVER if may_hit else "That attack missed, so there is nothing to apply.")
    return reply


async def ask(ctx: Context, aiming: Aiming, page: int = 0) -> Reply:
    """Turn the question to another page, another hit or another cover."""
    outcome = await _for_the_gm(ctx, aiming.logged_at)
    if waiting := [x for x in outcome.waiting if x >= aiming.place]:
        return [Edit(_question(ctx, outcome, waiting, aiming, page))]
    return [Edit(note("There is no other hit to apply."))]


async def hit(ctx: Context, aiming: Aiming, number: int, typed: str | None = None) -> Reply:
    """Apply a hit to the target that was chosen. `typed` is their armour or AC, if it was asked."""
    outcome = await _for_the_gm(ctx, aiming.logged_at)
    if aiming.place not in outcome.waiting:
        is_applied = any(x.wound.place == aiming.place for x in outcome.dealt)
        raise Refusal("That hit has been applied, so nothing was changed." if is_applied else OVER)
    if (target := outcome.roster.fighter(number)) is None:
        raise Refusal("They have left the fight. Choose someone else.")
    # A form may have been opened from the public card, which must not be edited to a secret.
    return await _hit(ctx, outcome, aiming, target, Edit if typed is None else Whisper, typed)


async def _for_the_gm(ctx: Context, logged_at: int) -> Outcome:
    ctx.require_gm("apply an attack")
    outcome = await outcome_of(ctx, logged_at)
    if not outcome.logged.audience.may_read(ctx.viewer):
        raise gm_view_refusal(ctx)
    return outcome


async def _hit(
    ctx: Context,
    before: Outcome,
    aiming: Aiming,
    target: Fighter,
    answer: Callable[[Card], Message],
    typed: str | None = None,
) -> Reply:
    wounding.require_in_hand(ctx, target)
    game, is_given = before.roster.fight.game, target.defence is None
    if is_given:
        if typed is None:
            custom_id = aiming.id(ctx, FightAction.DEFENCE_FORM, target.combatant.number)
            return [fight_gm.defence_form(custom_id, game, target.name)]
        target = replace(target, slot=replace(target.slot, defence=_read_defence(typed, game)))
    like = Wound(aiming.place, None, cover=aiming.cover, gave_defence=is_given)
    after = await strike(ctx, before, {aiming.place: target}, like)
    dealt, target = next(x for x in after.targeted if x[0].wound.place == aiming.place)
    harm, guard = dealt.wound.harm, fight_gm.defence(game, dealt.wound.defence or 0)
    terms = dotted(hits.title(after.logged.rolls[aiming.place]), guard, _cover(aiming))
    card = Card(
        f"{target.name} takes {harm.points}" if harm else f"Misses {target.name}",
        [wounding.standing_line(target), terms],
        tone=Tone.SECRET,
        buttons=[wounding.take_back_button(ctx, dealt)],
    )
    reply, told = [answer(card)], after.public_card(ctx)
    reply += [Renew(ctx.channel.id, told)] if told else []
    reply += on_the_fight(ctx, before, after)
    if waiting := _promising(ctx, after, aiming.place):
        reply.append(Whisper(_question(ctx, after, waiting, aiming)))
    return reply


def _attacker(outcome: Outcome, place: int) -> int:
    in_fight = outcome.logged.rolls[place].task.in_fight
    return in_fight.attacker if in_fight else 0


def _promising(ctx: Context, outcome: Outcome, start: int) -> list[int]:
    """The hits that wait, from a place on, less those that would miss every standing opponent."""
    waiting = [x for x in outcome.waiting if x >= start]
    targets = outcome.roster.opponents(_attacker(outcome, waiting[0])) if waiting else []
    guards = {x.defence if wounding.is_in_hand(ctx, x) else None for x in targets}
    return [
        place
        for place in waiting
        if any(
            x is None
            or hits.tested(outcome.logged.rolls[place], Wound(place, None, defence=x)).harm
            for x in guards
        )
    ]


def _question(
    ctx: Context, outcome: Outcome, waiting: Sequence[int], aiming: Aiming, page: int = 0
) -> Card:
    """Asks for the target of the first of the hits that are `waiting`."""
    (place, *later), roster = waiting, outcome.roster
    if place != aiming.place:
        aiming = Aiming(aiming.logged_at, place)

    def button(fighter: Fighter) -> Button:
        custom_id = aiming.id(ctx, FightAction.HIT, fighter.combatant.number)
        return Button(fighter.label(30), custom_id, primary=True)

    roll, likely = outcome.logged.rolls[place], roster.opponents(_attacker(outcome, place))
    buttons = fight_gm.paged(
        [button(x) for x in likely],
        [button(x) for x in roster.fighters if x not in likely],
        page,
        lambda n: aiming.id(ctx, FightAction.TARGETS, n),
    )
    buttons.append(Button("Dodge or cover", aiming.id(ctx, FightAction.COVER)))
    if later:
        onward = Aiming(aiming.logged_at, (_promising(ctx, outcome, place + 1) or later)[0])
        buttons.append(Button("Skip", onward.id(ctx, FightAction.TARGETS, 0)))
    title = f"Whom did {clip(roll.task.subject.player.name, 60)} attack?"
    return fight_gm.question(title, [dotted(hits.title(roll), _cover(aiming))], buttons)


def read_cover(typed: str) -> int:
    """A dodge or cover, which is a penalty whatever its sign."""
    cover = abs(_read_number(typed))
    check_range("A dodge or cover", cover, 0, MAX_MODIFIER)
    return cover


def _cover(aiming: Aiming) -> str | None:
    return f"dodge or cover −{aiming.cover}" if aiming.cover else None


def _read_number(typed: str) -> int:
    if not (found := _NUMBER.fullmatch(plain_signs(typed))):
        raise Refusal(f"I can't read “{typed}”. Press the button again, and type one number.")
    return int(found[1])


def _read_defence(typed: str, game: Game) -> int:
    number = _read_number(typed)
    if game is Game.TRAVELLER:
        check_range("Armour", number, 0, 99)
        return number
    check_range("AC", number, -20, 39)
    return ASCENDING_BASE - descending(number)
