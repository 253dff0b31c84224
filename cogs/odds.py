"""/odds: exact chances, in words at once and then as a chart."""

from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards import odds as cards
from bot.cards.card import Card
from bot.charts import requests
from bot.handlers import command
from bot.messages import Later, Reply, Say, Whisper
from bot.options import Option
from bot.settings import Allowed
from bot.table import Table
from cogs.common.check_options import (
    BanesOption,
    BoonsOption,
    DifficultyOption,
    MethodOption,
    ModifierOption,
    NpcBanesOption,
    NpcBoonsOption,
    NpcModifierOption,
    Situation,
    read_task,
)
from cogs.common.secrecy import ShareOption
from cogs.common.thief_options import JobOptions, read_job
from rules.characters.sheets import Thief
from rules.dungeon.skills import ThiefTable
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Difficulty, Edge
from rules.traveller.odds import Footing, chain_odds, opposed_odds, read_links
from rules.traveller.opposed import Method

_odds_command = partial(command, changes=False, anywhere=True)


class Odds(commands.GroupCog, name="odds", description="Exact chances, with charts"):
    @_odds_command("Your chance at a check, and what would change it")
    async def check(self, table: Table, options: Situation, share: ShareOption = False) -> Reply:
        task, settings = await read_task(table, options), table.settings
        retries = settings.retries is not Allowed.OFF
        card = cards.check(task, settings.chain_rule, settings.auto_success, retries)
        return _answer(table, share, card, requests.CheckCurves(Footing.of(task.check)))

    @_odds_command("The chances of a task chain, link by link")
    async def chain(
        self,
        table: Table,
        links: Annotated[
            str, Option("Each link's modifier and target, as in +1 8, 0 10 boon", high=300)
        ] = "0 8, 0 8",
        chain_rule: Annotated[ChainRule | None, Option("A rule in place of the channel's")] = None,
        share: ShareOption = False,
    ) -> Reply:
        footings, rule = read_links(links), chain_rule or table.settings.chain_rule
        card = cards.chain(footings, chain_odds(footings, rule), rule)
        charts: list[requests.Request] = [requests.ChainSpread(footings[0], rule)]
        if len(footings) > 1:
            charts.append(requests.ChainMaps(footings[0], footings[1], rule))
        return _answer(table, share, card, *charts)

    @_odds_command("Your chances in an opposed check")
    async def opposed(
        self,
        table: Table,
        modifier: ModifierOption = 0,
        boons: BoonsOption = 0,
        banes: BanesOption = 0,
        npc_modifier: NpcModifierOption = 0,
        npc_boons: NpcBoonsOption = 0,
        npc_banes: NpcBanesOption = 0,
        method: MethodOption = Method.EFFECT,
        difficulty: DifficultyOption = Difficulty.AVERAGE,
        share: ShareOption = False,
    ) -> Reply:
        ours = Footing(modifier - difficulty, Edge.of(boons, banes))
        theirs = Footing(npc_modifier - difficulty, Edge.of(npc_boons, npc_banes))
        rule = table.settings.chain_rule
        odds = {each: opposed_odds(ours, theirs, each, rule) for each in Method}
        card = cards.opposed(ours, theirs, method, odds)
        return _answer(table, share, card, requests.OpposedMaps(ours, theirs, difficulty, rule))

    @_odds_command("A thief's chance, the time it will take, and the risk of monsters")
    async def thief(self, table: Table, options: JobOptions, share: ShareOption = False) -> Reply:
        task, level = await read_job(table, options)
        wandering = None if table.away else table.settings.wandering
        card = cards.thief_job(task, wandering, table.channel.clock.turn)
        return _answer(table, share, card, requests.ThiefCurves(task.job, level))

    @_odds_command("Net chance and mean turns for every thief skill and level")
    async def table(
        self,
        table: Table,
        thief_table: Annotated[
            ThiefTable | None, Option("An edition in place of the channel's")
        ] = None,
        share: ShareOption = False,
    ) -> Reply:
        edition, exploding = thief_table or table.settings.thief_table, table.settings.exploding
        sheet = table.channel.character
        level = sheet.level if isinstance(sheet, Thief) else None
        charts = [requests.ThiefGrid(edition, exploding, x, level) for x in requests.Measure]
        card = cards.thief_table(edition, exploding)
        return _answer(table, share, card, *charts, requests.ThiefCsv(edition, exploding))


def _answer(table: Table, share: bool, card: Card, *charts: requests.Request) -> Reply:
    later = [Later(partial(table.studio.card, chart), private=not share) for chart in charts]
    return [Say(card) if share else Whisper(card), *later]
