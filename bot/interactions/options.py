"""Declaring a slash command's option once: its type, its words, its limits and its suggestions.

An option is a parameter annotated as `Annotated[int, Option("What it is", low=1, high=6)]`. A
dataclass of such fields stands for all of them, so commands can share a set.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, is_dataclass
from enum import Enum
from functools import cached_property
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import aiohttp
import discord
from discord import app_commands

from bot.interactions.context import Context
from bot.interactions.dispatch import player_of
from bot.readers.glosses import unglossed
from rules.errors import Refusal
from rules.player import Player
from rules.text import one_line

Suggestions = Iterable[tuple[str, str]]
"""Pairs of what to show, and what to send if it is picked.

Discord may send either, so the two must mean the same. Say any more with `glosses.glossed`.
"""

Suggest = Callable[[Context, Mapping[str, Any]], Awaitable[Suggestions]]
"""Takes the options filled in so far, and returns all that could go in this one, unfiltered."""

MAX_UPLOAD_BYTES = 2 * 1024 * 1024
_DEFAULT_HIGH = 100
# One thread, since each one that computes takes another share of the GIL from the event loop.
_READER = ThreadPoolExecutor(1, thread_name_prefix="reader")


@dataclass(frozen=True)
class Upload:
    """An attached file. An option that does not need its name can be plain `bytes`."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Option:
    """An option's description and limits.

    `low` and `high` bound a number, or the length of text; `high` is 100 if left out. An enum's
    choices are its values, unless `choices` names them.
    """

    description: str
    low: int | None = None
    high: int | None = None
    choices: Mapping[str, Any] | None = None
    suggest: Suggest | None = None
    private_if: Callable[[Any], bool] | None = None
    """Tells from the value that Discord sent, or None, whether to defer ephemerally."""
    multiline: bool = False
    ranked: bool = False
    """Whether `suggest` filters and orders its own suggestions. Their glosses are then kept."""
    read: Callable[[Any], Any] | None = None
    """A slow, pure function that turns what was sent into what the handler takes.

    It runs in a thread before the transaction opens, and may raise `Refusal`. The annotation of
    its first parameter (`str`, `bytes` or `Upload`) is the option's type in Discord.
    """


@dataclass(frozen=True)
class DeclaredOption:
    """One option of one command. `kind` is its type before any `Option.read`."""

    name: str
    kind: type
    option: Option
    default: Any

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> "DeclaredOption":
        """The option that a handler's parameter declares."""
        is_annotated = get_origin(parameter.annotation) is Annotated
        hint, *extras = get_args(parameter.annotation) if is_annotated else (None,)
        option = next((each for each in extras if isinstance(each, Option)), None)
        if option is None:
            raise TypeError(
                f"The parameter {parameter.name} needs an annotation such as "
                'Annotated[int, Option("What it is")], and not one in a string.'
            )
        if option.read:
            hint = next(iter(inspect.signature(option.read).parameters.values())).annotation
            if hint not in (str, bytes, Upload):
                raise TypeError(f"The reader of {parameter.name} must take str, bytes or Upload.")
        kind: Any = next((each for each in get_args(hint) if each is not NoneType), hint)
        return cls(parameter.name, kind, option, parameter.default)

    @cached_property
    def choices(self) -> list[app_commands.Choice[Any]]:
        named = self.option.choices or {}
        if not named and issubclass(self.kind, Enum):
            named = {member.value: member for member in self.kind}
        return [
            app_commands.Choice(name=name, value=getattr(value, "value", value))
            for name, value in named.items()
        ]

    @property
    def high(self) -> int:
        return _DEFAULT_HIGH if self.option.high is None else self.option.high

    def parameter(self) -> inspect.Parameter:
        """The parameter as discord.py should see it."""
        sent: Any = self.kind
        if self.choices:
            sent = type(self.choices[0].value)
        elif self.kind is Player:
            sent = discord.User
        elif self.kind in (bytes, Upload):
            sent = discord.Attachment
        elif self.kind in (int, str):
            sent = app_commands.Range.__class_getitem__(  # type: ignore[attr-defined]
                (self.kind, self.option.low, self.high)
            )
        default = self.default if self.default is inspect.Parameter.empty else None
        keyword = inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(self.name, keyword, default=default, annotation=sent)

    async def read(self, sent: Any) -> Any:
        """What Discord sent, as the value that the handler takes."""
        if self.kind is str and sent is not None and not self.option.multiline:
            has_gloss_to_drop = self.option.suggest and not self.option.ranked
            sent = one_line(unglossed(sent) if has_gloss_to_drop else sent) or None
        if sent is None:
            if self.default is inspect.Parameter.empty:
                raise Refusal(f"{self.name} is blank. Fill it in.")
            return self.default
        value = await self._converted(sent)
        return await read_in_thread(self.option.read, value) if self.option.read else value

    async def _converted(self, sent: Any) -> Any:
        if self.kind is Player:
            if sent.bot:
                raise Refusal(f"{sent.display_name} is a bot. Pick a person.")
            return player_of(sent)
        if self.kind is bytes:
            return await _download(sent)
        if self.kind is Upload:
            return Upload(sent.filename, await _download(sent))
        return self.kind(sent)


async def read_in_thread(read: Callable[[Any], Any], sent: Any) -> Any:
    """Return `read(sent)`, computed off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_READER, read, sent)


async def _download(attachment: discord.Attachment) -> bytes:
    if attachment.size > MAX_UPLOAD_BYTES:
        raise Refusal("That file is over 2 MB, the most that I read. Save just the part you need.")
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not give me that file. Upload it again.") from None


class HandlerOptions:
    """A handler's options, with each dataclass spread out into its fields."""

    def __init__(self, handler: Callable[..., Any]) -> None:
        _self, _ctx, *parameters = inspect.signature(handler).parameters.values()
        self.options: list[DeclaredOption] = []
        self._sets: dict[str, tuple[Any, list[str]]] = {}
        for parameter in parameters:
            if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
                fields = inspect.signature(parameter.annotation).parameters
                self._sets[parameter.name] = (parameter.annotation, list(fields))
                self.options += map(DeclaredOption.of, fields.values())
            else:
                self.options.append(DeclaredOption.of(parameter))

    def is_private(self, sent: Mapping[str, Any]) -> bool:
        """Whether any option's `private_if` holds for what was sent."""
        return any(x.option.private_if(sent[x.name]) for x in self.options if x.option.private_if)

    async def arguments(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        """The handler's keyword arguments for what was sent."""
        values = {each.name: await each.read(sent[each.name]) for each in self.options}
        for name, (kind, fields) in self._sets.items():
            values[name] = kind(**{field: values.pop(field) for field in fields})
        return values
