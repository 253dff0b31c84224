"""The GM's Attack and Morale, which roll for the foes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from bot.cards.card import Form, FormField
from bot.cards.markdown import clip
from bot.interactions.context import Context
from bot.interactions.replies import Refresh, Reply
from bot.play.characters.actor import Actor
from bot.play.characters.foes import copies, may_run
from bot.play.fight import turns
from bot.play.fight.actions import FightAction
from bot.play.fight.attacks import MAX_ATTACKS, Attacker, attacks_of, roll_attacks
from bot.play.fight.resolving import resolve
from bot.play.fight.roster import Fighter, Roster, roster_for, save
from bot.play.old_school.rolling import roll_throws
from bot.play.old_school.stored import PreparedThrow
from bot.readers.line.values import AttackLine, Side
from bot.store.characters import cached_sheet
from rules.characters.sheets import Adventurer
from rules.errors import Refusal
from rules.fight.fights import Game, Slot
from rules.fight.throws import ThrowKind, ThrowRequest
from rules.player import Player
from rules.visibility import Visibility

_TARGETS = "targets"
# Discord's limits on a menu and on a form.
_MOST_CHOICES = 25
_MOST_BOXES = 5


async def attack(
    ctx: Context, roster: Roster, turn: int, answers: Mapping[str, str] | None = None
) -> Reply:
    """All the foes who are up attack, once. Their targets and weapons are asked for if in doubt.

    In Traveller that ends their turn.
    """
    ctx.require_gm("attack with the foes")
    fight, up = roster.fight, _up(ctx, roster, turn)
    standing = roster.opponents(up[0].combatants[0].number)
    if answers is None and (len(standing) > 1 or any(_weapons(x)[1:] for x in up)):
        return [_form(roster, up, standing)]
    numbers, answers = [x.combatant.number for x in standing], answers or {}
    chosen = [x for x in numbers if str(x) in answers.get(_TARGETS, "").split(",")] or numbers
    each: list[list[Attacker]] = []
    for slot in up:
        place = int(answers.get(f"weapon {slot.number}") or _usual_weapon(slot))
        weapons = _weapons(slot)[place : place + 1] or _weapons(slot)
        for actor in copies(ctx, roster.stored, slot):
            each.append([Attacker(actor, AttackLine(Side(), weapon)) for weapon in weapons])
        # With everyone chosen, whoever joins or gets up later is attacked too.
        targets = () if chosen == numbers else tuple(chosen)
        fight = fight.with_slot(
            replace(fight.slot(slot.number) or slot, weapon=place, targets=targets)
        )
    if fight != roster.fight:
        await save(ctx, roster, fight)
    # Those who do not fit on the card attack at the next press.
    totals = accumulate(sum(map(attacks_of, own)) for own in each)
    fitting = each[: max(sum(x <= MAX_ATTACKS for x in totals), 1)]
    reply = await roll_attacks(ctx, [x for own in fitting for x in own], chosen, has_next=False)
    reply = await resolve(ctx, reply, roster=roster)
    if fight.game is Game.OLD_SCHOOL or fitting != each:
        return reply
    reply = [x for x in reply if not isinstance(x, Refresh)]
    return reply + await turns.end_turn(ctx, await roster_for(ctx, roster.id), turn)


def _up(ctx: Context, roster: Roster, turn: int) -> list[Slot]:
    """The foes who may attack in the turn that a button names. With none, it is refused."""
    turns.require_current(roster, turn)
    if up := [x for x in roster.foes_up if may_run(ctx, x)]:
        return up
    raise Refusal("No foe of yours has an attack left to make now.")


def _weapons(slot: Slot) -> list[str]:
    return [x.name for x in cached_sheet(slot.sheet).weapons] or [""]


def _usual_weapon(slot: Slot) -> int:
    """The last that was chosen. At first it is all of a routine such as 2 × claw, 1 × bite."""
    weapons = cached_sheet(slot.sheet).weapons
    first = len(weapons) if any(x.attacks > 1 for x in weapons) else 0
    return first if slot.weapon is None else slot.weapon


def _form(roster: Roster, up: Sequence[Slot], standing: Sequence[Fighter]) -> Form:
    """Asks for the targets and the weapons, starting with those that were last chosen."""
    names = {str(x.combatant.number): clip(x.name, 60) for x in standing[:_MOST_CHOICES]}
    chosen = ",".join([x for x in map(str, up[0].targets) if x in names] or names)
    choices = [(name, number) for number, name in names.items()]
    whom = FormField(
        _TARGETS,
        "Whom they attack, in turn",
        default=chosen,
        required=True,
        choices=choices,
        several=True,
    )
    boxes = [whom] if len(standing) > 1 else []
    for slot in (x for x in up if _weapons(x)[1:]):
        weapons = [(name, str(n)) for n, name in enumerate([*_weapons(slot), "All of them"])]
        label, usual = f"{clip(slot.player.name, 30)} attacks with", str(_usual_weapon(slot))
        boxes.append(
            FormField(f"weapon {slot.number}", label, default=usual, required=True, choices=weapons)
        )
    custom_id = FightAction.FOES_ATTACK_FORM.id(roster.id, roster.fight.turn)
    return Form("The foes attack", custom_id, boxes[:_MOST_BOXES])


def with_morale(ctx: Context, roster: Roster) -> list[Actor]:
    """One of each kind of the caller's foes that is standing and has a morale."""
    slots = [x for x in roster.fight.slots if may_run(ctx, x) and x.number in roster.standing]
    sheets = [cached_sheet(x.sheet) for x in slots]
    return [
        Actor(Player(ctx.user.user_id, x.name), x)
        for x in sheets
        if isinstance(x, Adventurer) and x.morale
    ]


async def check_morale(ctx: Context, roster: Roster) -> Reply:
    """One private check for each kind of foe that is standing and has a score."""
    ctx.require_gm("check the foes' morale")
    if not (actors := with_morale(ctx, roster)):
        raise Refusal("No foe that is standing has a morale. Type one, as in /roll morale 7.")
    tasks = [PreparedThrow.of(ctx, ThrowRequest(ThrowKind.MORALE), x) for x in actors]
    return await roll_throws(ctx, tasks, ctx.audience(Visibility.PRIVATE))
