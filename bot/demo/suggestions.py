"""What Discord offers while a command is being typed: commands, options, and their values."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import simcord
from discord import AppCommandOptionType as Type

from bot.demo import command_parser
from bot.demo.command_parser import Json, Mistyped, Pair
from bot.demo.server import OfflineServer, Person
from rules.text import folded


@dataclass(frozen=True)
class Suggestion:
    """One row of the list. `line` is what the box holds once it is chosen."""

    label: str
    line: str
    detail: str = ""
    is_command: bool = False
    is_upload: bool = False


async def suggest(server: OfflineServer, person: Person, line: str) -> list[Suggestion]:
    """The suggestions for a line whose end is still being typed."""
    try:
        _, options, rest = command_parser.find_command(line, server.commands)
    except Mistyped:
        return _commands(server, line)
    if not rest and not line.endswith(" "):
        return _commands(server, line)
    try:
        typed = command_parser.split_options(rest, options)
    except Mistyped:
        return []
    unused = [x for name, x in options.items() if name not in {pair.name for pair in typed}]
    if not typed and unused and unused[0]["required"]:
        typed = [Pair(unused.pop(0)["name"], "", 0)]
    if not typed:
        return _option_names(unused, line, "")
    values, last = await _values(server, person, line, typed), typed[-1]
    if not last.text:
        return values
    before, _, last_word = line.rpartition(" ")
    if last.start == 0 and last_word == rest:
        # The only word so far may be the start of the first option's name.
        unused.insert(0, options[last.name])
    return values + _option_names(unused, f"{before} ", last_word)


def _commands(server: OfflineServer, line: str) -> list[Suggestion]:
    wanted = " ".join(line.lower().strip().removeprefix("/").split())
    leaves = [x for x in command_parser.leaves(server.commands) if f" {wanted}" in f" {x[0]}"]
    leaves.sort(key=lambda x: (x[0] != wanted, not x[0].startswith(wanted)))
    return [
        Suggestion(f"/{name}", f"/{name} ", leaf["description"], is_command=True)
        for name, leaf in leaves
    ]


def _option_names(options: list[Json], before: str, start: str) -> list[Suggestion]:
    found = []
    for option in options:
        if option["name"].startswith(start):
            label, is_upload = f"{option['name']}:", option["type"] == Type.attachment.value
            line = before if is_upload else before + label
            found.append(Suggestion(label, line, option["description"], is_upload=is_upload))
    return found


async def _values(
    server: OfflineServer, person: Person, line: str, typed: list[Pair]
) -> list[Suggestion]:
    """Values for the last option typed."""
    name, options, rest = command_parser.find_command(line, server.commands)
    *earlier, last = typed
    option, before = options[last.name], line[: len(line) - len(rest) + last.start]
    if option["type"] == Type.attachment.value:
        return _option_names([option], before.removesuffix(f"{last.name}:"), "")
    if not option.get("autocomplete"):
        choices = _fixed_choices(server, option)
        wanted = folded(last.text)
        return [Suggestion(x, f"{before}{x} ") for x in choices if wanted in folded(x)]
    filled: dict[str, Any] = {}
    for pair in earlier:
        if options[pair.name]["type"] != Type.attachment.value:
            with suppress(Mistyped):
                value = command_parser.option_value(options[pair.name], pair.text, server.people)
                filled[pair.name] = value
    # A line's last space asks for its next word.
    text = f"{last.text} " if last.text and line.endswith(" ") else last.text
    try:
        found = await person.autocomplete(server.channel, name, last.name, text, **filled)
    except simcord.SetupError:
        return []
    # Discord's client fills the box with the wording, and not with the value.
    return [Suggestion(x["name"], f"{before}{x['name']}") for x in found]


def _fixed_choices(server: OfflineServer, option: Json) -> list[str]:
    if option["type"] == Type.boolean.value:
        return ["True", "False"]
    if option["type"] == Type.user.value:
        return [f"@{name}" for name in server.people]
    return [choice["name"] for choice in option.get("choices", ())]
