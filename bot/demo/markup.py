"""Discord's Markdown as HTML, in which no HTML of the text's own survives."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bot.demo.screen import COMMAND, TAG, Screen

_CODE_BLOCK = re.compile(r"\n?```(?:\w*\n)?(.*?)\n?```\n?", re.DOTALL)
# What a line starts with, and the class that it is drawn with.
_LINE_STYLES = {
    "-# ": "subtext",
    "# ": "heading-1",
    "## ": "heading-2",
    "### ": "heading-3",
    "> ": "quote",
    "- ": "bullet",
    "* ": "bullet",
}


class Markup:
    """Renders line by line, since Discord, unlike CommonMark, never joins lines."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._inline = MarkdownIt("zero").enable(
            ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
        )
        self._inline.inline.ruler.before("autolink", "tag", self._read_tag)

    def html(self, markdown: str) -> str:
        parts = []
        for number, part in enumerate(_CODE_BLOCK.split(markdown)):
            is_code = number % 2 == 1
            if is_code:
                parts.append(f"<pre>{escape(part)}</pre>")
            elif part:
                parts += map(self._line, part.split("\n"))
        return "".join(parts)

    def _line(self, line: str) -> str:
        start = next((x for x in _LINE_STYLES if line.startswith(x)), "")
        content = self._inline.renderInline(line.removeprefix(start)) or "<br>"
        return f'<div class="{_LINE_STYLES.get(start, "line")}">{content}</div>'

    def _read_tag(self, state: StateInline, silent: bool) -> bool:
        """An inline rule of markdown-it's, for a mention or a time."""
        tag = TAG.match(state.src, state.pos) or COMMAND.match(state.src, state.pos)
        if tag is None:
            return False
        if not silent:
            if tag.re is COMMAND:
                style, words = "mention command", tag["name"]
            else:
                style = "time" if tag["kind"] == "t:" else "mention"
                words = escape(self._screen.spelt_out(tag))
            state.push("html_inline", "", 0).content = f'<span class="{style}">{words}</span>'
        state.pos = tag.end()
        return True
