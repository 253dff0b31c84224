"""Apply and Take back: each possible hit is given a target, and wounds it once."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from bot.cards.card import Button, Card, Tone, note
from bot.cards.markdown import clip, dotted, short
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Edit, Reply, Whisper
from bot.play.characters.actors import party_members
from bot.play.fight import wounding
from bot.play.fight.actions import FightAction
from bot.play.fight.cards import fight_gm
from bot.play.fight.hits import Hit, hits_of, wounds_of
from bot.play.fight.roster import OVER, Fighter, Roster, find_roster, roster_for, show
from bot.play.fight.stored import Wound
from bot.readers.checks import MAX_MODIFIER
from bot.store.scenes import Stored
from rules.characters.combat import ASCENDING_BASE, check_range, descending
from rules.errors import Refusal
from rules.fight import wounds
from rules.fight.fights import Game, Points, State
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


async def begin(ctx: Context, logged_at: int) -> Reply:
    """Ask for the first target that is wanted, and offer Take back for what has been applied."""
    hits = await hits_of(ctx, logged_at)
    if not hits:
        raise Refusal("That attack missed, so there is nothing to apply.")
    applied, roster = await wounds_of(ctx, hits[0].origin), await find_roster(ctx)
    roster = roster if roster and roster.id == hits[0].in_fight.scene_id else None
    cards = [_already(ctx, roster, applied)] if applied else []
    if roster and (waiting := _waiting(hits, applied)):
        waiting = _promising(ctx, roster, waiting) or waiting
        cards.append(_question(ctx, roster, waiting, Aiming(logged_at, 0)))
    if not cards:
        raise Refusal(OVER)
    return [Whisper(x) for x in cards]


async def ask(ctx: Context, aiming: Aiming, page: int = 0) -> Reply:
    """Turn the question to another page, another hit or another cover."""
    hits = await hits_of(ctx, aiming.logged_at)
    if not hits:
        raise Refusal(OUT_OF_DATE)
    roster = await roster_for(ctx, hits[0].in_fight.scene_id)
    if waiting := _waiting(hits, await wounds_of(ctx, hits[0].origin), aiming.place):
        return [Edit(_question(ctx, roster, waiting, aiming, page))]
    return [Edit(note("There is no other hit to apply."))]


def read_cover(typed: str) -> int:
    """A dodge or cover, which is a penalty whatever its sign."""
    cover = abs(_read_number(typed))
    check_range("A dodge or cover", cover, 0, MAX_MODIFIER)
    return cover


async def hit(ctx: Context, aiming: Aiming, target: int, typed: str | None = None) -> Reply:
    """Apply a hit to its target. `typed` is their armour or AC, if it had to be asked for."""
    hits = await hits_of(ctx, aiming.logged_at)
    this = next((x for x in hits if x.place == aiming.place), None)
    if this is None:
        raise Refusal(OUT_OF_DATE)
    roster, applied = (
        await roster_for(ctx, this.in_fight.scene_id),
        await wounds_of(ctx, this.origin),
    )
    if any(x.scene.place == this.place for x in applied):
        raise Refusal("That hit has been applied, so nothing was changed. Apply has Take back.")
    if (before := roster.fighter(target)) is None:
        raise Refusal("They have left the fight. Choose someone else.")
    wounding.require_in_hand(ctx, before)
    game, defence = roster.fight.game, before.defence
    is_given = defence is None
    if defence is None:
        if typed is None:
            custom_id = aiming.id(ctx, FightAction.DEFENCE_FORM, target)
            return [fight_gm.defence_form(custom_id, game, before.name)]
        defence = _read_defence(typed, game)
        before = replace(before, slot=replace(before.slot, defence=defence))
    defence += wounds.further_protection(before.sheet, this.kinds)
    damage = this.damage(defence, aiming.cover)
    lost = wounds.taken(before.sheet, damage or 0)
    roster, after = await wounding.change(ctx, roster, before, lost, Points())
    on_sheet = before.slot.character_id if wounding.is_on_sheet(before) else None
    wound = Wound(this.origin, this.place, roster.id, target, lost, on_sheet, is_given)
    applied.append(await ctx.open_scene(wound))
    terms = dotted(this.title, fight_gm.defence(game, defence), _cover(aiming))
    title = f"Misses {after.name}" if damage is None else f"{after.name} takes {damage}"
    lines, back = [wounding.standing_line(after), terms], _take_back(ctx, applied[-1], "Take back")
    reply: Reply = [Edit(Card(title, lines, tone=Tone.SECRET, buttons=[back]))]
    if after.state != before.state or (lost.total and not after.slot.is_foe):
        news = wounding.news_of(before, after) if after.slot.is_foe else []
        reply.append(show(ctx, roster, [*_party_news(roster, applied), *news]))
    if waiting := _promising(ctx, roster, _waiting(hits, applied, this.place)):
        reply.append(Whisper(_question(ctx, roster, waiting, aiming)))
    return reply


async def take_back(ctx: Context, wound_id: int) -> Reply:
    """Return a wound's points to the scores that lost them, and free its hit to be applied."""
    ctx.require_gm("take a wound back")
    stored = await ctx.scene(Wound, wound_id)
    wound, roster = stored.scene, await find_roster(ctx)
    await ctx.close_scene(stored)
    done = Edit(note("Taken back. That attack can be amended or applied again."))
    before = roster.fighter(wound.target) if roster and roster.id == wound.scene_id else None
    if roster and before and wounding.is_on_sheet(before) == bool(wound.character_id):
        wounding.require_in_hand(ctx, before)
        if wound.gave_defence:
            before = replace(before, slot=replace(before.slot, defence=None))
        roster, after = await wounding.change(ctx, roster, before, Points(), wound.lost)
        news = wounding.news_of(before, after)
        if wound.lost.total and not after.slot.is_foe:
            news = [f"The wound to {short(after.name)} is taken back."]
        return [done, show(ctx, roster, news)] if news else [done]
    for member in await party_members(ctx):
        if member.character_id == wound.character_id:
            wounding.require_reach(ctx, member)
            await wounding.change_sheet(ctx, member, Points(), wound.lost)
            return [done]
    return [Edit(note("Taken back, though they are no longer here to have the points."))]


