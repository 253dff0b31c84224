"""Log entries as text, and pages of them."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Button, Card
from bot.cards.markdown import dotted, escape
from bot.models.entries import Entry, Kind
from rules.player import Player

PAGE = 8
_PHONE_LINE = 42
# So that a full page fits in an embed's description.
_LONGEST_ENTRY = 490

Names = Mapping[int, str]
"""Users' display names, by id."""


def entry(logged: Entry) -> str:
    """An entry's heading, outcome and detail, as Markdown."""
    undone = "Taken back" if logged.kind is Kind.DAMAGE else "Undone"
    outcome = dotted(undone if logged.undone else None, logged.outcome)
    parts = (escape(logged.heading), f"**{escape(outcome)}**" if outcome else "")
    fits = len(dotted(logged.heading, outcome)) <= _PHONE_LINE
    top = dotted(*parts) if fits else "\n".join(parts)
    return f"{top}\n{logged.detail}".strip()


def person(logged: Entry, names: Names) -> str:
    """Whose entry it is, as Markdown. Its heading has the character."""
    return escape(names.get(logged.user_id or 0, ""))


def _dated(logged: Entry, names: Names) -> str:
    secrecy = None if logged.audience.is_open else f"🔒 {logged.visibility.value}"
    top = dotted(f"<t:{int(logged.time.timestamp())}:f>", person(logged, names), secrecy)
    text = f"{top}\n{entry(logged)}"
    if len(text) <= _LONGEST_ENTRY:
        return text
    kept = text[:_LONGEST_ENTRY]
    return f"{kept.rpartition(' ')[0] if ' ' in kept[-40:] else kept} …"


def page(
    title: str,
    newest_first: Sequence[Entry],
    older_id: str,
    empty: str,
    names: Names | None = None,
) -> Card:
    """A page of the first `PAGE` entries, with an Older button if there are more than that."""
    buttons = turning(older_id if len(newest_first) > PAGE else None, None)
    return listing(title, newest_first[:PAGE][::-1], names or {}, buttons, empty)


def listing(
    title: str, oldest_first: Sequence[Entry], names: Names, buttons: Sequence[Button], empty: str
) -> Card:
    """A card of dated entries. `empty` is what it says if there are none."""
    lines = [_dated(logged, names) for logged in oldest_first]
    return Card(title, ["\n\n".join(lines) or empty], buttons=buttons)


def turning(older_id: str | None, newer_id: str | None) -> list[Button]:
    """The Older and Newer buttons, each if it has an id."""
    labelled = (("Older", older_id), ("Newer", newer_id))
    return [Button(label, custom_id) for label, custom_id in labelled if custom_id]


def noted(player: Player, text: str) -> Card:
    """A note, as it is logged."""
    return Card("Note", [escape(text)], player.name)


def note_line(player: Player, text: str) -> Card:
    """A note, as the channel sees it."""
    return Card(lines=[f"📝 **{escape(player.name)}** · {escape(text)}"], boxed=False)
