"""Rolls, logs and shows the rounds of an opposed check."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.card import Card
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Say
from bot.models.entries import Kind
from bot.play.rolls.lone import roll_records
from bot.play.rolls.publishing import not_yours, publish
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.cards import opposed as cards
from bot.play.traveller.checks import LoggedCheck
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Contest, carried_on
from bot.store import channels
from bot.store.scenes import Stored
from rules.dice import Thrown
from rules.errors import Refusal
from rules.player import NOBODY, Player
from rules.text import folded
from rules.traveller.checks import Check, roll
from rules.traveller.odds import CheckOdds, opposed_odds
from rules.traveller.opposed import Method, Opposed, Verdict, oppose, same_target
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility

CHALLENGER, OPPONENT = 0, 1
UNANSWERED = 0


async def roll_opposed(
    ctx: Context,
    challenger: PreparedCheck,
    opponent: PreparedCheck,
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


async def challenge(
    ctx: Context,
    challenger: PreparedCheck,
    opponent: RollSubject,
    asked: CheckRequest | None = None,
    method: Method = Method.EFFECT,
) -> Reply:
    """Open a contest that waits for another player's answer. `asked` is what was typed for them."""
    user_id = opponent.player.user_id
    if user_id == ctx.user.user_id or challenger.is_of(user_id):
        raise Refusal(
            "You can't challenge yourself, or a player with their own character. "
            "For an NPC, use /opposed npc."
        )
    await channels.add_player(ctx.db, ctx.channel, user_id)
    contest = Contest(challenger, PreparedCheck(opponent, Check()), method, asked=asked)
    return [Say(cards.challenge(contest, (await ctx.open_scene(contest)).id))]


async def roll_against(ctx: Context, check: LoggedCheck, opponent: PreparedCheck) -> Reply:
    """Oppose a check that is already rolled. Its dice stay, and the higher Effect wins."""
    ours, entry = check.roll.task, check.entry
    is_second_try = check_second_try(ctx, check, opponent.subject)
    # If the GM opposes it in private, its player must see no sign: the contest has its own copy.
    is_unseen = not (entry.audience.is_known or ours.is_of(ctx.user.user_id) or ours.subject.by_gm)
    if is_unseen:
        ours = replace(ours, subject=replace(ours.subject, by_gm=True))
    theirs = roll(same_target(opponent.check, ours.check), ctx.dice, opponent.entered)
    opposed = Opposed(Method.EFFECT, check.roll.result, theirs)
    contest = Contest(
        ours,
        opponent,
        Method.EFFECT,
        entry.visibility,
        gm_id=ctx.secret_owner(entry.visibility),
        rounds=1,
        latest=opposed,
        opposes=0 if is_unseen else entry.interaction_id,
        is_second_try=is_second_try,
    )
    return _publish_new(ctx, await ctx.open_scene(contest), opposed, {OPPONENT: theirs.thrown})


def check_second_try(ctx: Context, check: LoggedCheck, opponent: RollSubject) -> bool:
    """Whether this opponent has rolled against the check before. If so, `retries` must allow it."""

    def who(subject: RollSubject) -> tuple[int, int | str | None]:
        return subject.player.user_id, subject.id or (subject.npc and folded(subject.player.name))

    if is_second_try := any(who(x.scene.opponent.subject) == who(opponent) for x in check.contests):
        ctx.require_allowed("retries", "oppose the same check a second time")
    return is_second_try


async def roll_round(ctx: Context, stored: Stored[Contest], contest: Contest) -> Reply:
    """Roll the next round of `contest`, which is saved in place of `stored`."""
    contest = carried_on(ctx, contest)
    ours, theirs = contest.tasks
    entered, rule = (ours.entered, theirs.entered), ctx.settings.chain_rule
    opposed = oppose(ours.check, theirs.check, contest.method, rule, ctx.dice, entered)
    stored = await ctx.save_scene(
        stored, replace(contest, rounds=contest.rounds + 1, latest=opposed)
    )
    thrown = {CHALLENGER: opposed.challenger.thrown, OPPONENT: opposed.opponent.thrown}
    return _publish_new(ctx, stored, opposed, thrown, just_typed=contest.rounds == UNANSWERED)


async def at_round(ctx: Context, contest_id: int, rounds: int) -> Stored[Contest]:
    """The contest that a button names, unless another round has been rolled since."""
    stored = await ctx.scene(Contest, contest_id)
    if stored.scene.rounds != rounds:
        raise Refusal(OUT_OF_DATE)
    audience = stored.scene.audience
    if not (audience.is_known_to_roller or audience.is_run_by(ctx.viewer)):
        raise not_yours(ctx, audience, "", "take it further")
    return stored


def sides(contest: Contest) -> list[Player]:
    """The people in a contest. An NPC is played by whoever rolled against it."""
    challenger, opponent = (task.subject.player for task in contest.tasks)
    return [challenger] if challenger.user_id == opponent.user_id else [challenger, opponent]


def publish_round(
    ctx: Context,
    stored: Stored[Contest],
    opposed: Opposed,
    changed: Mapping[int, Thrown],
    seen: Card | None = None,
    mention: Sequence[int] = (),
) -> Reply:
    """Log and show both sides. `changed` has those whose Effect is new, each with its new dice."""
    contest, records = stored.scene, []
    has_npc = contest.against_npc or len(sides(contest)) == 1
    results = opposed.challenger, opposed.opponent
    for place, (task, result) in enumerate(zip(contest.tasks, results, strict=True)):
        records += roll_records(
            ctx,
            RolledCheck(task, result),
            contest.audience,
            Kind.OPPOSED,
            partial(cards.side, opposed=opposed, is_challenger=place == CHALLENGER),
            scene_id=stored.id,
            thrown=changed.get(place, ()),
            counts=place in changed and not (has_npc and place == OPPONENT),
        )
    whole = replace(_card(ctx, stored, opposed), mention=mention)
    for_gm = cards.amend_sides(contest, ctx.channel.id, stored.id)
    return publish(ctx, contest.audience, whole, records, seen=seen, gm_buttons=for_gm)


def _card(ctx: Context, stored: Stored[Contest], opposed: Opposed) -> Card:
    """The card of the latest round, with its buttons."""
    contest = stored.scene
    ours, theirs = (task.check for task in contest.tasks)
    if contest.method is Method.EFFECT:
        # A check that was opposed after its retry has that penalty too.
        ours = opposed.challenger.check
    odds = CheckOdds.of(ours), CheckOdds.of(same_target(theirs, ours))
    chance = opposed_odds(*odds, contest.method, ctx.settings.chain_rule)[Verdict.WIN]
    buttons = [cards.again(stored.id, contest.rounds), cards.amend(stored.id, contest.rounds)]
    return replace(
        cards.result(contest, opposed, chance), buttons=buttons, key=cards.key(stored.id)
    )


def _publish_new(
    ctx: Context,
    stored: Stored[Contest],
    opposed: Opposed,
    thrown: Mapping[int, Thrown],
    just_typed: bool = False,
) -> Reply:
    contest = stored.scene
    ours, theirs = (task.subject.seen(with_skill=just_typed) for task in contest.tasks)
    seen = cards.blind(ours, theirs, stored.id, contest.rounds)
    others = {x.user_id for x in sides(contest)} - {NOBODY, ctx.user.user_id}
    mention = sorted(others) if contest.audience.is_open else []
    return publish_round(ctx, stored, opposed, thrown, seen, mention)
