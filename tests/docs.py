"""The parts of the docs that the bot writes itself. `scripts/docs` saves them."""

import asyncio
import re
from pathlib import Path

from discord import AppCommandOptionType as Type

from bot.demo import command_parser
from bot.demo.console import Console
from bot.demo.server import NextDice, temporary_server
from bot.play.seat.settings_cards import written
from rules.settings import DECLARED, Settings
from tests.dice import Loaded

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = ROOT / "docs/commands.md"
TRANSCRIPT = re.compile(r"(?ms)(?<=^```demo\n).*?(?=^```)")
SETTINGS = re.compile(r"(?m)^(\| `/settings set` .*\n.*\n)(?:\|.*\n)*")
INTRODUCTION = """\
# Commands

`scripts/docs` makes this page from the command tree. Options in **bold** are required.
A command marked † also works in a DM, and where only the user has installed the app.
"""


def takes(option):
    if choices := option.get("choices"):
        return "; ".join(choice["name"] for choice in choices)
    kind = Type(option["type"])
    if kind is Type.integer:
        return f"{option['min_value']} to {option['max_value']:,}"
    if kind is Type.string:
        suggested = ", suggested" if option.get("autocomplete") else ""
        return f"text up to {option['max_length']:,}{suggested}"
    return {Type.boolean: "True or False", Type.user: "a person", Type.attachment: "a file"}[kind]


def reference(bot):
    """An option is described the first time it appears, and only named after that."""
    anywhere = {x.qualified_name for x in bot.tree.walk_commands() if x.extras.get("anywhere")}
    lines, first_in = [INTRODUCTION], {}
    for name, leaf in command_parser.leaves(bot.described_commands):
        lines += [f"## /{name}{' †' * (name in anywhere)}", f"{leaf['description']}.", ""]
        rows, repeated, options = [], {}, leaf["options"]
        if name == "settings set":
            lines += ["Each [setting](rules.md#settings) is an option.", ""]
            options = [x for x in options if x["name"] not in DECLARED]
        for option in options:
            shown = f"**`{option['name']}`**" if option["required"] else f"`{option['name']}`"
            row = f"| {shown} | {option['description']} | {takes(option)} |"
            if first_in.setdefault(row, name) == name:
                rows.append(row)
            else:
                repeated.setdefault(first_in[row], []).append(shown)
        for other, names in repeated.items():
            lines += [f"As in `/{other}`: {', '.join(names)}.", ""]
        lines += ["| Option | Meaning | Takes |", "|---|---|---|", *rows, ""] * bool(rows)
    return "\n".join(lines)


def settings_rows(bot):
    options = dict(command_parser.leaves(bot.described_commands))["settings set"]["options"]
    return "".join(
        f"| `{x['name']}` | `{written(getattr(Settings, x['name']))}` | {takes(x)} "
        f"| {x['description']} |\n"
        for x in options
        if x["name"] in DECLARED
    )


async def remade(page):
    """A page's transcripts are one sitting of the text demo, where unchosen dice show 4."""
    text, dice = page.read_text(encoding="utf-8"), NextDice(Loaded(then=4))
    async with temporary_server(dice) as server:
        if page == REFERENCE:
            return reference(server.env.bot)
        text = SETTINGS.sub(lambda found: found[1] + settings_rows(server.env.bot), text)
        console, replays = Console(server, dice), []
        for transcript in TRANSCRIPT.findall(text):
            lines = []
            for typed in re.findall(r"(?m)^\w+> (.*)", transcript):
                lines += [f"{console.person.name}> {typed}", await console.obey(typed)]
            replays.append("".join(f"{line}\n" for line in lines if line))
    return TRANSCRIPT.sub(lambda _: replays.pop(0), text)


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(asyncio.run(remade(each)), encoding="utf-8")
