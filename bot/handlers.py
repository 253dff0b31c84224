"""The decorators that put a cog's methods on the road: `command` and `button`."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.actions import Action, read_id
from bot.cards.markdown import clip
from bot.messages import Reply
from bot.options import Option, Signature, Suggest
from bot.road import Handler, Manner, Road, place_of
from bot.store.channels import Place
from bot.store.engine import StoreError
from bot.table import OUT_OF_DATE
from rules.errors import Refusal
from rules.text import folded

Method = Callable[..., Awaitable[Reply]]
_M = TypeVar("_M", bound=Method)

# A command with this option, named `parent`, is handed the parent's table when it is set.
# Nobody can type in a forum itself, so this is the only way to give all its posts one GM.
ParentOption = Annotated[
    bool, Option("In a thread or forum post: do this for the whole channel or forum")
]
_SUGGEST_WITHIN = 2.0


def _road(interaction: discord.Interaction) -> Road:
    return cast(Road, cast(Any, interaction.client).road)


def command(
    description: str,
    *,
    name: str | None = None,
    changes: bool = True,
    private: bool = False,
    anywhere: bool = False,
) -> Callable[[Method], app_commands.Command[Any, ..., None]]:
    """Make a slash command of `method(self, table, *options) -> Reply`. See `Manner`."""
    manner = Manner(changes, private, anywhere)

    def decorate(method: Method) -> app_commands.Command[Any, ..., None]:
        signature = Signature(method)

        async def callback(cog: Any, interaction: discord.Interaction, /, **sent: Any) -> None:
            async def prepare() -> tuple[Place, Handler]:
                place = place_of(interaction)
                if sent.get("parent"):
                    if place.parent_id is None:
                        raise Refusal("This is not a thread or a forum post. Leave parent out.")
                    place = Place(place.parent_id, place.guild_id)
                return place, partial(method, cog, **await signature.arguments(sent))

            expected = replace(manner, private=True) if signature.is_private(sent) else manner
            await _road(interaction).travel(interaction, expected, prepare)

        _declare(callback, method, signature)
        return app_commands.Command(
            name=name or method.__name__,
            description=description,
            callback=cast(Any, callback),
            extras={"anywhere": anywhere},
        )

    return decorate


def _declare(callback: Any, method: Method, signature: Signature) -> None:
    """Dress `callback` so that discord.py finds the handler's options on it."""
    options = signature.options
    leading = list(inspect.signature(callback).parameters.values())[:2]
    callback.__signature__ = inspect.Signature([*leading, *(x.parameter() for x in options)])
    callback.__name__, callback.__qualname__ = method.__name__, method.__qualname__
    app_commands.describe(**{x.name: x.option.description for x in options})(callback)
    app_commands.choices(**{x.name: x.choices for x in options if x.choices})(callback)
    suggesting = {x.name: _autocomplete(x.option.suggest) for x in options if x.option.suggest}
    app_commands.autocomplete(**suggesting)(callback)


def _autocomplete(
    suggest: Suggest,
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def offer(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found: Mapping[str, str] = {}
        # Suggestions cannot be deferred or refused, so any trouble just means none.
        with suppress(Refusal, StoreError, TimeoutError):
            async with (
                asyncio.timeout(_SUGGEST_WITHIN),
                _road(interaction).table(interaction, place_of(interaction), False) as table,
            ):
                found = dict(await suggest(table, vars(interaction.namespace)))
        words = folded(typed).split()
        return [
            app_commands.Choice(name=clip(label, 100), value=value)
            for label, value in found.items()
            if len(value) <= 100 and all(word in folded(label) for word in words)
        ][:25]

    return offer


@dataclass(frozen=True)
class _Press:
    action: Action
    manner: Manner
    names_channel: bool


def button(
    action: Action, *, changes: bool = True, anywhere: bool = False, names_channel: bool = False
) -> Callable[[_M], _M]:
    """Answer a button with `method(self, table, *numbers)`; a form adds `answers=`.

    With `names_channel`, the first number is the table's channel, for a button in the GM's DMs.
    """

    def decorate(method: _M) -> _M:
        press = _Press(action, Manner(changes, private=True, anywhere=anywhere), names_channel)
        cast(Any, method).press = press
        return method

    return decorate


class Buttons:
    """Routes presses and forms by their ids, so the process remembers nothing about a message.

    discord.py's DynamicItem would do for buttons, but it swallows errors and cannot route a form.
    """

    def __init__(self) -> None:
        self.handlers: dict[Action, tuple[_Press, Method]] = {}

    def add(self, cog: object) -> None:
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if press := getattr(method, "press", None):
                self.handlers[press.action] = (press, method)

    async def route(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        parsed = read_id(data["custom_id"])
        manner = self.handlers[parsed[0]][0].manner if parsed else Manner()

        async def prepare() -> tuple[Place, Handler]:
            if parsed is None:
                raise Refusal(OUT_OF_DATE)
            action, numbers = parsed
            press, method = self.handlers[action]
            place = place_of(interaction)
            if press.names_channel:
                place, numbers = replace(place, channel_id=numbers[0]), numbers[1:]
            is_form = interaction.type is discord.InteractionType.modal_submit
            form = {"answers": dict(_answers(data["components"]))} if is_form else {}
            return place, lambda table: method(table, *numbers, **form)

        await _road(interaction).travel(interaction, manner, prepare)


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or "".join(part.get("values") or ())
        else:
            yield from _answers(part.get("components") or [part["component"]])
