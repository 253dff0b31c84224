"""Makes a check's log entries, with each person's words apart, and reads a lone check back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.models.entries import Entry, Kind
from bot.play.rolls.publishing import LogItem, typed_words
from bot.play.rolls.subjects import Words
from bot.play.traveller.cards import checks as cards
from bot.play.traveller.stored_checks import Task, Tried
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
    tried: Tried
    contests: Sequence[Stored[Contest]] = ()
    """Those that have taken it up, the last used first. It is amended there from then on."""


def own_words_only(tried: Tried) -> Tried:
    """A check without whatever other people typed for it."""
    for author_id in tried.task.doing.authors:
        tried = tried.without_user(author_id)
    return tried


def check_records(
    ctx: Context,
    kind: Kind,
    tried: Tried,
    audience: Audience,
    draw: Callable[[Task, Result], Card] = cards.card,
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
    doing, own, caller_id = tried.task.doing, own_words_only(tried), ctx.user.user_id
    authors = [x for x in doing.authors if scene_id is None or x == caller_id]
    records = [typed_words(x, doing.words_of(x), scene_id) for x in authors]
    label = own.task.doing.label
    if label and tried.task.is_of(caller_id) and not audience.may_read(ctx.viewer):
        records.append(typed_words(caller_id, Words("", label), scene_id, by_gm=False))
    rolled = LogItem(
        kind,
        draw(own.task, own.result),
        doing.player,
        thrown=tried.result.thrown if thrown is None else thrown,
        again=own if scene_id is None else None,
        follows=follows,
        by_gm=doing.by_gm or (audience.by_gm and ctx.is_gm and tried.task.is_of(caller_id)),
        scene_id=scene_id,
        effect=effect_to_add(tried.result) if counts else None,
        check_id=(tried.task.origin or None) if counts and not doing.by_gm else None,
        character_id=doing.character_id or NO_CHARACTER,
        from_seat=doing.from_seat,
    )
    return [*records, rolled]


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
    tried = codec.load(Tried, entries[0].again)
    for note in entries[1:]:
        if note.is_words and note.again and note.user_id and note.user_id != entries[0].user_id:
            task = tried.task.with_words(note.user_id, codec.load(Words, note.again))
            tried = replace(tried, task=task)
    later = await scenes.find(ctx.db, entries[0].channel_id, Contest, mentioning=origin)
    contests = [x for x in later if x.scene.opposes == origin]
    for contest in (x.scene for x in contests if x.scene.rounds == 1):
        if contest.latest:
            tried = replace(tried, task=contest.challenger, result=contest.latest.challenger)
    return LoggedCheck(entries[0], tried, contests)
