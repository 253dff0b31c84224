"""The Explore button: a thief's skills, listening, searching and forcing doors."""

import zlib
from collections.abc import Sequence

from discord.ext import commands

from bot.cards.card import Button, Card, gm_view
from bot.cards.markdown import clip, escape, short
from bot.charts.labels import plain_chance
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.decorators import button
from bot.interactions.replies import Edit, Reply, Whisper
from bot.play.characters.actor import Actor
from bot.play.characters.actors import active_actor, own_actors, party_members, reachable_actors
from bot.play.characters.party import Rollers, muster, whole_party
from bot.play.delve import exploring, timekeeping
from bot.play.delve.actions import ClockAction, ExploreAction, OnPress
from bot.play.delve.cards import clock_buttons
from bot.play.delve.cards import exploring as cards
from rules.characters.sheets import Adventurer, Thief
from rules.dungeon import chances
from rules.dungeon.attempts import Progress
from rules.dungeon.exploring import Activity, Feat, chance_of
from rules.dungeon.thief import Job
from rules.errors import Refusal

# A button's id says who acts by one number. A character's is its id plus `_FIRST_CHARACTER`.
_IN_PERSON = 0
_WHOLE_PARTY = 1
_FIRST_CHARACTER = 2

_ACTIONS = {
    Activity.LISTEN: ExploreAction.LISTEN,
    Activity.SEARCH: ExploreAction.SEARCH,
    Activity.FORCE_DOOR: ExploreAction.FORCE_DOOR,
}


class Explore(commands.Cog):
    """The private menu behind Explore. Its buttons carry the menu's interaction and who acts."""

    @button(ExploreAction.EXPLORE, changes=False)
    async def open_menu(self, ctx: Context, origin: int = 0, attempt_origin: int = 0) -> Reply:
        """Open the menu. The numbers are those of a GM view for which the card had no room."""
        has_view = origin and ctx.may_act_as_gm
        for_gm = [gm_view(ClockAction.CLOCK_GM_VIEW, origin, attempt_origin)] if has_view else []
        if party := muster(ctx, await party_members(ctx) if ctx.is_gm else []).actors:
            return [Whisper(await _party_menu(ctx, party, for_gm))]
        return [Whisper(await _menu(ctx, active_actor(ctx), for_gm))]

    @button(ExploreAction.EXPLORE_AS, changes=False)
    async def switch_character(self, ctx: Context, who: int) -> Reply:
        actor = await _actor(ctx, who)
        return [Edit(await _menu(ctx, actor))]

    @button(ExploreAction.EXPLORE_SKILL, once=True)
    async def skill(self, ctx: Context, _drawn_at: int, who: int, skill_key: int) -> Reply:
        actor = await _actor(ctx, who)
        for title in _jobs(ctx, actor):
            if _key(title) == skill_key:
                return _closing_menu(await exploring.attempt_skill(ctx, actor, title))
        raise Refusal(f"{actor.player.name} can't try that skill any more. Press Explore again.")

    @button(ExploreAction.LISTEN, once=True)
    async def listen(self, ctx: Context, _drawn_at: int, who: int) -> Reply:
        return await _explore(ctx, await _rollers(ctx, who), Activity.LISTEN)

    @button(ExploreAction.SEARCH, once=True)
    async def search(self, ctx: Context, _drawn_at: int, who: int) -> Reply:
        return await _explore(ctx, await _rollers(ctx, who), Activity.SEARCH)

    @button(ExploreAction.FORCE_DOOR, once=True)
    async def force_door(self, ctx: Context, _drawn_at: int, who: int) -> Reply:
        strongest = _strongest(ctx, (await _rollers(ctx, who)).actors)
        return await _explore(ctx, Rollers([strongest]), Activity.FORCE_DOOR)


async def _explore(ctx: Context, rollers: Rollers, activity: Activity) -> Reply:
    return _closing_menu(await exploring.explore(ctx, rollers, activity))


def _closing_menu(reply: Reply) -> Reply:
    first, *rest = reply
    return (
        [Edit(first.card), *rest] if isinstance(first, Whisper) else [timekeeping.DISMISSED, *reply]
    )


def _number(actor: Actor) -> int:
    return _IN_PERSON if actor.character_id is None else _FIRST_CHARACTER + actor.character_id


