"""/ask: the GM calls for a check, and one card collects the results."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards import calls as cards
from bot.cards import checks, forms
from bot.cards.card import Card, Form
from bot.cards.groups import left_out
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply, Retire, Say, Whisper
from bot.models.actions import Action
from bot.models.entries import Kind
from bot.models.scenes import Call, Chain, Task
from bot.play import publishing
from bot.play.characters.actors import Actor, active_actor, register_player
from bot.play.options import LabelOption, VisibilityOption
from bot.play.traveller import calls, chains, choosing
from bot.play.traveller.calls import MAX_ANSWERS as MAX_ANSWERS
from bot.play.traveller.calls import CallInPlay
from bot.play.traveller.forms import asks_dice, from_form, offer_retry, refilled
from bot.play.traveller.options import (
    BanesOption,
    BoonsOption,
    DifficultyOption,
    ModifierOption,
    TimeframeOption,
    suggest_core_skills,
)
from bot.play.traveller.tasks import flat_modifier
from bot.store.scenes import Stored
from rules.characters import skills
from rules.characters.sheets import ALL_CHARACTERISTICS
from rules.errors import Refusal
from rules.player import Player
from rules.traveller.checks import Check, Difficulty
from rules.visibility import Visibility


class Ask(commands.Cog):
    """/ask, and the buttons that answer a call."""

    # Deferred in private, since a chain can make the call blind.
    @command("Call for a check from one player or everyone (GM)", private=True)
    async def ask(
        self,
        ctx: Context,
        skill: Annotated[
            str, Option("The skill to roll", high=60, suggest=suggest_core_skills)
        ] = "",
        characteristic: Annotated[
            str, Option("The characteristic to add", choices={x: x for x in ALL_CHARACTERISTICS})
        ] = "",
        difficulty: DifficultyOption = Difficulty.AVERAGE,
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
        skills.refuse_near_miss(skill)
        situation = flat_modifier(modifier, "situation")
        check = Check(situation, difficulty, boons=boons, banes=banes, timeframe=timeframe)
        asked = await register_player(ctx, player) if player else None
        joined = await chains.find(ctx, chain) if chain else None
        if joined:
            visibility = _visibility_in(ctx, joined, visibility)
        call = Call(
            asked,
            skill,
            characteristic,
            label,
            check,
            visibility,
            gm_id=ctx.secret_owner(visibility),
            caller_id=ctx.user.user_id,
            chain_id=joined.id if joined else None,
        )
        play = CallInPlay(await ctx.open_scene(call), joined)
        ctx.log(Kind.NOTE, cards.logged(call), ctx.user, scene_id=play.id)
        card = Say(replace(play.card(), mention=[asked.user_id] if asked else []))
        if visibility is Visibility.BLIND:
            return [*publishing.answer_gm_privately(ctx, cards.whole(call, play.chain)), card]
        return [card]

    @button(Action.ROLL_CALLED)
    async def roll(self, ctx: Context, call_id: int) -> Reply:
        return await _choose_roller(ctx, call_id, helper=False)

    @button(Action.HELP_CALLED)
    async def help(self, ctx: Context, call_id: int) -> Reply:
        return await _choose_roller(ctx, call_id, helper=True)

    @button(Action.CALLED_AS)
    async def roll_as(
        self, ctx: Context, call_id: int, helper: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        """Answer for a chosen character, or open their form for Try again."""
        play = await calls.load_open(ctx, call_id)
        actor = choosing.chosen(await calls.answerers(ctx, play.call), character_id)
        if not refused_id and (task := await calls.from_sheet(ctx, play.call, actor)):
            return await _answer(ctx, play, [task], bool(helper), on_card=False)
        form = _form(ctx, play, actor, bool(helper), on_card=False)
        return [await refilled(ctx, form, refused_id)]

    @button(Action.CALLED_AS_FORM)
    async def roll_as_form(
        self,
        ctx: Context,
        call_id: int,
        helper: int,
        character_id: int,
        on_card: int,
        answers: Mapping[str, str],
    ) -> Reply:
        play = await calls.load_open(ctx, call_id)
        call = play.call
        actor = choosing.chosen(await calls.answerers(ctx, call), character_id)
        try:
            options = from_form(answers, call.characteristic)
            task = await calls.from_options(ctx, call, actor, options)
        except Refusal as error:
            again = partial(Action.CALLED_AS.id, call_id, helper, character_id)
            return await offer_retry(ctx, error, answers, again)
        return await _answer(ctx, play, [task], bool(helper), bool(on_card))

    @button(Action.CALLED_FORM)
    async def roll_form(self, ctx: Context, call_id: int, answers: Mapping[str, str]) -> Reply:
        """Take a form whose id names no character."""
        character_id = choosing.id_of(active_actor(ctx))
        return await self.roll_as_form(ctx, call_id, False, character_id, True, answers)

    @button(Action.ROLL_FOR_THE_REST)
    async def roll_for_the_rest(self, ctx: Context, call_id: int, helper: int) -> Reply:
        """Roll for each of the party that has not answered, as far as their sheets allow."""
        play = await calls.load_open(ctx, call_id)
        ctx.require_gm("roll for the party")
        rest, dead = await calls.the_rest(ctx, play.call)
        if not rest:
            raise Refusal(
                "Every living Traveller in the party has rolled. /party show says who is in it."
            )
        read = [(actor, await calls.from_sheet(ctx, play.call, actor)) for actor in rest]
        tasks = [task for _, task in read if task]
        reply = await _answer(ctx, play, tasks, bool(helper), on_card=False) if tasks else []
        if unsettled := [actor for actor, task in read if task is None]:
            button_id = partial(Action.CALLED_AS.id, call_id, helper)
            reply.append(Whisper(cards.not_rolled(choosing.choices(unsettled, button_id))))
        if dead:
            reply.append(Whisper(Card(lines=left_out([x.player.name for x in dead]))))
        return reply

    @button(Action.CLOSE_CALL)
    async def close(self, ctx: Context, call_id: int) -> Reply:
        play = await calls.load(ctx, call_id)
        ctx.require_gm("close a called check")
        stored = await ctx.save_scene(play.stored, replace(play.call, closed=True))
        return [Edit(replace(play, stored=stored).card())]

    @button(Action.CALL_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, call_id: int) -> Reply:
        """Show every result, with buttons to amend them and to roll for those who have not."""
        play = await calls.load(ctx, call_id)
        call = play.call
        is_public = call.visibility is Visibility.PUBLIC
        if not (ctx.may_act_as_gm if is_public else call.gm_id == ctx.user.user_id):
            raise publishing.gm_view_refusal(ctx)
        buttons = []
        rest, _ = await calls.the_rest(ctx, call)
        if rest and not call.closed:
            buttons.append(cards.roll_for_the_rest(call_id, helper=False))
            if play.chain:
                buttons.append(cards.roll_for_the_rest(call_id, helper=True))
        buttons = checks.in_rows([*buttons, *play.amend_buttons()])
        return [Whisper(replace(cards.whole(call, play.chain), buttons=buttons))]


def _visibility_in(ctx: Context, joined: Stored[Chain], asked: Visibility) -> Visibility:
    """The visibility of a call whose answers join a chain, which is the chain's own."""
    chain = joined.scene
    ctx.require_same_gm(chain)
    if chain.visibility is Visibility.PRIVATE:
        raise Refusal(f"{chain.label} is private, so others can't roll in it. Try a blind chain.")
    if asked not in (Visibility.PUBLIC, chain.visibility):
        raise Refusal(
            f"{chain.label} is a {chain.visibility.value} chain, so its links can't be "
            f"{asked.value}. Leave visibility out, or pick another chain."
        )
    return chain.visibility


