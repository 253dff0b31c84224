"""/odds: exact chances, in words at once and then as a chart."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.ext import commands

from bot.cards.card import Card
from bot.charts import requests
from bot.charts.requests import Measure
from bot.interactions.context import Context
from bot.interactions.decorators import command
from bot.interactions.options import Option
from bot.interactions.replies import Later, Reply, Say, Whisper
from bot.play.characters.actors import party_members, roller
from bot.play.delve.cards import odds as thief_odds
from bot.play.delve.options import JobOptions, read_job
from bot.play.delve.supplies import spare_fuel
from bot.play.rolls.options import ShareOption
from bot.play.traveller.cards import odds as cards
from bot.play.traveller.options import (
    BanesOption,
    BoonsOption,
    DifficultyOption,
    MethodOption,
    ModifierOption,
    NpcBanesOption,
    NpcBoonsOption,
    NpcModifierOption,
    Situation,
)
from bot.play.traveller.tasks import asked_visibility, read_task
from bot.readers.checks import read_links
from rules.characters.sheets import Adventurer
from rules.dungeon.chances import jobs_of
from rules.dungeon.lights import light_in_store
from rules.dungeon.skills import ThiefTable
from rules.settings import Allowed
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Difficulty, Edge
from rules.traveller.odds import CheckOdds, chain_odds, opposed_odds
from rules.traveller.opposed import Method

_odds_command = partial(command, changes=False, anywhere=True)


class Odds(commands.GroupCog, name="odds", description="Exact chances, with charts"):
    """Each answer is a card and at most three files, since a user's app gets five follow-ups."""

    @_odds_command("Your chance at a check, and what would change it")
    async def check(self, ctx: Context, options: Situation, share: ShareOption = False) -> Reply:
        task, settings = await read_task(ctx, options, asked_visibility(options)), ctx.settings
        retries = settings.retries is not Allowed.OFF
        card = cards.check(task, settings.chain_rule, settings.auto_success, retries)
        auto_success = task.check if settings.auto_success else None
        return _answer(
            ctx, share, card, requests.CheckCurves(CheckOdds.of(task.check), auto_success)
        )

    @_odds_command("The chances of a task chain, link by link")
    async def chain(
        self,
        ctx: Context,
        links: Annotated[
            str, Option("Each link's modifier and target, as in +1 8, 0 10 boon", high=300)
        ] = "0 8, 0 8",
        chain_rule: Annotated[ChainRule | None, Option("A rule in place of the channel's")] = None,
        share: ShareOption = False,
    ) -> Reply:
        each, rule = read_links(links), chain_rule or ctx.settings.chain_rule
        card = cards.chain(each, chain_odds(each, rule), rule)
        charts: list[requests.Request] = [requests.ChainSpread(each[0], rule)]
        if len(each) > 1:
            other = ChainRule.PRINTING_2016 if rule is ChainRule.EFFECT else ChainRule.EFFECT
            charts += [requests.ChainMaps(each[0], each[1], x) for x in (rule, other)]
        return _answer(ctx, share, card, *charts)

    @_odds_command("Your chances in an opposed check")
    async def opposed(
        self,
        ctx: Context,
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
        ours = CheckOdds(modifier - difficulty, Edge.of(boons, banes))
        theirs = CheckOdds(npc_modifier - difficulty, Edge.of(npc_boons, npc_banes))
        rule = ctx.settings.chain_rule
        odds = {each: opposed_odds(ours, theirs, each, rule) for each in Method}
        card = cards.opposed(ours, theirs, method, odds)
        methods = sorted(Method, key=lambda each: each is not method)
        charts = [requests.OpposedMaps(ours, theirs, difficulty, rule, x) for x in methods]
        return _answer(ctx, share, card, *charts)

    @_odds_command("A thief's chance, the time it will take, and the risk of monsters or the dark")
    async def thief(self, ctx: Context, options: JobOptions, share: ShareOption = False) -> Reply:
        task, level = read_job(ctx, options, await roller(ctx, options.character))
        wandering = None if ctx.outside_server else ctx.settings.wandering
        clock, task = ctx.channel.clock, replace(task, secret=ctx.gm_id is not None)
        light = light_in_store(clock.lights, spare_fuel(await party_members(ctx)))
        card = thief_odds.thief_job(task, wandering, clock.turn, light)
        measures = list(Measure) if task.job.takes_time else [Measure.NET_CHANCE]
        modifier = ctx.settings.thief_modifier
        charts = [requests.ThiefCurves(task.job, level, x, task.unit, modifier) for x in measures]
        return _answer(ctx, share, card, *charts)

    @_odds_command("Net chance and mean turns for every thief skill and level")
    async def table(
        self,
        ctx: Context,
        thief_table: Annotated[
            ThiefTable | None, Option("An edition in place of the channel's")
        ] = None,
        share: ShareOption = False,
    ) -> Reply:
        rules = replace(ctx.settings.thief_rules, table=thief_table or ctx.settings.thief_table)
        edition, exploding = rules.table, rules.exploding
        modifier, untaxed = rules.modifier, rules.untaxed
        sheet, level, own = ctx.channel.character, None, {}
        if isinstance(sheet, Adventurer) and (own := jobs_of(sheet, sheet.level, rules)):
            level = sheet.level
        jobs, named = tuple(own.values()), tuple(own.items())
        return _answer(
            ctx,
            share,
            thief_odds.thief_table(edition, exploding, modifier, untaxed, named),
            *(
                requests.ThiefGrid(edition, exploding, x, level, modifier, untaxed, jobs)
                for x in Measure
            ),
            requests.ThiefCsv(edition, exploding, level, modifier, untaxed, named),
        )


def _answer(ctx: Context, share: bool, card: Card, *charts: requests.Request) -> Reply:
    """The card at once, and then each chart as it is drawn."""
    later = [Later(partial(ctx.chart, chart), private=not share) for chart in charts]
    return [Say(card) if share else Whisper(card), *later]
