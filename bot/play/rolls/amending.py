"""Amend: new terms for a roll of either game, on the same dice."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from bot.cards.card import Form
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Entry
from bot.play import refused_forms
from bot.play.refused_forms import RefusedForm, tidied
from bot.play.rolls.actions import RollAction
from bot.play.rolls.address import RollAddress
from bot.play.rolls.group_publishing import publish_group
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.lone import publish_roll
from bot.play.rolls.publishing import replacing
from bot.play.rolls.repeating import roller_now
from bot.play.rolls.roll import PreparedRoll, Roll
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.characters.sheets import Character
from rules.dice import Thrown
from rules.errors import Refusal

R = TypeVar("R", bound=Roll)

_GMS_ALONE = "Only the GM can amend a roll that is blind, called for or rolled by the GM."


def may_amend(ctx: Context, task: PreparedRoll, scene: Audience, called: bool = False) -> bool:
    """Whether the caller may amend a roll. One that the GM called for or rolled is the GM's."""
    audience = task.audience_in(scene)
    if task.subject.by_gm:
        return audience.is_run_by(ctx.viewer)
    if called:
        return ctx.may_act_as_gm if audience.is_open else audience.is_run_by(ctx.viewer)
    return audience.may_change(ctx.viewer)


def require_amendable(
    ctx: Context, task: PreparedRoll, scene: Audience, called: bool = False
) -> None:
    if may_amend(ctx, task, scene, called):
        return
    if called or task.subject.by_gm or not scene.is_shown_to_roller:
        raise Refusal(_GMS_ALONE)
    raise Refusal(f"Only {task.subject.player.name} or the GM can amend this roll.")


async def amendable_group(ctx: Context, group_id: int) -> Stored[GroupRoll]:
    """A group's roll, unless any of it is not the caller's to amend."""
    stored = await ctx.scene(GroupRoll, group_id)
    for rolled in stored.scene.rolls:
        require_amendable(ctx, rolled.task, stored.scene.audience)
    ctx.require_same_gm(stored.scene.audience)
    return stored


@dataclass(frozen=True)
class Amendable(ABC, Generic[R]):
    """A roll that the caller may amend, and the place where it is kept."""

    roll: R

    @property
    def owns_target(self) -> bool:
        """Whether the difficulty is this roll's own to change."""
        return True

    @abstractmethod
    async def save(self, ctx: Context, amended: R, thrown: Thrown) -> Reply:
        """Put the amended roll in this one's place, log it and show it."""

    async def form(self, ctx: Context, address: RollAddress) -> Form:
        """The Amend form, filled in with the roll's terms."""
        return self._form(ctx, address, await self._sheet(ctx))

    async def submit(self, ctx: Context, address: RollAddress, answers: Mapping[str, str]) -> Reply:
        """Amend the roll by the boxes that were edited, or refuse them with Try again."""
        sheet = await self._sheet(ctx)
        before = {x.name: x.default for x in self._form(ctx, address, sheet).questions}
        # Only these are kept for Try again, since the rest may be someone else's words.
        edits = {name: text for name, text in tidied(answers).items() if text != before.get(name)}
        try:
            amended, thrown = self.roll.amended(ctx, sheet, edits)
        except Refusal as error:
            again = partial(RollAction.AMEND_IN_CHANNEL.id, ctx.channel.id, *address.numbers)
            refused = RefusedForm(ctx.user.user_id, edits)
            return await refused_forms.offer_retry(ctx, error, refused, again)
        reply = await self.save(ctx, amended, thrown)
        # Marked as following an earlier roll, so that none is counted as a roll of its own.
        ctx.entries[:] = [replace(x, follows=x.follows or x.scene_id) for x in ctx.entries]
        return reply

    async def _sheet(self, ctx: Context) -> Character | None:
        actor = await roller_now(ctx, self.roll.task.subject)
        return actor.sheet if actor else None

    def _form(self, ctx: Context, address: RollAddress, sheet: Character | None) -> Form:
        custom_id = RollAction.AMEND_FORM.id(ctx.channel.id, *address.numbers)
        return self.roll.form(custom_id, sheet, self.owns_target)


@dataclass(frozen=True)
class LoneRoll(Amendable[Roll]):
    """A roll that is kept in its log entry."""

    entry: Entry

    async def save(self, ctx: Context, amended: Roll, thrown: Thrown) -> Reply:
        visibility, follows = self.entry.visibility, self.entry.interaction_id
        return replacing(publish_roll(ctx, amended, visibility, follows=follows, thrown=thrown))


@dataclass(frozen=True)
class GroupMember(Amendable[Roll]):
    """One of a group's rolls."""

    stored: Stored[GroupRoll]
    place: int

    @property
    def owns_target(self) -> bool:
        return self.stored.scene.owns_target

    async def save(self, ctx: Context, amended: Roll, thrown: Thrown) -> Reply:
        group = self.stored.scene
        group = replace(group, gm_id=ctx.secret_owner(group.visibility))
        group, others = group.with_amended(ctx, self.place, amended)
        stored = await ctx.save_scene(self.stored, group)
        return replacing(publish_group(ctx, stored, others | {self.place: thrown}))
