"""Loads a called check, says who may still answer it, and rolls their answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.cards.card import Button, Card
from bot.interactions.context import Context
from bot.interactions.replies import Edit, Reply, Retire, Say
from bot.models.entries import Kind
from bot.play.characters.actor import Actor
from bot.play.characters.actors import party_members, register_player
from bot.play.characters.party import Rollers, muster
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.cards import amend_button
from bot.play.rolls.lone import roll_records
from bot.play.rolls.publishing import LogItem, answer_gm_privately, publish
from bot.play.traveller import chains, rollers
from bot.play.traveller.cards import calls as cards
from bot.play.traveller.cards import chains as chain_cards
from bot.play.traveller.cards import checks as check_cards
from bot.play.traveller.chain_choice import visibility_of_call
from bot.play.traveller.options import CheckOptions
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Call, Chain, Step, carried_on
from bot.play.traveller.tasks import read_rolled, read_task
from bot.readers.checks import LEVEL_WANTED, Adjustment, read_skill_box
from bot.readers.line.called import as_a_name
from bot.store import scenes
from bot.store.scenes import Stored
from rules.characters.modifiers import is_listed, is_same_skill
from rules.characters.skills import refuse_near_miss
from rules.errors import Refusal
from rules.player import NOBODY, Player
from rules.text import folded
from rules.traveller.calls import answering
from rules.traveller.requests import NONE, CheckRequest, build_check, flat_modifier
from rules.visibility import Visibility

MAX_ANSWERS = 25


@dataclass(frozen=True)
class CallInPlay:
    """A stored call, and the chain that its answers join while that is open."""

    stored: Stored[Call]
    stored_chain: Stored[Chain] | None = None

    @property
    def id(self) -> int:
        return self.stored.id

    @property
    def chain(self) -> Chain | None:
        return self.stored_chain.scene if self.stored_chain else None

    @property
    def call(self) -> Call:
        """The call, with its answers as they stand in the chain, which may amend or undo them."""
        if self.chain is None:
            return self.stored.scene
        own = (x for x in self.chain.steps if x.call_id == self.id)
        return replace(
            self.stored.scene, answers=tuple(RolledCheck(x.task, x.link.result) for x in own)
        )

    def card(self) -> Card:
        """What the channel sees."""
        return cards.card(self.call, self.id, self.chain)

    def amend_buttons(self) -> list[Button]:
        """An Amend button for each answer."""
        if self.stored_chain:
            chain, chain_id = self.stored_chain.scene, self.stored_chain.id
            own = (n for n, step in enumerate(chain.steps) if step.call_id == self.id)
            return [chain_cards.amend(chain, chain_id, index) for index in own]
        return [
            amend_button(RollAddress(RolledIn.CALL, self.id, n), x.task.subject.player.name)
            for n, x in enumerate(self.call.answers)
            if self.call.chain_id is None
        ]


async def load(ctx: Context, call_id: int) -> CallInPlay:
    """The call that a button names."""
    return await _with_chain(ctx, await ctx.scene(Call, call_id))


async def copy_answers(ctx: Context, changed: Iterable[Step]) -> None:
    """Save the calls that these links answered as their chain now has them, to outlast it."""
    for call_id in {step.call_id for step in changed if step.call_id}:
        for stored in await scenes.find(ctx.db, ctx.channel.id, Call, call_id):
            await ctx.save_scene(stored, (await _with_chain(ctx, stored)).call)


async def _with_chain(ctx: Context, stored: Stored[Call]) -> CallInPlay:
    chain_id = stored.scene.chain_id
    found = await scenes.find(ctx.db, ctx.channel.id, Chain, chain_id) if chain_id else []
    return CallInPlay(stored, next(iter(found), None))


async def load_open(ctx: Context, call_id: int) -> CallInPlay:
    """The call that a button names, if it still takes answers."""
    play = await load(ctx, call_id)
    if play.call.closed:
        raise Refusal("The GM has closed that check.")
    if play.call.chain_id and not play.chain:
        raise Refusal("The chain that this check was for has ended.")
    ctx.require_same_gm(play.call.audience)
    return play


def _is_waited_for(call: Call, actor: Actor) -> bool:
    """Whether a character is asked and has yet to answer.

    A roll that the GM made for them in private counts for the GM alone. An answer with no sheet
    is its player's only one.
    """
    user_id = actor.player.user_id
    if call.player and call.player.user_id != user_id:
        return False
    answers = call.answers if actor.by_gm else call.known_answers
    rolled = {x.task.subject.id for x in answers if x.task.is_of(user_id)}
    if actor.id is None:
        return not rolled
    return not rolled & {actor.id, None}


async def answerers(ctx: Context, call: Call) -> list[Actor]:
    """Those for whom the caller may still answer. With none, the press is refused."""
    if actors := [x for x in await rollers.playable(ctx) if _is_waited_for(call, x)]:
        return actors
    if call.player and call.player.user_id != ctx.user.user_id:
        raise Refusal(f"That check is for {call.player.name}.")
    raise Refusal("You have already rolled for that check.")


async def the_rest(ctx: Context, call: Call) -> Rollers:
    """Those of the party who have not answered, if the caller is the GM."""
    party = muster(ctx, await party_members(ctx) if ctx.is_gm else [], travellers_only=True)
    return party.among(partial(_is_waited_for, call))


async def from_sheet(ctx: Context, call: Call, actor: Actor) -> PreparedCheck | None:
    """A character's answer, if their sheet gives it without a question."""
    if not actor.traveller:
        return None
    try:
        options = CheckOptions(skill=call.skill, characteristic=call.characteristic)
        return await _answer_task(ctx, call, actor, options, is_callers_skill=True)
    except Refusal:
        return None


