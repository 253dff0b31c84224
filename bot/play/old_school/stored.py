"""B/X's rolls as they are stored, alone and in groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.cards.card import Card, Form
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.models.entries import Kind
from bot.play.characters.actor import Actor
from bot.play.characters.actors import party_members
from bot.play.characters.party import whole_party
from bot.play.old_school import cards
from bot.play.rolls import group_cards
from bot.play.rolls.groups import GroupRoll, MemberRoll
from bot.play.rolls.roll import PreparedRoll, Roll, stored_roll
from bot.play.rolls.subjects import RollSubject
from bot.readers.checks import read_adjustment
from bot.store.scenes import stored_scene
from rules.characters.sheets import Adventurer, Character, Monster
from rules.dice import Thrown
from rules.dungeon.clock import Fatigue
from rules.errors import Refusal
from rules.fight.fights import Game
from rules.fight.throws import Throw, Thrower, ThrowRequest, ThrowResult, prepare


def _thrower(ctx: Context, subject: RollSubject, sheet: Character | None) -> Thrower:
    """Who throws. Only the party grows weary."""
    is_party = bool(subject.character_id) and not (subject.npc or isinstance(sheet, Monster))
    needs_rest = is_party and ctx.settings.rest_reminder
    is_weary = needs_rest and ctx.channel.clock.seen().fatigue is Fatigue.WEARY
    return Thrower(subject.player.name, sheet if isinstance(sheet, Adventurer) else None, is_weary)


@dataclass(frozen=True)
class PreparedThrow(PreparedRoll):
    """A B/X roll that is ready to be made."""

    throw: Throw
    hides_score: bool = False
    """Whether the table sees it without the score that the GM keeps."""

    @classmethod
    def of(cls, ctx: Context, request: ThrowRequest, actor: Actor) -> Self:
        """The roll that a request asks of an actor."""
        subject = RollSubject.of(ctx, actor)
        throw = prepare(request, _thrower(ctx, subject, actor.sheet))
        subject = replace(subject, skill=cards.what(throw.request))
        return cls(subject, throw, origin=ctx.interaction_id)

    @property
    def attack_in(self) -> Game | None:
        return Game.OLD_SCHOOL if self.throw.damage else None

    def reread(self, ctx: Context, sheet: Character | None) -> Self:
        # With no weapon's name, the sheet would give its first weapon in place of this one.
        if not isinstance(sheet, Adventurer) or (self.attack_in and not self.throw.request.about):
            return self
        return replace(self, throw=prepare(self.throw.request, _thrower(ctx, self.subject, sheet)))

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        note = {"note": self.throw.note} if self.throw.note and self.is_of(user_id) else {}
        return [x | note for x in super().user_data(user_id)]

    def without_user(self, user_id: int) -> Self:
        throw = _unnamed(self.throw) if self.is_of(user_id) else self.throw
        return replace(super().without_user(user_id), throw=throw)


def _unnamed(throw: Throw) -> Throw:
    """The roll without its weapon's name and note, which are from someone's sheet."""
    return replace(throw, request=replace(throw.request, about=""), note="")


@stored_roll(Kind.ATTACK, Kind.THROW)
@dataclass(frozen=True)
class RolledThrow(Roll):
    """A B/X roll and its dice."""

    task: PreparedThrow
    faces: tuple[int, ...]
    damage_faces: tuple[int, ...] = ()
    earlier_modifiers: tuple[int, ...] = ()
    """The modifier that it had before each amendment."""

    @classmethod
    def of(cls, ctx: Context, task: PreparedThrow) -> Self:
        result = task.throw.roll(ctx.dice)
        return cls(task, result.faces, result.damage_faces)

    @property
    def result(self) -> ThrowResult:
        return ThrowResult(self.task.throw, self.faces, self.damage_faces)

    @property
    def kind(self) -> Kind:
        return Kind.ATTACK if self.task.attack_in else Kind.THROW

    @property
    def thrown(self) -> Thrown:
        return self.result.thrown

    @property
    def may_hit(self) -> bool:
        return self.result.may_hit

    @property
    def working(self) -> list[str]:
        return cards.working(self.result, self.earlier_modifiers, self.task.hides_score)

    def card(self) -> Card:
        return cards.card(self.task.subject, self.result, self.working)

    def repeated(self, ctx: Context, task: PreparedThrow) -> Self:
        return self.of(ctx, task)

    def form(self, custom_id: str, sheet: Character | None, owns_target: bool) -> Form:
        return cards.amendment(custom_id, self.task.subject, self.task.throw.request.modifier)

    def amended(
        self, ctx: Context, sheet: Character | None, edits: Mapping[str, str]
    ) -> tuple[Self, Thrown]:
        throw, typed = self.task.throw, read_adjustment(edits.get("modifier", ""))
        if typed.boons or typed.banes:
            raise Refusal("Only a Traveller's check has boons and banes. Type a number, as in +1.")
        if not edits or typed.modifier == throw.request.modifier:
            raise Refusal("That leaves the roll as it was. Change something, or let it stand.")
        request = replace(throw.request, modifier=typed.modifier)
        task = replace(self.task, throw=replace(throw, request=request))
        earlier = (*self.earlier_modifiers, throw.request.modifier)
        return replace(self, task=task, earlier_modifiers=earlier), ()

    def without_user(self, user_id: int) -> Self:
        return replace(self, task=self.task.without_user(user_id))


@stored_scene("old-school group")
@dataclass(frozen=True)
class ThrowGroup(GroupRoll):
    """Several B/X rolls of one kind."""

    rolls: tuple[RolledThrow, ...]
    party_request: ThrowRequest | None = None
    """What was asked of the party, for whoever joins before Again. It is never an attack."""

    def rolled(self, ctx: Context, sides: Sequence[Sequence[PreparedThrow]]) -> Self:
        return replace(self, rolls=tuple(RolledThrow.of(ctx, task) for task in sides[0]))

    async def with_party(
        self, ctx: Context, sides: list[list[PreparedThrow]]
    ) -> tuple[list[list[PreparedThrow]], list[str]]:
        if (request := self.party_request) is None:
            return sides, []
        party = whole_party(ctx, await party_members(ctx))
        earlier = {x.subject.id: x for x in sides[0]}
        tasks = [earlier.get(x.id) or PreparedThrow.of(ctx, request, x) for x in party.actors]
        return [tasks], party.left_out

    def card(self) -> Card:
        return group_cards.card(self, cards.summary([x.result for x in self.rolls]), self.members())

    def members(self) -> list[MemberRoll]:
        return [
            MemberRoll(place, x.task.subject, cards.outcome(x.result), dotted(*x.working))
            for place, x in enumerate(self.rolls)
        ]
