"""Rolls of either game that several made at once, as they are stored."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.cards.card import Card
from bot.interactions.context import Context
from bot.models.entries import Kind
from bot.play.rolls.publishing import LogItem
from bot.play.rolls.roll import Roll, known_user_data
from bot.play.rolls.subjects import RollSubject
from rules.audience import Audience, Viewer
from rules.dice import Thrown
from rules.player import ERASED_PLAYER, NOBODY, Player, erased_text, new_owner
from rules.visibility import Visibility


@dataclass(frozen=True)
class SeenGroup:
    """All that the table may know of a blind roll for several: who rolled on each side."""

    origin: int
    sides: tuple[tuple[RollSubject, ...], ...]
    label: str


@dataclass(frozen=True)
class MemberRoll:
    """One roll of a group's, in words that name nobody else."""

    place: int
    """Its index in `GroupRoll.rolls`."""
    subject: RollSubject
    outcome: str
    """As in "Average Success · Effect +2" and "Saves"."""
    working: str
    difficulty: str | None = None
    verb: str = ""
    """What follows the name in an opposed check, as in "wins"."""
    effect: int | None = None


@dataclass(frozen=True)
class GroupRoll(ABC):
    """Several rolls on one card. `player` typed the line."""

    player: Player
    origin: int
    """The interaction that rolled it."""
    rolls: tuple[Roll, ...]
    label: str = ""
    visibility: Visibility = Visibility.PUBLIC
    gm_id: int | None = None

    @abstractmethod
    def card(self) -> Card:
        """Its card, with no buttons."""

    @abstractmethod
    def members(self) -> list[MemberRoll]:
        """Each roll in words, in the order in which they are shown."""

    @abstractmethod
    def rolled(self, ctx: Context, sides: Sequence[Sequence[Any]]) -> Self:
        """The group with new rolls, of each side's tasks."""

    @abstractmethod
    async def with_party(
        self, ctx: Context, sides: list[list[Any]]
    ) -> tuple[list[list[Any]], list[str]]:
        """Each side's tasks with the party as it is now, and lines on whoever is left out."""

    def with_amended(self, ctx: Context, place: int, roll: Any) -> tuple[Self, dict[int, Thrown]]:
        """The group with one roll replaced; and the others that this changed, with any new dice."""
        return replace(self, rolls=(*self.rolls[:place], roll, *self.rolls[place + 1 :])), {}

    def typists_entry(self, ctx: Context, item: LogItem, places: Collection[int]) -> LogItem:
        """The entry that the log keeps under whoever typed it, which has the rolls at `places`."""
        return item

    @property
    def kind(self) -> Kind:
        return self.rolls[0].kind

    @property
    def sides(self) -> Sequence[Sequence[Roll]]:
        return [self.rolls]

    @property
    def owns_target(self) -> bool:
        """Whether Amend may change its difficulty."""
        return True

    @property
    def audience(self) -> Audience:
        """A roll for players' characters is the seat's, whoever typed it."""
        by_gm = any(x.task.subject.by_gm for x in self.rolls)
        from_seat = any(x.task.subject.from_seat for x in self.rolls)
        roller_id = None if by_gm else self.player.user_id
        return Audience(self.visibility, roller_id, self.gm_id, by_gm, from_seat)

    def seen(self, with_skill: bool) -> SeenGroup:
        """What the table may see if it is blind. `with_skill` is as for `RollSubject.seen`."""
        sides = [[x.task.subject for x in side] for side in self.sides]
        is_gms = sides[0][0].npc or self.audience.by_gm
        seen = (tuple(x.seen(with_skill) for x in side if not x.npc) for side in sides)
        return SeenGroup(self.origin, tuple(filter(None, seen)), "" if is_gms else self.label)

    def without_user(self, user_id: int) -> Self:
        group = replace(self, rolls=tuple(x.without_user(user_id) for x in self.rolls))
        if self.player.user_id == user_id:
            group = replace(group, player=ERASED_PLAYER, label=erased_text(self.label))
        return group.handed_over(user_id, NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        is_typist = self.player.user_id == user_id
        if not (is_typist or self.audience.may_know_of(Viewer(user_id))):
            return []
        rolls = known_user_data((x.task for x in self.rolls), self.audience, user_id)
        return [{"name": self.player.name, "label": self.label}, *rolls] if is_typist else rolls

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> Self:
        return replace(self, gm_id=new_owner(self.gm_id, old_gm_id, new_gm_id))
