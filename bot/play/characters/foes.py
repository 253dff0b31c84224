"""The foes of a channel's fight, as the GM rolls for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress

from bot.interactions.context import Context
from bot.play.characters.actor import Actor
from bot.store import scenes
from bot.store.characters import cached_sheet
from bot.store.scenes import Stored
from rules.characters.sheets import Monster
from rules.fight.fights import Fight, Slot
from rules.fight.wounds import as_it_stands
from rules.player import Player
from rules.text import folded
from rules.visibility import Visibility


async def stored_fight(ctx: Context) -> Stored[Fight] | None:
    """The channel's fight, if one is on."""
    if ctx.channel.has_fight and not (ctx.outside_server or ctx.fight):
        ctx.fight = next(iter(await scenes.find(ctx.db, ctx.channel.id, Fight)), None)
    return ctx.fight


def may_run(ctx: Context, slot: Slot) -> bool:
    """Whether this is a foe whose numbers the caller may read, roll with and change."""
    return slot.is_foe and ctx.may_act_as_gm and slot.audience.may_read(ctx.viewer)


def foe_id(fight_id: int, number: int) -> int:
    """The id of a fight's combatant, which no character and no other fight's combatant has.

    The number goes into the time of the fight's own id, above the bits that count Discord's ids.
    """
    return fight_id + (number << 22)


def copies(ctx: Context, stored: Stored[Fight], slot: Slot) -> list[Actor]:
    """Each copy of a foe, as the caller rolls for it. None of them is a stored character."""
    sheet, found = cached_sheet(slot.sheet), []
    for combatant in slot.combatants:
        own = replace(as_it_stands(sheet, combatant), name=slot.name_of(combatant))
        player = Player(ctx.user.user_id, own.name)
        found.append(Actor(player, own, foe_id=foe_id(stored.id, combatant.number)))
    return found


async def foes_by_name(ctx: Context) -> dict[str, list[Actor]]:
    """The foes that the caller runs, by each name. One that copies share is for those who act."""
    stored = await stored_fight(ctx) if ctx.may_act_as_gm else None
    if stored is None:
        return {}
    found = {}
    for slot in (x for x in stored.scene.slots if may_run(ctx, x)):
        each = copies(ctx, stored, slot)
        if slot.copies > 1:
            able = (stored.scene.can_act(slot, x) for x in slot.combatants)
            found[slot.player.name] = list(compress(each, able)) or each
        found |= {x.player.name: [x] for x in each}
    return found


def each_once(foes: Mapping[str, Sequence[Actor]]) -> list[Actor]:
    """Every foe in `foes_by_name`."""
    return [x for name, (x, *_) in foes.items() if x.player.name == name]


def not_hidden(actors: Iterable[Actor], foes: Iterable[str]) -> list[Actor]:
    """Those of `actors` whose names no foe has taken. A foe's name means the foe."""
    taken = set(map(folded, foes))
    return [x for x in actors if folded(x.player.name) not in taken]


def are_kept_foes(ctx: Context, actors: Iterable[Actor], asked: Visibility | None) -> bool:
    """Whether these are the GM's foes or monsters, whose numbers stay secret unless `asked`."""
    are_foes = all(x.foe_id or (isinstance(x.sheet, Monster) and not x.by_gm) for x in actors)
    return ctx.is_gm and asked is None and are_foes
