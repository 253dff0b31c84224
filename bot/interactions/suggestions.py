"""Answering Discord's autocomplete requests from an option's `suggest` function."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.interactions.dispatch import dispatcher_of, place_of
from bot.interactions.options import Suggest, Suggestions
from bot.readers.glosses import fitted, unglossed
from bot.store.engine import StoreError
from rules.errors import Refusal
from rules.text import folded

_SUGGEST_WITHIN = 2.0
_MAX_CHOICES = 25
_MAX_LENGTH = 100

_Choices = list[app_commands.Choice[str]]


def autocomplete(
    suggest: Suggest, ranked: bool, longest: int = _MAX_LENGTH
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, _Choices]]:
    """Wrap `suggest` as the callback that discord.py wants for an option of `longest` text."""
    longest = min(longest, _MAX_LENGTH)

    async def offer(interaction: discord.Interaction, typed: str) -> _Choices:
        offered: Suggestions = []
        dispatcher = dispatcher_of(interaction)
        # Suggestions cannot be deferred or refused, so any trouble just means none.
        with suppress(Refusal, StoreError, TimeoutError):
            async with (
                asyncio.timeout(_SUGGEST_WITHIN),
                dispatcher.open_context(
                    interaction, place_of(interaction), changes=False, reads_line=ranked
                ) as ctx,
            ):
                filled = {
                    name: unglossed(value) if isinstance(value, str) and not ranked else value
                    for name, value in interaction.namespace
                }
                found = dict(await suggest(ctx, filled))
            offered = found.items() if ranked else _best_matches(found, unglossed(typed))
        return [
            app_commands.Choice(name=fitted(label, longest), value=value)
            for label, value in offered
            if len(value) <= longest
        ][:_MAX_CHOICES]

    return offer


def _best_matches(found: Mapping[str, str], typed: str) -> list[tuple[str, str]]:
    """The suggestions that hold every typed word: exact matches, then whole words, then the rest.

    Discord sends the first suggestion on Enter, so `sword` must come before `greatsword`.
    """
    wanted = folded(typed)

    def rank(suggestion: tuple[str, str]) -> int:
        label, value = map(folded, suggestion)
        best_first = (
            wanted in (value, label, label.partition(" ⟨")[0]),
            f"{label} ".startswith(f"{wanted} "),
            f" {wanted} " in f" {label} ",
            label.startswith(wanted),
            f" {wanted}" in f" {label}",
            True,
        )
        return best_first.index(True)

    matches = [x for x in found.items() if all(word in folded(x[0]) for word in wanted.split())]
    return sorted(matches, key=rank) if wanted else matches
