"""/chain: task chains, helpers and negative chains."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.cards.card import Card, in_rows
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Reply, Retire, Whisper, Withdraw
from bot.models.entries import Kind
from bot.play.rolls import publishing
from bot.play.rolls.cards import heading
from bot.play.rolls.options import VisibilityOption
from bot.play.traveller import calls, chains, rollers
from bot.play.traveller.actions import ChainAction
from bot.play.traveller.amending import may_amend_link
from bot.play.traveller.cards import chains as cards
from bot.play.traveller.chain_choice import require_admitted, roll_link
from bot.play.traveller.options import CheckOptions
from bot.play.traveller.prompts import LinkPrompt
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_scenes import Chain, PendingLink
from bot.play.traveller.tasks import asked_visibility, read_task
from bot.store import log, scenes
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.traveller.chains import MAX_CHECKS, ChainRule
from rules.visibility import Visibility

# Room for every link of a full chain, and an amendment of each.
_MOST_ENTRIES = 2 * MAX_CHECKS

ChainOption = Annotated[
    str | None, Option("Which chain; the one used last if left out", suggest=chains.suggest_chains)
]


class Chains(commands.GroupCog, name="chain", description="Traveller task chains"):
    """The /chain commands, and the buttons on a chain's card."""

    @command("Open a task chain")
    async def start(
        self,
        ctx: Context,
        name: Annotated[str, Option("What the chain is for, as in Jump to Regina", high=60)] = "",
        chain_rule: Annotated[
            ChainRule | None, Option("A rule for this chain, in place of the channel's")
        ] = None,
        visibility: VisibilityOption = Visibility.PUBLIC,
    ) -> Reply:
        return chains.show_opened(ctx, await chains.open_chain(ctx, name, chain_rule, visibility))

    @command("Roll the next link, which takes a modifier from the last one", private=True)
    async def roll(
        self,
        ctx: Context,
        options: CheckOptions,
        chain: ChainOption = None,
        hinder: Annotated[bool, Option("The last link was an opponent's: reverse it")] = False,
    ) -> Reply:
        return await _roll(ctx, options, chain, helper=False, hinder=hinder)

    @command("Roll to help: your modifier is added to what the next link gets", private=True)
    async def assist(self, ctx: Context, options: CheckOptions, chain: ChainOption = None) -> Reply:
        return await _roll(ctx, options, chain, helper=True, hinder=False)

    @command("Show a chain's links and the modifier that waits", changes=False)
    async def show(self, ctx: Context, chain: ChainOption = None) -> Reply:
        return chains.show(ctx, await _existing(ctx, chain), Card())

    @command("Take back a chain's last check (its roller or the GM)")
    async def undo(self, ctx: Context, chain: ChainOption = None) -> Reply:
        return await _undo(ctx, await _existing(ctx, chain))

    @command("Close a chain (whoever opened it, or the GM)")
    async def end(self, ctx: Context, chain: ChainOption = None) -> Reply:
        return await _end(ctx, await _existing(ctx, chain))

    @button(ChainAction.NEXT_LINK, changes=False)
    async def next_link(self, ctx: Context, chain_id: int) -> Reply:
        return (await LinkPrompt.load(ctx, chain_id, helper=0)).open()

    @button(ChainAction.HELP_CHAIN, changes=False)
    async def help(self, ctx: Context, chain_id: int) -> Reply:
        return (await LinkPrompt.load(ctx, chain_id, helper=1)).open()

    @button(ChainAction.LINK_AS, changes=False)
    async def link_as(
        self, ctx: Context, chain_id: int, helper: int, character_id: int, refused_id: int = 0
    ) -> Reply:
        """Open the form for a chosen character, or for Try again."""
        prompt = await LinkPrompt.load(ctx, chain_id, helper)
        return await prompt.open_as(character_id, refused_id)

    @button(ChainAction.LINK_AS_FORM)
    async def link_as_form(
        self,
        ctx: Context,
        chain_id: int,
        helper: int,
        character_id: int,
        answers: Mapping[str, str],
    ) -> Reply:
        return await (await LinkPrompt.load(ctx, chain_id, helper)).submit(character_id, answers)

    @button(ChainAction.CHAIN_MORE, changes=False)
    async def more(self, ctx: Context, chain_id: int) -> Reply:
        """Show the caller the chain, with End chain, and Amend for each link that they may."""
        stored = await chains.with_id(ctx, chain_id)
        if not stored.scene.audience.is_shown_to_roller:
            return await self.gm_view(ctx, chain_id)
        return [Whisper(_with_controls(ctx, stored, Card()))]

    @button(ChainAction.END_CHAIN)
    async def end_chain(self, ctx: Context, chain_id: int, revision: int) -> Reply:
        stored = await chains.with_id(ctx, chain_id)
        if stored.revision != revision:
            raise Refusal("That chain has changed since this card. To end it, use /chain end.")
        return [Retire(), *await _end(ctx, stored)]

    @button(ChainAction.ADD_TO_IDLE_CHAIN)
    async def add_to_idle(self, ctx: Context, pending_id: int) -> Reply:
        link = await _take_pending(ctx, pending_id)
        return await _roll_pending(ctx, link, await chains.with_id(ctx, link.chain_id))

    @button(ChainAction.ADD_TO_CHAIN)
    async def add_to(self, ctx: Context, pending_id: int, chain_id: int) -> Reply:
        link = await _take_pending(ctx, pending_id)
        return await _roll_pending(ctx, link, await chains.with_id(ctx, chain_id))

    @button(ChainAction.START_NEW_CHAIN)
    async def start_new(self, ctx: Context, pending_id: int) -> Reply:
        """Roll a waiting link in a new chain, as secret as the one that it might have joined."""
        link = await _take_pending(ctx, pending_id)
        stored = await chains.open_chain(ctx, visibility=link.visibility)
        return await _roll_pending(ctx, link, stored)

    @button(ChainAction.CHAIN_GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, chain_id: int) -> Reply:
        found = await scenes.find(ctx.db, ctx.channel.id, Chain, chain_id)
        if not found:
            here, keeper_id = ctx.channel.id, ctx.viewer.keeper_id
            rolls = await log.secrets_in_scene(ctx.db, here, keeper_id, chain_id, _MOST_ENTRIES)
            return [Whisper(publishing.view(ctx, rolls))]
        chain = found[0].scene
        if not chain.audience.is_kept_by(ctx.viewer):
            raise publishing.gm_view_refusal(ctx)
        top = cards.latest_roll(chain) if chain.steps else Card()
        return [Whisper(_with_controls(ctx, found[0], top))]


