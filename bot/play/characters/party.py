"""Gathers the party for a roll, and says who is left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.cards.card import TAKE_SEAT, Curable
from bot.cards.markdown import escape
from bot.interactions.context import Context
from bot.models.party import Member
from bot.play.characters.actor import Actor
from bot.play.characters.actors import actor_of
from bot.play.characters.party_cards import Absence, left_out
from bot.readers.line.values import MAX_GROUP
from rules.characters.damage import Condition, condition
from rules.characters.sheets import Traveller
from rules.errors import Refusal

_FALLEN = {Condition.UNCONSCIOUS: Absence.UNCONSCIOUS, Condition.DEAD: Absence.DEAD}


@dataclass(frozen=True)
class Rollers:
    """Those who roll, and those of the party who cannot."""

    actors: Sequence[Actor]
    absent: Sequence[tuple[Actor, Absence]] = ()

    @property
    def left_out(self) -> list[str]:
        """Lines of Markdown on the absent, if there are any."""
        return [*map(escape, self._left_out[:1]), *self._left_out[1:]]

    @property
    def _left_out(self) -> list[str]:
        return left_out([(actor.player.name, why) for actor, why in self.absent])

    def among(self, is_wanted: Callable[[Actor], bool]) -> "Rollers":
        absent = [each for each in self.absent if is_wanted(each[0])]
        return Rollers([actor for actor in self.actors if is_wanted(actor)], absent)

    def required(self, nobody: str) -> "Rollers":
        """Themselves, or else a refusal that begins with `nobody` and says who is left out."""
        if not self.actors:
            raise Refusal(" ".join([nobody, *(f"{x.rstrip('.')}." for x in self._left_out)]))
        return self


def muster(ctx: Context, members: Sequence[Member], travellers_only: bool = False) -> Rollers:
    """The members whom the seated GM may roll for."""

    def absence(member: Member) -> Absence | None:
        if ctx.gm_id not in member.gm_ids:
            return Absence.OUT_OF_REACH
        if travellers_only and not isinstance(member.sheet, Traveller):
            return Absence.NO_TRAVELLER
        fallen = condition(member.sheet)
        return _FALLEN[fallen] if fallen else None

    each = [(actor_of(member), absence(member)) for member in members]
    return Rollers([x for x, why in each if not why], [(x, why) for x, why in each if why])


def whole_party(ctx: Context, members: Sequence[Member], travellers_only: bool = False) -> Rollers:
    """`muster`, for a roll that only the GM may make and that needs someone to make it."""
    if ctx.gm_id is None:
        raise Curable("Only a GM can roll for the party, and the seat is empty.", TAKE_SEAT)
    ctx.require_gm("roll for the party")
    if not members:
        raise Refusal(
            "You can reach nobody in the party yet. A character joins when their player rolls "
            "with them here, or uses /party add. /party show lists them."
        )
    party = muster(ctx, members, travellers_only).required("Nobody in the party can roll that.")
    if len(party.actors) > MAX_GROUP:
        raise Refusal(f"A group is {MAX_GROUP} at most. Use /party remove for those who have left.")
    return party
