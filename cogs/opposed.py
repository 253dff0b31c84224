"""/opposed and the Oppose button: a check against another player or an NPC."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.cards.card import note
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply, Retire, Whisper
from bot.play.characters.actor import Actor
from bot.play.characters.actors import find_actor, own_actors
from bot.play.rolls import publishing
from bot.play.rolls.options import VisibilityOption
from bot.play.rolls.publishing import require_repeatable
from bot.play.rolls.repeating import renewed
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller import contests
from bot.play.traveller.actions import ContestAction
from bot.play.traveller.cards import opposed as cards
from bot.play.traveller.options import (
    CheckOptions,
    MethodOption,
    NpcBanesOption,
    NpcBoonsOption,
    NpcModifierOption,
)
from bot.play.traveller.prompts import NPC, AnswerPrompt, OpposePrompt
from bot.play.traveller.stored_scenes import Contest
from bot.play.traveller.tasks import asked_visibility, make_task, read_task
from bot.readers.line.skills import best_skills
from bot.store import log, scenes
from rules.audience import Audience
from rules.characters.sheets import Traveller
from rules.player import Player
from rules.text import folded
from rules.traveller.opposed import Method
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility

# Both sides of the last few rounds.
_ENTRIES_SHOWN = 8


class Opposed(commands.GroupCog, name="opposed", description="Traveller opposed checks"):
    """The /opposed commands, and the buttons that answer, repeat and start an opposed check."""

    @command("Challenge another player to an opposed check", private=True)
    async def player(
        self,
        ctx: Context,
        player: Annotated[Player, Option("Who you are up against")],
        options: CheckOptions,
        method: MethodOption = Method.EFFECT,
    ) -> Reply:
        challenger = await read_task(ctx, options)
        challenge = await contests.challenge(
            ctx,
            challenger,
            RollSubject((await find_actor(ctx, None, player)).player),
            method=method,
        )
        hidden = publishing.hiding_options(note("Your dice stay hidden until the answer."))
        return [hidden, *challenge] if options.rolled else challenge

    @command("Roll an opposed check against an NPC, settled at once")
    async def npc(
        self,
        ctx: Context,
        options: CheckOptions,
        npc: Annotated[str, Option("The opponent's name, as in Guard", high=60)] = NPC,
        npc_modifier: NpcModifierOption = 0,
        npc_boons: NpcBoonsOption = 0,
        npc_banes: NpcBanesOption = 0,
        npc_rolled: Annotated[str, Option("Real dice rolled for the opponent", high=30)] = "",
        method: MethodOption = Method.EFFECT,
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        visibility = asked_visibility(options, visibility)
        challenger = await read_task(ctx, options, visibility)
        request = CheckRequest(modifier=npc_modifier, boons=npc_boons, banes=npc_banes)
        actor = Actor(Player(ctx.user.user_id, npc))
        opponent = await make_task(ctx, request, actor, visibility, rolled=npc_rolled, is_npc=True)
        reply = await contests.roll_opposed(ctx, challenger, opponent, visibility, method)
        return [*reply, *await _word_on_stored_sheet(ctx, challenger.subject, npc, visibility)]

    @button(ContestAction.ANSWER, changes=False)
    async def answer(self, ctx: Context, contest_id: int) -> Reply:
        return (await AnswerPrompt.load(ctx, contest_id)).open()

    @button(ContestAction.ANSWER_AS, changes=False)
    async def answer_as(
        self, ctx: Context, contest_id: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        return await (await AnswerPrompt.load(ctx, contest_id)).open_as(character_id, refused_id)

    @button(ContestAction.ANSWER_AS_FORM)
    async def answer_as_form(
        self, ctx: Context, contest_id: int, character_id: int, answers: Mapping[str, str]
    ) -> Reply:
        return await (await AnswerPrompt.load(ctx, contest_id)).submit(character_id, answers)

    @button(ContestAction.CALL_OFF)
    async def call_off(self, ctx: Context, contest_id: int) -> Reply:
        stored = await contests.at_round(ctx, contest_id, contests.UNANSWERED)
        ctx.require_player("call this off", *contests.sides(stored.scene))
        await ctx.close_scene(stored)
        return [Edit(cards.called_off(stored.scene, ctx.player.name))]

    @button(ContestAction.OPPOSE_AGAIN, anywhere=True)
    async def again(self, ctx: Context, contest_id: int, rounds: int) -> Reply:
        """Roll the round after round number `rounds`, with both sheets as they are now."""
        stored = await contests.at_round(ctx, contest_id, rounds)
        contest = stored.scene
        own = [x for x in contest.tasks if x.is_of(ctx.user.user_id)] or [contest.challenger]
        names = ", ".join(player.name for player in contests.sides(contest))
        require_repeatable(ctx, own[0].audience_in(contest.audience), names)
        challenger, opponent = [
            await renewed(ctx, task, contest.audience) for task in contest.tasks
        ]
        contest = replace(contest, challenger=challenger, opponent=opponent)
        return [Retire(), *await contests.roll_round(ctx, stored, contest)]

    @button(ContestAction.CONTEST_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, contest_id: int) -> Reply:
        """Show the latest rounds of a blind contest, with Amend for each side."""
        here, user_id = ctx.channel.id, ctx.viewer.keeper_id
        rolls = await log.secrets_in_scene(ctx.db, here, user_id, contest_id, _ENTRIES_SHOWN)
        card = publishing.view(ctx, rolls)
        for stored in await scenes.find(ctx.db, here, Contest, contest_id):
            card = replace(card, buttons=cards.amend_sides(stored.scene, here, contest_id))
        return [Whisper(card)]

    @button(ContestAction.OPPOSE, changes=False)
    async def oppose(self, ctx: Context, origin: int) -> Reply:
        return (await OpposePrompt.load(ctx, origin)).open()

    @button(ContestAction.OPPOSE_AS, changes=False)
    async def oppose_as(
        self, ctx: Context, origin: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        return await (await OpposePrompt.load(ctx, origin)).open_as(character_id, refused_id)

    @button(ContestAction.OPPOSE_FORM)
    async def oppose_form(
        self, ctx: Context, origin: int, character_id: int, answers: Mapping[str, str]
    ) -> Reply:
        return await (await OpposePrompt.load(ctx, origin)).submit(character_id, answers)


async def _word_on_stored_sheet(
    ctx: Context, challenger: RollSubject, npc: str, visibility: Visibility
) -> Reply:
    """If `npc` names one of the caller's Travellers, the line that would roll with that sheet."""
    for actor in await own_actors(ctx) if npc != NPC else []:
        sheet = actor.sheet
        if isinstance(sheet, Traveller) and f" {folded(npc)} " in f" {folded(sheet.name)} ":
            best = next((str(x.name) for x in best_skills(sheet)), "int")
            is_active = challenger.character_id == ctx.channel.character_id
            who = "" if is_active else f"{challenger.player.name}: "
            secret = "" if Audience(visibility).is_open else f" {visibility.value}"
            line = f"/roll {who}{challenger.skill or 'int'} vs {sheet.name}: {best}{secret}"
            return [Whisper(cards.sheet_unused(sheet.name, line.lower()))]
    return []
