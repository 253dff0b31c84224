"""Deals the wounds of a roll that was just made or amended, or of a dodged attack."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.card import Card, in_rows
from bot.cards.markdown import short
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Edit, Live, Renew, Reply, Say, Whisper
from bot.play.fight import ammunition, hits, offers, wounding
from bot.play.fight.hits import Logged
from bot.play.fight.outcomes import Outcome
from bot.play.fight.roster import Fighter, Roster, refresh, reread, roster_or_party, save, show
from bot.play.fight.stored import Wound
from bot.play.fight.wounding import Dealt
from rules.errors import Refusal
from rules.fight import wounds


async def resolve(
    ctx: Context, reply: Reply, is_amendment: bool = False, roster: Roster | None = None
) -> Reply:
    """The reply to the roll just logged, once it has dealt its wounds and spent its shots.

    A `roster` that was read for this roll saves reading the party again.
    """
    logged = await hits.logged_in(ctx, ctx.entries[::-1])
    if logged is None:
        return reply
    first = logged.rolls[0].task
    if not (first.attack_in or first.tells_outcome or offers.is_on_someone(first.subject.label)):
        return reply
    roster = await (reread(ctx, roster) if roster else roster_or_party(ctx))
    if not is_amendment:
        roster = await _noting_attackers(ctx, roster, logged)
    dealt = await wounding.dealt_by(ctx, logged.origin) if is_amendment else []
    before = Outcome(logged, roster, dealt)
    after = await (_reworked(ctx, before) if is_amendment else _landed(ctx, before))
    # After the wounds, which save their targets' sheets as the roster has them.
    low = [] if is_amendment else await ammunition.spend(ctx, logged)
    heal = [] if first.attack_in else offers.first_aid(ctx, after)
    ctx.gm_buttons = in_rows([*heal, *ctx.gm_buttons]) if heal else ctx.gm_buttons
    for place, message in enumerate(reply):
        if isinstance(message, Say | Live | Whisper) and message.card.key == logged.key:
            card = message.card
            if first.attack_in:
                card = after.own_card(ctx, card)
            elif heal:
                card = replace(card, buttons=in_rows([*heal, *card.buttons]))
            reply[place] = replace(message, card=card)
    told = None if logged.audience.is_open else after.public_card(ctx)
    return [
        *reply,
        *([Renew(ctx.channel.id, told)] if told else []),
        *on_the_fight(ctx, before, after),
        # In public, the count would show that there had been private shots.
        *([Whisper(Card(lines=low))] if low else []),
    ]


async def _noting_attackers(ctx: Context, roster: Roster, logged: Logged) -> Roster:
    """Note the foes who have attacked in the table's sight, so that Attack passes them over."""
    places = (x.task.in_fight for x in logged.rolls if x.task.subject.foe_id)
    numbers = {x.attacker for x in places if x} - set(roster.fight.attacked)
    if not (numbers and logged.is_told):
        return roster
    attacked = (*roster.fight.attacked, *sorted(numbers))
    return await save(ctx, roster, replace(roster.fight, attacked=attacked))


def on_the_fight(ctx: Context, before: Outcome, after: Outcome) -> Reply:
    """The fight's card after some wounds. A secret attack shows only in how its target stands."""
    if before.logged.is_told or not after.roster.id:
        return refresh(ctx, after.roster) if after.dealt else []
    news = []
    for dealt, target in after.targeted:
        earlier, harm = wounding.target_in(before.roster, dealt.wound), dealt.wound.harm
        if target.slot.is_foe and earlier and earlier.state != target.state:
            news.append(f"{short(target.name)} is {target.condition}.")
        elif not target.slot.is_foe and harm and earlier and earlier.lost != target.lost:
            news.append(f"{short(target.name)} takes {harm.points}.")
    is_changed = after.roster.seen() != before.roster.seen()
    return [show(ctx, after.roster, [*dict.fromkeys(news)])] if is_changed else []


