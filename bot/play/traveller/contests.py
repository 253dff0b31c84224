"""Rolls, logs and shows the rounds of an opposed check."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.cards import opposed as cards
from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply
from bot.models.entries import Kind
from bot.models.scenes import Contest, Task, Tried, is_gms_alone, without_skill
from bot.play import publishing
from bot.play.traveller.check_log import log_check
from bot.play.traveller.checks import offer_gm
from bot.store.scenes import Stored
from rules.dice import Thrown
from rules.errors import Refusal
from rules.player import NOBODY, Player
from rules.traveller.checks import roll
from rules.traveller.odds import Footing, opposed_odds
from rules.traveller.opposed import Method, Opposed, Verdict, oppose, same_target
from rules.visibility import Visibility

CHALLENGER, OPPONENT = 0, 1
UNANSWERED = 0


async def roll_opposed(
    ctx: Context,
    challenger: Task,
    opponent: Task,
    visibility: Visibility,
    method: Method = Method.EFFECT,
) -> Reply:
    """Roll both sides of a new opposed check, against the challenger's target."""
    contest = Contest(
        challenger,
        opponent,
        method,
        visibility,
        gm_id=ctx.secret_owner(visibility),
        against_npc=opponent.is_of(ctx.user.user_id),
    )
    return await roll_round(ctx, await ctx.open_scene(contest), contest)


async def roll_against(
    ctx: Context, rolled: Tried, opponent: Task, visibility: Visibility
) -> Reply:
    """Oppose a check that is already rolled. Its dice stay, and the higher Effect wins."""
    ours = rolled.task
    if visibility is Visibility.PRIVATE and not ours.is_of(ctx.user.user_id):
        # The GM is rolling in private, so the check's player must see no sign of the contest.
        ours = replace(ours, doing=replace(ours.doing, by_gm=True))
    theirs = roll(same_target(opponent.check, ours.check), ctx.dice, opponent.entered)
    opposed = Opposed(Method.EFFECT, rolled.result, theirs)
    contest = Contest(
        ours,
        opponent,
        Method.EFFECT,
        visibility,
        gm_id=ctx.secret_owner(visibility),
        rounds=1,
        latest=opposed,
    )
    stored = await ctx.open_scene(contest)
    log_round(ctx, stored, opposed, {OPPONENT: theirs.thrown})
    return _show(ctx, stored, opposed, just_typed=False)


async def roll_round(ctx: Context, stored: Stored[Contest], contest: Contest) -> Reply:
    """Roll the next round of `contest`, which is saved in place of `stored`."""
    ours, theirs = contest.tasks
    entered, rule = (ours.entered, theirs.entered), ctx.settings.chain_rule
    opposed = oppose(ours.check, theirs.check, contest.method, rule, ctx.dice, entered)
    stored = await ctx.save_scene(
        stored, replace(contest, rounds=contest.rounds + 1, latest=opposed)
    )
    thrown = {CHALLENGER: opposed.challenger.thrown, OPPONENT: opposed.opponent.thrown}
    log_round(ctx, stored, opposed, thrown)
    return _show(ctx, stored, opposed, just_typed=contest.rounds == 0)


async def at_round(ctx: Context, contest_id: int, rounds: int) -> Stored[Contest]:
    """The contest that a button names, unless another round has been rolled since."""
    stored = await ctx.scene(Contest, contest_id)
    if stored.scene.rounds != rounds:
        raise Refusal(OUT_OF_DATE)
    if not ctx.is_gm and any(is_gms_alone(x, stored.scene.visibility) for x in stored.scene.tasks):
        raise Refusal(
            "That was rolled in private for a player, so only the GM can take it further."
        )
    return stored


def sides(contest: Contest) -> list[Player]:
    """The people in a contest. An NPC is played by whoever rolled against it."""
    challenger, opponent = (task.doing.player for task in contest.tasks)
    return [challenger] if challenger.user_id == opponent.user_id else [challenger, opponent]


def log_round(
    ctx: Context, stored: Stored[Contest], opposed: Opposed, changed: Mapping[int, Thrown]
) -> None:
    """Log both sides. `changed` has the sides whose Effect is new, each with its new dice."""
    contest = stored.scene
    has_npc = contest.against_npc or len(sides(contest)) == 1
    by_gm = any(task.doing.by_gm for task in contest.tasks)
    results = opposed.challenger, opposed.opponent
    for place, (task, result) in enumerate(zip(contest.tasks, results, strict=True)):
        log_check(
            ctx,
            Kind.OPPOSED,
            task,
            result,
            contest.visibility,
            partial(cards.side, opposed=opposed, is_challenger=place == CHALLENGER),
            scene_id=stored.id,
            thrown=changed.get(place, ()),
            counts=place in changed and not (has_npc and place == OPPONENT),
            by_gm=by_gm and ctx.is_gm and task.is_of(ctx.user.user_id),
        )


def card(ctx: Context, stored: Stored[Contest], opposed: Opposed) -> Card:
    """The card of the latest round, with its buttons."""
    contest = stored.scene
    ours, theirs = (task.check for task in contest.tasks)
    if contest.method is Method.EFFECT:
        # A check that was opposed after its retry has that penalty too.
        ours = opposed.challenger.check
    footings = Footing.of(ours), Footing.of(same_target(theirs, ours))
    chance = opposed_odds(*footings, contest.method, ctx.settings.chain_rule)[Verdict.WIN]
    buttons = [cards.again(stored.id, contest.rounds), cards.amend(stored.id, contest.rounds)]
    return replace(cards.result(contest, opposed, chance), buttons=buttons)


def _show(ctx: Context, stored: Stored[Contest], opposed: Opposed, just_typed: bool) -> Reply:
    """Show a round. A blind one names its skills only if `just_typed`, and so never amended."""
    contest, whole = stored.scene, card(ctx, stored, opposed)
    if contest.visibility is Visibility.PUBLIC:
        others = {x.user_id for x in sides(contest)} - {NOBODY, ctx.user.user_id}
        whole = replace(whole, mention=sorted(others))
    amending = cards.amend_sides(contest, ctx.channel.id, stored.id)
    offer_gm(ctx, contest.visibility, amending)
    ours, theirs = (x.doing if just_typed else without_skill(x.doing) for x in contest.tasks)
    again = cards.again(stored.id, contest.rounds)
    blind = cards.blind(ours, theirs, ctx.interaction_id, again, stored.id)
    return publishing.deliver(ctx, contest.visibility, whole, blind)
