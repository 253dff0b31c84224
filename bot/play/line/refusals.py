"""Adds to a refused line its true reason, and the buttons that would mend it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import Button, Curable
from bot.cards.markdown import clip
from bot.interactions.context import Context
from bot.models.actions import Cure
from bot.play.characters.actions import SheetAction
from bot.play.characters.actors import out_of_reach
from bot.play.characters.naming import Scope, actors_for
from bot.play.delve.actions import ClockAction, OnPress
from bot.play.fight.roster import find_roster
from bot.readers.line.guesses import fits_its_sheets, guesses, redirection
from bot.readers.line.mends import MOST_GUESSES, with_level
from bot.readers.line.reading import read_line, with_visibility
from bot.readers.line.values import AttemptLine, CheckLine, Line, Roller
from bot.readers.line.who import UnknownName, places_of
from bot.readers.line.worded import sheets_of
from rules.characters.sheets import Adventurer, Traveller
from rules.dungeon.chances import level_for
from rules.errors import Refusal, Unreadable
from rules.notation.expression import MAX_LENGTH
from rules.visibility import Visibility
from rules.words import FILLER, LIGHTS

_LONGEST_LABEL = 40
# As many as fit one row.
_LEVELS_OFFERED = range(1, 6)


async def with_cure(
    ctx: Context, scope: Scope, error: Refusal, typed: str, visibility: Visibility | None
) -> Refusal:
    """The refusal of a line, with a button for each guess if its words were at fault."""
    if isinstance(error, Curable) or len(typed) > MAX_LENGTH:
        return error
    if typed in LIGHTS and not ctx.outside_server:
        kind = LIGHTS[typed]
        light = ClockAction.NEW_TORCH.id(
            ctx.channel.revision, OnPress.DISMISS, int(kind == "lantern")
        )
        return Curable(f"A {kind} needs no roll.", Button(f"Light a {kind}", light, primary=True))
    buttons = list[Button]()
    try:
        line = read_line(typed, scope.names)
    except Refusal as fault:
        if reason := await _someone_elses(ctx, scope, fault, typed):
            return Refusal(reason)
    else:
        if fits_its_sheets(line, scope.names):
            return error
        error, buttons = _misfit(ctx, scope, line) or (error, [])
        if isinstance(line, AttemptLine) and not sheets_of(line.who, scope.names):
            return _level_question(
                scope, line, with_visibility(typed, line, visibility, scope.names)
            )
    roster = await find_roster(ctx)
    names = replace(scope.names, combatants=[x.name for x in roster.fighters] if roster else ())
    offered = _buttons((x, x) for x in guesses(typed, names, visibility))
    footer = "Nothing was rolled. Tap the line that you meant." if offered else ""
    error = redirection(error, is_lost=not offered)
    return Curable(error, *[*offered, *buttons][:MOST_GUESSES], footer=footer)


def _buttons(lines: Iterable[tuple[str, str]]) -> list[Button]:
    """A button for each label and line, if the line fits in its id."""
    return [
        Button(clip(label, _LONGEST_LABEL), custom_id, primary=not place)
        for place, (label, line) in enumerate(lines)
        if (custom_id := Cure.ROLL.id_with_text(line))
    ]


async def _someone_elses(ctx: Context, scope: Scope, fault: Refusal, typed: str) -> str | None:
    """Why the caller cannot roll for the member of the party whom the line starts with."""
    name = fault.name if isinstance(fault, UnknownName) else typed.partition(" ")[0]
    is_own = places_of(name, [x.name for x in scope.names.characters])
    if is_own or name.lower() in FILLER or not isinstance(fault, Unreadable) or fault.position:
        return None
    return await out_of_reach(ctx, name)


def _level_question(scope: Scope, line: AttemptLine, typed: str) -> Refusal:
    """Ask one who has no sheet for their thief's level, unless they can roll for a thief."""
    able = [x for x in scope.names.characters if level_for(x, line.skill) is not None]
    lines = [(x.name, f"{x.name}: {typed}") for x in able[:MOST_GUESSES]] or [
        (str(level), with_level(typed, f"level {level}")) for level in _LEVELS_OFFERED
    ]
    question = "Which thief?" if able else "What level is the thief?"
    return Curable(
        f"{question} With no sheet, type any level as in {line.skill.lower()} level 6. "
        "/character add sheet:Wren, thief 3 saves a sheet.",
        *_buttons(lines),
    )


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