async def _existing(ctx: Context, typed: str | None) -> Stored[Chain]:
    if stored := await chains.find(ctx, typed):
        return stored
    raise Refusal("There is no open chain to carry on. Pick one with chain, or use /chain roll.")


async def _roll(
    ctx: Context, options: CheckOptions, typed: str | None, helper: bool, hinder: bool
) -> Reply:
    visibility = asked_visibility(options)
    task = await read_task(ctx, options, visibility)
    if not typed:
        return await roll_link(ctx, task, visibility, helper, hinder)
    stored = await _existing(ctx, typed)
    require_admitted(stored.scene, visibility, "Leave that out, or pick another chain.")
    return await chains.add_link(ctx, stored, task, helper, hinder)


async def _take_pending(ctx: Context, pending_id: int) -> PendingLink:
    pending = await ctx.scene(PendingLink, pending_id)
    if pending.scene.task.subject.by_gm and not ctx.is_gm:
        raise Refusal("Only the GM can roll for a player's character.")
    await ctx.close_scene(pending)
    return replace(pending.scene, task=await rollers.after_waiting(ctx, pending.scene.task))


async def _roll_pending(ctx: Context, link: PendingLink, stored: Stored[Chain]) -> Reply:
    return [Retire(), *await chains.add_link(ctx, stored, link.task, link.helper, link.hinder)]


def _with_controls(ctx: Context, stored: Stored[Chain], top: Card) -> Card:
    chain = stored.scene
    amendable = [n for n, step in enumerate(chain.steps) if may_amend_link(ctx, chain, step)]
    # A card holds 25 buttons, so a long chain offers its latest links.
    buttons = [cards.amend(chain, stored.id, index) for index in amendable[-24:]]
    buttons.append(cards.end(stored.id, stored.revision))
    card = cards.standing(chain, top)
    return replace(card, footer=cards.rule(chain), buttons=in_rows(buttons))


async def _undo(ctx: Context, stored: Stored[Chain]) -> Reply:
    chain = stored.scene
    if not chain.steps:
        raise Refusal(f"{chain.label} has no links to undo.")
    *kept, last = chain.steps
    subject = RolledCheck(last.task, last.link.result).own_words_only().task.subject
    # That a blind link was undone is no secret, only its terms and how it went.
    known_to = chain.audience.knowing
    if not chain.audience.is_shown_to_roller:
        subject = subject.seen()
        if subject.npc:
            ctx.require_gm("undo that link")
    ctx.require_player("undo that link", subject.player)
    if subject.by_gm or last.call_id:
        ctx.require_gm("undo a link that the GM called for or rolled")
    if not ctx.is_gm:
        # Whatever the result, or the refusal would betray a blind link's.
        ctx.require_allowed("retries", "undo a link and roll it again")
    stored = await ctx.save_scene(stored, replace(chain, steps=tuple(kept)))
    await scenes.mark_link_undone(ctx.db, stored.id, last.origin, subject.player.user_id)
    await calls.copy_answers(ctx, [last])
    undone = Card("Link undone", heading=heading(replace(subject, by_gm=False)))
    visibility = known_to.visibility
    ctx.log(Kind.CHAIN, undone, subject.player, visibility, by_gm=subject.by_gm, scene_id=stored.id)
    return chains.show(ctx, stored, undone, news=undone)


async def _end(ctx: Context, stored: Stored[Chain]) -> Reply:
    chain = stored.scene
    ctx.require_player("end this chain", chain.player)
    await ctx.close_scene(stored)
    top = Card("Chain ended", heading=ctx.player.name)
    # Unless told, a private chain's opener would roll on, and start a public one.
    reply = chains.show(ctx, stored, top, ended=True, news=replace(top, heading=chain.label))
    return [*reply, Withdraw(cards.key(stored.id))]
