"""Deals wounds, and replays a body's later ones when one is changed or taken back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.cards.card import Button, Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.models.entries import Kind
from bot.models.party import Member
from bot.play.characters import cards as character_cards
from bot.play.characters.actors import own_actors
from bot.play.characters.foes import may_run
from bot.play.fight.actions import FightAction
from bot.play.fight.cards import fight_gm
from bot.play.fight.roster import Fighter, Roster, save
from bot.play.fight.stored import Wound, Wounds
from bot.store import characters, log, scenes
from bot.store.scenes import Stored
from rules.errors import Refusal
from rules.fight import wounds
from rules.fight.fights import Points, State, Status
from rules.fight.wounds import HarmKind
from rules.player import Player

# Each is dealt and saved again while the write lock is held.
MOST_REPLAYED = 100


@dataclass(frozen=True)
class Dealt:
    """A wound, and the scene that keeps it."""

    stored: Stored[Wounds]
    wound: Wound


def require_in_hand(ctx: Context, fighter: Fighter, to: str = "wound or heal") -> None:
    """Refuse whoever may not change this combatant's wounds."""
    member, is_own = fighter.member, fighter.slot.player.user_id == ctx.user.user_id
    if fighter.slot.is_foe:
        if not may_run(ctx, fighter.slot):
            ctx.require_gm(f"{to} that foe")
            raise Refusal(
                f"An earlier GM has the numbers of {fighter.name}. They pass on only by "
                "/gm transfer, so remove it in GM view, and add it again with /fight."
            )
    elif not (is_own or (ctx.is_gm and (member is None or ctx.gm_id in member.gm_ids))):
        gm = "a GM whom they have played under" if ctx.may_act_as_gm else "the GM"
        raise Refusal(f"Only the player of {fighter.name}, or {gm}, can {to} them.")


def is_in_hand(ctx: Context, fighter: Fighter) -> bool:
    """Whether the caller may read and change a combatant's numbers."""
    with suppress(Refusal):
        require_in_hand(ctx, fighter)
        return True
    return False


def is_open_to_attack(ctx: Context, fighter: Fighter) -> bool:
    """Whether this is a foe of the GM who is seated now, whom anyone's roll may wound."""
    return fighter.slot.is_foe and fighter.slot.audience.is_current(ctx.viewer)


def standing_line(fighter: Fighter) -> str:
    """A combatant's numbers, for whoever has just changed them."""
    state = f"**{fighter.condition}**" if fighter.state is State.DOWN else None
    return dotted(fight_gm.health(fighter.sheet, fighter.combatant.lost), state)


def take_back_button(ctx: Context, dealt: Dealt, label: str = "Take back") -> Button:
    return Button(
        label, FightAction.TAKE_BACK.id(ctx.channel.id, dealt.stored.id, dealt.wound.place)
    )


async def dealt_by(ctx: Context, origin: int) -> list[Dealt]:
    """The wounds of the roll that an interaction made, in the order of its attacks."""
    found = await scenes.find(ctx.db, ctx.channel.id, Wounds, mentioning=origin)
    each = (Dealt(x, wound) for x in found if x.scene.origin == origin for wound in x.scene.wounds)
    return sorted(each, key=lambda x: x.wound.place)


def target_in(roster: Roster, wound: Wound) -> Fighter | None:
    """Whom a wound was dealt to, if they are in the fight or the party."""
    if member := roster.members.get(wound.character_id or 0):
        return roster.as_fighter(member)
    is_kept_here = wound.scene_id == roster.id and not wound.character_id
    return roster.fighter(wound.target) if is_kept_here else None


async def find_target(ctx: Context, roster: Roster, wound: Wound) -> Fighter | None:
    """`target_in`, or else one of the caller's own sheets."""
    if found := target_in(roster, wound):
        return found
    for x in await own_actors(ctx):
        if x.sheet and x.character_id and x.character_id == wound.character_id:
            return roster.as_fighter(Member(x.character_id, x.player.user_id, x.sheet, frozenset()))
    return None


async def deal(
    ctx: Context, roster: Roster, origin: int, each: Sequence[tuple[Fighter, Wound]], is_told: bool
) -> tuple[Roster, list[Dealt]]:
    """Deal new wounds in order, and save. `is_told` is whether the table sees a foe take them."""
    now, done = dict[object, Fighter](), []
    for fighter, wound in each:
        character_id = fighter.slot.character_id if fighter.is_on_sheet else None
        wound = replace(
            wound,
            scene_id=roster.id,
            target=fighter.combatant.number,
            character_id=character_id,
            stuns_from=roster.fight.next_acts_in(fighter.slot),
            logged_at=ctx.interaction_id,
        )
        before = now.get(wound.body, fighter)
        now[wound.body], wound = _taking(
            roster, before, origin, replace(wound, dodge=wounds.dodge_of(before.sheet))
        )
        _log(ctx, roster, before, now[wound.body], wound, is_told)
        done.append(wound)
    stored = await ctx.open_scene(Wounds(origin, tuple(done)))
    return await _save(ctx, roster, [*now.values()]), [Dealt(stored, x) for x in done]


