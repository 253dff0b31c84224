"""/saved: lines that a person rolls often, kept under a name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from discord.ext import commands

from bot.cards.card import note
from bot.interactions.context import Context
from bot.interactions.decorators import command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Reply, Whisper
from bot.play.line.reading import load_scope
from bot.play.rolls import dice_cards as cards
from bot.readers.line.dice_lines import read_dice
from bot.readers.line.reading import read_line, uses_saved_roll, without_gloss
from bot.readers.line.skills import is_listed_skill
from bot.readers.line.values import DiceLine, Line, Names
from bot.store import saved
from rules.errors import Refusal
from rules.notation.expression import MAX_LENGTH
from rules.text import folded

MAX_SAVED = 50


async def _suggest_names(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return [(name, name) for name in await saved.owned(ctx.db, ctx.user.user_id)]


class Saved(commands.GroupCog, name="saved", description="Your saved rolls"):
    """The /saved commands."""

    @command("Save any line under a name, for /roll", private=True, anywhere=True)
    async def add(
        self,
        ctx: Context,
        name: Annotated[str, Option("What to call it, as in laser", high=32)],
        expression: Annotated[
            str, Option("The line, as in 3D+3 or gun combat +1 boon", high=MAX_LENGTH)
        ],
    ) -> Reply:
        names = (await load_scope(ctx)).names
        expression = without_gloss(expression, names)
        line = _read_unexpanded(name, expression, names)
        old = next((x for other, x in names.saved.items() if folded(other) == folded(name)), None)
        if old is None and _reads_as_dice(name):
            raise Refusal(f"/roll would take “{name}” for dice. Pick another name.")
        if old is None and len(names.saved) >= MAX_SAVED:
            raise Refusal(f"You have {MAX_SAVED} saved rolls. Use /saved remove first.")
        await saved.save(ctx.db, ctx.user.user_id, name, expression)
        understood = (
            line.expression if isinstance(line, DiceLine) and not line.adds_effect else expression
        )
        replaced = f", in place of {old}" if old else ""
        said = f"Saved {name} as {understood}{replaced}. Roll it with /roll."
        if is_listed_skill(name, names.active):
            said += (
                f" It hides the skill of that name: “{name}” alone now rolls this, and "
                f"with more after it, as in “{name} check” or “{name} +1”, it is the skill."
            )
        if any(folded(x.name) == folded(name) for sheet in names.characters for x in sheet.weapons):
            said += f" It hides the weapon of that name, which is now “attack {name}”."
        return [Whisper(note(said))]

    @command("List your saved rolls", name="list", changes=False, private=True, anywhere=True)
    async def show(self, ctx: Context) -> Reply:
        return [Whisper(cards.saved(await saved.owned(ctx.db, ctx.user.user_id)))]

    @command("Delete a saved roll", private=True, anywhere=True)
    async def remove(
        self, ctx: Context, name: Annotated[str, Option("Which roll", suggest=_suggest_names)]
    ) -> Reply:
        for other, expression in (await saved.owned(ctx.db, ctx.user.user_id)).items():
            if folded(other) == folded(name):
                await saved.remove(ctx.db, ctx.user.user_id, name)
                return [Whisper(note(f"Removed {other}, which was {expression}."))]
        raise Refusal(f"You have no saved roll called “{name}”. /saved list shows them.")


def _read_unexpanded(name: str, typed: str, names: Names) -> Line:
    """A line as it will be read once saved, when it can name no other saved roll."""
    others = {other: x for other, x in names.saved.items() if folded(other) != folded(name)}
    if uses_saved_roll(typed, replace(names, saved=others)):
        raise Refusal("A saved roll cannot use another. Type its line in full.")
    return read_line(typed, replace(names, saved={}))


def _reads_as_dice(name: str) -> bool:
    try:
        read_dice(name)
    except Refusal:
        return False
    return True
