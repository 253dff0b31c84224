"""Logs and shows a roll of either game, and reads a lone one back from the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply
from bot.models.entries import Entry, Kind
from bot.play.rolls import cards
from bot.play.rolls.group_publishing import group_buttons
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.publishing import LogItem, not_yours, publish, typed_words, view
from bot.play.rolls.roll import ROLL_TYPES, Roll
from bot.play.rolls.subjects import Words
from bot.store import codec, log
from bot.store.characters import NO_CHARACTER
from rules.audience import Audience
from rules.dice import Thrown
from rules.errors import Refusal
from rules.visibility import Visibility

R = TypeVar("R", bound=Roll)


@dataclass(frozen=True)
class LoggedRoll(Generic[R]):
    """A lone roll, and the log entry that it was read from."""

    entry: Entry
    roll: R

    @property
    def audience(self) -> Audience:
        return self.entry.audience


def roll_records(
    ctx: Context,
    roll: R,
    audience: Audience,
    kind: Kind | None = None,
    draw: Callable[[R], Card] | None = None,
    *,
    scene_id: int | None = None,
    follows: int | None = None,
    thrown: Thrown | None = None,
    counts: bool = True,
) -> list[LogItem]:
    """A roll's card, or what `draw` makes of it, under its player; and what others typed for it.

    `thrown` is for a result whose dice are already logged, and `counts` says whether `+effect` may
    add it. A roll in no scene is kept whole, for its buttons.
    """
    subject, own, caller_id = roll.task.subject, roll.own_words_only(), ctx.user.user_id
    authors = [x for x in subject.authors if scene_id is None or x == caller_id]
    records = [typed_words(x, subject.words_of(x), scene_id) for x in authors]
    label, effect = own.task.subject.label, roll.effect if counts else None
    if label and roll.task.is_of(caller_id) and not audience.may_read(ctx.viewer):
        records.append(typed_words(caller_id, Words("", label), scene_id, by_gm=False))
    item = LogItem(
        kind or roll.kind,
        draw(own) if draw else own.card(),
        subject.player,
        thrown=roll.thrown if thrown is None else thrown,
        again=own if scene_id is None else None,
        follows=follows,
        by_gm=subject.by_gm or (audience.by_gm and ctx.is_gm and roll.task.is_of(caller_id)),
        scene_id=scene_id,
        effect=effect,
        check_id=None if effect is None or subject.by_gm else roll.task.origin or None,
        character_id=subject.id or NO_CHARACTER,
        from_seat=subject.from_seat,
    )
    return [*records, item]


def publish_new(
    ctx: Context, roll: Roll, visibility: Visibility, names_skill: bool = False
) -> Reply:
    """Publish a roll whose dice have just fallen. `names_skill` is as for `RollSubject.seen`."""
    seen = cards.blind(roll.task.subject.seen(names_skill), ctx.interaction_id)
    return publish_roll(ctx, roll, visibility, seen=None if roll.task.tells_outcome else seen)


def publish_roll(
    ctx: Context,
    roll: Roll,
    visibility: Visibility,
    *,
    seen: Card | None = None,
    follows: int | None = None,
    thrown: Thrown | None = None,
) -> Reply:
    """Log a lone roll and show it. `follows` is the try that it pushes, retries or amends.

    Such a try has no `seen`: any public sign of it would tell how a blind roll had gone.
    """
    audience, logged_at = roll.task.audience_in(ctx.audience(visibility)), ctx.interaction_id
    records = roll_records(ctx, roll, audience, follows=follows, thrown=thrown)
    card = roll.card() if roll.task.subject.authors else records[-1].card
    buttons = roll.buttons(ctx, logged_at, audience)
    card = replace(card, buttons=buttons, key=cards.key(roll.task.origin))
    for_gm = [] if audience.is_open else roll.gm_buttons(ctx, logged_at)
    return publish(ctx, audience, card, records, seen=seen, gm_buttons=for_gm)


async def logged_roll(ctx: Context, logged_at: int) -> LoggedRoll[Roll]:
    """The lone roll that an interaction logged, with the GM's words put back."""
    return roll_in(await log.made_by(ctx.db, logged_at))


def roll_in(newest_first: Sequence[Entry]) -> LoggedRoll[Roll]:
    """The lone roll among an interaction's entries, which may end with the wound that it made."""
    entries = [x for x in newest_first if x.kind is not Kind.DAMAGE]
    if not entries or entries[0].kind not in ROLL_TYPES or not entries[0].again:
        raise Refusal(OUT_OF_DATE)
    roll = codec.load(ROLL_TYPES[entries[0].kind], entries[0].again)
    for note in entries[1:]:
        if note.is_words and note.again and note.user_id and note.user_id != entries[0].user_id:
            task = roll.task.with_words(note.user_id, codec.load(Words, note.again))
            roll = replace(roll, task=task)
    return LoggedRoll(entries[0], roll)


async def standing_roll(ctx: Context, logged_at: int) -> LoggedRoll[Roll]:
    """The roll behind a button, unless it has been pushed, retried, amended or chained since."""
    logged = await logged_roll(ctx, logged_at)
    if not (logged.audience.is_open or logged.audience.may_change(ctx.viewer)):
        name = logged.roll.task.subject.player.name
        raise not_yours(ctx, logged.audience, name, "take it further")
    if await log.follower(ctx.db, logged_at):
        raise Refusal(OUT_OF_DATE)
    return logged


async def gm_view(ctx: Context, logged_at: int) -> Card:
    """Every try at a secret roll, with the buttons for the latest."""
    tries = await log.secrets_behind(ctx.db, [logged_at], ctx.viewer.keeper_id)
    while tries and (later := await log.follower(ctx.db, tries[0].interaction_id)):
        tries.insert(0, later)
    card, latest = view(ctx, tries), tries[0]
    if latest.kind not in ROLL_TYPES or not latest.again:
        return card
    if latest.scene_id:
        return replace(
            card, buttons=group_buttons(ctx, await ctx.scene(GroupRoll, latest.scene_id))
        )
    roll = (await logged_roll(ctx, latest.interaction_id)).roll
    return replace(card, buttons=roll.buttons(ctx, latest.interaction_id, latest.audience))
