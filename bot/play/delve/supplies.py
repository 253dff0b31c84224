"""What time costs the party: a torch or a flask for each light, and a ration for each camp."""

from collections.abc import Sequence

from bot.cards.card import Button, Curable
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.models.party import Member
from bot.play.characters import packs
from bot.play.characters.actor import Actor
from bot.play.characters.actors import (
    active_actor,
    actor_of,
    own_actors,
    party_members,
    plays_in_party,
    reachable_actors,
)
from bot.play.delve.actions import ClockAction, OnPress
from bot.readers.line.who import places_of
from rules.characters.damage import Condition, condition
from rules.characters.supplies import Spent, Staple
from rules.dungeon.clock import Clock
from rules.dungeon.lights import FUELS, Light, LightKind, light_in_store
from rules.errors import Refusal
from rules.player import Player
from rules.text import counted, folded
from rules.words import SELF


async def with_light(
    ctx: Context, kind: LightKind, holder: str = "", turns: int | None = None
) -> Clock:
    """The clock with a fresh light, carried by the `holder` who is named or else by the caller."""
    if holder and holder not in SELF and folded(holder) != folded(ctx.user.name):
        named = await _named(ctx, holder, kind)
        player = Player(ctx.user.user_id, named.player.name if named else holder)
        character_id = named.character_id if named else None
    elif not ctx.is_gm or (ctx.is_co_gm and await plays_in_party(ctx)):
        player, character_id = active_actor(ctx).player, ctx.channel.character_id
    else:
        player, character_id = ctx.user, None
    return ctx.channel.clock.add_light(kind, player, turns, character_id)


async def _named(ctx: Context, typed: str, kind: LightKind) -> Actor | None:
    """The character whom a holder's name means, if it means just one.

    The party comes before the caller's other sheets and, within it, their own characters first.
    """

    def called(among: Sequence[Actor]) -> list[Actor]:
        return [among[place] for place in places_of(typed, [x.player.name for x in among])]

    in_party = called([actor_of(x) for x in await party_members(ctx)])
    own = [x for x in in_party if x.player.user_id == ctx.user.user_id]
    named = own or in_party or called(await own_actors(ctx))
    if len(named) == 1:
        return named[0]
    if kind in FUELS and any(packs.held_by(x, FUELS[kind]) is not None for x in named):
        raise Refusal(
            f"“{typed}” could be {' or '.join(x.player.name for x in named)}. "
            "Give the whole name, or let their player light it."
        )
    return None


async def fuel(ctx: Context, light: Light) -> tuple[list[Spent], str | None]:
    """Spend what a fresh light burns. Returns that, and what the table is told of the rest."""
    if not (light.character_id and (staple := FUELS.get(light.kind))):
        return [], None
    party = await party_members(ctx)
    member = next((x for x in party if x.character_id == light.character_id), None)
    holder = next((x for x in await reachable_actors(ctx) if x.id == light.character_id), None)
    if member and holder is None and packs.held_by(member, staple) is not None:
        name = member.sheet.name
        raise Curable(
            f"Only the player of {name}, or a GM whom they have played under, can spend their "
            f"{staple.value}.",
            *_own_torch(ctx, member),
        )
    if holder is None:
        return [], None
    if packs.held_by(holder, staple) == 0:
        cure = _own_torch(ctx, holder)
        raise Curable(packs.run_out(holder.player.name, staple, party), *cure)
    low = packs.running_low(holder, staple) if member else None
    return await packs.spend(ctx, holder, staple), low


def _own_torch(ctx: Context, refused: Member | Actor) -> list[Button]:
    """A button with which a player lights a torch of their own, if they may have one."""
    own = Actor(ctx.player, ctx.channel.character)
    if (
        ctx.is_gm
        or ctx.channel.character_id == refused.character_id
        or packs.held_by(own, Staple.TORCHES) == 0
    ):
        return []
    return [
        Button(
            "Light my own torch",
            ClockAction.NEW_TORCH.id(ctx.channel.revision, int(OnPress.DISMISS)),
        )
    ]


async def eat(ctx: Context) -> tuple[list[Spent], list[str]]:
    """Spend a ration for each of the party who counts them. Returns those, and any news."""
    party = await party_members(ctx)
    in_hand = {x.character_id: x for x in await reachable_actors(ctx)}
    spent, lines = [], []
    for member in party:
        count, name = packs.held_by(member, Staple.RATIONS), short(member.sheet.name)
        if count is None or condition(member.sheet) is Condition.DEAD:
            continue
        if not (actor := in_hand.get(member.character_id)):
            lines.append(f"🍞 {name}'s player marks off a ration with `/supplies`.")
        elif not count:
            lines.append(f"🍞 **{name} has no rations.**")
        else:
            spent += await packs.spend(ctx, actor, Staple.RATIONS)
            if low := packs.running_low(actor, Staple.RATIONS):
                lines.append(f"🍞 {name} has {low}.")
    return spent, lines


def spare_fuel(party: Sequence[Member]) -> dict[LightKind, int]:
    """How many fresh lights of each kind the party has, for the kinds that any of them counts."""
    counts = {kind: [packs.held_by(x, staple) for x in party] for kind, staple in FUELS.items()}
    return {
        kind: sum(filter(None, each))
        for kind, each in counts.items()
        if any(x is not None for x in each)
    }


def light_in_all(clock: Clock, party: Sequence[Member]) -> list[str]:
    """A line on how long the party's light can last, if they count torches or oil."""
    spare = spare_fuel(party)
    if not spare or (turns := light_in_store(clock.lights, spare)) is None:
        return []
    unlit = (FUELS[kind].counted(count) for kind, count in spare.items())
    return [
        dotted(
            f"🔥 Light for **{counted(turns, 'turn')}** in all", f"{' and '.join(unlit)} to spare"
        )
    ]
