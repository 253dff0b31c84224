"""The first argument of every handler: the caller, the channel and the open transaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from bot.cards.card import TAKE_SEAT, Button, Card, Curable, Section
from bot.charts.requests import Request
from bot.models.entries import Entry, Kind, time_of
from bot.store import codec, scenes
from bot.store.channels import Channel
from bot.store.engine import Connection
from bot.store.scenes import Scene, Stored
from rules.audience import Audience, Viewer
from rules.dice import Dice, Thrown
from rules.errors import Refusal
from rules.player import Player
from rules.random_tables.rolling import Budget
from rules.settings import Allowed, Settings
from rules.visibility import Visibility

NEEDS_SERVER = (
    "That needs Stardelve to be a member of the server, where it can keep a GM, a clock and "
    "chains. Here you can use /check, /roll, /thief roll and /odds."
)
OUT_OF_DATE = "That card is out of date, so nothing was changed."


@dataclass
class Context:
    """One interaction's view of the game: who is asking, where, and what they may do."""

    db: Connection
    channel: Channel
    guild_id: int
    user: Player
    """The caller, under their Discord display name."""
    interaction_id: int
    dice: Dice
    chart: Callable[[Request], Awaitable[Card]]
    """Draws a chart in the caller's turn. It is slow, so it belongs in a `Later`."""
    outside_server: bool
    """Whether this is a DM, or a server where only the user has installed the app."""
    manages_channel: bool
    upload_limit: int
    """The largest file that may be attached, in bytes; 0 without Attach Files."""
    log_days: int
    privacy_policy_url: str | None = None
    entries: list[Entry] = field(default_factory=list)
    """What this change has logged. It is saved with the change."""
    gm_buttons: list[Button] = field(default_factory=list)
    """Buttons for the DM that carries this change's secrets to the GM."""
    may_write: bool = True
    shown_to_gm: list[Entry] = field(default_factory=list)
    """The entries that the answer itself shows to a GM, who then needs no copy if DMs fail."""
    is_secret_by_default: bool = False
    """Whether this change rolled something that is secret wherever a GM is seated."""
    gm_sections: list[Section] = field(default_factory=list)
    """How things stand, for the GM's DM. With any, it is sent even if there is no new secret."""
    channel_name: Callable[[int], str] = str
    """The name of one of this server's channels or threads, or else its id."""
    table_budget: Budget = field(default_factory=Budget)
    is_from_dm: bool = False
    """Whether it was pressed in a DM, where only the buttons that name this channel work."""
    fight: Stored[Any] | None = None
    """The channel's fight once it has been read, since one attack asks for it many times."""

    @property
    def now(self) -> datetime:
        return time_of(self.interaction_id)

    @property
    def settings(self) -> Settings:
        return self.channel.settings

    @property
    def player(self) -> Player:
        """The caller, under their active character's name. A GM's sheets are NPCs, not the GM."""
        character = None if self.is_gm else self.channel.character
        return Player(self.user.user_id, character.name) if character else self.user

    @property
    def gm_id(self) -> int | None:
        return None if self.outside_server else self.channel.gm_id

    @property
    def co_gm_ids(self) -> tuple[int, ...]:
        return () if self.gm_id is None else self.channel.co_gm_ids

    @property
    def gm_ids(self) -> tuple[int, ...]:
        """All who hold the seat: its GM, then any co-GMs."""
        return () if self.gm_id is None else (self.gm_id, *self.co_gm_ids)

    @property
    def is_gm(self) -> bool:
        """Whether the caller holds the seat, as its GM or as a co-GM."""
        return self.viewer.is_gm

    @property
    def is_co_gm(self) -> bool:
        return self.user.user_id in self.co_gm_ids

    @property
    def viewer(self) -> Viewer:
        """The caller, as an `Audience` judges them."""
        return Viewer(self.user.user_id, self.gm_id, self.co_gm_ids)

    @property
    def may_act_as_gm(self) -> bool:
        """Whether the caller is the GM, or the seat is empty."""
        return self.gm_id is None or self.is_gm

    def require_gm(self, to: str) -> None:
        """Refuse all but the GM, if one is seated. `to` finishes "Only the GM can"."""
        if not self.may_act_as_gm:
            raise Refusal(f"Only the GM can {to}. /gm show says who that is.")

    def require_seat_owner(self, to: str) -> None:
        """`require_gm`, for what a co-GM may not do."""
        self.require_gm(to)
        if self.is_co_gm:
            raise Refusal(f"A co-GM cannot {to}. /gm show says whose seat it is.")

    def require_player(self, to: str, *players: Player) -> None:
        """Refuse all but these players and the GM."""
        if not self.may_act_as_gm and all(x.user_id != self.user.user_id for x in players):
            names = ", ".join(dict.fromkeys(player.name for player in players))
            raise Refusal(f"Only {names} or the GM can {to}.")

    def require_allowed(self, setting: str, to: str) -> None:
        """Refuse whoever an `Allowed` setting leaves out."""
        allowed = getattr(self.settings, setting)
        if allowed is Allowed.OFF:
            raise Refusal(f"Nobody can {to} here: the {setting} setting is off.")
        if allowed is Allowed.GM and not self.may_act_as_gm:
            raise Refusal(f"Only the GM can {to} here: the {setting} setting says so.")

    def require_uploads(self) -> None:
        if not self.upload_limit:
            raise Refusal("That needs a file, and I lack the Attach Files permission here.")

    def require_gm_seated(self) -> None:
        """Refuse a secret that there is no GM to keep."""
        if self.outside_server:
            raise Refusal(NEEDS_SERVER)
        if self.gm_id is None:
            raise Curable(
                "A secret needs a GM to keep it, and the seat is empty. Use /gm claim first.",
                TAKE_SEAT,
            )

    def require_visibility(self, visibility: Visibility) -> None:
        """Refuse a blind roll where no GM is seated."""
        if visibility is Visibility.BLIND:
            self.require_gm_seated()

    def secret_owner(self, visibility: Visibility) -> int | None:
        """The GM to whom a roll of this visibility will belong, if any."""
        self.require_visibility(visibility)
        return None if visibility is Visibility.PUBLIC else self.gm_id

    def audience(
        self, visibility: Visibility, roller: Player | None = None, by_gm: bool = False
    ) -> Audience:
        """The audience of a new roll, which is the caller's own unless it has a `roller`."""
        roller_id = (roller or self.user).user_id
        return Audience(visibility, roller_id, self.secret_owner(visibility), by_gm)

    def require_same_gm(self, scene: Audience) -> None:
        """Refuse a roll in an earlier GM's secret scene: each GM would see the other's rolls."""
        if not scene.is_current(self.viewer):
            raise Refusal("That was begun in secret under an earlier GM. Start a new one.")

    def log(
        self,
        kind: Kind,
        card: Card,
        player: Player | None,
        visibility: Visibility = Visibility.PUBLIC,
        *,
        thrown: Thrown = (),
        again: object = None,
        follows: int | None = None,
        by_gm: bool = False,
        scene_id: int | None = None,
        effect: int | None = None,
        check_id: int | None = None,
        character_id: int | None = None,
        from_seat: bool = False,
    ) -> None:
        """Log a card's text with this change. If it is secret, the GM is sent it by DM."""
        entry = Entry(
            interaction_id=self.interaction_id,
            channel_id=self.channel.id,
            kind=kind,
            visibility=visibility,
            user_id=player.user_id if player else None,
            gm_id=self.secret_owner(visibility),
            heading=card.heading,
            outcome=card.title,
            detail="\n".join(card.lines),
            thrown=thrown,
            again=None if again is None else codec.dump(again),
            follows=follows,
            by_gm=by_gm,
            scene_id=scene_id,
            effect=effect,
            check_id=check_id,
            character_id=character_id,
            from_seat=from_seat or (player is not None and player.user_id in self.co_gm_ids),
        )
        self.entries.append(entry)

    async def open_scene(self, scene: Scene) -> Stored[Scene]:
        """Store a new scene in this channel."""
        return await scenes.add(self.db, self.channel.id, self.interaction_id, scene)

    async def scene(
        self, kind: type[Scene], scene_id: int, revision: int | None = None
    ) -> Stored[Scene]:
        """The scene that a button names, unless it is over or has moved on from `revision`."""
        found = await scenes.find(self.db, self.channel.id, kind, scene_id)
        if not found or revision not in (None, found[0].revision):
            raise Refusal(OUT_OF_DATE)
        return found[0]

    async def save_scene(self, stored: Stored[Scene], scene: Scene) -> Stored[Scene]:
        saved = await scenes.save(self.db, stored, self.interaction_id, scene)
        if self.fight and self.fight.id == stored.id:
            self.fight = saved
        return saved

    async def close_scene(self, stored: Stored[Scene]) -> None:
        await scenes.remove(self.db, stored.id)
        self.fight = None
