"""Cards that give the GM secret log entries: the DM, and what GM view shows."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Tone
from bot.cards.log import entry
from bot.cards.markdown import clip, dotted
from bot.models.entries import Entry, Kind, with_words
from rules.player import Player


def secrets(entries: Sequence[Entry], title: str = "For the GM") -> Card:
    """The entries in full."""
    text = "\n\n".join(map(entry, with_words(entries))) or "No encounter or new secret of yours."
    return Card(title, [text], tone=Tone.SECRET)


def dm(
    entries: Sequence[Entry], server: str, channel: str, caller: Player, channel_id: int
) -> Card:
    """The entries in brief, with where they were made. A press in a DM has no server or channel."""
    where = dotted(clip(server, 80), f"#{clip(channel, 80)}" if channel else None, caller.name)
    told = ["\n\n".join(entry(_brief(x)) for x in entries)] if entries else []
    lines = [*told, f"Back to <#{channel_id}>"]
    return Card(lines=lines, heading=where, tone=Tone.SECRET)


def _brief(logged: Entry) -> Entry:
    """A thief's roll without its bands, which wait behind GM view."""
    if logged.kind is Kind.THIEF:
        return replace(logged, detail=logged.detail.partition("\n")[0])
    return logged
