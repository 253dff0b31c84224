"""Who may read a roll, know of it, change it or repeat it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.visibility import Visibility, most_secret


class Level(Enum):
    """How far a roll is kept from the table."""

    OPEN = auto()
    SHARED = auto()
    """Between the roller and the GM."""
    BLIND = auto()
    """The table knows of it, and only the GM reads it."""
    UNSEEN = auto()
    """The GM rolled it for someone, who must see no sign of it."""


@dataclass(frozen=True)
class Viewer:
    """Someone who asks to see or change a roll, and who holds the seat as they ask."""

    user_id: int
    gm_id: int | None = None
    co_gm_ids: tuple[int, ...] = ()

    @property
    def is_gm(self) -> bool:
        """Whether they hold the seat, as its GM or as a co-GM."""
        return self.user_id == self.gm_id or self.user_id in self.co_gm_ids

    @property
    def keeper_id(self) -> int:
        """The id under which the secrets that they hold are kept. A co-GM holds the GM's."""
        return self.gm_id if self.gm_id and self.is_gm else self.user_id


@dataclass(frozen=True)
class Audience:
    """Whose a roll is, and who keeps it: the GM who was seated, if it is secret."""

    visibility: Visibility = Visibility.PUBLIC
    roller_id: int | None = None
    keeper_id: int | None = None
    by_gm: bool = False
    from_seat: bool = False
    """Whether its roller made it as a co-GM, and so has a right to it only while they are one."""

    @property
    def level(self) -> Level:
        if self.visibility is Visibility.PRIVATE:
            return Level.UNSEEN if self.by_gm else Level.SHARED
        return Level.OPEN if self.visibility is Visibility.PUBLIC else Level.BLIND

    @property
    def is_open(self) -> bool:
        return self.level is Level.OPEN

    @property
    def is_blind(self) -> bool:
        return self.level is Level.BLIND

    @property
    def is_known(self) -> bool:
        """Whether the whole table may know that there was such a roll."""
        return self.level in (Level.OPEN, Level.BLIND)

    @property
    def is_known_to_roller(self) -> bool:
        return self.level is not Level.UNSEEN

    @property
    def knowing(self) -> "Audience":
        """The audience of the bare fact that there was such a roll."""
        return Audience(roller_id=self.roller_id, by_gm=self.by_gm) if self.is_known else self

    def of_roll(self, roller_id: int, by_gm: bool, from_seat: bool = False) -> "Audience":
        """The audience of one roll in a scene that has this audience."""
        return replace(self, roller_id=roller_id, by_gm=by_gm, from_seat=from_seat)

    def admits(self, asked: Visibility) -> bool:
        """Whether a roll that was asked for so may join a scene that has this audience."""
        return asked in (Visibility.PUBLIC, self.visibility)

    def is_as_secret_as(self, other: "Audience") -> bool:
        """Whether a roll with this audience may carry something of a roll that has the other."""
        return most_secret(self.visibility, other.visibility) is self.visibility

    def is_kept_by(self, viewer: Viewer) -> bool:
        """Whether it is their secret, even if they have since left the seat."""
        return self.keeper_id == viewer.keeper_id

    def is_current(self, viewer: Viewer) -> bool:
        """Whether the GM who is seated now keeps it, if anyone does."""
        return self.keeper_id in (None, viewer.gm_id)

    def is_run_by(self, viewer: Viewer) -> bool:
        """Whether they hold the seat, and it is open or theirs."""
        return viewer.is_gm and (self.is_open or self.is_kept_by(viewer))

    @property
    def is_shown_to_roller(self) -> bool:
        return self.level in (Level.OPEN, Level.SHARED)

    def may_read(self, viewer: Viewer) -> bool:
        return self.is_open or self.is_kept_by(viewer) or self._is_own(viewer)

    def may_know_of(self, viewer: Viewer) -> bool:
        return self.is_known or self.may_read(viewer)

    def may_change(self, viewer: Viewer) -> bool:
        """Whether they may push, retry or amend it."""
        return self.is_run_by(viewer) or self._is_own(viewer)

    def may_repeat(self, viewer: Viewer) -> bool:
        """Whether they may roll it again. A blind roll's terms may be its keeper's secret."""
        is_blind_roller = self.is_blind and self._is_roller(viewer)
        return self.may_change(viewer) or (is_blind_roller and self.is_current(viewer))

    def is_news_to(self, holder_id: int, actor: Viewer) -> bool:
        """Whether a holder of the seat is to be sent it, when `actor` has rolled or changed it."""
        is_answered = self.level is Level.SHARED and holder_id == actor.user_id
        return self.keeper_id is not None and not is_answered

    def _is_own(self, viewer: Viewer) -> bool:
        return self.is_shown_to_roller and self._is_roller(viewer)

    def _is_roller(self, viewer: Viewer) -> bool:
        return self.roller_id == viewer.user_id and (self.is_open or not self.from_seat)
