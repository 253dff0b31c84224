"""Sends a line down the path that its long command takes."""

from dataclasses import replace

from bot.cards.card import Card, in_rows
from bot.cards.markdown import dotted
from bot.interactions.context import NEEDS_SERVER, Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.play.characters.actor import Actor
from bot.play.characters.actors import join_party
from bot.play.characters.naming import Scope, actors_for, rollers_for
from bot.play.characters.party import Rollers
from bot.play.delve.exploring import attempt_skill, explore
from bot.play.fight import offers
from bot.play.fight.attacks import roll_attack
from bot.play.fight.foes import with_morale
from bot.play.fight.joining import after_initiative
from bot.play.fight.resolving import resolve
from bot.play.fight.roster import find_roster
from bot.play.line.challenges import challenged
from bot.play.old_school.rolling import roll_old_school
from bot.play.rolls import dice_cards as cards
from bot.play.rolls.publishing import LogItem, publish, saying_conditions
from bot.play.rolls.subjects import RollSubject, Words
from bot.play.tables.rolling import roll_table
from bot.play.traveller.chain_choice import roll_link
from bot.play.traveller.chains import add_link, open_chain
from bot.play.traveller.checks import roll_check
from bot.play.traveller.contests import challenge, roll_opposed
from bot.play.traveller.groups import is_for_group, roll_group
from bot.play.traveller.tasks import task_for
from bot.readers.line.dice_lines import with_effect
from bot.readers.line.values import (
    AttackLine,
    AttemptLine,
    CheckLine,
    DiceLine,
    ExploreLine,
    Line,
    OldSchoolLine,
    Purpose,
    Roller,
    TableLine,
    Who,
)
from bot.store import log
from rules.audience import Audience
from rules.errors import Refusal
from rules.fight.throws import ThrowKind
from rules.notation.expression import MAX_LENGTH
from rules.notation.rolling import roll
from rules.player import Player
from rules.text import signed
from rules.visibility import Visibility, most_secret_asked


async def roll_line(
    ctx: Context, scope: Scope, line: Line, typed: str, option: Visibility | None
) -> Reply:
    """Roll a line that was `typed`. `option` is a visibility that was given beside it."""
    # With nothing asked, an attempt or a search has a secrecy of its own.
    asked = most_secret_asked((line.visibility, option))
    visibility = asked or Visibility.PUBLIC
    audience = ctx.audience(visibility)
    match line:
        case DiceLine():
            return await _roll_dice(ctx, scope, line, typed, visibility)
        case AttackLine():
            return await roll_attack(ctx, rollers_for(ctx, scope, line.who), line, asked)
        case OldSchoolLine(who, request):
            rollers = await _foes_if_meant(ctx, line) or rollers_for(ctx, scope, who)
            reply = await roll_old_school(ctx, rollers, line, asked)
            if request.kind is ThrowKind.SAVE:
                reply = await resolve(ctx, reply)
            if request.kind is ThrowKind.INITIATIVE and audience.is_open:
                reply += await after_initiative(ctx, rollers.actors)
            return reply
        case CheckLine(purpose=Purpose.INITIATIVE) if audience.is_open:
            reply = await roll_group(ctx, scope, line, visibility)
            rollers = rollers_for(ctx, scope, line.side.who, travellers_only=True)
            return reply + await after_initiative(ctx, rollers.actors)
        case CheckLine() if is_for_group(line):
            return await roll_group(ctx, scope, line, visibility)
        case CheckLine():
            return await _roll_check(ctx, scope, line, visibility)
        case AttemptLine(who, skill, modifier, level):
            (actor,) = actors_for(ctx, scope, who)
            return await attempt_skill(
                ctx,
                actor,
                skill,
                modifier=modifier,
                level=level,
                label=line.label,
                visibility=asked,
            )
        case ExploreLine(who, activity, modifier):
            rollers = rollers_for(ctx, scope, who)
            return await explore(
                ctx, rollers, activity, modifier=modifier, label=line.label, visibility=asked
            )
        case TableLine(name, modifier):
            return await roll_table(
                ctx, name, modifier=modifier, label=line.label, visibility=visibility
            )


