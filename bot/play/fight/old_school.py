"""Rolls B/X's saves, ability checks, morale, reactions and initiative, in a fight or not."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, note
from bot.cards.markdown import clip, dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.characters.actors import Actor, join_party
from bot.play.characters.party import Rollers
from bot.play.fight.cards import old_school as cards
from bot.play.fight.cards.old_school import Outcome
from bot.play.rolls.cards import GM_FOOTER, side_name
from bot.play.rolls.publishing import LogItem, hiding_options, publish
from bot.play.rolls.subjects import THE_GM
from bot.readers.line.values import OldSchoolLine, OldSchoolRoll, Roller
from rules.characters.sheets import Adventurer, Monster
from rules.dice import Thrown
from rules.errors import Refusal
from rules.fight.old_school import AbilityCheck, MoraleCheck, Peril, SavingThrow, Trial
from rules.player import Player
from rules.text import percent
from rules.traveller.requests import flat_modifier
from rules.visibility import Visibility

_THE_GMS = (OldSchoolRoll.MORALE, OldSchoolRoll.LOYALTY, OldSchoolRoll.REACTION)
_ONCE_FOR_A_SIDE = (OldSchoolRoll.MORALE, OldSchoolRoll.REACTION, OldSchoolRoll.INITIATIVE)


def old_school_sheet(actor: Actor) -> Adventurer:
    if not isinstance(actor.sheet, Adventurer):
        raise Refusal(
            f"That is a B/X roll, and {actor.player.name} has no old-school sheet here. "
            "/character add saves one, as in Wren, thief 3."
        )
    return actor.sheet


async def roll_old_school(
    ctx: Context, rollers: Rollers, line: OldSchoolLine, asked: Visibility | None
) -> Reply:
    """Roll for each roller. With nothing `asked`, the GM's morale or reaction is private."""
    is_gms = ctx.is_gm and line.roll in _THE_GMS
    visibility = asked or (Visibility.PRIVATE if is_gms else Visibility.PUBLIC)
    actors = rollers.actors
    for actor in actors:
        await join_party(ctx, actor)
    if line.roll in _ONCE_FOR_A_SIDE and line.who.is_group:
        name = side_name([x.player.name for x in actors], line.who.roller is Roller.PARTY)
        actors = [Actor(Player(ctx.user.user_id, name), actors[0].sheet)]
    is_kept = is_gms or (line.roll in _THE_GMS and isinstance(actors[0].sheet, Monster))
    hide_score = is_kept and ctx.audience(visibility).is_open
    rolls = [(x, outcome(ctx, x, line, hide_score)) for x in actors]
    reply = publish_rolls(ctx, _what(line), rolls, line.label, visibility, notes=rollers.left_out)
    return [hiding_options(note("The table is shown no score.")), *reply] if hide_score else reply


def describe_old_school(actor: Actor, line: OldSchoolLine) -> str:
    """A roll's number and chance, for a suggestion."""
    if line.roll in (OldSchoolRoll.REACTION, OldSchoolRoll.INITIATIVE):
        return dotted(_what(line), "2d6" if line.roll is OldSchoolRoll.REACTION else "1d6")
    trial = _trial(actor, line)
    return dotted(_what(line), cards.needs(trial), percent(trial.chance))


def outcome(ctx: Context, actor: Actor, line: OldSchoolLine, hide_score: bool = False) -> Outcome:
    """Roll a line for one actor."""

    def throw(*dice: int) -> Thrown:
        return tuple((sides, ctx.dice(sides)) for sides in dice)

    if line.roll is OldSchoolRoll.REACTION:
        return cards.reaction(throw(6, 6), line.modifier, hide_score)
    if line.roll is OldSchoolRoll.INITIATIVE:
        return cards.initiative(throw(6), line.modifier)
    trial = _trial(actor, line)
    from_tables = line.roll is OldSchoolRoll.SAVE and old_school_sheet(actor).saves is None
    return cards.trial(trial, throw(*trial.dice), from_tables, hide_score)


def _what(line: OldSchoolLine) -> str:
    if line.roll is OldSchoolRoll.SAVE:
        return cards.PERILS[Peril(line.subject)]
    return f"{line.subject} check" if line.subject else line.roll.name.capitalize()


def _trial(actor: Actor, line: OldSchoolLine) -> Trial:
    if line.roll is OldSchoolRoll.SAVE:
        return SavingThrow.of(old_school_sheet(actor), Peril(line.subject), line.modifier)
    sheet = actor.sheet if isinstance(actor.sheet, Adventurer) else None
    is_ability, word = line.roll is OldSchoolRoll.ABILITY, line.subject or line.roll.name.lower()
    own = sheet and (sheet.abilities.get(line.subject) if is_ability else sheet.morale)
    if not (score := line.score or own):
        raise Refusal(
            f"I have no {word} for {actor.player.name}. Type the score, as in {word.lower()} 9."
        )
    return (AbilityCheck if is_ability else MoraleCheck)(score, flat_modifier(line.modifier))


def publish_rolls(
    ctx: Context,
    what: str,
    rolls: Sequence[tuple[Actor, Outcome]],
    label: str,
    visibility: Visibility,
    *,
    notes: Sequence[str] = (),
    buttons: Sequence[Button] = (),
    kind: Kind = Kind.ROLL,
    again: object = None,
) -> Reply:
    """Show some B/X rolls on one card, and log each under whoever it was rolled for."""
    by_gm = any(actor.by_gm for actor, _ in rolls)
    names = list(dict.fromkeys(actor.player.name for actor, _ in rolls))
    is_one_kind = by_gm or len({x.rstrip(" 0123456789") for x in names}) == 1
    who = clip(side_name(names, by_gm), 60) if is_one_kind else "The foes"
    named = [(actor.player.name, each) for actor, each in rolls]
    card = cards.card(who, dotted(what, clip(label, 80)), named)
    if by_gm:
        # The GM's label stays out of the players' entries.
        records = [
            LogItem(
                kind, cards.card(x.player.name, what, [("", y)]), x.player, y.thrown, by_gm=True
            )
            for x, y in rolls
        ]
    else:
        thrown = tuple(die for _, each in rolls for die in each.thrown)
        records = [LogItem(kind, card, ctx.player, thrown)]
    records[-1] = replace(records[-1], again=again)
    audience = ctx.audience(visibility, by_gm=by_gm)
    footer = GM_FOOTER if by_gm else ""
    card = replace(card, lines=[*card.lines, *notes], footer=footer, buttons=buttons)
    if not audience.is_shown_to_roller and not ctx.is_gm:
        ctx.gm_buttons += buttons
    seen = cards.blind(THE_GM if ctx.is_gm and not by_gm else who, ctx.interaction_id)
    return publish(ctx, audience, card, records, seen=seen, gm_buttons=buttons)
