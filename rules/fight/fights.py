"""A fight as it is stored: who is in it, in what order, and whose turn it is.

A field's name never changes, and a new field has a default.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import Enum

from rules.audience import Audience, Viewer
from rules.errors import Refusal
from rules.player import NOBODY, Player, new_owner
from rules.visibility import Visibility

MAX_COMBATANTS = 40


class Game(Enum):
    """Whose rules a fight follows."""

    TRAVELLER = "traveller"
    OLD_SCHOOL = "old school"


class State(Enum):
    """All that the table is told of a foe's wounds."""

    UNHURT = "unhurt"
    HURT = "hurt"
    DOWN = "down"


class Surprised(Enum):
    """The side that does not act in B/X's first round."""

    NOBODY = "nobody"
    PARTY = "party"
    FOES = "foes"


@dataclass(frozen=True)
class Points:
    """Points of STR, DEX and END, and `hits`: hit points, Hits, or a tally where there are none."""

    strength: int = 0
    dexterity: int = 0
    endurance: int = 0
    hits: int = 0

    @property
    def total(self) -> int:
        return self.strength + self.dexterity + self.endurance + self.hits

    def __add__(self, other: "Points") -> "Points":
        return Points(**{name: own + vars(other)[name] for name, own in vars(self).items()})

    def __sub__(self, other: "Points") -> "Points":
        return Points(**{name: own - vars(other)[name] for name, own in vars(self).items()})

    def floored(self) -> "Points":
        """The points with none under 0."""
        return Points(**{name: max(own, 0) for name, own in vars(self).items()})


@dataclass(frozen=True)
class Status:
    """A condition that is shown beside a combatant, such as "Held"."""

    id: int
    name: str
    author_id: int = NOBODY
    last_round: int | None = None
    timer_id: int | None = None
    """The clock's timer with which it ends."""
    is_stun: bool = False


@dataclass(frozen=True)
class Combatant:
    """One body. A character's wounds are on their sheet, and are here only if it keeps none."""

    number: int
    copy: int = 1
    hit_points: int | None = None
    """What a monster rolled for itself."""
    lost: Points = Points()
    state: State = State.UNHURT
    statuses: tuple[Status, ...] = ()
    dodges: int = 0
    """How often they have dodged since their last check."""
    author_id: int | None = None
    """Who brought this copy in, if not whoever typed the foe."""

    @property
    def shown_statuses(self) -> list[Status]:
        """Their statuses, with only the longest of any stuns."""
        stuns = sorted((x for x in self.statuses if x.is_stun), key=lambda x: x.last_round or 0)
        return [x for x in self.statuses if not x.is_stun] + stuns[-1:]

    def keeping(self, is_kept: Callable[[Status], bool]) -> "Combatant":
        """The combatant with only some of their statuses."""
        return replace(self, statuses=tuple(filter(is_kept, self.statuses)))


@dataclass(frozen=True)
class Slot:
    """A place in the order: a character, or all the copies of one foe.

    `player` has their name, and the id of the character's player or of whoever typed the foe.
    """

    number: int
    player: Player
    combatants: tuple[Combatant, ...]
    character_id: int | None = None
    sheet: str = ""
    """A foe's own copy of its sheet, as stored. It is read only when its numbers are needed."""
    gm_id: int | None = None
    """Who keeps a foe's numbers."""
    copies: int = 1
    """How many there have been, counting those who were removed."""
    initiative: int = 0
    dexterity: int = 0
    defence: int | None = None
    """The protection or ascending AC that the GM gave, where the sheet has none."""
    weapon: int | None = None
    """The place on a foe's sheet of the weapon that it last chose; past the end for all of them."""
    targets: tuple[int, ...] = ()
    """The combatants whom a foe last chose to attack."""

    @property
    def is_foe(self) -> bool:
        return bool(self.sheet)

    @property
    def audience(self) -> Audience:
        """Who may read its numbers."""
        kept = Visibility.PUBLIC if self.gm_id is None else Visibility.BLIND
        return Audience(kept, keeper_id=self.gm_id)

    def name_of(self, combatant: Combatant) -> str:
        return f"{self.player.name} {combatant.copy}" if self.copies > 1 else self.player.name


