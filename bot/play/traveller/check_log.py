"""Makes a check's log entries, with each person's words apart, and reads a lone check back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.models.entries import Entry, Kind
from bot.play.rolls.publishing import LogItem, typed_words
from bot.play.rolls.subjects import Words
from bot.play.traveller.cards import checks as cards
from bot.play.traveller.stored_checks import PreparedCheck, RolledCheck
from bot.play.traveller.stored_scenes import Contest
from bot.store import codec, log, scenes
from bot.store.characters import NO_CHARACTER
from bot.store.scenes import Stored
from rules.audience import Audience
from rules.dice import Thrown
from rules.errors import Refusal
from rules.traveller.checks import Result


@dataclass(frozen=True)
class LoggedCheck:
    """A lone check, and the log entry that it was read from."""

    entry: Entry
    rolled: RolledCheck
    contests: Sequence[Stored[Contest]] = ()
    """Those that have taken it up, the last used first. It is amended there from then on."""


def own_words_only(rolled: RolledCheck) -> RolledCheck:
    """A check without whatever other people typed for it."""
    for author_id in rolled.task.subject.authors:
        rolled = rolled.without_user(author_id)
    return rolled


def check_records(
    ctx: Context,
    kind: Kind,
    rolled: RolledCheck,
    audience: Audience,
    draw: Callable[[PreparedCheck, Result], Card] = cards.card,
    *,
    scene_id: int | None = None,
    follows: int | None = None,
    thrown: Thrown | None = None,
    counts: bool = True,
) -> list[LogItem]:
    """The card that `draw` makes of a check, under its player, and what others typed for it.

    `thrown` is for a result whose dice are already logged, and `counts` says whether `+effect` may
    add it. A check in no scene is kept whole, for its buttons.
    """
    subject, own, caller_id = rolled.task.subject, own_words_only(rolled), ctx.user.user_id
    authors = [x for x in subject.authors if scene_id is None or x == caller_id]
    records = [typed_words(x, subject.words_of(x), scene_id) for x in authors]
    label = own.task.subject.label
    if label and rolled.task.is_of(caller_id) and not audience.may_read(ctx.viewer):
        records.append(typed_words(caller_id, Words("", label), scene_id, by_gm=False))
    item = LogItem(
        kind,
        draw(own.task, own.result),
        subject.player,
        thrown=rolled.result.thrown if thrown is None else thrown,
        again=own if scene_id is None else None,
        follows=follows,
        by_gm=subject.by_gm or (audience.by_gm and ctx.is_gm and rolled.task.is_of(caller_id)),
        scene_id=scene_id,
        effect=effect_to_add(rolled.result) if counts else None,
        check_id=(rolled.task.origin or None) if counts and not subject.by_gm else None,
        character_id=subject.character_id or NO_CHARACTER,
        from_seat=subject.from_seat,
    )
    return [*records, item]


def effect_to_add(result: Result) -> int:
    """What `+effect` adds after this check.

    An automatic success adds 0. Were it passed over, a blind one would give itself away.
    """
    return 0 if result.automatic else result.effect


async def logged_check(ctx: Context, origin: int) -> LoggedCheck:
    """The lone check that an interaction logged, as it stands, with the GM's words put back."""
    entries = await log.made_by(ctx.db, origin)
    if not entries or entries[0].kind is not Kind.CHECK or not entries[0].again:
        raise Refusal(OUT_OF_DATE)
    rolled = codec.load(RolledCheck, entries[0].again)
    for note in entries[1:]:
        if note.is_words and note.again and note.user_id and note.user_id != entries[0].user_id:
            task = rolled.task.with_words(note.user_id, codec.load(Words, note.again))
            rolled = replace(rolled, task=task)
    later = await scenes.find(ctx.db, entries[0].channel_id, Contest, mentioning=origin)
    contests = [x for x in later if x.scene.opposes == origin]
    for contest in (x.scene for x in contests if x.scene.rounds == 1):
        if contest.latest:
            rolled = replace(rolled, task=contest.challenger, result=contest.latest.challenger)
    return LoggedCheck(entries[0], rolled, contests)