def _waiting(hits: Sequence[Hit], applied: Sequence[Stored[Wound]], start: int = 0) -> list[Hit]:
    """The hits from a place on that have yet to be applied."""
    done = {x.scene.place for x in applied}
    return [x for x in hits if x.place >= start and x.place not in done]


def _likely_targets(roster: Roster, this: Hit) -> list[Fighter]:
    """Those of the other side who are standing."""
    attacker = roster.fighter(this.in_fight.attacker)
    standing = (x for x in roster.fighters if x.state is not State.DOWN)
    return [x for x in standing if not (attacker and attacker.slot.is_foe == x.slot.is_foe)]


def _promising(ctx: Context, roster: Roster, hits: Sequence[Hit]) -> list[Hit]:
    """The hits less those that would miss every likely target, which need not be asked about."""
    targets = {x.slot.number: x for x in _likely_targets(roster, hits[0])} if hits else {}
    guards = {x.defence if wounding.is_in_hand(ctx, x) else None for x in targets.values()}
    return [x for x in hits if any(n is None or x.damage(n, 0) is not None for n in guards)]


def _question(
    ctx: Context, roster: Roster, waiting: Sequence[Hit], aiming: Aiming, page: int = 0
) -> Card:
    """Asks for the target of the first of the hits that are `waiting`."""
    this, *later = waiting
    if this.place != aiming.place:
        aiming = Aiming(aiming.logged_at, this.place)

    def button(fighter: Fighter) -> Button:
        custom_id = aiming.id(ctx, FightAction.HIT, fighter.combatant.number)
        return Button(clip(fighter.name, 30), custom_id, primary=True)

    likely, attacker = _likely_targets(roster, this), roster.fighter(this.in_fight.attacker)
    buttons = fight_gm.paged(
        [button(x) for x in likely],
        [button(x) for x in roster.fighters if x not in likely],
        page,
        lambda n: aiming.id(ctx, FightAction.TARGETS, n),
    )
    buttons.append(Button("Dodge or cover", aiming.id(ctx, FightAction.COVER)))
    if later:
        onward = Aiming(aiming.logged_at, (_promising(ctx, roster, later) or later)[0].place)
        buttons.append(Button("Skip", onward.id(ctx, FightAction.TARGETS, 0)))
    title = f"Whom did {clip(attacker.name, 60)} attack?" if attacker else "Who was attacked?"
    return fight_gm.question(title, [dotted(this.title, _cover(aiming))], buttons)


def _cover(aiming: Aiming) -> str | None:
    return f"dodge or cover −{aiming.cover}" if aiming.cover else None


def _take_back(ctx: Context, wound: Stored[Wound], label: str) -> Button:
    return Button(label, FightAction.TAKE_BACK.id(ctx.channel.id, wound.id))


def _already(ctx: Context, roster: Roster | None, applied: Sequence[Stored[Wound]]) -> Card:
    buttons = []
    for each in applied:
        target = roster.fighter(each.scene.target) if roster else None
        whose = clip(target.name, 20) if target else f"hit {each.scene.place + 1}"
        label = dotted("Take back", whose if len(applied) > 1 else None)
        buttons.append(_take_back(ctx, each, label))
    return fight_gm.question("Already applied", [], buttons)


def _party_news(roster: Roster, applied: Sequence[Stored[Wound]]) -> list[str]:
    """What one roll has done to the party so far, since each card may replace the last."""
    each = [(roster.fighter(x.scene.target), x.scene.lost.total) for x in applied]
    return [
        f"{short(x.name)} takes {lost}." for x, lost in each if x and lost and not x.slot.is_foe
    ]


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
