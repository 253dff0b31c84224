"""Cards made of log entries: the log itself, the GM's secrets, and how the dice fell."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Tone
from bot.cards.markdown import clip, dotted, escape
from bot.entries import Entry, Visibility
from rules.fairness import Tally
from rules.player import Player
from rules.text import counted

PAGE = 8
_PHONE_LINE = 42
# A table looks at several dice, many times over, so one in twenty would cry wolf too often.
_UNUSUAL = 0.01


def entry(logged: Entry) -> str:
    parts = (escape(logged.heading), f"**{escape(logged.outcome)}**" if logged.outcome else "")
    fits = len(dotted(logged.heading, logged.outcome)) <= _PHONE_LINE
    top = dotted(*parts) if fits else "\n".join(parts)
    return f"{top}\n{logged.detail}".strip()


def _dated(logged: Entry) -> str:
    secrecy = "" if logged.visibility is Visibility.PUBLIC else f" 🔒 {logged.visibility.value}"
    text = entry(logged)
    if len(text) > 450:
        text = text[:450].rpartition(" ")[0] + " …"
    return f"<t:{int(logged.time.timestamp())}:f>{secrecy}\n{text}"


def page(title: str, newest_first: Sequence[Entry], older_id: str, empty: str) -> Card:
    """Give one entry more than a page, and the card offers the older ones."""
    lines = [_dated(logged) for logged in reversed(newest_first[:PAGE])]
    buttons = [Button("Older", older_id)] * (len(newest_first) > PAGE)
    return Card(title, ["\n\n".join(lines) or empty], buttons=buttons)


def secrets(entries: Sequence[Entry], title: str = "For the GM") -> Card:
    text = "\n\n".join(map(entry, entries)) or "No encounter, and no new secret."
    return Card(title, [text], tone=Tone.SECRET)


def dm(entries: Sequence[Entry], server: str, channel: str, caller: Player) -> Card:
    where = dotted(clip(server, 80), f"#{clip(channel, 80)}", caller.name)
    lines = ["\n\n".join(map(entry, entries)), f"Back to <#{entries[0].channel_id}>"]
    return Card(lines=lines, heading=where, tone=Tone.SECRET)


def verdict(tally: Tally) -> str:
    if tally.p_value is None:
        return f"too few to judge, until there are {tally.needed}"
    if tally.p_value >= _UNUSUAL:
        return "as fair dice would fall"
    return "unusually uneven; fair dice do this less than 1 time in 100"


def stats(tallies: Sequence[Tally], whose: str) -> Card:
    lines = [
        f"**d{x.sides}** · {counted(x.dice, 'roll')} · average {x.mean:.2f}, "
        f"where fair is {(x.sides + 1) / 2}\nVerdict: {verdict(x)}."
        for x in tallies
    ]
    footer = "Only dice that the bot rolled in public, by a chi-squared test"
    return Card("How the dice fell", lines or ["No public rolls yet."], whose, footer=footer)
