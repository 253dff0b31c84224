"""/roll: any dice."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from discord.ext import commands

from bot.actions import Action
from bot.cards import rolls as cards
from bot.entries import Kind, Visibility
from bot.handlers import button, command
from bot.messages import Reply
from bot.options import Option, Suggestions
from bot.store import codec, log, saved
from bot.table import OUT_OF_DATE, Table
from cogs.common import secrecy
from cogs.common.secrecy import VisibilityOption
from rules.errors import Refusal
from rules.notation.expression import MAX_LENGTH, Expression
from rules.notation.reading import read
from rules.notation.rolling import roll
from rules.text import folded, one_line


async def _suggest_rolls(table: Table, filled: Mapping[str, Any]) -> Suggestions:
    user_id = table.user.user_id
    named = [(f"{name} · {x}", name) for name, x in (await saved.owned(table.db, user_id)).items()]
    entries = await log.by_user(table.db, user_id, limit=30, kind=Kind.ROLL)
    recent = [codec.load(str, entry.again) for entry in entries if entry.again]
    # Discord sends the first suggestion on Enter, which must not turn 2d6 into yesterday's 2d6+1.
    typed = one_line(filled.get("expression", ""))
    as_typed = [(typed, typed)] if any(character.isdigit() for character in typed) else []
    return [*as_typed, *named, *((each, each) for each in recent)]


class Roll(commands.Cog):
    @command("Roll any dice, as in 2d6+1, 3D, d66 or 4d6kh3", anywhere=True)
    async def roll(
        self,
        table: Table,
        expression: Annotated[
            str,
            Option(
                "Dice and a label, or a saved roll's name", high=MAX_LENGTH, suggest=_suggest_rolls
            ),
        ],
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        return await _roll(table, expression, visibility)

    @button(Action.ROLL_AGAIN, anywhere=True)
    async def roll_again(self, table: Table, origin: int) -> Reply:
        entries = await log.made_by(table.db, origin)
        if not entries or not entries[0].again:
            raise Refusal(OUT_OF_DATE)
        entry = entries[0]
        if entry.visibility is not Visibility.PUBLIC and entry.user_id != table.user.user_id:
            raise Refusal("Only whoever made a secret roll can repeat it.")
        return await _roll(table, codec.load(str, entries[0].again), entry.visibility)


async def _roll(table: Table, typed: str, visibility: Visibility) -> Reply:
    table.keeper(visibility)
    typed, expression = await _understood(table, typed)
    rolled = roll(expression, table.dice)
    card, origin = cards.card(table.player, rolled), table.interaction_id
    table.log(Kind.ROLL, card, table.player, visibility, thrown=rolled.thrown, again=typed)
    card = replace(card, buttons=[cards.again(origin)])
    return secrecy.shown(table, visibility, card, cards.blind(table.player, origin))


async def _understood(table: Table, typed: str) -> tuple[str, Expression]:
    """The text to roll again, and what it means. No saved roll's name reads as dice."""
    try:
        return typed, read(typed)
    except Refusal:
        for name, text in (await saved.owned(table.db, table.user.user_id)).items():
            if folded(typed) in (folded(name), folded(f"{name} · {text}")):
                expression = read(text)
                expression = replace(expression, label=expression.label or name)
                return (str(expression) if len(str(expression)) <= MAX_LENGTH else text), expression
        raise
