"""Where a result meets its audience: it is logged, answered, and the table is shown its part."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.cards import secrets as secret_cards
from bot.cards.card import Button, Card, note
from bot.cards.markdown import dotted, escape
from bot.interactions.context import Context
from bot.interactions.replies import Dm, Live, Reply, Retire, Say, Whisper
from bot.models.entries import Entry, Kind
from bot.play.characters.actor import Actor
from bot.play.rolls.cards import for_player
from bot.play.rolls.subjects import Words
from rules.audience import Audience, Level
from rules.dice import Thrown
from rules.errors import Refusal
from rules.player import Player


@dataclass(frozen=True)
class LogItem:
    """An entry for the log, less its visibility. The fields are `Context.log`'s arguments."""

    kind: Kind
    card: Card
    player: Player | None
    thrown: Thrown = ()
    again: object = None
    follows: int | None = None
    by_gm: bool = False
    scene_id: int | None = None
    effect: int | None = None
    check_id: int | None = None
    character_id: int | None = None
    from_seat: bool = False


def typed_words(
    author_id: int, words: Words, scene_id: int | None = None, by_gm: bool = True
) -> LogItem:
    """What someone typed for a roll that is not theirs to read, or is logged under another.

    It is an entry of its own, so that their export and their deletion reach it.
    """
    card, author = Card(dotted(words.skill, words.label)), Player(author_id, "")
    return LogItem(Kind.NOTE, card, author, again=words, by_gm=by_gm, scene_id=scene_id)


def publish(
    ctx: Context,
    audience: Audience,
    card: Card,
    records: Sequence[LogItem] = (),
    *,
    seen: Card | None = None,
    gm_buttons: Sequence[Button] = (),
    news: Card | None = None,
) -> Reply:
    """Log a result, and show `card` to those who may read it.

    `seen` is for the table if the roll is blind, and is drawn from a type with no result in it.
    `gm_buttons` name the channel, and go on each GM's copy of a player's secret. If it is the
    GM who changed a player's, its player is sent `news`, or else the card.
    """
    for place, record in enumerate(records):
        if not (record.kind is Kind.NOTE and record in records[:place]):
            is_rollers = record.player and record.player.user_id == audience.roller_id
            kept = replace(record, from_seat=True) if audience.from_seat and is_rollers else record
            ctx.log(**vars(kept), visibility=audience.visibility)
    if audience.is_open:
        return [Say(card)]
    if audience.is_blind:
        if not ctx.is_gm:
            ctx.gm_buttons += gm_buttons
        first = answer_gm_privately(ctx, card) if audience.may_read(ctx.viewer) else []
        return [*first, Say(seen)] if seen else first
    told: Reply = []
    if audience.level is Level.SHARED and audience.roller_id != ctx.user.user_id:
        names = [
            x.player.name
            for x in records[-1:]
            if x.player and x.player.user_id == audience.roller_id
        ]
        told = tell_player(ctx, audience, news or card, *names) if news or records else []
        card = replace(card, buttons=gm_buttons or card.buttons)
    if audience.level is Level.SHARED:
        ctx.gm_buttons += gm_buttons
    readers = "Private" if ctx.gm_id is None or ctx.is_gm else "Private: you and the GM"
    card = replace(card, footer=dotted(card.footer, readers))
    return [*(answer_gm_privately(ctx, card) or [Whisper(card)]), *told]


def tell_player(ctx: Context, audience: Audience, card: Card, name: str = "its player") -> Reply:
    """A DM that tells a player what the GM has done with a private roll of theirs, if it is one."""
    user_id = audience.roller_id
    is_players = audience.level is Level.SHARED and not audience.from_seat
    if not is_players or not user_id or user_id == ctx.user.user_id or user_id in ctx.gm_ids:
        return []
    closed = note(f"I could not send {name} a DM about that. Please tell them.")
    return [Dm(user_id, for_player(card, ctx.channel.id), if_closed=closed)]


def replacing(reply: Reply) -> Reply:
    """A reply that takes the place of the pressed card: an edit if it can be, or a fresh card."""
    match reply:
        case [Say(card)]:
            return [Live(card)]
    return [Retire(), *reply]


def not_yours(ctx: Context, audience: Audience, name: str, to: str) -> Refusal:
    """Why the caller may not take up `name`'s roll. The name is told only if they may read it."""
    if audience.may_read(ctx.viewer) and audience.is_shown_to_roller:
        return Refusal(f"Only {name} or the GM can {to}.")
    if audience.is_known and not audience.is_current(ctx.viewer):
        return Refusal("That was rolled blind under an earlier GM. Type it afresh.")
    return Refusal(f"Only the GM who was given a {audience.visibility.value} roll can {to}.")


def require_repeatable(ctx: Context, audience: Audience, name: str) -> None:
    """Refuse Again to all but the roller and the GM. Every kind of roll has this one rule."""
    if not audience.may_repeat(ctx.viewer):
        if audience.is_blind and audience.is_current(ctx.viewer):
            raise Refusal("Only whoever made a blind roll, or the GM, can roll it again.")
        raise not_yours(ctx, audience, name, "roll it again")


def hiding_options(card: Card) -> Whisper:
    """A private first answer, which keeps a command's options secret.

    Discord lets anyone read a command's options from its first answer, if that is public.
    """
    return Whisper(card)


def answer_gm_privately(ctx: Context, secret: Card) -> Reply:
    """A card of all that has been logged so far, as a private first answer for a GM alone."""
    if not ctx.is_gm:
        return []
    ctx.shown_to_gm += ctx.entries
    return [hiding_options(secret)]


def require_entered_dice(ctx: Context, secret: bool) -> None:
    """Refuse real dice to whoever the settings leave out, and to a player if the roll is secret."""
    ctx.require_allowed("entered_dice", "enter their own dice")
    if secret and not ctx.may_act_as_gm:
        raise Refusal("Only the GM can enter the dice for a secret roll. Leave rolled out.")


def gm_view_refusal(ctx: Context) -> Refusal:
    """The refusal of a GM view. A player gets the same words whether there is a secret or not."""
    if ctx.is_gm:
        return Refusal("That was rolled under an earlier GM, or has left the log.")
    return Refusal("That view is for the GM. /gm show says who that is.")


def view(ctx: Context, newest_first: list[Entry]) -> Card:
    """The card that GM view shows for these entries. With none, it is refused."""
    if not newest_first:
        raise gm_view_refusal(ctx)
    return secret_cards.secrets(newest_first[::-1])


def saying_conditions(reply: Reply, actors: Iterable[Actor]) -> Reply:
    """The reply with a line for each roller who is unconscious, dead or down.

    It goes on the first card, which is private if the roll is a secret of the GM's.
    """
    said = [escape(f"{x.player.name} is {x.condition.value}.") for x in actors if x.condition]
    first, *rest = reply
    if not (said and isinstance(first, Say | Whisper)):
        return reply
    return [replace(first, card=replace(first.card, lines=[*first.card.lines, *said])), *rest]
