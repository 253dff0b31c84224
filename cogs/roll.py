"""/roll: one line for any roll."""

from typing import Annotated

from discord.ext import commands

from bot.cards.card import note
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply
from bot.models.actions import Cure
from bot.models.entries import Kind
from bot.play.fight.resolving import resolve
from bot.play.line.reading import load_scope
from bot.play.line.refusals import with_cure
from bot.play.line.rolling import remember_line, roll_line
from bot.play.line.suggestions import suggest_lines
from bot.play.rolls.actions import RollAction
from bot.play.rolls.options import VISIBILITY
from bot.play.rolls.publishing import require_repeatable
from bot.play.rolls.repeating import repeat_group
from bot.readers.line.reading import read_line, read_stored, with_visibility, without_gloss
from bot.store import codec, log
from rules.errors import Refusal
from rules.notation.expression import MAX_LENGTH
from rules.visibility import Visibility

LineOption = Annotated[
    str,
    Option(
        "A skill, dice or a saved roll, as in pilot +1 10+ boon, 2d6+1 or open locks",
        high=MAX_LENGTH,
        suggest=suggest_lines,
        ranked=True,
    ),
]


class Roll(commands.Cog):
    """The /roll command and its buttons."""

    # Deferred in private, since a saved roll's secrecy is not known until the database answers.
    @command(
        "Roll anything in one line: a check, dice, a thief's skill or a table",
        private=True,
        anywhere=True,
        reads_line=True,
    )
    async def roll(
        self,
        ctx: Context,
        expression: LineOption,
        visibility: Annotated[Visibility | None, VISIBILITY] = None,
    ) -> Reply:
        return await _roll_typed(ctx, expression, visibility)

    @button(Cure.ROLL, anywhere=True, once=True)
    async def roll_mended(self, ctx: Context, text: str = "") -> Reply:
        """Roll the guess that a refusal offered."""
        return [Edit(note(f"You chose “{text}”.")), *await _roll_typed(ctx, text, None)]

    @button(RollAction.ROLL_AGAIN, anywhere=True)
    async def roll_again(self, ctx: Context, origin: int) -> Reply:
        """Roll the same dice or group once more. Anyone may repeat public dice, as their own."""
        entry = next(
            (x for x in await log.made_by(ctx.db, origin) if x.kind is not Kind.DAMAGE), None
        )
        if entry and entry.scene_id:
            return await resolve(ctx, await repeat_group(ctx, entry.scene_id))
        if entry is None or entry.again is None:
            raise Refusal(OUT_OF_DATE)
        if not entry.audience.is_open:
            require_repeatable(ctx, entry.audience, "whoever rolled that")
        typed = codec.load(str, entry.again)
        scope = await load_scope(ctx)
        return await roll_line(ctx, scope, read_stored(typed, scope.names), typed, entry.visibility)


async def _roll_typed(ctx: Context, typed: str, visibility: Visibility | None) -> Reply:
    scope = await load_scope(ctx)
    typed = without_gloss(typed, scope.names)
    try:
        line = read_line(typed, scope.names)
        reply = await roll_line(ctx, scope, line, typed, visibility)
    except Refusal as error:
        raise await with_cure(ctx, scope, error, typed, visibility) from None
    remember_line(ctx, with_visibility(typed, line, visibility, scope.names))
    return reply
