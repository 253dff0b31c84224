"""Logs a check, with each person's words in an entry of their own, and reads one back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.cards import checks as cards
from bot.cards.card import Card
from bot.cards.markdown import dotted
from bot.interactions.context import OUT_OF_DATE, Context
from bot.models.entries import Entry, Kind
from bot.models.scenes import Task, Tried
from bot.models.tasks import Words
from bot.store import codec, log
from rules.dice import Thrown
from rules.errors import Refusal
from rules.player import Player
from rules.traveller.checks import Result
from rules.visibility import Visibility

_THE_GM = "The GM"


@dataclass(frozen=True)
class LoggedCheck:
    """A lone check, and the log entry that it was read from."""

    entry: Entry
    tried: Tried


def own_words_only(tried: Tried) -> Tried:
    """A check without whatever other people typed for it."""
    for author_id in tried.task.doing.authors:
        tried = tried.without_user(author_id)
    return tried


def log_check(
    ctx: Context,
    kind: Kind,
    task: Task,
    result: Result,
    visibility: Visibility,
    draw: Callable[[Task, Result], Card] = cards.card,
    *,
    again: Tried | None = None,
    scene_id: int | None = None,
    follows: int | None = None,
    thrown: Thrown | None = None,
    counts: bool = True,
    by_gm: bool = False,
) -> Card:
    """Log the card that `draw` makes of a check, under its player, and return the whole card.

    What the GM typed for it goes in an entry of the GM's own, which their deletion reaches.
    `thrown` is for a result whose dice are already logged, and `counts` says whether its Effect is
    the player's latest. `by_gm` marks an NPC's roll as part of one that the GM made for a player.
    """
    for author_id in task.doing.authors:
        if again or author_id == ctx.user.user_id:
            _log_words(ctx, author_id, task.doing.words_of(author_id), visibility, scene_id)
    own = own_words_only(Tried(task, result))
    card = draw(own.task, own.result)
    ctx.log(
        kind,
        card,
        task.doing.player,
        visibility,
        thrown=result.thrown if thrown is None else thrown,
        again=again and own_words_only(again),
        follows=follows,
        by_gm=by_gm or task.doing.by_gm,
        scene_id=scene_id,
        effect=effect_to_add(result) if counts else None,
    )
    return draw(task, result) if task.doing.authors else card


def effect_to_add(result: Result) -> int:
    """What `+effect` adds after this check.

    An automatic success adds 0. Were it passed over, a blind one would give itself away.
    """
    return 0 if result.automatic else result.effect


def _log_words(
    ctx: Context, author_id: int, words: Words, visibility: Visibility, scene_id: int | None
) -> None:
    if all(x.again != codec.dump(words) or x.user_id != author_id for x in ctx.entries):
        card = Card(dotted(words.skill, words.label), heading=_THE_GM)
        author = Player(author_id, _THE_GM)
        ctx.log(Kind.NOTE, card, author, visibility, again=words, by_gm=True, scene_id=scene_id)


async def logged_check(ctx: Context, origin: int) -> LoggedCheck:
    """The lone check that an interaction logged, with the GM's words put back."""
    entries = await log.made_by(ctx.db, origin)
    if not entries or entries[0].kind is not Kind.CHECK or not entries[0].again:
        raise Refusal(OUT_OF_DATE)
    tried = codec.load(Tried, entries[0].again)
    for note in entries[1:]:
        if note.kind is Kind.NOTE and note.again and note.user_id:
            task = tried.task.with_words(note.user_id, codec.load(Words, note.again))
            tried = replace(tried, task=task)
    return LoggedCheck(entries[0], tried)