@dataclass(frozen=True)
class Fight:
    """A channel's fight. Slots and combatants share one series of numbers, never reused."""

    game: Game
    slots: tuple[Slot, ...] = ()
    round: int = 1
    turn: int = 1
    """Counts every turn or, in B/X, every round, so that a button can name just one."""
    up: int = 0
    """The slot whose turn it is."""
    acted: tuple[int, ...] = ()
    """The slots that have had their turn in this round."""
    party_die: int = 0
    foes_die: int = 0
    next_number: int = 1
    scene_id: int = 0
    """The latest initiative that /fight rolled, for Amend."""
    fallen: tuple[int, ...] = ()
    """In B/X, the combatants who were down already when this round began."""
    surprised: Surprised = Surprised.NOBODY
    attacked: tuple[int, ...] = ()
    """The foes whom the table has seen attack in this turn."""

    @property
    def order(self) -> list[Slot]:
        """By initiative. Ties go to the higher DEX, and then to the party."""
        return sorted(self.slots, key=lambda x: (-x.initiative, -x.dexterity, x.is_foe))

    @property
    def is_simultaneous(self) -> bool:
        is_tied = self.party_die == self.foes_die
        return self.game is Game.OLD_SCHOOL and is_tied and self.surprised is Surprised.NOBODY

    def hindrance(self, slot: Slot, combatant: Combatant) -> str | None:
        """The word for what keeps a combatant who is standing from acting in this round."""
        if self.surprised is (Surprised.FOES if slot.is_foe else Surprised.PARTY):
            return "surprised"
        stuns = (x.last_round or 0 for x in combatant.statuses if x.is_stun)
        return "stunned" if max(stuns, default=0) >= self.round else None

    def next_acts_in(self, slot: Slot) -> int:
        """The round of a slot's next turn, or of the one that it is taking."""
        return self.round + (slot.number in self.acted)

    def acts_as_it_falls(self, number: int) -> bool:
        """Whether a combatant who is down may still act, having fallen in this tied round."""
        return self.is_simultaneous and number not in self.fallen

    def can_act(self, slot: Slot, foe: Combatant) -> bool:
        """Whether a copy of a foe can act in this round."""
        is_standing = foe.state is not State.DOWN or self.acts_as_it_falls(foe.number)
        return is_standing and not self.hindrance(slot, foe)

    def slot(self, number: int) -> Slot | None:
        return next((x for x in self.slots if x.number == number), None)

    def with_slot(self, slot: Slot) -> "Fight":
        """The fight with this slot brought up to date, or dropped if nobody is left in it."""
        slots = (slot if x.number == slot.number else x for x in self.slots)
        return replace(self, slots=tuple(x for x in slots if x.combatants))

    def with_combatant(self, slot: Slot, combatant: Combatant) -> "Fight":
        each = (combatant if x.number == combatant.number else x for x in slot.combatants)
        return self.with_slot(replace(slot, combatants=tuple(each)))

    def with_each(self, change: Callable[[Combatant], Combatant]) -> "Fight":
        """The fight with a change made to every combatant."""
        slots = (replace(x, combatants=tuple(map(change, x.combatants))) for x in self.slots)
        return replace(self, slots=tuple(slots))

    def require_room(self, more: int) -> None:
        present = sum(len(x.combatants) for x in self.slots)
        if present + more > MAX_COMBATANTS:
            raise Refusal(
                f"A fight holds {MAX_COMBATANTS} at most, and this would make {present + more}. "
                "Bring in fewer, or make room with Remove in GM view."
            )

    def joined_by(
        self, slot: Slot, hit_points: Collection[int | None] = (None,), author_id: int | None = None
    ) -> "Fight":
        """The fight with a combatant for each of `hit_points`, in a slot that may be a new one."""
        self.require_room(len(hit_points))
        fight, first = self, self.next_number
        if self.slot(slot.number) is None:
            slot = replace(slot, number=first, combatants=(), copies=0)
            fight = replace(self, slots=(*self.slots, slot))
        new = [
            Combatant(first + n, slot.copies + n + 1, hp, author_id=author_id)
            for n, hp in enumerate(hit_points)
        ]
        slot = replace(slot, combatants=(*slot.combatants, *new), copies=slot.copies + len(new))
        return replace(fight.with_slot(slot), next_number=first + len(new))

    def from_the_top(self, fallen: Collection[int]) -> "Fight":
        """The fight with the first slot up that has yet to act in this round, and can."""
        able = (
            slot.number
            for slot in self.order
            for x in slot.combatants
            if not (slot.number in self.acted or x.number in fallen or self.hindrance(slot, x))
        )
        return replace(self, up=next(able, 0))

    def next_turn(self, fallen: Collection[int]) -> "Fight":
        """End this turn, and with it the round if everyone who can act has had one."""
        fight = replace(self, turn=self.turn + 1, acted=(*self.acted, self.up), attacked=())
        fight = fight.from_the_top(fallen)
        if fight.up:
            return fight
        return replace(fight, round=self.round + 1, acted=()).from_the_top(fallen)

    def next_round(self, fallen: Collection[int]) -> "Fight":
        """B/X's next round, which has no turns within it."""
        fight = replace(self, fallen=tuple(fallen), attacked=(), surprised=Surprised.NOBODY)
        return replace(fight, round=self.round + 1, turn=self.turn + 1)

    def without_user(self, user_id: int) -> "Fight":
        """The fight without a user's characters, or the foes and statuses that they typed."""
        fight = self.with_each(lambda each: each.keeping(lambda x: x.author_id != user_id))
        for slot in fight.slots:
            kept = tuple(
                x for x in slot.combatants if (x.author_id or slot.player.user_id) != user_id
            )
            owner = slot.player
            if kept and owner.user_id == user_id:
                owner = replace(owner, user_id=kept[0].author_id or NOBODY)
            fight = fight.with_slot(replace(slot, player=owner, combatants=kept))
        return fight.handed_over(user_id, NOBODY)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        """Their names, and the foes' sheets that they typed and have not handed over."""
        viewer = Viewer(user_id)
        statuses = (x for slot in self.slots for each in slot.combatants for x in each.statuses)
        return [{"label": x.name} for x in statuses if x.author_id == user_id] + [
            {"name": x.player.name, "sheet": x.sheet if x.audience.may_read(viewer) else ""}
            for x in self.slots
            if x.player.user_id == user_id
        ]

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "Fight":
        given = (replace(x, gm_id=new_owner(x.gm_id, old_gm_id, new_gm_id)) for x in self.slots)
        return replace(self, slots=tuple(given))
