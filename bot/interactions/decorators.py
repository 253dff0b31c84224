"""The decorators that make a cog's methods into handlers, and the routing of buttons to them."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.dispatch import HandlerPolicy, dispatcher_of, place_of
from bot.interactions.options import HandlerOptions, Option, read_in_thread
from bot.interactions.replies import Handler, Reply
from bot.interactions.suggestions import autocomplete
from bot.models.actions import TEXT_MARK, ButtonId, split_id
from bot.store.channels import Place
from bot.store.engine import claim
from rules.errors import Refusal

UNKNOWN_BUTTON = "That button is from an older Stardelve, so nothing was changed. Use the command."

Method = Callable[..., Awaitable[Reply]]
FormReader = Callable[[Mapping[str, str]], Any]
_M = TypeVar("_M", bound=Method)

_PARENT = Option("In a thread or forum post: do this for the whole channel or forum")
ParentOption = Annotated[bool, _PARENT]
"""When it is set, the handler's context is that of the thread's parent channel.

Nobody can type in a forum itself, so this is the only way to give all its posts one GM.
"""


def command(
    description: str,
    *,
    name: str | None = None,
    changes: bool = True,
    private: bool | None = None,
    anywhere: bool = False,
    reads_line: bool = False,
) -> Callable[[Method], app_commands.Command[Any, ..., None]]:
    """Make a slash command of `method(self, ctx, *options) -> Reply`. See `HandlerPolicy`.

    If `private` is left out, the options' `private_if` says how a slow answer is deferred. With
    neither, its privacy is unknown, so it is deferred privately.
    """

    def decorate(method: Method) -> app_commands.Command[Any, ..., None]:
        signature = HandlerOptions(method)
        options_tell = any(x.option.private_if for x in signature.options)
        always_private = not options_tell if private is None else private
        policy = HandlerPolicy(changes, always_private, anywhere, reads_line)
        parent_options = [x.name for x in signature.options if x.option is _PARENT]

        async def callback(cog: Any, interaction: discord.Interaction, /, **sent: Any) -> None:
            async def prepare() -> tuple[Place, Handler]:
                place = place_of(interaction)
                if any(sent[each] for each in parent_options):
                    if place.parent_id is None:
                        raise Refusal("This is not a thread or a forum post. Leave parent out.")
                    place = Place(channel_id=place.parent_id, guild_id=place.guild_id)
                return place, partial(method, cog, **await signature.arguments(sent))

            expected = replace(policy, private=True) if signature.is_private(sent) else policy
            await dispatcher_of(interaction).dispatch(interaction, expected, prepare)

        _declare(callback, method, signature)
        return app_commands.Command(
            name=name or method.__name__,
            description=description,
            callback=cast(Any, callback),
            extras={"anywhere": anywhere, "options": signature},
        )

    return decorate


def _declare(callback: Any, method: Method, signature: HandlerOptions) -> None:
    """Give `callback` the signature and marks from which discord.py reads a command's options."""
    options = signature.options
    leading = list(inspect.signature(callback).parameters.values())[:2]
    callback.__signature__ = inspect.Signature([*leading, *(x.parameter() for x in options)])
    callback.__name__, callback.__qualname__ = method.__name__, method.__qualname__
    app_commands.describe(**{x.name: x.option.description for x in options})(callback)
    app_commands.choices(**{x.name: x.choices for x in options if x.choices})(callback)
    suggesting = {
        x.name: autocomplete(x.option.suggest, x.option.ranked, x.high)
        for x in options
        if x.option.suggest
    }
    app_commands.autocomplete(**suggesting)(callback)


@dataclass(frozen=True)
class _ButtonRoute:
    action: ButtonId
    policy: HandlerPolicy
    names_channel: bool
    read: FormReader | None
    once: bool


def button(
    action: ButtonId,
    *,
    changes: bool = True,
    anywhere: bool = False,
    names_channel: bool = False,
    read: FormReader | None = None,
    once: bool = False,
) -> Callable[[_M], _M]:
    """Answer a button with `method(self, ctx, *numbers)`; a form adds `answers=`.

    An id that carries text adds `text=`.
    With `names_channel`, the first number is the game's channel, for a button in the GM's DMs.
    A handler may have several marks.
    `read` is to a form's answers what `Option.read` is to an option: `answers` is its result.
    With `once`, its message takes one press: for a prompt with no stored row to go out of date.
    """

    def decorate(method: _M) -> _M:
        policy = HandlerPolicy(changes, private=True, anywhere=anywhere)
        route = _ButtonRoute(action, policy, names_channel, read, once)
        vars(method).setdefault("presses", []).append(route)
        return method

    return decorate


class ButtonRouter:
    """Routes presses and forms by their ids, so the process remembers nothing about a message.

    discord.py's DynamicItem would do for buttons, but it swallows errors and cannot route a form.
    """

    def __init__(self) -> None:
        self.handlers: dict[str, tuple[_ButtonRoute, Method]] = {}

    def add(self, cog: object) -> None:
        """Register the cog's methods that are marked with `button`."""
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            for press in getattr(method, "presses", ()):
                if press.action.value in self.handlers:
                    raise ValueError(f"Two handlers answer the button {press.action.value}")
                self.handlers[press.action.value] = (press, method)

    async def route(self, interaction: discord.Interaction) -> None:
        """Dispatch a press or a form to the handler that its id names."""
        data: Mapping[str, Any] = interaction.data or {}
        custom_id, _, text = data["custom_id"].partition(TEXT_MARK)
        name, in_id = split_id(custom_id) or ("", ())
        found = self.handlers.get(name)

        async def prepare() -> tuple[Place, Handler]:
            if found is None:
                raise Refusal(UNKNOWN_BUTTON)
            (press, method), place, numbers = found, place_of(interaction), in_id
            if press.names_channel and numbers:
                place, numbers = replace(place, channel_id=numbers[0]), numbers[1:]
            form: dict[str, Any] = {"text": text} if text else {}
            if interaction.type is discord.InteractionType.modal_submit:
                typed = dict(_answers(data["components"]))
                form["answers"] = await read_in_thread(press.read, typed) if press.read else typed
            try:
                inspect.signature(method).bind(None, *numbers, **form)
            except TypeError:
                raise Refusal(UNKNOWN_BUTTON) from None

            async def handler(ctx: Context) -> Reply:
                card = interaction.message
                if press.once and card and not await claim(ctx.db, card.id):
                    raise Refusal(OUT_OF_DATE)
                return await method(ctx, *numbers, **form)

            return place, handler

        policy = found[0].policy if found else HandlerPolicy()
        await dispatcher_of(interaction).dispatch(interaction, policy, prepare)


def _answers(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """The name and value of each box or menu in a submitted form, however they are nested."""
    for part in components:
        if "custom_id" in part:
            yield part["custom_id"], part.get("value") or ",".join(part.get("values") or ())
        elif "component" in part or "components" in part:  # A line of text holds no answer.
            yield from _answers(part.get("components") or [part["component"]])
