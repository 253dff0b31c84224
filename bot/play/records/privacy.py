"""Cards for /privacy."""

from dataclasses import replace
from urllib.parse import quote

from bot.cards.card import Button, Card, File, Tone, note
from bot.play.records.actions import RecordAction

DELETING = note(
    "Deleting. There is a lot, so this will take a little while. You need not wait: "
    "it will finish even if I restart."
)
DELETED = note("Deleted. I hold nothing about you until you next use me.")


def export(file: File, part: int, is_last: bool) -> Card:
    """One file of a user's export. `part` counts from 1."""
    words = "This is what I hold about you, less any results that were kept from you."
    if not is_last:
        words = f"Part {part} of what I hold about you. More follows."
    elif part > 1:
        words = f"Part {part}, the last. {words}"
    return replace(note(words), file=file)


def with_policy(card: Card, url: str | None) -> Card:
    """The card with a link to the host's privacy policy, if the app has one."""
    if not url:
        return card
    return replace(card, lines=[*card.lines, f"[Privacy policy]({quote(url, safe='%/:?&=#+@')})"])


def confirm_deletion(user_id: int) -> Card:
    """The question that /privacy delete asks first."""
    return Card(
        "Delete all that I hold about you?",
        [
            "Your characters, saved rolls, random tables and logged rolls go, in every server. "
            "You leave any GM's seat, and that channel is told that it is empty. "
            "Your name comes off the clocks and chains that others share. "
            "Messages already in Discord stay. **This cannot be undone.**"
        ],
        tone=Tone.FAILURE,
        buttons=[
            Button("Delete everything", RecordAction.FORGET_ME.id(user_id), danger=True),
            Button("Keep it", RecordAction.KEEP_ME.id()),
        ],
    )
