"""/ask: the GM calls for a check, and one card collects the results."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards.card import Card, in_rows
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply, Whisper
from bot.play.rolls import publishing
from bot.play.rolls.options import LabelOption, VisibilityOption
from bot.play.traveller import calls, chains, rollers
from bot.play.traveller.actions import CallAction
from bot.play.traveller.cards import calls as cards
from bot.play.traveller.options import (
    DIFFICULTY,
    BanesOption,
    BoonsOption,
    ModifierOption,
    TimeframeOption,
    suggest_core_skills,
)
from bot.play.traveller.prompts import CallPrompt
from bot.readers.line.called import read_skill
from rules.characters.sheets import ALL_CHARACTERISTICS
from rules.errors import Refusal
from rules.player import Player
from rules.traveller.checks import Difficulty
from rules.visibility import Visibility, most_secret


class Ask(commands.Cog):
    """/ask, and the buttons that answer a call."""

    # Deferred in private, since a chain can make the call blind.
    @command("Call for a check from one player or everyone (GM)", private=True)
    async def ask(
        self,
        ctx: Context,
        skill: Annotated[
            str,
            Option(
                "The skill, with any words of /roll, as in recon int 10+ blind",
                high=100,
                suggest=suggest_core_skills,
            ),
        ] = "",
        characteristic: Annotated[
            str, Option("The characteristic to add", choices={x: x for x in ALL_CHARACTERISTICS})
        ] = "",
        difficulty: Annotated[Difficulty | None, DIFFICULTY] = None,
        modifier: ModifierOption = 0,
        boons: BoonsOption = 0,
        banes: BanesOption = 0,
        timeframe: TimeframeOption = None,
        label: LabelOption = "",
        player: Annotated[Player | None, Option("Who must roll; everyone if left out")] = None,
        visibility: VisibilityOption = Visibility.PUBLIC,
        chain: Annotated[
            str | None,
            Option(
                "A chain for the answers to join, as links or helpers",
                suggest=chains.suggest_chains,
            ),
        ] = None,
    ) -> Reply:
        ctx.require_gm("call for a check")
        called = read_skill(skill, None, for_sheets=True)
        if "skill_level" in called.said or " " in called.said.get("characteristic", ""):
            raise Refusal("Each character brings their own level and score. Name them alone.")
        request = called.with_options(
            characteristic=characteristic,
            target=difficulty and difficulty.value,
            modifier=modifier,
            boons=boons,
            banes=banes,
            timeframe=timeframe,
        )
        visibility = most_secret(visibility, called.visibility)
        return await calls.open_call(
            ctx, request, called.label_with(label), player, visibility, chain
        )

    @button(CallAction.ROLL_CALLED)
    async def roll(self, ctx: Context, call_id: int) -> Reply:
        return await (await CallPrompt.load(ctx, call_id, helper=0, on_card=1)).start()

    @button(CallAction.HELP_CALLED)
    async def help(self, ctx: Context, call_id: int) -> Reply:
        return await (await CallPrompt.load(ctx, call_id, helper=1, on_card=1)).start()

    @button(CallAction.CALLED_AS)
    async def roll_as(
        self, ctx: Context, call_id: int, helper: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        """Answer for a chosen character, or open their form for Try again."""
        prompt = await CallPrompt.load(ctx, call_id, helper, on_card=0)
        return await prompt.open_as(character_id, refused_id)

    @button(CallAction.CALLED_AS_FORM)
    async def roll_as_form(
        self,
        ctx: Context,
        call_id: int,
        helper: int,
        character_id: int,
        on_card: int,
        answers: Mapping[str, str],
    ) -> Reply:
        prompt = await CallPrompt.load(ctx, call_id, helper, on_card)
        return await prompt.submit(character_id, answers)

    @button(CallAction.ROLL_FOR_THE_REST)
    async def roll_for_the_rest(self, ctx: Context, call_id: int, helper: int) -> Reply:
        """Roll for each of the party that has not answered, as far as their sheets allow."""
        play = await calls.load_open(ctx, call_id)
        ctx.require_gm("roll for the party")
        rest = (await calls.the_rest(ctx, play.call)).required(
            "Every living Traveller in the party that you can roll for has rolled."
        )
        read = [(actor, await calls.from_sheet(ctx, play.call, actor)) for actor in rest.actors]
        tasks = [task for _, task in read if task]
        reply = await calls.answer(ctx, play, tasks, bool(helper), on_card=False) if tasks else []
        if unsettled := [actor for actor, task in read if task is None]:
            button_id = partial(CallAction.CALLED_AS.id, call_id, helper)
            reply.append(Whisper(cards.not_rolled(rollers.choices(unsettled, button_id))))
        if rest.absent:
            reply.append(Whisper(Card(lines=rest.left_out)))
        return reply

    @button(CallAction.CLOSE_CALL)
    async def close(self, ctx: Context, call_id: int) -> Reply:
        play = await calls.load(ctx, call_id)
        ctx.require_gm("close a called check")
        stored = await ctx.save_scene(play.stored, replace(play.call, closed=True))
        return [Edit(replace(play, stored=stored).card())]

    @button(CallAction.CALL_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, call_id: int) -> Reply:
        """Show every result, with buttons to amend them and to roll for those who have not."""
        play = await calls.load(ctx, call_id)
        call = play.call
        audience = call.audience
        if not (ctx.may_act_as_gm if audience.is_open else audience.is_kept_by(ctx.viewer)):
            raise publishing.gm_view_refusal(ctx)
        buttons = []
        rest = await calls.the_rest(ctx, call)
        if rest.actors and not call.closed:
            buttons.append(cards.roll_for_the_rest(call_id, helper=False))
            if play.chain:
                buttons.append(cards.roll_for_the_rest(call_id, helper=True))
        buttons = in_rows([*buttons, *play.amend_buttons()])
        card = cards.whole(call, play.chain)
        return [Whisper(replace(card, lines=[*card.lines, *rest.left_out], buttons=buttons))]
