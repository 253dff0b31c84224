"""Escapes and shortens users' text for Discord's Markdown."""

import re

# discord.py's escape_markdown misses masked links, lists, headings and anything in <angles>.
_SPECIAL = re.compile(r"[\\*_~`|<\[\]]|[@:](?=\S)|&(?=#?\w+;)|^[#>+-]|(?<!\S)/(?=[a-z])")
# Matches the escaped slash of a command, unless it is in a quotation.
_SLASH = re.compile(r"(?P<quoted>“[^”]*”)|(?<!\S)\\/")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_MARKUP = re.compile(r"\\(.)|~~(.+?)~~|\*\*")


def escape(text: str) -> str:
    """One line of text, as Markdown that shows just that."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _SPECIAL.sub(r"\\\g<0>", text))


def prose(text: str) -> str:
    """Our own sentence as Markdown. Unlike `escape`, it lets a command become a mention."""
    return _SLASH.sub(lambda found: found["quoted"] or "/", escape(text))


def unescape(markdown: str) -> str:
    """Our own Markdown as plain text, with struck-out dice in brackets."""
    return _MARKUP.sub(lambda match: f"({match[2]})" if match[2] else match[1] or "", markdown)


def clip(text: str, longest: int) -> str:
    """The text, cut to `longest` characters with an ellipsis if need be."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def short(text: str, longest: int = 40) -> str:
    """A user's text, clipped and escaped for a line in a list."""
    return escape(clip(text, longest))


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, with a middle dot between them."""
    return " · ".join(part for part in parts if part)
