"""The plain text, and the tables, in Markdown, which may hold HTML's tables too."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from bot.readers.tables import pages
from bot.readers.tables.drafts import Grid, too_long
from rules.random_tables.table import MAX_ROW_LENGTH

_INLINE = MarkdownIt("commonmark")
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "code"])
_HAS_MARKUP = re.compile(r"[*_`\\<&]|\]\(")
UNDER_A_HEADER = re.compile(r"^[ \t>|:]*-[- \t:]*\|", re.MULTILINE)
# A pipe that is escaped, or within [[Name|caption]], parts no cells.
_CELL = re.compile(r"((?:\[\[[^\[\]]{1,200}\]\]|\\.|[^|])*)\|")
# Markdown would take the stars of "1d6*10 or 1d4*5" for emphasis, and "[[Gems]](2)" for a link.
_NOT_MARKUP = re.compile(r"(?<=[0-9])\*(?=[0-9])|(?<=\])\](?=\()")
_HIDE, _SHOW = str.maketrans("*]", "\ue000\ue001"), str.maketrans("\ue000\ue001", "*]")
_HTML_TABLE = re.compile(r"(<table\b.*?(?:</table>|\Z))", re.IGNORECASE | re.DOTALL)
_KNOWN_TAG = re.compile(r"</?(?:a|b|i|u|s|p|br|em|strong|span|div|sub|sup|small|[uo]l|li|img)\b|<!")


def from_markdown(markdown: str) -> str:
    """A cell or a line without its emphasis, and with each link's words in place of the link."""
    if not _HAS_MARKUP.search(markdown):
        return markdown
    # Markup takes some room, but the parser is slow on a very long line.
    if len(markdown) > 4 * MAX_ROW_LENGTH:
        raise too_long(markdown)
    protected = _NOT_MARKUP.sub(lambda match: match[0].translate(_HIDE), markdown)
    pieces = []
    for token in _INLINE.parseInline(protected)[0].children or ():
        if token.type.endswith("break"):
            pieces.append("\n")
        elif token.type == "html_inline" and _KNOWN_TAG.match(token.content.lower()):
            pieces.append("\n" if token.content.lower().startswith(("<br", "<p", "<li")) else "")
        else:
            pieces.append(token.content)
    return "".join(pieces).translate(_SHOW).strip()


def pipe_cells(line: str) -> list[str]:
    """The cells of one line of a Markdown table. The parser would drop any beyond the header's."""
    line = line.lstrip("> \t").rstrip().removeprefix("|")
    cells = _CELL.findall(line if re.search(r"(?<!\\)\|$", line) else f"{line} |")
    return [cell.replace("\\|", "|") for cell in cells]


def markdown_tables(text: str) -> tuple[list[Grid], str]:
    """The tables in a document, each under the heading before it, and the text outside them."""
    pieces, grids = _HTML_TABLE.split(text), []
    for index in range(0, len(pieces), 2):
        html = "".join(pieces[index + 1 : index + 2])
        if html or UNDER_A_HEADER.search(pieces[index]):
            found, pieces[index], title = _pipe_tables(pieces[index])
            grids += found + [replace(x, title=x.title or title) for x in pages.tables(html)]
    return [grid for grid in grids if any(grid.rows)], "\n".join(pieces[::2])


def _pipe_tables(text: str) -> tuple[list[Grid], str, str]:
    """The tables, the text outside them, and any heading after the last."""
    lines, grids, title = text.split("\n"), [], ""
    tokens = _BLOCKS.parse(text)
    for index, token in enumerate(tokens):
        if token.type == "inline" and _is_title(tokens[index - 1].type, token.content):
            title = from_markdown(token.content)
        elif token.type == "table_open" and token.map:
            start, end = token.map
            rows = [pipe_cells(line) for line in (lines[start], *lines[start + 2 : end])]
            grids.append(Grid(rows, title, has_header=True))
            lines[start:end] = [""] * (end - start)
            title = ""
    return grids, "\n".join(lines), title


def _is_title(block: str, content: str) -> bool:
    is_bold_line = block == "paragraph_open" and re.fullmatch(r"\*\*[^*\n]+\*\*:?", content)
    return len(content) < 200 and (block == "heading_open" or bool(is_bold_line))


def unfenced(text: str) -> str:
    """A document without its front matter, the fences of its code, or Obsidian's block ids."""
    text = re.sub(r"\A---\n\w[\w -]{0,40}:.{0,2000}?\n---\n", "", text, flags=re.DOTALL)
    return re.sub(r"^ {0,3}(?:```|~~~|\^\b)[\w-]* *$", "", text, flags=re.MULTILINE)
