"""Spends a character's supplies, and gives them back."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.interactions.context import Context
from bot.models.party import Member
from bot.play.characters.actor import Actor
from bot.store import characters
from rules.characters.supplies import LOW, MAX_COUNT, Pack, Spent, Staple, count_of, with_count


def held_by(holder: Actor | Member, staple: Staple) -> int | None:
    """How many of a staple someone has; None if they do not count it."""
    return count_of(holder.sheet.supplies, staple.value) if holder.sheet else None


async def save(ctx: Context, actor: Actor, pack: Pack) -> None:
    """Store a character's supplies."""
    assert actor.character_id and actor.sheet
    sheet = replace(actor.sheet, supplies=pack)
    await characters.save(ctx.db, actor.character_id, sheet)


async def spend(ctx: Context, actor: Actor, staple: Staple, used: int = 1) -> list[Spent]:
    """Take some from a character, if they count any. They must not have too few."""
    if not (actor.character_id and actor.sheet and (count := held_by(actor, staple))):
        return []
    await save(ctx, actor, with_count(actor.sheet.supplies, staple.value, count - used))
    return [Spent(actor.character_id, staple)] * used


async def give_back(ctx: Context, spent: Iterable[Spent]) -> None:
    """Return what was spent to each character who still counts it."""
    for each in spent:
        sheet, name = await characters.get(ctx.db, each.character_id), each.staple.value
        if sheet and (count := count_of(sheet.supplies, name)) is not None:
            pack = with_count(sheet.supplies, name, min(count + 1, MAX_COUNT))
            await characters.save(ctx.db, each.character_id, replace(sheet, supplies=pack))


def running_low(actor: Actor, staple: Staple, used: int = 1) -> str | None:
    """As in "2 torches left", for someone who is spending some of their last few."""
    count = held_by(actor, staple)
    return f"{staple.counted(count - used)} left" if count and count - used <= LOW else None


def run_out(name: str, staple: Staple, others: Sequence[Member] = ()) -> str:
    """Says that someone has none, which of `others` has some, and how to correct the count."""
    having = [f"{x.sheet.name} has {held_by(x, staple):,}" for x in others if held_by(x, staple)]
    sharing = f" {', '.join(having)}." if having else ""
    return (
        f"{name} has {staple.counted(0)} left.{sharing} "
        f"If that is wrong, type /supplies change:{staple.value} 3."
    )
