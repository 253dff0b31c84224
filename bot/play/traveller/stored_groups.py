"""A roll that several made at once, as it is stored for Amend.

A field's name never changes, and a new field has a default.
"""

from dataclasses import dataclass, replace
from typing import TypeVar

from bot.interactions.context import Context
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.stored_checks import RolledCheck
from bot.play.traveller.stored_scenes import Call, Chain, Contest, known_user_data
from bot.store.scenes import stored_scene
from rules.audience import Audience, Viewer
from rules.player import ERASED_PLAYER, NOBODY, Player, erased_text, new_owner
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility


@dataclass(frozen=True)
class SeenGroup:
    """All that the table may know of a blind roll for several: who rolled on each side."""

    origin: int
    sides: tuple[tuple[RollSubject, ...], ...]
    label: str


@stored_scene("group")
@dataclass(frozen=True)
class GroupRoll:
    """Checks or initiative for a group, or one roller against a group. `player` typed the line."""

    player: Player
    origin: int
    """The interaction that rolled it."""
    rolls: tuple[RolledCheck, ...]
    """In the order rolled, the opponents last."""
    opponents: int = 0
    """How many of `rolls` were named after "vs"."""
    is_initiative: bool = False
    label: str = ""
    visibility: Visibility = Visibility.PUBLIC
    gm_id: int | None = None
    party_request: CheckRequest | None = None
    """What was asked of the party, if it is one of the sides, for whoever joins before Again."""
    party_opposes: bool = False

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

    @property
    def sides(self) -> tuple[tuple[RolledCheck, ...], tuple[RolledCheck, ...]]:
        """The rolls of those named before "vs", and of those named after it."""
        split = len(self.rolls) - self.opponents
        return self.rolls[:split], self.rolls[split:]

    @property
    def lone_place(self) -> int | None:
        """The index of the one roll that each of the rest opposes; None if there is no contest."""
        if not self.opponents:
            return None
        return 0 if len(self.sides[0]) == 1 else len(self.rolls) - 1

    def without_user(self, user_id: int) -> "GroupRoll":
        group = replace(self, rolls=tuple(x.without_user(user_id) for x in self.rolls))
        if self.player.user_id == user_id:
            group = replace(
                group, player=ERASED_PLAYER, label=erased_text(self.label), party_request=None
            )
        return group.handed_over(user_id, NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        is_typist = self.player.user_id == user_id
        if not (is_typist or self.audience.may_know_of(Viewer(user_id))):
            return []
        rolls = known_user_data((x.task for x in self.rolls), self.audience, user_id)
        skill = self.party_request.skill if self.party_request else ""
        typed = {"name": self.player.name, "skill": skill, "label": self.label}
        return [typed, *rolls] if is_typist else rolls

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "GroupRoll":
        return replace(self, gm_id=new_owner(self.gm_id, old_gm_id, new_gm_id))


_Scene = TypeVar("_Scene", Chain, Contest, Call, GroupRoll)


def carried_on(ctx: Context, scene: _Scene) -> _Scene:
    """A scene that is to take another roll. One begun with the seat empty gains its keeper."""
    ctx.require_same_gm(scene.audience)
    return replace(scene, gm_id=ctx.secret_owner(scene.visibility))
