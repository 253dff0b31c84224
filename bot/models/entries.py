"""What the log holds, and who may read it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import Enum

from rules.audience import Audience
from rules.dice import Thrown
from rules.visibility import Visibility

_DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)


def time_of(discord_id: int) -> datetime:
    """When a Discord id was made, to the millisecond."""
    return _DISCORD_EPOCH + timedelta(milliseconds=discord_id >> 22)


def first_id_at(time: datetime) -> int:
    """The lowest id that Discord could have made at this time."""
    return max((time - _DISCORD_EPOCH) // timedelta(milliseconds=1), 0) << 22


class Kind(Enum):
    """What a log entry is about."""

    CHECK = "check"
    CHAIN = "chain"
    OPPOSED = "opposed"
    ROLL = "roll"
    THIEF = "thief"
    CLOCK = "clock"
    TIMER = "timer"
    ENCOUNTER = "encounter"
    NO_ENCOUNTER = "no encounter"
    EXPLORE = "explore"
    EVENT = "event"
    TABLE = "table"
    FIGHT = "fight"
    ATTACK = "attack"
    THROW = "throw"
    CALL = "call"
    DAMAGE = "damage"
    NOTE = "note"


@dataclass(frozen=True)
class Entry:
    """One roll or event. `heading` and `outcome` are plain text, and `detail` is Markdown.

    A private entry is for `user_id` and `gm_id`, and a blind one for `gm_id` alone. `again` holds
    what a button needs to roll it once more, and `follows` is the interaction that it repeats.
    """

    interaction_id: int
    channel_id: int
    kind: Kind
    visibility: Visibility
    user_id: int | None
    gm_id: int | None
    heading: str
    outcome: str
    detail: str
    thrown: Thrown = ()
    again: str | None = None
    follows: int | None = None
    by_gm: bool = False
    """Whether the GM rolled it for `user_id`. If it is private, only the GM may know of it."""
    undone: bool = False
    scene_id: int | None = None
    """The chain, contest or call that it was rolled in."""
    effect: int | None = None
    """A check's Effect, for `+effect` in a later roll."""
    line: str | None = field(default=None, compare=False)
    """What `user_id` typed into /roll, to be suggested to them again."""
    check_id: int | None = None
    """The interaction that rolled the check, which its amendments share. None if the GM did."""
    character_id: int | None = None
    """The character or foe whose check it is, for `+effect`; None if that is not known."""
    from_seat: bool = False
    """Whether `user_id` made it as a co-GM."""

    @property
    def time(self) -> datetime:
        return time_of(self.interaction_id)

    @property
    def audience(self) -> Audience:
        return Audience(self.visibility, self.user_id, self.gm_id, self.by_gm, self.from_seat)

    @property
    def is_words(self) -> bool:
        """Whether it only holds what `user_id` typed for a roll that is logged beside it."""
        return self.kind is Kind.NOTE and self.again is not None


_ROLLED_FOR_OTHERS = (
    *(Kind.CHECK, Kind.CHAIN, Kind.OPPOSED, Kind.ATTACK, Kind.THROW),
    *(Kind.THIEF, Kind.EXPLORE),
)


def with_words(entries: Sequence[Entry]) -> list[Entry]:
    """The entries to show, with the words that others typed for each put back in its heading."""
    words: defaultdict[tuple[int, Visibility], list[Entry]] = defaultdict(list)
    for entry in (x for x in entries if x.is_words and x.outcome):
        words[entry.interaction_id, entry.visibility].append(entry)

    def whole(entry: Entry) -> Entry:
        beside = words[entry.interaction_id, entry.visibility]
        added = [x.outcome for x in beside if x.user_id != entry.user_id]
        if added and entry.kind in _ROLLED_FOR_OTHERS:
            return replace(entry, heading=" · ".join([entry.heading, *added]))
        return entry

    return [whole(entry) for entry in entries if not entry.is_words]
