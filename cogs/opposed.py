"""/opposed: a check against another player or an NPC."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.actions import Action
from bot.cards import forms
from bot.cards import opposed as cards
from bot.cards.card import note
from bot.entries import Kind, Visibility
from bot.handlers import button, command
from bot.messages import Edit, Reply, Retire, Say
from bot.options import Option
from bot.scenes import Contest, Doing, Task
from bot.store.scenes import Stored
from bot.table import Table
from cogs.common import secrecy
from cogs.common.check_options import (
    CheckOptions,
    MethodOption,
    NpcBanesOption,
    NpcBoonsOption,
    NpcModifierOption,
    lump,
    read_rolled,
    read_task,
)
from cogs.common.forms import asks_dice, from_form
from cogs.common.secrecy import VisibilityOption
from cogs.common.sheets import acting, drawn_in
from rules.errors import Refusal
from rules.player import Player
from rules.traveller.checks import Check
from rules.traveller.odds import Footing, opposed_odds
from rules.traveller.opposed import Method, Verdict, oppose, same_target

_UNANSWERED = 0


class Opposed(commands.GroupCog, name="opposed", description="Traveller opposed checks"):
    @command("Challenge another player to an opposed check")
    async def player(
        self,
        table: Table,
        player: Annotated[Player, Option("Who you are up against")],
        options: CheckOptions,
        method: MethodOption = Method.EFFECT,
    ) -> Reply:
        if player.user_id == table.user.user_id:
            raise Refusal("You can't challenge yourself. For an NPC, use /opposed npc.")
        opponent = Task(Doing(await drawn_in(table, player)), Check())
        stored = await table.open_scene(Contest(await read_task(table, options), opponent, method))
        challenge = Say(cards.challenge(stored.scene, stored.id))
        hidden = secrecy.hiding_options(note("Your dice stay hidden until the answer."))
        return [hidden, challenge] if options.rolled else [challenge]

    @command("Roll an opposed check against an NPC, settled at once")
    async def npc(
        self,
        table: Table,
        options: CheckOptions,
        npc: Annotated[str, Option("The opponent's name, as in Guard", high=60)] = "NPC",
        npc_modifier: NpcModifierOption = 0,
        npc_boons: NpcBoonsOption = 0,
        npc_banes: NpcBanesOption = 0,
        npc_rolled: Annotated[str, Option("Real dice rolled for the opponent", high=30)] = "",
        method: MethodOption = Method.EFFECT,
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        challenger = await read_task(table, options, visibility)
        check = Check(lump(npc_modifier), boons=npc_boons, banes=npc_banes)
        entered = read_rolled(table, check, npc_rolled, visibility)
        opponent = Task(Doing(Player(table.user.user_id, npc)), check, entered)
        contest = Contest(challenger, opponent, method, visibility, table.keeper(visibility))
        return await _round(table, await table.open_scene(contest), contest)

    @button(Action.ANSWER, changes=False)
    async def answer(self, table: Table, contest_id: int) -> Reply:
        contest = (await _challenge_to_answer(table, contest_id)).scene
        _, character = await acting(table, None, contest.opponent.doing.player)
        form = forms.check(
            f"Answer {contest.challenger.doing.player.name}",
            Action.ANSWER_FORM.id(contest_id),
            character=character,
            asks_dice=asks_dice(table, Visibility.PUBLIC),
        )
        return [form]

    @button(Action.ANSWER_FORM)
    async def answer_form(self, table: Table, contest_id: int, answers: Mapping[str, str]) -> Reply:
        stored = await _challenge_to_answer(table, contest_id)
        challenged = stored.scene.opponent.doing.player
        opponent = await read_task(table, from_form(answers), someone=challenged)
        return [Retire(), *await _round(table, stored, replace(stored.scene, opponent=opponent))]

    @button(Action.CALL_OFF)
    async def call_off(self, table: Table, contest_id: int) -> Reply:
        stored = await table.scene(Contest, contest_id, _UNANSWERED)
        table.require_player("call this off", *_sides(stored.scene))
        await table.close_scene(stored)
        return [Edit(cards.called_off(stored.scene, table.player.name))]

    @button(Action.OPPOSE_AGAIN)
    async def again(self, table: Table, contest_id: int, revision: int) -> Reply:
        stored = await table.scene(Contest, contest_id, revision)
        contest = stored.scene
        table.require_player("roll the next round", *_sides(contest))
        table.require_same_keeper(contest)
        challenger, opponent = (
            replace(x, entered=()) for x in (contest.challenger, contest.opponent)
        )
        contest = replace(contest, challenger=challenger, opponent=opponent)
        return [Retire(), *await _round(table, stored, contest)]


def _sides(contest: Contest) -> list[Player]:
    """The people in it. An NPC is played by whoever rolled against it."""
    challenger, opponent = contest.challenger.doing.player, contest.opponent.doing.player
    return [challenger] if challenger.user_id == opponent.user_id else [challenger, opponent]


async def _challenge_to_answer(table: Table, contest_id: int) -> Stored[Contest]:
    stored = await table.scene(Contest, contest_id, _UNANSWERED)
    table.require_player("answer this", stored.scene.opponent.doing.player)
    return stored


async def _round(table: Table, stored: Stored[Contest], contest: Contest) -> Reply:
    ours, theirs, rule = contest.challenger, contest.opponent, table.settings.chain_rule
    entered = (ours.entered, theirs.entered)
    opposed = oppose(ours.check, theirs.check, contest.method, rule, table.dice, entered)
    contest = replace(contest, rounds=contest.rounds + 1)
    stored = await table.save_scene(stored, contest)
    for task, result in ((ours, opposed.challenger), (theirs, opposed.opponent)):
        side = cards.side(task, result, opposed, task is ours)
        table.log(Kind.OPPOSED, side, task.doing.player, contest.visibility, thrown=result.thrown)
    footings = Footing.of(ours.check), Footing.of(same_target(theirs.check, ours.check))
    chance = opposed_odds(*footings, contest.method, rule)[Verdict.WIN]
    again = cards.again(stored.id, stored.revision)
    others = [x.user_id for x in _sides(contest) if x.user_id not in (0, table.user.user_id)]
    card = replace(cards.result(contest, opposed, chance), buttons=[again], mention=others)
    blind = cards.blind(ours.doing, theirs.doing, table.interaction_id, again)
    return secrecy.shown(table, contest.visibility, card, blind)