async def _choose_roller(ctx: Context, call_id: int, helper: bool) -> Reply:
    play = await calls.load_open(ctx, call_id)
    actors = await calls.answerers(ctx, play.call)
    # The GM is always asked before a roll is made for a player.
    if len(actors) > 1 or actors[0].by_gm:
        choices = choosing.choices(actors, partial(Action.CALLED_AS.id, call_id, int(helper)))
        card = forms.who_rolls(choices)
        if sum(x.by_gm for x in actors) > 1:
            buttons = [cards.roll_for_the_rest(call_id, helper), *card.buttons]
            card = replace(card, buttons=checks.in_rows(buttons))
        return [Whisper(card)]
    if task := await calls.from_sheet(ctx, play.call, actors[0]):
        return await _answer(ctx, play, [task], helper, on_card=True)
    return [_form(ctx, play, actors[0], helper, on_card=True)]


def _form(ctx: Context, play: CallInPlay, actor: Actor, helper: bool, on_card: bool) -> Form:
    call = play.call
    return forms.check(
        f"Roll {call.skill or 'the check'}",
        Action.CALLED_AS_FORM.id(play.id, int(helper), choosing.id_of(actor), int(on_card)),
        character=actor.sheet,
        called=(call.skill, call.characteristic),
        asks_dice=asks_dice(ctx, call.visibility),
    )


async def _answer(
    ctx: Context, play: CallInPlay, tasks: list[Task], helper: bool, on_card: bool
) -> Reply:
    """Roll these answers and show the call.

    Its card is edited if the press was `on_card`. A press anywhere else cannot reach that card, so
    a fresh one is posted.
    """
    for task in tasks:
        play = await calls.answer(ctx, play, task, helper)
    call, card = play.call, play.card()
    private: Reply = []
    if call.visibility is not Visibility.PUBLIC and any(task.doing.by_gm for task in tasks):
        private = publishing.answer_gm_privately(ctx, cards.whole(call, play.chain))
        if call.visibility is Visibility.PRIVATE:
            return [Retire(), *private]
    elif call.visibility is Visibility.PRIVATE:
        private = [Whisper(checks.card(call.answers[-1].task, call.answers[-1].result))]
    if call.player and ctx.gm_id and not ctx.is_gm:
        # The only answer is in, so the GM acts next, and an edit would not tell them.
        return [Retire(), Say(replace(card, mention=[ctx.gm_id])), *private]
    return [Edit(card), *private] if on_card else [Retire(), Say(card), *private]
