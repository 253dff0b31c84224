"""Escapes and shortens users' text for Discord's Markdown."""

import re

from rules.text import undirected

# discord.py's escape_markdown misses masked links, lists, headings and anything in <angles>.
_SPECIAL = re.compile(r"[\\*_~`|<\[\]]|[@:](?=\S)|&(?=#?\w+;)|^[#>+-]|(?<!\S)/(?=[a-z])")
# Matches a quotation, or else the escaped slash of a command where advice would have one.
_ADVICE = re.compile(r"“.*”|(?P<lead>[.;] |\b(?:[Uu]ses?|[Ss]ee|with|on) )\\/")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_MARKUP = re.compile(r"\\(.)|~~(.+?)~~|\*\*")


def escape(text: str) -> str:
    """One line of text, as Markdown that shows just that."""
    return _LIST_NUMBER.sub(r"\g<0>\\", _SPECIAL.sub(r"\\\g<0>", undirected(text)))


def prose(text: str) -> str:
    """A cause and then what to do, as Markdown in which the advice's commands can be mentions.

    Names and labels stand in the cause, in quotations and in lists, so those stay text.
    """
    escaped = escape(text)
    cause = escaped.partition(". ")[0]

    def unescaped(found: re.Match[str]) -> str:
        is_advice = found["lead"] and found.start() >= len(cause)
        return f"{found['lead']}/" if is_advice else found[0]

    return _ADVICE.sub(unescaped, escaped)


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