async def _roll_check(ctx: Context, scope: Scope, line: CheckLine, visibility: Visibility) -> Reply:
    (actor,) = actors_for(ctx, scope, line.side.who)
    task = await task_for(ctx, line.side.request, actor, visibility, label=line.label)
    if line.opponent and (member := await challenged(ctx, line, visibility)):
        theirs = RollSubject(
            Player(member.user_id, member.sheet.name), character_id=member.character_id
        )
        return await challenge(ctx, task, theirs, line.opponent.request)
    if line.opponent:
        (other,) = actors_for(ctx, scope, line.opponent.who)
        opponent = await task_for(ctx, line.opponent.request, other, visibility, is_npc=True)
        return await roll_opposed(ctx, task, opponent, visibility)
    if line.purpose:
        if ctx.outside_server:
            raise Refusal(NEEDS_SERVER)
        if line.purpose is Purpose.NEW_CHAIN:
            return await add_link(ctx, await open_chain(ctx, visibility=visibility), task)
        return await roll_link(ctx, task, visibility, helper=line.purpose is Purpose.HELP)
    reply = roll_check(ctx, task, visibility)
    return await resolve(ctx, reply) if offers.is_on_someone(line.label) else reply


async def _foes_if_meant(ctx: Context, line: OldSchoolLine) -> Rollers | None:
    """The foes, for a GM's morale in a fight that has no name and no score."""
    is_bare = line.who == Who() and line.request.kind is ThrowKind.MORALE and not line.request.score
    roster = await find_roster(ctx) if is_bare and ctx.is_gm else None
    return Rollers(actors) if roster and (actors := with_morale(ctx, roster)) else None


async def _roll_dice(
    ctx: Context, scope: Scope, line: DiceLine, typed: str, visibility: Visibility
) -> Reply:
    expression, footer = replace(line.expression, visibility=None), ""
    (actor,), is_named = actors_for(ctx, scope, line.who), line.who.roller is Roller.CHARACTER
    if line.adds_effect:
        effect = await _latest_effect(ctx, actor, is_named, ctx.audience(visibility))
        expression, footer = with_effect(expression, effect), f"With Effect {signed(effect)}"
    await join_party(ctx, actor)
    rolled, origin = roll(expression, ctx.dice), ctx.interaction_id
    card = cards.card(actor.player if is_named else ctx.player, rolled)
    again = typed
    if line.adds_effect or line.label:
        # Whoever presses Roll again may have another Effect, and other saved rolls or tables.
        again = str(expression) if len(str(expression)) <= MAX_LENGTH else expression.notation
    record = LogItem(Kind.ROLL, card, ctx.player, thrown=rolled.thrown, again=again)
    offered = (
        [] if rolled.throws[1:] else await offers.for_dice(ctx, line.label, rolled.throws[0].total)
    )
    buttons = in_rows([*offered, cards.again(origin)])
    card = replace(card, footer=dotted(card.footer, footer), buttons=buttons)
    audience, seen = ctx.audience(visibility), cards.blind(ctx.player, origin)
    reply = publish(ctx, audience, card, [record], seen=seen, gm_buttons=in_rows(offered))
    return saying_conditions(reply, [actor] if is_named or not ctx.is_gm else [])


async def _latest_effect(ctx: Context, actor: Actor, is_named: bool, audience: Audience) -> int:
    """The Effect of the caller's latest check for a character, unless this roll would give it away.

    A GM's dice are nobody's in particular, so unless they name a sheet they take any of theirs.
    """
    roller_id = actor.id if is_named or not ctx.is_gm else None
    entry = await log.latest_check(ctx.db, ctx.channel.id, ctx.user.user_id, roller_id)
    if entry is None or actor.by_gm:
        whose = f" for {actor.player.name}" if roller_id else ""
        raise Refusal(
            f"You have rolled no check here{whose} whose Effect I could add. Type the number."
        )
    if entry.audience.is_current(ctx.viewer) and not entry.audience.may_repeat(ctx.viewer):
        raise Refusal("Your latest check was a secret of the GM's seat, which you have left.")
    if entry.effect is None:
        raise Refusal("Your latest roll was a group's, which has no one Effect. Type the number.")
    if not audience.is_as_secret_as(entry.audience):
        secrecy_word = entry.visibility.value
        raise Refusal(
            f"Your latest check was {secrecy_word}, and this roll would give its Effect away. "
            f"End the line with {secrecy_word}."
        )
    if not entry.audience.is_current(ctx.viewer):
        raise Refusal(
            "Your latest check was a secret of an earlier GM's, so I can't add its Effect."
        )
    return entry.effect


def remember_line(ctx: Context, line: str) -> None:
    """Keep a /roll line with the caller's log entry, or beside others' if they have none."""
    if ctx.entries and all(x.user_id != ctx.user.user_id for x in ctx.entries):
        visibility = ctx.entries[0].visibility
        ctx.log(Kind.NOTE, Card(), ctx.user, visibility, again=Words("", ""), by_gm=True)
        ctx.entries.insert(0, ctx.entries.pop())
    for place, entry in enumerate(ctx.entries):
        if entry.user_id == ctx.user.user_id:
            ctx.entries[place] = replace(entry, line=line)
            return