async def from_options(
    ctx: Context, call: Call, actor: Actor, typed: CheckOptions, added: Adjustment
) -> PreparedCheck:
    """A character's answer, from what a form says of whatever the sheet left open."""
    if call.skill:
        skill, level = read_skill_box(typed.skill)
        if level is None:
            raise Refusal(LEVEL_WANTED)
        typed = replace(typed, skill=skill, skill_level=level)
    if call.skill and typed.skill and not is_same_skill(call.skill, typed.skill):
        raise Refusal(
            f"The GM asked for {call.skill}, not {typed.skill}. "
            f"Type your level in {call.skill}, or unskilled."
        )
    options = replace(
        typed,
        skill=typed.skill or call.skill,
        characteristic=typed.characteristic or call.characteristic,
    )
    is_callers_skill = folded(options.skill) == folded(call.skill)
    return await _answer_task(ctx, call, actor, options, is_callers_skill, added)


async def _answer_task(
    ctx: Context,
    call: Call,
    actor: Actor,
    options: CheckOptions,
    is_callers_skill: bool,
    added: Adjustment | None = None,
) -> PreparedCheck:
    unrolled = replace(
        options, skill=as_a_name(options.skill) if call.skill else options.skill, rolled=""
    )
    own = await read_task(ctx, unrolled, call.visibility, actor=actor, added=added)
    check = answering(call.check, own.check)
    entered = read_rolled(ctx, check, options.rolled, call.visibility)
    caller_id = call.caller_id or NOBODY
    author_id = None if own.is_of(caller_id) else caller_id
    subject = replace(
        own.subject, label=call.label, label_author_id=author_id if call.label else None
    )
    if is_callers_skill and subject.skill and not is_listed(subject.skill, actor.traveller):
        subject = replace(subject, skill_author_id=author_id)
    return replace(own, subject=subject, check=check, entered=entered)


async def answer(
    ctx: Context, play: CallInPlay, tasks: Sequence[PreparedCheck], helper: bool, on_card: bool
) -> Reply:
    """Roll these answers, in the call's chain if it has one, and show the call.

    Its card is edited if the press was `on_card`. A press anywhere else cannot reach that card, so
    a fresh one is posted.
    """
    # Earlier answers that were given with the seat empty are not for whoever has taken it since.
    call = play.call if play.call.answers else carried_on(ctx, play.call)
    records = []
    for task in tasks:
        if len(call.known_answers) >= MAX_ANSWERS:
            raise Refusal(f"A called check takes {MAX_ANSWERS} rolls at most. Use /check.")
        if play.stored_chain:
            chain = await chains.extend(ctx, play.stored_chain, task, helper, call_id=play.id)
            play = replace(play, stored_chain=chain)
            call = play.call
            records += chains.link_records(ctx, chain, -1)
        else:
            rolled = RolledCheck.of(ctx, task)
            call = replace(call, answers=(*call.answers, rolled))
            records += roll_records(ctx, rolled, call.audience, scene_id=play.id)
    play = replace(play, stored=await ctx.save_scene(play.stored, call))
    shown, card = publish_answer(ctx, play, call.answers[-1], records), play.card()
    private = [] if call.audience.is_open else shown
    if not tasks[-1].audience_in(call.audience).is_known_to_roller:
        return [Retire(), *private]
    if call.player and ctx.gm_id and not ctx.is_gm:
        # The only answer is in, so the GM acts next, and an edit would not tell them.
        return [Retire(), Say(replace(card, mention=[ctx.gm_id])), *private]
    return [Edit(card), *private] if on_card else [Retire(), Say(card), *private]


def publish_answer(
    ctx: Context, play: CallInPlay, rolled: RolledCheck, records: Sequence[LogItem]
) -> Reply:
    """Publish an answer. The GM sees a secret one among all the others, and its player alone."""
    call, own = play.call, check_cards.card(rolled.task, rolled.result)
    if call.audience.is_open:
        card = play.card()
    else:
        card = cards.whole(call, play.chain) if call.audience.is_run_by(ctx.viewer) else own
    return publish(ctx, rolled.task.audience_in(call.audience), card, records, news=own)


async def open_call(
    ctx: Context,
    request: CheckRequest,
    label: str,
    player: Player | None,
    visibility: Visibility,
    chain: str | None,
) -> Reply:
    """Call for a check. Each answer adds its own skill and characteristic to the terms."""
    refuse_near_miss(request.skill)
    _, terms = build_check(
        replace(request, skill="", characteristic=NONE, modifier=0),
        None,
        ctx.settings.traveller_rules,
    )
    asked = await register_player(ctx, player) if player else None
    joined = await chains.find(ctx, chain) if chain else None
    if joined:
        visibility = visibility_of_call(ctx, joined, visibility)
    call = Call(
        asked,
        request.skill,
        request.characteristic,
        label,
        terms.plus(*flat_modifier(request.modifier, "situation")),
        visibility,
        gm_id=ctx.secret_owner(visibility),
        caller_id=ctx.user.user_id,
        chain_id=joined.id if joined else None,
    )
    play = CallInPlay(await ctx.open_scene(call), joined)
    ctx.log(Kind.CALL, cards.logged(call), ctx.user, scene_id=play.id)
    card = Say(replace(play.card(), mention=[asked.user_id] if asked else []))
    if call.audience.is_shown_to_roller:
        return [card]
    return [*answer_gm_privately(ctx, cards.whole(call, play.chain)), card]