async def strike(
    ctx: Context, outcome: Outcome, targets: Mapping[int, Fighter], like: Wound | None = None
) -> Outcome:
    """Test the attacks at these places against their targets, and deal their wounds.

    `like` has any cover, and whether the target's defence has just been typed.
    """
    logged, each = outcome.logged, []
    for place, target in targets.items():
        roll = logged.rolls[place]
        blow = hits.blow_of(roll)
        further = wounds.further_protection(target.sheet, blow.kinds) if blow else 0
        wound = replace(
            like or Wound(0, None),
            place=place,
            defence=None if target.defence is None else target.defence + further,
        )
        each.append((target, hits.tested(roll, wound)))
    if not each:
        return outcome
    roster, dealt = await wounding.deal(ctx, outcome.roster, logged.origin, each, logged.is_told)
    return Outcome(logged, roster, sorted([*outcome.dealt, *dealt], key=lambda x: x.wound.place))


def needs_no_gm(ctx: Context, outcome: Outcome, target: Fighter, may_hit: bool = True) -> bool:
    """Whether an attack on this target is resolved with no Apply."""
    if not outcome.logged.is_told or (may_hit and target.defence is None) or target.is_beyond_harm:
        return False
    if target.slot.is_foe:
        return wounding.is_open_to_attack(ctx, target)
    return ctx.may_act_as_gm and wounding.is_in_hand(ctx, target)


async def _landed(ctx: Context, outcome: Outcome) -> Outcome:
    """The outcome once every new attack that names its target has been tested against them."""
    targets = {}
    for place, roll in enumerate(outcome.logged.rolls):
        target = outcome.roster.fighter(roll.task.in_fight.target) if roll.task.in_fight else None
        if target and needs_no_gm(ctx, outcome, target, roll.may_hit):
            targets[place] = target
    return await strike(ctx, outcome, targets)


async def _reworked(ctx: Context, outcome: Outcome) -> Outcome:
    """The outcome once each wound has been worked out again from its amended roll."""
    for place in [x.wound.place for x in outcome.dealt]:
        dealt = next(x for x in outcome.dealt if x.wound.place == place)
        wound = hits.tested(outcome.logged.rolls[place], dealt.wound)
        if wound != dealt.wound:
            # A miss that becomes a hit waits for Apply if its target's defence was never known.
            is_known = wound.defence is not None or not outcome.logged.rolls[place].task.attack_in
            outcome = await _replayed(ctx, outcome, dealt, wound if is_known else None)
    return outcome


async def _replayed(ctx: Context, outcome: Outcome, dealt: Dealt, wound: Wound | None) -> Outcome:
    logged, roster = outcome.logged, outcome.roster
    if target := wounding.target_in(roster, dealt.wound):
        if not wounding.is_open_to_attack(ctx, target):
            wounding.require_in_hand(ctx, target)
        roster, _ = await wounding.replay(ctx, roster, target, dealt, wound, logged.is_told)
    return Outcome(logged, roster, await wounding.dealt_by(ctx, logged.origin))


async def outcome_of(ctx: Context, logged_at: int) -> Outcome:
    """The roll that a button names, as it now stands."""
    logged = await hits.standing(ctx, logged_at)
    return Outcome(logged, await roster_or_party(ctx), await wounding.dealt_by(ctx, logged.origin))


async def dodge(ctx: Context, logged_at: int, number: int) -> Reply:
    """A target dodges the first hit on them. With no `number`, it is the presser's character."""
    outcome = await outcome_of(ctx, logged_at)
    hit_on = [x for x in outcome.dodgeable if number in (0, x[1].combatant.number)]
    if not (hit_on and outcome.logged.is_told):
        raise Refusal("There is no hit there that can still be dodged.")
    own = [x for x in hit_on if wounding.is_in_hand(ctx, x[1])]
    dealt, target = (own or hit_on)[0]
    wounding.require_in_hand(ctx, target, "dodge for")
    if not dealt.wound.dodge:
        raise Refusal(
            f"{target.name} has no DEX modifier above 0 and no Athletics (dexterity), "
            "so a dodge would change nothing."
        )
    combatant = replace(target.combatant, dodges=target.combatant.dodges + 1)
    roster = outcome.roster.with_fight(outcome.roster.fight.with_combatant(target.slot, combatant))
    wound = hits.tested(
        outcome.logged.rolls[dealt.wound.place], replace(dealt.wound, is_dodged=True)
    )
    outcome = await _replayed(ctx, replace(outcome, roster=roster), dealt, wound)
    if not (card := outcome.public_card(ctx)):
        raise Refusal(OUT_OF_DATE)
    return [Edit(card), *refresh(ctx, outcome.roster)]
