"""/opposed and the Oppose button: a check against another player or an NPC."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards import forms
from bot.cards import opposed as cards
from bot.cards.card import Form, note
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply, Retire, Say, Whisper
from bot.models.actions import Action
from bot.models.scenes import Contest, Doing, Task
from bot.play import publishing
from bot.play.characters.actors import Actor, own_actors, party_actors, register_player
from bot.play.options import VisibilityOption
from bot.play.traveller import choosing, contests
from bot.play.traveller.check_log import LoggedCheck
from bot.play.traveller.checks import standing_check
from bot.play.traveller.forms import asks_dice, from_form, offer_retry, refilled, tidied
from bot.play.traveller.options import (
    CheckOptions,
    MethodOption,
    NpcBanesOption,
    NpcBoonsOption,
    NpcModifierOption,
)
from bot.play.traveller.tasks import flat_modifier, read_rolled, read_task
from bot.store import log, scenes
from bot.store.scenes import Stored
from rules.characters.sheets import Traveller
from rules.characters.skills import JACK_OF_ALL_TRADES
from rules.errors import Refusal
from rules.player import Player
from rules.text import folded
from rules.traveller.checks import Check
from rules.traveller.opposed import Method
from rules.visibility import Visibility

_UNANSWERED = 0
_NPC = "NPC"
# Both sides of the last few rounds.
_ENTRIES_SHOWN = 8


class Opposed(commands.GroupCog, name="opposed", description="Traveller opposed checks"):
    """The /opposed commands, and the buttons that answer, repeat and start an opposed check."""

    @command("Challenge another player to an opposed check")
    async def player(
        self,
        ctx: Context,
        player: Annotated[Player, Option("Who you are up against")],
        options: CheckOptions,
        method: MethodOption = Method.EFFECT,
    ) -> Reply:
        challenger = await read_task(ctx, options)
        if player.user_id == ctx.user.user_id or challenger.is_of(player.user_id):
            raise Refusal(
                "You can't challenge yourself, or a player with their own character. "
                "For an NPC, use /opposed npc."
            )
        opponent = Task(Doing(await register_player(ctx, player)), Check())
        stored = await ctx.open_scene(Contest(challenger, opponent, method))
        challenge = Say(cards.challenge(stored.scene, stored.id))
        hidden = publishing.hiding_options(note("Your dice stay hidden until the answer."))
        return [hidden, challenge] if options.rolled else [challenge]

    @command("Roll an opposed check against an NPC, settled at once")
    async def npc(
        self,
        ctx: Context,
        options: CheckOptions,
        npc: Annotated[str, Option("The opponent's name, as in Guard", high=60)] = _NPC,
        npc_modifier: NpcModifierOption = 0,
        npc_boons: NpcBoonsOption = 0,
        npc_banes: NpcBanesOption = 0,
        npc_rolled: Annotated[str, Option("Real dice rolled for the opponent", high=30)] = "",
        method: MethodOption = Method.EFFECT,
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        challenger = await read_task(ctx, options, visibility)
        check = Check(flat_modifier(npc_modifier), boons=npc_boons, banes=npc_banes)
        entered = read_rolled(ctx, check, npc_rolled, visibility)
        opponent = Task(Doing(Player(ctx.user.user_id, npc)), check, entered)
        reply = await contests.roll_opposed(ctx, challenger, opponent, visibility, method)
        return [*reply, *await _word_on_stored_sheet(ctx, challenger.doing, npc, visibility)]

    @button(Action.ANSWER, changes=False)
    async def answer(self, ctx: Context, contest_id: int) -> Reply:
        stored, actors = await _challenge_to_answer(ctx, contest_id)
        if len(actors) > 1:
            return choosing.ask_who(actors, partial(Action.ANSWER_AS.id, contest_id))
        return [_answer_form(ctx, stored, actors[0])]

    @button(Action.ANSWER_AS, changes=False)
    async def answer_as(
        self, ctx: Context, contest_id: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        """Open the form for a chosen character, or for Try again."""
        stored, actors = await _challenge_to_answer(ctx, contest_id)
        form = _answer_form(ctx, stored, choosing.chosen(actors, character_id))
        return [await refilled(ctx, form, refused_id)]

    @button(Action.ANSWER_AS_FORM)
    async def answer_as_form(
        self, ctx: Context, contest_id: int, character_id: int, answers: Mapping[str, str]
    ) -> Reply:
        stored, actors = await _challenge_to_answer(ctx, contest_id)
        actor = choosing.chosen(actors, character_id)
        try:
            opponent = await read_task(ctx, from_form(answers), actor=actor)
        except Refusal as error:
            again = partial(Action.ANSWER_AS.id, contest_id, character_id)
            return await offer_retry(ctx, error, answers, again)
        contest = replace(stored.scene, opponent=opponent)
        return [Retire(), *await contests.roll_round(ctx, stored, contest)]

    @button(Action.ANSWER_FORM)
    async def answer_form(self, ctx: Context, contest_id: int, answers: Mapping[str, str]) -> Reply:
        """Take a form whose id names no character."""
        _, actors = await _challenge_to_answer(ctx, contest_id)
        return await self.answer_as_form(ctx, contest_id, choosing.id_of(actors[0]), answers)

    @button(Action.CALL_OFF)
    async def call_off(self, ctx: Context, contest_id: int) -> Reply:
        stored = await contests.at_round(ctx, contest_id, _UNANSWERED)
        ctx.require_player("call this off", *contests.sides(stored.scene))
        await ctx.close_scene(stored)
        return [Edit(cards.called_off(stored.scene, ctx.player.name))]

    @button(Action.OPPOSE_AGAIN, anywhere=True)
    async def again(self, ctx: Context, contest_id: int, revision: int) -> Reply:
        """Roll the round after round number `revision`, with both sheets as they are now."""
        stored = await contests.at_round(ctx, contest_id, revision)
        contest = stored.scene
        ctx.require_player("roll the next round", *contests.sides(contest))
        ctx.require_same_gm(contest)
        challenger, opponent = [await choosing.afresh(ctx, task) for task in contest.tasks]
        contest = replace(contest, challenger=challenger, opponent=opponent)
        return [Retire(), *await contests.roll_round(ctx, stored, contest)]

    @button(Action.CONTEST_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, contest_id: int) -> Reply:
        """Show the latest rounds of a blind contest, with Amend for each side."""
        here, user_id = ctx.channel.id, ctx.user.user_id
        rolls = await log.secrets_in_scene(ctx.db, here, user_id, contest_id, _ENTRIES_SHOWN)
        card = publishing.view(ctx, rolls)
        for stored in await scenes.find(ctx.db, here, Contest, contest_id):
            card = replace(card, buttons=cards.amend_sides(stored.scene, here, contest_id))
        return [Whisper(card)]

    @button(Action.OPPOSE, changes=False)
    async def oppose(self, ctx: Context, origin: int) -> Reply:
        check, actors = await _check_to_oppose(ctx, origin)
        if len(actors) > 1:
            return choosing.ask_who(actors, partial(Action.OPPOSE_AS.id, origin))
        return [_oppose_form(ctx, check, actors[0])]

    @button(Action.OPPOSE_AS, changes=False)
    async def oppose_as(
        self, ctx: Context, origin: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        """Open the form for a chosen character, or for Try again."""
        check, actors = await _check_to_oppose(ctx, origin)
        form = _oppose_form(ctx, check, choosing.chosen(actors, character_id))
        return [await refilled(ctx, form, refused_id)]

    @button(Action.OPPOSE_FORM)
    async def oppose_form(
        self, ctx: Context, origin: int, character_id: int, answers: Mapping[str, str]
    ) -> Reply:
        check, actors = await _check_to_oppose(ctx, origin)
        actor, visibility = choosing.chosen(actors, character_id), check.entry.visibility
        if _is_unnamed_npc(ctx, check, actor):
            actor = Actor(Player(ctx.user.user_id, tidied(answers).get("name") or _NPC))
        try:
            opponent = await read_task(ctx, from_form(answers), visibility, actor=actor)
        except Refusal as error:
            again = partial(Action.OPPOSE_AS.id, origin, character_id)
            return await offer_retry(ctx, error, answers, again)
        return await contests.roll_against(ctx, check.tried, opponent, visibility)


async def _challenge_to_answer(
    ctx: Context, contest_id: int
) -> tuple[Stored[Contest], list[Actor]]:
    """A challenge that the caller may answer, and the characters that they may answer with."""
    stored = await contests.at_round(ctx, contest_id, _UNANSWERED)
    challenged = stored.scene.opponent.doing.player
    ctx.require_player("answer this", challenged)
    is_own = challenged.user_id == ctx.user.user_id
    actors = (
        await choosing.playable(ctx) if is_own else choosing.travellers(await party_actors(ctx))
    )
    theirs = [x for x in actors if x.player.user_id == challenged.user_id]
    return stored, theirs or [Actor(challenged, by_gm=ctx.is_gm)]


def _answer_form(ctx: Context, stored: Stored[Contest], actor: Actor) -> Form:
    return forms.check(
        f"Answer {stored.scene.challenger.doing.player.name}",
        Action.ANSWER_AS_FORM.id(stored.id, choosing.id_of(actor)),
        character=actor.sheet,
        asks_dice=asks_dice(ctx, Visibility.PUBLIC),
    )


async def _check_to_oppose(ctx: Context, origin: int) -> tuple[LoggedCheck, list[Actor]]:
    """A check that the caller may see, and the characters that they may oppose it with."""
    check = await standing_check(ctx, origin)
    rolled_by = check.tried.task.doing.character_id
    actors = [x for x in await choosing.playable(ctx) if not x.sheet or x.character_id != rolled_by]
    if check.entry.user_id == ctx.user.user_id and all(x.sheet for x in actors):
        actors.append(Actor(ctx.user))
    return check, actors


def _is_unnamed_npc(ctx: Context, check: LoggedCheck, actor: Actor) -> bool:
    """Whether a roll with no sheet is for an NPC, as the GM's is and that of the check's player."""
    return not actor.sheet and (ctx.is_gm or check.entry.user_id == ctx.user.user_id)


def _oppose_form(ctx: Context, check: LoggedCheck, actor: Actor) -> Form:
    return forms.check(
        f"Oppose {check.tried.task.doing.player.name}",
        Action.OPPOSE_FORM.id(check.entry.interaction_id, choosing.id_of(actor)),
        character=actor.sheet,
        asks_dice=asks_dice(ctx, check.entry.visibility),
        asks_name=_is_unnamed_npc(ctx, check, actor),
    )


async def _word_on_stored_sheet(
    ctx: Context, challenger: Doing, npc: str, visibility: Visibility
) -> Reply:
    """If `npc` names one of the caller's Travellers, the line that would roll with that sheet."""
    for actor in await own_actors(ctx) if npc != _NPC else []:
        sheet = actor.sheet
        if isinstance(sheet, Traveller) and f" {folded(npc)} " in f" {folded(sheet.name)} ":
            skills = [x for x in sheet.skills if x.name.skill != JACK_OF_ALL_TRADES]
            best = str(max(skills, key=lambda x: x.level).name) if skills else "int"
            is_active = challenger.character_id == ctx.channel.character_id
            who = "" if is_active else f"{challenger.player.name}: "
            secret = "" if visibility is Visibility.PUBLIC else f" {visibility.value}"
            line = f"/roll {who}{challenger.skill or 'int'} vs {sheet.name}: {best}{secret}"
            return [Whisper(cards.sheet_unused(sheet.name, line.lower()))]
    return []
