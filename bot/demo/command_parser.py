"""What Discord's own client does with a typed command: find it, and turn its options to values."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from discord import AppCommandOptionType as Type

from bot.cards.markdown import unescape
from rules.text import folded

_T = TypeVar("_T")
Json = Mapping[str, Any]

# These hold text with colons of its own, as in `party:recon`, so only a real option ends them.
_FREE_TEXT_OPTIONS = ("expression", "text")
# `modifier:` at the start of a word, and any space after it.
_NAME = re.compile(r"(?<!\S)(?P<name>[a-z_]+):(?P<space>\s*)")
# `"4 4"` as a whole value.
_QUOTED = re.compile(r'"(?P<value>[^"]*)"(?:\s+|$)')


class Mistyped(Exception):
    """Discord would not have sent this."""


@dataclass(frozen=True)
class Pair:
    """An option's name, the text typed for it, and the index at which that text starts."""

    name: str
    text: str
    start: int


def leaves(commands: Iterable[Json]) -> Iterator[tuple[str, Json]]:
    """Each command that can be typed, by its full name."""
    for root in commands:
        subcommands = [x for x in root["options"] if x["type"] == Type.subcommand.value]
        for leaf in subcommands:
            yield f"{root['name']} {leaf['name']}", leaf
        if not subcommands:
            yield root["name"], root


def command(line: str, commands: Iterable[Json], people: Json) -> tuple[str, dict[str, Any]]:
    """The name of the command that was typed, and the value of each option."""
    name, options, rest = find_command(line, commands)
    typed = split_options(rest, options)
    return name, {x.name: option_value(options[x.name], x.text, people) for x in typed}


def find_command(line: str, commands: Iterable[Json]) -> tuple[str, dict[str, Json], str]:
    """The command's full name, its options by name, and the text that follows it."""
    known = dict(leaves(commands))
    typed = line.lstrip().removeprefix("/")
    for length in (2, 1):
        words = typed.split(maxsplit=length)
        if (name := " ".join(words[:length]).lower()) in known:
            options = {option["name"]: option for option in known[name]["options"]}
            return name, options, "".join(words[length:])
    first_word = "".join(typed.lower().split()[:1])
    near = [f"/{each}" for each in known if first_word and each.startswith(first_word)]
    raise Mistyped(f"There is no such command. Try {', '.join(near) or '/help'}.")


def split_options(text: str, names: Iterable[str]) -> list[Pair]:
    """A command's options. As in Discord, text that names no option goes to the first one."""
    names = list(names)
    return _split(text, names, free_text=_FREE_TEXT_OPTIONS, unnamed=next(iter(names), None))


def pairs(text: str, names: Iterable[str]) -> dict[str, str]:
    """A form's answers, typed as `name:value`. A value runs to the next name, unless quoted."""
    names = list(names)
    return {x.name: x.text for x in _split(text, names, free_text=names, unnamed=None)}


def _split(
    text: str, names: list[str], free_text: Container[str], unnamed: str | None
) -> list[Pair]:
    found: list[Pair] = []
    position = len(text) - len(text.lstrip())
    while position < len(text):
        named = _NAME.match(text, position)
        if named and named["name"] in names:
            name, start = named["name"], named.end()
        elif (
            unnamed
            and not found
            and not (named and _ends_value(named, names, unnamed in free_text))
        ):
            name, start = unnamed, position
        else:
            options = ", ".join(names) or "none"
            raise Mistyped(
                f"I can't place “{text[position:].strip()}”. The options are: {options}."
            )
        if quoted := _QUOTED.match(text, start):
            value, position = quoted["value"], quoted.end()
        else:
            later = _NAME.finditer(text, start)
            ends = (x.start() for x in later if _ends_value(x, names, name in free_text))
            position = next(ends, len(text))
            value = text[start:position].strip()
        found.append(Pair(name, value, start))
    return found


def _ends_value(named: re.Match[str], names: list[str], in_free_text: bool) -> bool:
    """Whether a `word:` names an option, rightly or misspelt, and so is not part of a value."""
    if named["name"] in names:
        return True
    is_followed_by_value = not named["space"] and named.end() < len(named.string)
    is_misspelt = get_close_matches(named["name"], names, 1, cutoff=0.75)
    return is_followed_by_value and not in_free_text and bool(is_misspelt)


def choose(choices: Mapping[str, _T], typed: str, what: str) -> _T:
    """The choice that was typed by its name, its value, or the start of its name."""
    wanted = folded(typed)
    exact = [v for name, v in choices.items() if wanted in (folded(name), folded(str(v)))]
    found = exact or [v for name, v in choices.items() if folded(name).startswith(wanted)]
    if len(set(found)) != 1:
        raise Mistyped(f"{what} must be one of: {', '.join(choices)}.")
    return found[0]


def boxes(modal: Json) -> dict[str, Json]:
    """A form's parts by name, each with its `label`."""
    labels = [x for x in modal["components"] if "component" in x]
    return {x["component"]["custom_id"]: {**x["component"], **x} for x in labels}


def notice(modal: Json) -> str:
    """The plain text that stands above a form's parts, if there is any."""
    return unescape("".join(x.get("content", "") for x in modal["components"]))


def form(answers: Mapping[str, str], modal: Json) -> dict[str, Any]:
    """What a form sends. A part with no answer sends what it was prefilled with."""
    values: dict[str, Any] = dict(answers)
    for name, box in boxes(modal).items():
        if "options" not in box:
            values.setdefault(name, box.get("value") or "")
        elif name not in answers:
            values[name] = [x["value"] for x in box["options"] if x.get("default")]
        else:
            choices = {option["label"]: option["value"] for option in box["options"]}
            typed = answers[name].split(",") if box.get("max_values", 1) > 1 else [answers[name]]
            values[name] = [choose(choices, x.strip(), name) for x in typed if x]
    return values


def option_value(option: Json, text: str, people: Json) -> Any:
    """The value that some text gives an option. An attachment's text is a path."""
    name, kind = option["name"], Type(option["type"])
    if option.get("choices"):
        return choose({x["name"]: x["value"] for x in option["choices"]}, text, name)
    if kind is Type.boolean:
        return choose({"true": True, "false": False, "yes": True, "no": False}, text, name)
    if kind is Type.user:
        return choose(people, text.lstrip("@"), name)
    try:
        if kind is Type.attachment:
            return Path(text).name, Path(text).expanduser().read_bytes()
        return int(folded(text)) if kind is Type.integer else text
    except ValueError:
        raise Mistyped(f"{name} must be a whole number.") from None
    except OSError as error:
        raise Mistyped(f"{text} cannot be read: {error.strerror}.") from None
