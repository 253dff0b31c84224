"""Which character rolls when a button is pressed, and their sheet as it is now."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.interactions.context import Context
from bot.play.characters.actors import Actor, active_actor, own_actors, party_actors, party_members
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.stored_checks import PreparedCheck
from bot.store import characters
from bot.store.characters import NO_CHARACTER
from rules.characters.modifiers import reread
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.fight.weapons import with_strength
from rules.player import Player

# A card holds 25 buttons, and the GM's needs room for others.
_MOST_CHOICES = 22


def id_of(actor: Actor) -> int:
    """The number that stands for a character in a button's id."""
    return actor.character_id or NO_CHARACTER


def travellers(actors: Sequence[Actor]) -> list[Actor]:
    """Those of `actors` who have a Traveller sheet."""
    return [x for x in actors if x.traveller]


async def playable(ctx: Context) -> list[Actor]:
    """Those whom the caller might roll a check for; there is always one.

    A player has their active character and their other Travellers in the party. The GM has the
    party, their own sheets, and a roll with no sheet.
    """
    if ctx.is_gm:
        sheets = travellers([*await party_actors(ctx), *await own_actors(ctx)])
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


async def current_sheet(ctx: Context, subject: RollSubject) -> Traveller | None:
    """The sheet that a check was rolled with, as it is now, if the caller may read it."""
    if subject.player.user_id == ctx.user.user_id:
        return await _traveller(ctx, subject.character_id)
    reached = (x.sheet for x in await party_actors(ctx) if x.character_id == subject.character_id)
    return next((sheet for sheet in reached if isinstance(sheet, Traveller)), None)


async def _traveller(ctx: Context, character_id: int | None) -> Traveller | None:
    sheet = await characters.get(ctx.db, character_id) if character_id else None
    return sheet if isinstance(sheet, Traveller) else None


async def afresh(
    ctx: Context, task: PreparedCheck, sheet: Traveller | None = None
) -> PreparedCheck:
    """A task to roll once more: its sheet read again, no entered dice, and the caller rolling.

    A sheet that has gone, or is out of the GM's reach, leaves the modifiers as they were.
    `sheet` is for a roller who is no stored character.
    """
    subject = task.subject
    by_gm = ctx.is_gm and not task.is_of(ctx.user.user_id)
    if sheet is None:
        sheet = await (
            current_sheet(ctx, subject) if by_gm else _traveller(ctx, subject.character_id)
        )
    check = reread(task.check, subject.skill, sheet) if sheet else task.check
    if sheet and check.blow:
        check = replace(check, blow=with_strength(check.blow, sheet))
    return replace(
        task,
        subject=replace(subject, by_gm=by_gm),
        check=check,
        entered=(),
        origin=ctx.interaction_id,
    )


async def after_waiting(ctx: Context, task: PreparedCheck) -> PreparedCheck:
    """A task that is rolled only now, with its sheet as it is now if that still has its terms."""
    task = replace(task, origin=ctx.interaction_id)
    with suppress(Refusal):
        if sheet := await _traveller(ctx, task.subject.character_id):
            return replace(task, check=reread(task.check, task.subject.skill, sheet))
    return task
