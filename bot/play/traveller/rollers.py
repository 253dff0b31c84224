"""Which character rolls when a button is pressed, and their sheet as it is now."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actor import Actor
from bot.play.characters.actors import active_actor, own_actors, party_actors, party_members
from bot.play.characters.foes import each_once, foes_by_name, not_hidden
from bot.play.rolls.repeating import roller_now
from bot.play.traveller.stored_checks import PreparedCheck
from bot.store.characters import NO_CHARACTER
from rules.errors import Refusal
from rules.player import Player

# A card holds 25 buttons, and the GM's needs room for others.
_MOST_CHOICES = 22


def id_of(actor: Actor) -> int:
    """The number that stands for a character or a foe in a button's id."""
    return actor.id or NO_CHARACTER


def travellers(actors: Sequence[Actor]) -> list[Actor]:
    """Those of `actors` who have a Traveller sheet."""
    return [x for x in actors if x.traveller]


async def playable(ctx: Context) -> list[Actor]:
    """Those whom the caller might roll a check for; there is always one.

    A player has their active character and their other Travellers in the party. The GM has the
    party, the foes, their own sheets, and a roll with no sheet.
    """
    if ctx.is_gm:
        foes = await foes_by_name(ctx)
        own = not_hidden(await own_actors(ctx), foes)
        sheets = travellers([*await party_actors(ctx), *each_once(foes), *own])
        return [*sheets[:_MOST_CHOICES], Actor(ctx.user)]
    active = active_actor(ctx)
    others = [
        Actor(Player(x.user_id, x.sheet.name), x.sheet, x.character_id)
        for x in await party_members(ctx)
        if x.user_id == ctx.user.user_id and x.character_id != active.character_id
    ]
    return [active, *travellers(others)[:_MOST_CHOICES]]


def chosen(actors: Sequence[Actor], character_id: int) -> Actor:
    """The one that a button or a form names, unless the caller can no longer roll for them."""
    for actor in actors:
        if id_of(actor) == character_id:
            return actor
    raise Refusal("You can't roll for that character here any more. Press the card's button again.")


def choices(actors: Sequence[Actor], button_id: Callable[[int], str]) -> list[tuple[str, str]]:
    """A label and an id for each character's button. `button_id` is given `id_of` each."""
    return [(x.player.name if x.sheet else "No sheet", button_id(id_of(x))) for x in actors]


async def after_waiting(ctx: Context, task: PreparedCheck) -> PreparedCheck:
    """A task that is rolled only now, with its sheet as it is now if that still has its terms."""
    task = replace(task, origin=ctx.interaction_id)
    with suppress(Refusal):
        if actor := await roller_now(ctx, task.subject, may_read_any=True):
            subject = replace(task.subject, condition=actor.condition)
            return replace(task.reread(ctx, actor.sheet), subject=subject, entered=task.entered)
    return task
