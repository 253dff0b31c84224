"""Decides who is shown a roll, and holds the options that ask for secrecy."""

from dataclasses import replace

from bot.cards import secrets as secret_cards
from bot.cards.card import Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Say, Whisper
from bot.models.entries import Entry, Kind
from rules.errors import Refusal
from rules.visibility import Visibility


def deliver(ctx: Context, visibility: Visibility, whole: Card, blind: Card) -> Reply:
    """Send `whole` to those who may see it, and `blind` to the table if the roll is blind.

    Nothing in `blind` may depend on the result.
    """
    if visibility is Visibility.PUBLIC:
        return [Say(whole)]
    if visibility is Visibility.BLIND:
        return [*answer_gm_privately(ctx, whole), Say(blind)]
    audience = "Private" if ctx.gm_id is None or ctx.is_gm else "Private: you and the GM"
    whole = replace(whole, footer=dotted(whole.footer, audience))
    return answer_gm_privately(ctx, whole) or [Whisper(whole)]


def hiding_options(card: Card) -> Whisper:
    """A private first answer, which keeps a command's options secret.

    Discord lets anyone read a command's options from its first answer, if that is public.
    """
    return Whisper(card)


def answer_gm_privately(ctx: Context, secret: Card, kind: Kind | None = None) -> Reply:
    """The secret as a private first answer if the caller is the GM, and otherwise nothing.

    `secret` shows all that has been logged so far, or else just the entries of `kind`.
    """
    if not ctx.is_gm:
        return []
    ctx.shown_to_gm += [entry for entry in ctx.entries if kind in (None, entry.kind)]
    return [hiding_options(secret)]


def require_entered_dice(ctx: Context, secret: bool) -> None:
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
