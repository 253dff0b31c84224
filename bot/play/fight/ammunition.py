"""Spends an attack's arrows, bolts or shots, and reloads."""

import zlib
from collections import Counter
from dataclasses import replace

from bot.cards.card import Button, Curable, note
from bot.cards.markdown import escape
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Edit, Reply
from bot.play.characters import packs
from bot.play.characters.actor import Actor
from bot.play.characters.actors import reachable_actors
from bot.play.fight import hits
from bot.play.fight.actions import FightAction
from bot.play.fight.hits import Logged
from bot.play.old_school.stored import RolledThrow
from bot.play.rolls.repeating import roller_now
from bot.play.rolls.roll import Roll
from bot.play.rolls.subjects import RollSubject
from bot.store import characters
from rules.characters.combat import Weapon
from rules.characters.sheets import Character
from rules.characters.supplies import LOW
from rules.errors import Refusal
from rules.fight.weapons import ammunition_of
from rules.text import counted


def _fired(roll: Roll) -> tuple[str, int]:
    """An attack's weapon, and how many shots it takes."""
    if isinstance(roll, RolledThrow):
        return roll.task.throw.request.about, 1
    blow = hits.blow_of(roll)
    return (blow.weapon, blow.shots) if blow else ("", 0)


async def spend(ctx: Context, logged: Logged) -> list[str]:
    """Spend what some attacks shot, or refuse them. Returns a line for each who is running low.

    The GM's own sheets spend nothing, and nor does a roll that its character's player cannot
    know of, since the count would tell them.
    """
    shots, lines = Counter[tuple[RollSubject, str]](), []
    for roll in (x for x in logged.rolls if x.task.attack_in):
        subject, (weapon, each) = roll.task.subject, _fired(roll)
        if (
            subject.character_id
            and not subject.npc
            and (logged.audience.is_known or not subject.by_gm)
        ):
            shots[subject, weapon] += each
    for (subject, name), count in shots.items():
        actor = await roller_now(ctx, subject)
        if actor and actor.sheet and (left := await _shoot(ctx, actor, name, count)):
            lines.append(escape(f"{actor.sheet.name} has {left}."))
    return lines


async def _shoot(ctx: Context, actor: Actor, name: str, shots: int) -> str | None:
    """Take shots from a weapon's magazine or from the pack. Says what is left, if it is little."""
    assert actor.sheet and actor.character_id
    sheet = actor.sheet
    if gun := next((x for x in sheet.weapons if x.name == name and x.magazine), None):
        left = gun.magazine - gun.fired - shots
        if left < 0:
            custom_id = FightAction.RELOAD.id(actor.character_id, zlib.crc32(name.encode()))
            raise Curable(
                f"{sheet.name}'s {name} has {counted(left + shots, 'shot')} left, "
                f"and that takes {shots}.",
                *[Button("Reload", custom_id, primary=True)] * bool(gun.fired),
            )
        sheet = _with_weapon(sheet, replace(gun, fired=gun.fired + shots))
        await characters.save(ctx.db, actor.character_id, sheet)
        return f"{counted(left, 'shot')} left" if left <= LOW else None
    staple = ammunition_of(name)
    if staple is None or (count := packs.held_by(actor, staple)) is None:
        return None
    if count < shots:
        raise Refusal(packs.run_out(sheet.name, staple))
    await packs.spend(ctx, actor, staple, shots)
    return packs.running_low(actor, staple, shots)


def _with_weapon(sheet: Character, new: Weapon) -> Character:
    return replace(sheet, weapons=tuple(new if x.name == new.name else x for x in sheet.weapons))


async def reload(ctx: Context, character_id: int, name_key: int) -> Reply:
    """Fill the magazine of the gun whose name has this checksum."""
    for actor in await reachable_actors(ctx):
        if actor.sheet and actor.character_id == character_id:
            for gun in (x for x in actor.sheet.weapons if zlib.crc32(x.name.encode()) == name_key):
                await characters.save(
                    ctx.db, character_id, _with_weapon(actor.sheet, replace(gun, fired=0))
                )
                return [Edit(note(f"{gun.name} is reloaded: {counted(gun.magazine, 'shot')}."))]
    raise Refusal(OUT_OF_DATE)
