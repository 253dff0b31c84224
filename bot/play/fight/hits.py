"""A logged roll of either game as the fight reads it: its attacks, and what each would do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.models.entries import Entry, Kind
from bot.play.fight.stored import Wound
from bot.play.old_school import cards as old_school
from bot.play.old_school.stored import RolledThrow
from bot.play.rolls import cards as roll_cards
from bot.play.rolls.group_publishing import group_card
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.lone import roll_in
from bot.play.rolls.roll import Roll
from bot.play.traveller.cards import checks
from bot.play.traveller.rolled_check import RolledCheck
from bot.store import log, scenes
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.errors import Refusal
from rules.fight.blows import Blow
from rules.fight.wounds import Harm, HarmKind

_KINDS = (Kind.CHECK, Kind.ATTACK, Kind.THROW)


@dataclass(frozen=True)
class Logged:
    """A lone roll or a group's as it now stands, and the interaction whose buttons it has."""

    rolls: Sequence[Roll]
    audience: Audience
    logged_at: int
    group: Stored[GroupRoll] | None = None

    @property
    def origin(self) -> int:
        return self.group.scene.origin if self.group else self.rolls[0].task.origin

    @property
    def key(self) -> str:
        return f"group {self.group.id}" if self.group else roll_cards.key(self.origin)

    @property
    def is_told(self) -> bool:
        """Whether the table learns its outcome."""
        return self.audience.is_open or self.rolls[0].task.tells_outcome

    def card(self, ctx: Context) -> Card:
        """Its own card, which has no outcome."""
        if self.group:
            return group_card(ctx, self.group)
        buttons = self.rolls[0].buttons(ctx, self.logged_at, self.audience)
        return replace(self.rolls[0].card(), buttons=buttons, key=self.key)


async def logged_in(ctx: Context, newest_first: Sequence[Entry]) -> Logged | None:
    """The roll among an interaction's entries, unless it is in a chain, a contest or a call."""
    entry = next((x for x in newest_first if x.kind in _KINDS), None)
    if entry and entry.scene_id:
        found = await scenes.find(ctx.db, entry.channel_id, GroupRoll, entry.scene_id)
        return next(
            (Logged(x.scene.rolls, x.scene.audience, x.scene.origin, x) for x in found), None
        )
    if not (entry and entry.again):
        return None
    return Logged([roll_in(newest_first).roll], entry.audience, entry.interaction_id)


async def find(ctx: Context, logged_at: int) -> Logged | None:
    """The roll that an interaction logged, after every amendment."""
    while later := await log.follower(ctx.db, logged_at):
        if later.scene_id:
            break
        logged_at = later.interaction_id
    return await logged_in(ctx, await log.made_by(ctx.db, logged_at))


async def standing(ctx: Context, logged_at: int) -> Logged:
    """`find`, for a button."""
    if not (found := await find(ctx, logged_at)):
        raise Refusal(OUT_OF_DATE)
    return found


def title(roll: Roll) -> str:
    """As in "Hits AC 4 [15] · 5 damage" and "Saves"."""
    if isinstance(roll, RolledThrow):
        return old_school.outcome(roll.result)
    assert isinstance(roll, RolledCheck)
    return checks.outcome(roll.result)


def blow_of(roll: Roll) -> Blow | None:
    return roll.result.check.blow if isinstance(roll, RolledCheck) else None


def tested(roll: Roll, wound: Wound) -> Wound:
    """The wound with the harm that a roll does to it. A check that is no attack heals."""
    defence, cover = wound.defence or 0, wound.cover + wound.dodge * wound.is_dodged
    if isinstance(roll, RolledThrow):
        is_hit = roll.result.passes(defence + cover)
        return replace(wound, harm=Harm(roll.result.damage) if is_hit else None)
    assert isinstance(roll, RolledCheck)
    effect, blow = roll.effect - cover, blow_of(roll)
    if effect < 0:
        return replace(wound, harm=None)
    if blow is None:
        return replace(wound, harm=Harm(max(effect, 1), HarmKind.HEAL))
    points = blow.after_armour(roll.result.damage_faces, effect, defence)
    return replace(wound, harm=Harm(points, HarmKind.STUN if blow.stun else HarmKind.HIT))
