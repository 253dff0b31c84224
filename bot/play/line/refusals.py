"""Adds to a refused line its true reason, and the buttons that would mend it."""

from bot.cards.card import Button, Curable
from bot.cards.markdown import clip
from bot.interactions.context import Context
from bot.models.actions import Cure
from bot.play.characters.actions import SheetAction
from bot.play.characters.actors import out_of_reach
from bot.play.characters.naming import Scope, actors_for
from bot.play.line.reading import load_scope
from bot.readers.line.guesses import MOST_GUESSES, fits_its_sheets, guesses, redirection
from bot.readers.line.reading import read_line
from bot.readers.line.values import AttemptLine, CheckLine, Line, Roller
from bot.readers.line.who import UnknownName
from rules.characters.sheets import Adventurer, Traveller
from rules.errors import Refusal
from rules.notation.expression import MAX_LENGTH
from rules.visibility import Visibility

_LONGEST_LABEL = 40


async def with_cure(
    ctx: Context, error: Refusal, typed: str, visibility: Visibility | None
) -> Refusal:
    """The refusal of a line, with a button for each guess if its words were at fault."""
    if isinstance(error, Curable) or len(typed) > MAX_LENGTH:
        return error
    scope, buttons = await load_scope(ctx), list[Button]()
    try:
        line = read_line(typed, scope.names)
    except UnknownName as unknown:
        if reason := await out_of_reach(ctx, unknown.name):
            return Refusal(reason)
    except Refusal:
        pass
    else:
        if fits_its_sheets(line, scope.names):
            return error
        error, buttons = _misfit(ctx, scope, line) or (error, [])
    offered = [
        Button(clip(guess, _LONGEST_LABEL), custom_id, primary=not place)
        for place, guess in enumerate(guesses(typed, scope.names, visibility))
        if (custom_id := Cure.ROLL.id_with_text(guess))
    ]
    footer = "Nothing was rolled. Tap the line that you meant." if offered else ""
    error = redirection(error, is_lost=not offered)
    return Curable(error, *[*offered, *buttons][:MOST_GUESSES], footer=footer)


def _misfit(ctx: Context, scope: Scope, line: Line) -> tuple[Refusal, list[Button]] | None:
    """A better reason than the roll's own for why a sheet cannot make it, if there is one."""
    active = scope.names.active
    if isinstance(line, AttemptLine):
        actor = actors_for(ctx, scope, line.who)[0]
        if isinstance(actor.sheet, Adventurer) and actor.character_id:
            reason = (
                f"The sheet of {actor.player.name} has no chance at {line.skill}. Add it there as "
                f"{line.skill} 25%, or give a level in /thief roll."
            )
            edit = Button("Edit", SheetAction.EDIT_SHEET.id(actor.character_id))
            return Refusal(reason), [] if actor.by_gm else [edit]
    elif isinstance(line, CheckLine) and line.side.who.roller is Roller.ACTIVE:
        others = [x for x in scope.actors if x.traveller and not x.by_gm]
        if others and not isinstance(active, Traveller) and line.side.request.skill_level is None:
            name = others[0].player.name
            now = f"{active.name} is active here" if active else "No character is active here"
            cure = f"To play {name} from now on, type /character use character:{name}"
            return Refusal(
                f"{now}, and {line.side.request.skill} is a Traveller's skill. {cure}"
            ), []
    return None
