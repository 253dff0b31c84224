"""/check, and trying again after a failure."""

from dataclasses import replace

from discord.ext import commands

from bot.actions import Action
from bot.cards import checks as cards
from bot.cards.card import Card
from bot.entries import Entry, Kind, Visibility
from bot.handlers import button, command
from bot.messages import Reply, Retire, Whisper
from bot.scenes import Step, Tried
from bot.settings import Allowed
from bot.store import codec, log
from bot.table import OUT_OF_DATE, Table
from cogs.common import chains, secrecy
from cogs.common.check_options import CheckOptions, read_task, roll_lone
from cogs.common.secrecy import VisibilityOption
from rules.errors import Refusal
from rules.traveller.chains import Link, retry
from rules.traveller.checks import roll


class Checks(commands.Cog):
    @command("Roll a Traveller task check", anywhere=True)
    async def check(
        self, table: Table, options: CheckOptions, visibility: VisibilityOption = Visibility.PUBLIC
    ) -> Reply:
        task = await read_task(table, options, visibility)
        tried = Tried(task, roll_lone(table, task))
        return _publish(table, tried, cards.card(task, tried.result), visibility)

    @button(Action.PUSH, anywhere=True)
    async def push(self, table: Table, origin: int) -> Reply:
        entry, tried = await _latest_try(table, origin, "push this check")
        table.require_allowed("retries", "push a check")
        tried = Tried(tried.task, roll(tried.result.check, table.dice), pushed=True)
        card = cards.pushed(tried.task, tried.result)
        return [Retire(), *_publish(table, tried, card, entry.visibility, follows=origin)]

    @button(Action.RETRY, anywhere=True)
    async def retry(self, table: Table, origin: int) -> Reply:
        entry, tried = await _latest_try(table, origin, "retry this check")
        table.require_allowed("retries", "retry a check")
        check = retry(tried.task.check, tried.result.effect, table.settings.chain_rule)
        tried = replace(tried, result=roll(check, table.dice))
        card = cards.card(tried.task, tried.result)
        return [Retire(), *_publish(table, tried, card, entry.visibility, follows=origin)]

    @button(Action.CHAIN_FROM_CHECK)
    async def chain(self, table: Table, origin: int) -> Reply:
        entry, tried = await _latest_try(table, origin, "start a chain from this check")
        first = Step(tried.task, Link(tried.result))
        stored = await chains.open_chain(table, visibility=entry.visibility, first=first)
        opened = Card(chains.OPENED, heading=cards.heading(tried.task.doing))
        table.log(Kind.CHAIN, opened, tried.task.doing.player, entry.visibility, follows=origin)
        return [Retire(), *chains.show(table, stored, opened)]

    @button(Action.CHECK_GM_VIEW, changes=False)
    async def gm_view(self, table: Table, origin: int) -> Reply:
        """Every try at a blind check, with the buttons for the latest."""
        tries = await log.secrets_behind(table.db, [origin], table.user.user_id)
        while tries and (later := await log.follower(table.db, tries[0].interaction_id)):
            tries.insert(0, later)
        card, latest = secrecy.view(table, tries), tries[0]
        if latest.again:
            card = _with_buttons(
                table, card, codec.load(Tried, latest.again), latest.interaction_id
            )
        return [Whisper(card)]


async def _latest_try(table: Table, origin: int, to: str) -> tuple[Entry, Tried]:
    """The check behind a button. Once pushed, retried or chained, it has been used."""
    entries = await log.made_by(table.db, origin)
    if not entries or not entries[0].again or await log.follower(table.db, origin):
        raise Refusal(OUT_OF_DATE)
    entry, tried = entries[0], codec.load(Tried, entries[0].again)
    if entry.visibility is Visibility.BLIND and not (table.is_gm and entry.gm_id == table.gm_id):
        raise Refusal("Only the GM who was given a blind check can take it further.")
    # With the seat empty, or away from a server, a check is its roller's alone.
    if entry.user_id != table.user.user_id and not table.is_gm:
        raise Refusal(f"Only {tried.task.doing.player.name} or the GM can {to}.")
    return entry, tried


def _publish(
    table: Table, tried: Tried, card: Card, visibility: Visibility, follows: int | None = None
) -> Reply:
    doing, origin = tried.task.doing, table.interaction_id
    thrown = tried.result.thrown
    table.log(
        Kind.CHECK, card, doing.player, visibility, thrown=thrown, again=tried, follows=follows
    )
    card = _with_buttons(table, card, tried, origin)
    if follows and visibility is Visibility.BLIND:
        # Any public sign of a second try would tell the table that the first one failed.
        return [Whisper(card)]
    return secrecy.shown(table, visibility, card, cards.blind(doing, origin))


def _with_buttons(table: Table, card: Card, tried: Tried, origin: int) -> Card:
    settings = table.settings
    retries = settings.retries is not Allowed.OFF
    return cards.with_buttons(card, tried, origin, settings.chain_rule, retries, not table.away)