async def _actor(ctx: Context, who: int) -> Actor:
    """The one whom a button's number stands for, if the presser may still act for them."""
    for actor in [Actor(ctx.user)] if who == _IN_PERSON else await reachable_actors(ctx):
        if _number(actor) == who:
            return actor
    raise Refusal(f"{OUT_OF_DATE} Press Explore again.")


async def _rollers(ctx: Context, who: int) -> Rollers:
    if who == _WHOLE_PARTY and ctx.is_gm:
        return whole_party(ctx, await party_members(ctx))
    return Rollers([await _actor(ctx, who)])


def _key(skill_title: str) -> int:
    """A number for a skill's name, which stays right when the sheet's skills change."""
    return zlib.crc32(skill_title.encode())


def _jobs(ctx: Context, actor: Actor) -> dict[str, Job]:
    if not isinstance(actor.sheet, Adventurer):
        return {}
    return chances.jobs_of(actor.sheet, actor.sheet.level, ctx.settings.thief_rules)


def _strongest(ctx: Context, actors: Sequence[Actor]) -> Actor:
    rules = ctx.settings.thief_rules
    return max(actors, key=lambda x: chance_of(x.sheet, Feat.FORCE_DOOR, rules).share)


def _activities(ctx: Context, who: int) -> list[Button]:
    return [Button(x.value, _ACTIONS[x].id(ctx.interaction_id, who)) for x in Activity]


def _switches(actors: Sequence[Actor]) -> list[Button]:
    return [
        Button(f"As {clip(x.player.name, 16)}", ExploreAction.EXPLORE_AS.id(_number(x)))
        for x in actors
    ]


def _clock_buttons(ctx: Context, user_id: int | None) -> list[Button]:
    """Rest, and the ways to go on with or leave a user's two latest attempts."""
    view = timekeeping.clock_view(ctx, OnPress.DISMISS)
    buttons, every = [clock_buttons.rest(view)], view.clock.attempts
    theirs = [attempt for attempt in every if attempt.player.user_id == user_id]
    for attempt in theirs[-2:]:
        is_stopped = attempt.progress is Progress.STOPPED
        go_on, leave = ("Resume", "Give up") if is_stopped else ("Continue", "Stop")
        if len(theirs) > 1:
            go_on, leave = (clock_buttons.named(verb, attempt, every) for verb in (go_on, leave))
        leaving = clock_buttons.give_up if is_stopped else clock_buttons.stop
        buttons += [clock_buttons.carry_on(go_on, attempt, view), leaving(leave, attempt, view)]
    return buttons


async def _party_menu(ctx: Context, party: Sequence[Actor], for_gm: Sequence[Button]) -> Card:
    names = ", ".join(short(actor.player.name, 24) for actor in party)
    strongest = short(_strongest(ctx, party).player.name, 24)
    lines = [names, f"All listen and search. {strongest} forces a door."]
    npcs = [actor for actor in await own_actors(ctx) if isinstance(actor.sheet, Adventurer)]
    clock = [*_clock_buttons(ctx, None), *for_gm]
    groups = [_activities(ctx, _WHOLE_PARTY), clock, _switches([*party, *npcs])]
    return cards.menu("The party explores", lines, groups)


async def _menu(ctx: Context, actor: Actor, for_gm: Sequence[Button] = ()) -> Card:
    who, jobs = _number(actor), _jobs(ctx, actor)
    lines = [exploring.describe_exploring(ctx, actor, activity) for activity in Activity]
    if actor.sheet is None:
        lines.append("For your own chances: `/character add sheet:Wren, thief 3`")
    if isinstance(actor.sheet, Thief):
        try:
            ctx.settings.thief_table.require_level(actor.sheet.level)
        except Refusal as beyond:
            lines.append(escape(str(beyond)))
    skills = [
        Button(
            f"{clip(title, 20)} {plain_chance(job)}",
            ExploreAction.EXPLORE_SKILL.id(ctx.interaction_id, who, _key(title)),
        )
        for title, job in jobs.items()
    ]
    in_party = {member.character_id for member in await party_members(ctx)} - {actor.character_id}
    others = [each for each in await own_actors(ctx) if each.character_id in in_party]
    last = [*_clock_buttons(ctx, actor.player.user_id), *for_gm, *_switches(others)]
    first = _activities(ctx, who)
    room = cards.MOST_BUTTONS - len(first) - len(last)
    if len(skills) > room:
        lines.append("Not every skill fits here. `/roll` takes any by name.")
    groups = [first, skills[: max(room, 0)], last]
    return cards.menu(f"{actor.player.name} explores", lines, groups)
