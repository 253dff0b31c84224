"""Take back: undoes any hit or heal, in any order."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, note
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.interactions.replies import Refresh, Reply, Say, Whisper
from bot.play.fight import hits, wounding
from bot.play.fight.cards import fight_gm
from bot.play.fight.outcomes import Outcome
from bot.play.fight.roster import Roster, roster_or_party, show
from bot.play.fight.stored import Wounds
from bot.play.fight.wounding import Dealt
from rules.errors import Refusal
from rules.fight.wounds import HarmKind

_TO_DO = "take a wound back"
_ALREADY = "That has been taken back, so nothing was changed."


def choice(ctx: Context, roster: Roster, dealt: Sequence[Dealt]) -> Card:
    """A Take back button for each of a roll's wounds, the hits first."""
    buttons = []
    for each in sorted(dealt, key=lambda x: x.wound.harm is None):
        target, wound = wounding.target_in(roster, each.wound), each.wound
        name = target.label(20) if target else "someone"
        whose = f"{wound.place + 1}: {'hit' if wound.harm else 'miss'} on {name}"
        buttons.append(
            wounding.take_back_button(ctx, each, dotted("Take back", whose * (len(dealt) > 1)))
        )
    return fight_gm.question("Already applied", [], buttons)


async def ask_which(ctx: Context, origin: int) -> Reply:
    ctx.require_gm(_TO_DO)
    if not (dealt := await wounding.dealt_by(ctx, origin)):
        raise Refusal(_ALREADY)
    return [Whisper(choice(ctx, await roster_or_party(ctx), dealt))]


async def take_back(ctx: Context, scene_id: int, place: int | None) -> Reply:
    """Leave a body as its other wounds alone would have. With no `place`, a scene has just one."""
    ctx.require_gm(_TO_DO)
    stored, before = await ctx.scene(Wounds, scene_id), await roster_or_party(ctx)
    wound = next((x for x in stored.scene.wounds if place in (None, x.place)), None)
    if wound is None:
        raise Refusal(_ALREADY)
    if (target := await wounding.find_target(ctx, before, wound)) is None:
        raise Refusal("They are no longer in the fight or the party, so nothing was changed.")
    wounding.require_in_hand(ctx, target)
    if wound.gave_defence:
        target = replace(target, slot=replace(target.slot, defence=None))
    if wound.is_dodged and target.combatant.dodges:
        target = replace(
            target, combatant=replace(target.combatant, dodges=target.combatant.dodges - 1)
        )
    roster, after = await wounding.replay(ctx, before, target, Dealt(stored, wound), None, False)
    reply: Reply = [Whisper(Card("Taken back", [wounding.standing_line(after)], after.name))]
    logged = await hits.find(ctx, stored.scene.origin)
    if logged and logged.is_told and logged.rolls[0].task.attack_in:
        outcome = Outcome(logged, roster, await wounding.dealt_by(ctx, logged.origin))
        card = outcome.public_card(ctx) or replace(
            note("That attack is taken back."), key=logged.key
        )
        reply.append(Refresh(ctx.channel.id, card))
    what = "healing of" if wound.harm and wound.harm.kind is HarmKind.HEAL else "wound to"
    news = f"The {what} {short(after.name)} is taken back."
    if roster.id and roster.seen() != before.seen():
        reply.append(show(ctx, roster, [news]))
    elif wound.character_id in roster.members and after.lost != target.lost:
        reply.append(Say(Card(lines=[f"{news} {wounding.standing_line(after)}"], boxed=False)))
    return reply
