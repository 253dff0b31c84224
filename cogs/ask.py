"""/ask: the GM calls for a check, and one card collects the results."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.actions import Action
from bot.cards import calls as cards
from bot.cards import checks, forms
from bot.entries import Kind, Visibility
from bot.handlers import button, command
from bot.messages import Edit, Reply, Retire, Say, Whisper
from bot.options import Option
from bot.scenes import Call, Task, Tried
from bot.store.scenes import Stored
from bot.table import Table
from cogs.common import secrecy
from cogs.common.check_options import (
    BanesOption,
    BoonsOption,
    CheckOptions,
    DifficultyOption,
    LabelOption,
    ModifierOption,
    TimeframeOption,
    lump,
    read_rolled,
    read_task,
    roll_lone,
    suggest_core_skills,
)
from cogs.common.forms import LEVEL_WANTED, asks_dice, from_form
from cogs.common.secrecy import VisibilityOption
from cogs.common.sheets import drawn_in
from rules.characters import skills
from rules.characters.sheets import CHARACTERISTICS, Traveller
from rules.errors import Refusal
from rules.player import Player
from rules.traveller.checks import Check, Difficulty

MAX_ANSWERS = 25


class Ask(commands.Cog):
    @command("Call for a check from one player or everyone (GM)")
    async def ask(
        self,
        table: Table,
        skill: Annotated[
            str, Option("The skill to roll", high=60, suggest=suggest_core_skills)
        ] = "",
        characteristic: Annotated[
            str, Option("The characteristic to add", choices={x: x for x in CHARACTERISTICS})
        ] = "",
        difficulty: DifficultyOption = Difficulty.AVERAGE,
        modifier: ModifierOption = 0,
        boons: BoonsOption = 0,
        banes: BanesOption = 0,
        timeframe: TimeframeOption = None,
        label: LabelOption = "",
        player: Annotated[Player | None, Option("Who must roll; everyone if left out")] = None,
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        table.require_gm("call for a check")
        skills.refuse_near_miss(skill)
        situation = lump(modifier, "situation")
        check = Check(situation, difficulty, boons=boons, banes=banes, timeframe=timeframe)
        asked = await drawn_in(table, player) if player else None
        call = Call(
            asked, skill, characteristic, label, check, visibility, table.keeper(visibility)
        )
        stored = await table.open_scene(call)
        card = replace(cards.card(call, stored.id), mention=[asked.user_id] if asked else [])
        hidden = (
            secrecy.gm_first(table, cards.whole(call)) if visibility is Visibility.BLIND else []
        )
        return [*hidden, Say(card)]

    @button(Action.ROLL_CALLED)
    async def roll(self, table: Table, call_id: int) -> Reply:
        stored = await _call_to_answer(table, call_id)
        call = stored.scene
        options = CheckOptions(skill=call.skill, characteristic=call.characteristic)
        if task := await _from_sheet(table, options, call):
            return await _answer(table, stored, task)
        form = forms.check(
            f"Roll {call.skill or 'the check'}",
            Action.CALLED_FORM.id(call_id),
            character=table.channel.character,
            called=(call.skill, call.characteristic),
            asks_dice=asks_dice(table, call.visibility),
        )
        return [form]

    @button(Action.CALLED_FORM)
    async def roll_form(self, table: Table, call_id: int, answers: Mapping[str, str]) -> Reply:
        stored = await _call_to_answer(table, call_id)
        call = stored.scene
        options = from_form(answers, call.characteristic)
        if call.skill and options.skill_level is None:
            raise Refusal(LEVEL_WANTED)
        options = replace(
            options,
            skill=options.skill or call.skill,
            characteristic=options.characteristic or call.characteristic,
        )
        task = await read_task(table, replace(options, rolled=""), call.visibility)
        return await _answer(table, stored, task, options.rolled)

    @button(Action.CLOSE_CALL)
    async def close(self, table: Table, call_id: int) -> Reply:
        stored = await _open_call(table, call_id)
        table.require_gm("close a called check")
        stored = await table.save_scene(stored, replace(stored.scene, closed=True))
        return [Edit(cards.card(stored.scene, call_id))]

    @button(Action.CALL_GM_VIEW, changes=False)
    async def gm_view(self, table: Table, call_id: int) -> Reply:
        call = (await table.scene(Call, call_id)).scene
        if call.gm_id != table.user.user_id:
            raise secrecy.not_theirs(table)
        return [Whisper(cards.whole(call))]


async def _open_call(table: Table, call_id: int) -> Stored[Call]:
    stored = await table.scene(Call, call_id)
    if stored.scene.closed:
        raise Refusal("The GM has closed that check.")
    return stored


async def _call_to_answer(table: Table, call_id: int) -> Stored[Call]:
    stored = await _open_call(table, call_id)
    call, user_id = stored.scene, table.user.user_id
    table.require_same_keeper(call)
    if call.player and call.player.user_id != user_id:
        raise Refusal(f"That check is for {call.player.name}.")
    if any(answer.task.doing.player.user_id == user_id for answer in call.answers):
        raise Refusal("You have already rolled for that check.")
    if len(call.answers) >= MAX_ANSWERS:
        raise Refusal(f"A called check takes {MAX_ANSWERS} rolls at most. Use /check.")
    return stored


async def _from_sheet(table: Table, options: CheckOptions, call: Call) -> Task | None:
    """The caller's check, if they have a sheet that answers the call without a question."""
    if not isinstance(table.channel.character, Traveller):
        return None
    try:
        return await read_task(table, options, call.visibility)
    except Refusal:
        return None


async def _answer(table: Table, stored: Stored[Call], own: Task, rolled: str = "") -> Reply:
    call, called = stored.scene, stored.scene.check
    check = replace(
        called,
        modifiers=own.check.modifiers + called.modifiers,
        boons=own.check.boons + called.boons,
        banes=own.check.banes + called.banes,
    )
    doing = replace(own.doing, skill=own.doing.skill or call.skill, label=call.label)
    entered = read_rolled(table, check, rolled, call.visibility)
    task = replace(own, doing=doing, check=check, entered=entered)
    result = roll_lone(table, task)
    call = replace(call, answers=(*call.answers, Tried(task, result)))
    await table.save_scene(stored, call)
    own_card = checks.card(task, result)
    table.log(Kind.CHECK, own_card, doing.player, call.visibility, thrown=result.thrown)
    private: Reply = [Whisper(own_card)] if call.visibility is Visibility.PRIVATE else []
    card = cards.card(call, stored.id)
    if call.player and table.gm_id and not table.is_gm:
        # The only answer is in, so the GM acts next, and an edit would not tell them.
        return [Retire(), Say(replace(card, mention=[table.gm_id])), *private]
    return [Edit(card), *private]
