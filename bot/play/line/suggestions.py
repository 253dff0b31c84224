"""Suggestions for /roll, which show what a line means and teach what it may say."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.interactions.context import Context
from bot.interactions.options import Suggestions
from bot.play.characters.naming import Scope, actors_for
from bot.play.delve.exploring import describe_attempt, describe_exploring
from bot.play.fight.attacks import describe_attack
from bot.play.fight.targets import aimed_lines
from bot.play.line.challenges import challenged
from bot.play.line.reading import load_scope, names_of
from bot.play.old_school.rolling import describe_throw
from bot.play.rolls.cards import side_name
from bot.play.traveller.cards import lines as cards
from bot.play.traveller.groups import group_tasks
from bot.readers.glosses import glossed
from bot.readers.line.completion import attack_lines, completions, first_lines
from bot.readers.line.doubts import Doubtful
from bot.readers.line.reading import read_line, without_gloss
from bot.readers.line.values import (
    AttackLine,
    AttemptLine,
    CheckLine,
    DiceLine,
    ExploreLine,
    Line,
    OldSchoolLine,
    Roller,
    TableLine,
)
from rules.errors import Refusal
from rules.text import folded
from rules.traveller.odds import CheckOdds, opposed_odds
from rules.traveller.opposed import Method, Verdict, same_target
from rules.visibility import Visibility

# Discord's 100, less the shortest gloss.
_LONGEST_VALUE = 96
_MOST_RECENT = 8
_MOST_TARGETS = 15


async def suggest_lines(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    """What was typed, as understood, and then its completions; or else lines to start from."""
    scope = await load_scope(ctx)
    typed = without_gloss(filled.get("expression") or "", scope.names)
    if len(typed) > _LONGEST_VALUE:
        # It cannot be offered, and Enter would send whatever was offered in its place.
        return []
    recent = (await names_of(ctx)).recent
    if not typed:
        found = await _to_start_from(ctx, scope, _still_readable(recent, scope))
    else:
        recent = [x for x in recent if x != typed and folded(typed) in folded(x)]
        found = await _growing_from(ctx, scope, typed, _still_readable(recent, scope))
    return [x for x in found if len(x[1]) <= _LONGEST_VALUE]


async def _growing_from(
    ctx: Context, scope: Scope, typed: str, recent: list[str]
) -> list[tuple[str, str]]:
    line = None
    try:
        line = read_line(typed, scope.names)
        first = [(await _describe(ctx, scope, line, typed), typed)]
        rest = completions(typed, scope.names, line, recent)
        if isinstance(line, AttackLine):
            is_foe = actors_for(ctx, scope, line.who)[0].foe_id is not None
            aimed = await aimed_lines(ctx, typed, is_foe)
            rest = [*aimed[:_MOST_TARGETS], *(x for x in rest if x not in aimed)]
    except Refusal as error:
        first = [(glossed(typed, str(error)), typed)]
        rest = completions(typed, scope.names, line, recent)
        if isinstance(error, Doubtful):
            rest = error.lines
        elif rest and _finishes(rest[0], typed, is_whole=line is not None):
            likeliest = rest.pop(0)
            first = await _described(ctx, scope, [likeliest]) or [_plain(scope, likeliest)]
    return [*first, *(_plain(scope, each) for each in rest[:24])]


def _finishes(completion: str, typed: str, is_whole: bool) -> bool:
    """Whether a completion goes on from what was typed, which if `is_whole` needs no more words."""
    whole, begun = (folded(x).replace("(", "") for x in (completion, typed))
    return whole.startswith(begun) and not (is_whole and whole.startswith(f"{begun} "))


def _still_readable(recent: list[str], scope: Scope) -> list[str]:
    """The first few of these lines that name no removed saved roll, table or character."""
    found = []
    for typed in recent[:_MOST_RECENT]:
        with suppress(Refusal):
            read_line(typed, scope.names)
            found.append(typed)
    return found


async def _to_start_from(ctx: Context, scope: Scope, recent: list[str]) -> list[tuple[str, str]]:
    shared = {x.id for name, each in scope.foes.items() for x in each if x.player.name != name}
    foes = {
        name: each
        for name, each in scope.foes.items()
        if name != each[0].player.name or each[0].id not in shared
    }
    attacks = attack_lines(scope.names, foes) if ctx.channel.has_fight else []
    recent = [x for x in recent if folded(x) not in attacks]
    fresh = [x for x in first_lines(scope.names) if folded(x) not in map(folded, recent + attacks)]
    found = await _described(ctx, scope, attacks)
    found += [*(_plain(scope, each) for each in recent), *await _described(ctx, scope, fresh)]
    own = [*scope.names.saved, *scope.names.tables]
    return [*found, *(_plain(scope, name) for name in own if name not in recent)]


async def _described(ctx: Context, scope: Scope, lines: list[str]) -> list[tuple[str, str]]:
    """Those of the lines that can be rolled, each with what it means."""
    found = []
    for typed in lines:
        with suppress(Refusal):
            found.append((await _describe(ctx, scope, read_line(typed, scope.names), typed), typed))
    return found


def _plain(scope: Scope, typed: str) -> tuple[str, str]:
    """A line shown as itself, or a saved roll's name beside what it holds."""
    return cards.closed(typed, scope.names.saved.get(typed)), typed


async def _describe(ctx: Context, scope: Scope, line: Line, typed: str) -> str:
    if isinstance(line, DiceLine):
        return cards.understood(line, typed, cards.dice(line, typed))
    if isinstance(line, TableLine):
        return cards.understood(line, typed, cards.table(line))
    who = line.side.who if isinstance(line, CheckLine) else line.who
    actors = actors_for(ctx, scope, who)
    actor, names = actors[0], [x.player.name for x in actors]
    name = None if who.roller is Roller.ACTIVE else side_name(names, who.roller is Roller.PARTY)
    match line:
        case AttackLine():
            meaning = await describe_attack(ctx, actor, line)
        case OldSchoolLine():
            meaning = describe_throw(ctx, actor, line.request)
        case AttemptLine():
            meaning = describe_attempt(ctx, actor, line.skill, line.modifier, line.level)
        case ExploreLine() if who.is_group:
            meaning = line.activity.value
        case ExploreLine():
            meaning = describe_exploring(ctx, actor, line.activity, line.modifier)
        case CheckLine():
            meaning = await _describe_check(ctx, scope, line)
    return cards.understood(line, typed, name, meaning)


async def _describe_check(ctx: Context, scope: Scope, line: CheckLine) -> str:
    if member := await challenged(ctx, line, line.visibility or Visibility.PUBLIC):
        return f"a challenge to the player of {member.sheet.name}"
    tasks = await group_tasks(ctx, scope, line, line.side, Visibility.PUBLIC)
    if line.opponent:
        others = await group_tasks(ctx, scope, line, line.opponent, Visibility.PUBLIC)
        ours, theirs = tasks[0], others[0]
        if Roller.PARTY in (line.side.who.roller, line.opponent.who.roller):
            return cards.party_opposed(line.side.request, line.opponent.request)
        sides = CheckOdds.of(ours.check), CheckOdds.of(same_target(theirs.check, ours.check))
        chance = opposed_odds(*sides, Method.EFFECT, ctx.settings.chain_rule)[Verdict.WIN]
        return cards.opposed(ours, theirs, len(others), chance)
    if line.side.who.roller is Roller.PARTY:
        return cards.party_check(line, tasks)
    automatic = ctx.settings.auto_success and tasks[0].check.is_routine and not line.purpose
    return cards.check(tasks[0], line.purpose, automatic)
