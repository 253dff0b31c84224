"""Makes the commands that a card names tappable."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from discord import app_commands

from bot.cards.card import Card
from bot.interactions.replies import Edit, Live, Post, Reply, Say, Whisper

# Users' own slashes are escaped, and code is left as it is.
_COMMAND = re.compile(r"(?<!\\)`+[^`]*`+|(?<!\S)/(?P<root>[a-z]+)(?P<leaf> [a-z]+)?\b")


def ids_of(synced: Iterable[app_commands.AppCommand]) -> dict[str, int]:
    """The id by which each command is mentioned, by its full name."""
    ids: dict[str, int] = {}
    for root in synced:
        leaves = [x for x in root.options if isinstance(x, app_commands.AppCommandGroup)]
        ids |= dict.fromkeys([x.qualified_name for x in leaves] or [root.name], root.id)
    return ids


def with_mentions(reply: Reply, ids: Mapping[str, int]) -> Reply:
    """The reply with mentions in its cards' lines. Discord shows none in a title or a footer."""

    def mention(found: re.Match[str]) -> str:
        root, leaf = found["root"] or "", found["leaf"] or ""
        if root + leaf in ids:
            return f"</{root}{leaf}:{ids[root + leaf]}>"
        return f"</{root}:{ids[root]}>{leaf}" if root in ids else found[0]

    def linked(card: Card) -> Card:
        return replace(card, lines=[_COMMAND.sub(mention, line) for line in card.lines])

    return [
        replace(x, card=linked(x.card))
        if isinstance(x, Say | Whisper | Edit | Live | Post) and _names_a_command(x.card)
        else x
        for x in reply
    ]


def _names_a_command(card: Card) -> bool:
    return any(found["root"] for line in card.lines for found in _COMMAND.finditer(line))