async def replay(
    ctx: Context, roster: Roster, fighter: Fighter, old: Dealt, new: Wound | None, is_told: bool
) -> tuple[Roster, Fighter]:
    """Put a `new` wound in an old one's place, or take it back, and deal the later ones again."""
    history, lost = await _history(ctx, old), fighter.lost
    if len(history[1:]) > MOST_REPLAYED:
        raise Refusal(
            f"{fighter.name} has had over {MOST_REPLAYED} later hits, misses and heals, so that "
            "one stands. /character hurt and /character heal change the numbers."
        )
    for wound in (x.wound for x in reversed(history)):
        if wound.total not in (None, lost):
            raise Refusal(
                f"The sheet of {fighter.name} has been edited since, so its numbers stand. "
                "/character hurt and /character heal change them."
            )
        lost -= wound.lost
    fighter = _with_lost(fighter, lost.floored())
    fighter, _ = _taking(roster, fighter, old.stored.scene.origin, replace(old.wound, harm=None))
    await log.mark_taken_back(ctx.db, old.wound.logged_at, old.wound.place)
    kept = {x.stored.id: {each.place: each for each in x.stored.scene.wounds} for x in history}
    del kept[old.stored.id][old.wound.place]
    if new:
        before, new = fighter, replace(new, logged_at=ctx.interaction_id)
        fighter, new = _taking(roster, before, old.stored.scene.origin, new)
        kept[old.stored.id][new.place] = new
        _log(ctx, roster, before, fighter, new, is_told)
    for x in history[1:]:
        fighter, kept[x.stored.id][x.wound.place] = _taking(
            roster, fighter, x.stored.scene.origin, x.wound
        )
    for stored in {x.stored.id: x.stored for x in history}.values():
        each = tuple(wound for _, wound in sorted(kept[stored.id].items()))
        await ctx.save_scene(stored, replace(stored.scene, wounds=each))
    return await _save(ctx, roster, [fighter]), fighter


async def _history(ctx: Context, first: Dealt) -> list[Dealt]:
    """A wound and the later ones of the same body, whichever channel they were dealt in."""
    wound = first.wound
    in_fight = f'"scene_id":{wound.scene_id},"target":{wound.target},'
    mark = f'"character_id":{wound.character_id},' if wound.character_id else in_fight
    return [
        Dealt(stored, x)
        for stored in await scenes.since(ctx.db, Wounds, first.stored.id, mark, MOST_REPLAYED + 2)
        for x in stored.scene.wounds
        if x.body == wound.body and (stored.id, x.place) >= (first.stored.id, wound.place)
    ]


def _with_lost(fighter: Fighter, lost: Points) -> Fighter:
    if fighter.member and fighter.is_on_sheet:
        sheet = wounds.with_lost(fighter.member.sheet, lost)
        return replace(fighter, member=replace(fighter.member, sheet=sheet))
    fighter = replace(fighter, combatant=replace(fighter.combatant, lost=lost))
    state = wounds.state_of(fighter.sheet, lost)
    return replace(fighter, combatant=replace(fighter.combatant, state=state))


def _taking(roster: Roster, fighter: Fighter, origin: int, wound: Wound) -> tuple[Fighter, Wound]:
    """A fighter after a wound, and the wound with what it took."""
    sheet, before, harm = fighter.sheet, fighter.lost, wound.harm
    stun_id = origin * 100 + wound.place
    combatant = fighter.combatant.keeping(lambda x: x.id != stun_id)
    rounds = wounds.rounds_stunned(sheet, before, harm) if harm else 0
    if rounds and wound.scene_id == roster.id and wound.stuns_from + rounds > roster.fight.round:
        stun = Status(stun_id, "stunned", last_round=wound.stuns_from + rounds - 1, is_stun=True)
        combatant = replace(combatant, statuses=(*combatant.statuses, stun))
    total = wounds.after(sheet, before, harm) if harm else before
    fighter = _with_lost(replace(fighter, combatant=combatant), total)
    return fighter, replace(wound, lost=total - before, total=total)


def sheet_card(ctx: Context, before: Member, after: Member, wound: Wound) -> Card:
    """What a hit or a heal did to a sheet."""
    by_gm, harm = ctx.is_gm and before.user_id != ctx.user.user_id, wound.harm
    if harm is None or harm.kind is HarmKind.HEAL:
        return character_cards.healed(before.sheet, after.sheet, by_gm)
    return character_cards.hurt(before.sheet, after.sheet, harm.points, by_gm, harm.named)


def _log(
    ctx: Context, roster: Roster, before: Fighter, after: Fighter, wound: Wound, is_told: bool
) -> None:
    """Log a wound under whoever named its target, with no more than the table knows of it."""
    if wound.harm and before.member and after.member and wound.character_id in roster.members:
        card = sheet_card(ctx, before.member, after.member, wound)
    elif is_told and not wound.harm:
        card = Card("Is missed", heading=after.name)
    elif is_told and wound.harm and not wound.character_id:
        done = "Is healed" if wound.harm.kind is HarmKind.HEAL else "Is hit"
        card = Card(dotted(done, after.condition), heading=after.name)
    else:
        return
    owner = Player(after.slot.player.user_id, after.name)
    by_gm = ctx.is_gm and owner.user_id != ctx.user.user_id
    ctx.log(Kind.DAMAGE, card, owner, again=wound.place, by_gm=by_gm)


async def _save(ctx: Context, roster: Roster, fighters: Sequence[Fighter]) -> Roster:
    fight, members = roster.fight, dict(roster.members)
    for fighter in fighters:
        if (member := fighter.member) and fighter.is_on_sheet:
            await characters.save(ctx.db, member.character_id, member.sheet)
            members |= {member.character_id: member} if member.character_id in members else {}
        if slot := fight.slot(fighter.slot.number):
            fight = fight.with_combatant(
                replace(slot, defence=fighter.slot.defence), fighter.combatant
            )
    roster = replace(roster, members=members)
    return await save(ctx, roster, fight) if roster.id else roster
