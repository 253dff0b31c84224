"""A channel's fight with its characters' sheets as they are now: loading, saving and showing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.interactions.context import Context
from bot.interactions.replies import Renew
from bot.models.party import Member
from bot.play.characters.actors import party_members
from bot.play.characters.foes import stored_fight
from bot.play.fight.cards import fight_gm
from bot.play.fight.cards import fights as cards
from bot.store.characters import cached_sheet
from bot.store.scenes import Stored
from rules.characters.sheets import Character
from rules.errors import Refusal
from rules.fight import wounds
from rules.fight.fights import Combatant, Fight, Game, Slot, State

OVER = "That fight is over, so nothing was changed."


@dataclass(frozen=True)
class Fighter:
    """A combatant in their slot, and their place in the party if they have one."""

    slot: Slot
    combatant: Combatant
    member: Member | None = None

    @property
    def name(self) -> str:
        return self.member.sheet.name if self.member else self.slot.name_of(self.combatant)

    @property
    def state(self) -> State:
        if self.member:
            return wounds.state_of(self.member.sheet, self.combatant.lost)
        return self.combatant.state

    @property
    def sheet(self) -> Character | None:
        """Their sheet with their wounds on it. A foe's is secret: see `may_run`."""
        if self.slot.is_foe:
            return wounds.as_it_stands(cached_sheet(self.slot.sheet), self.combatant)
        return self.member.sheet if self.member else None

    @property
    def defence(self) -> int | None:
        """Their protection or ascending AC, if it is known."""
        own = wounds.defence_of(sheet) if (sheet := self.sheet) else None
        return self.slot.defence if own is None else own


@dataclass(frozen=True)
class Roster:
    """A stored fight, and the party by their characters' ids."""

    stored: Stored[Fight]
    members: Mapping[int, Member]

    @property
    def id(self) -> int:
        return self.stored.id

    @property
    def fight(self) -> Fight:
        return self.stored.scene

    @property
    def fighters(self) -> list[Fighter]:
        return [each for slot in self.fight.order for each in self.in_slot(slot)]

    @property
    def standing(self) -> set[int]:
        """The slots in which someone can still act."""
        return {x.slot.number for x in self.fighters if x.state is not State.DOWN}

    @property
    def fallen(self) -> list[int]:
        """The combatants who are down."""
        return [x.combatant.number for x in self.fighters if x.state is State.DOWN]

    def in_slot(self, slot: Slot) -> list[Fighter]:
        member = self.members.get(slot.character_id or 0)
        return [Fighter(slot, x, member) for x in slot.combatants]

    def fighter(self, number: int) -> Fighter | None:
        return next((x for x in self.fighters if x.combatant.number == number), None)

    def with_fight(self, fight: Fight) -> "Roster":
        return replace(self, stored=replace(self.stored, scene=fight))

    def seen(self) -> cards.SeenFight:
        """The fight as players may know it."""
        fight = self.fight
        dice, slots = (fight.party_die, fight.foes_die), [*map(self._seen_slot, fight.order)]
        return cards.SeenFight(self.id, fight.game, fight.round, fight.turn, dice, slots)

    def _seen_slot(self, slot: Slot) -> cards.SeenSlot:
        each = self.in_slot(slot)
        first = each[0]
        return cards.SeenSlot(
            name=slot.player.name if slot.is_foe else first.name,
            is_foe=slot.is_foe,
            is_up=slot.number == self.fight.up,
            initiative=slot.initiative,
            states=[(x.combatant.copy if slot.copies > 1 else 0, x.state) for x in each],
            wounds="" if slot.is_foe else fight_gm.health(first.sheet, first.combatant.lost, True),
        )


async def with_party(ctx: Context, stored: Stored[Fight]) -> Roster:
    """The fight with its sheets. Whoever has left the party has left the fight."""
    members = {x.character_id: x for x in await party_members(ctx)}
    slots = tuple(x for x in stored.scene.slots if x.character_id in (None, *members))
    return Roster(stored, members).with_fight(replace(stored.scene, slots=slots))


async def find_roster(ctx: Context) -> Roster | None:
    stored = await stored_fight(ctx)
    return await with_party(ctx, stored) if stored else None


async def roster_for(ctx: Context, fight_id: int) -> Roster:
    """The fight that a button names, unless it is over."""
    roster = await find_roster(ctx)
    if roster is None or roster.id != fight_id:
        raise Refusal(OVER)
    return roster


async def save(ctx: Context, roster: Roster, fight: Fight) -> Roster:
    return replace(roster, stored=await ctx.save_scene(roster.stored, fight))


def card(ctx: Context, roster: Roster, news: Sequence[str] = (), new_turn: bool = False) -> Card:
    """The public card. For a `new_turn`, it mentions whoever is up."""
    slot, mention = roster.fight.slot(roster.fight.up), []
    if new_turn and slot and roster.fight.game is Game.TRAVELLER:
        user_id = (slot.is_foe and ctx.gm_id) or slot.player.user_id
        is_caller = user_id == ctx.user.user_id or (slot.is_foe and ctx.is_gm)
        mention = [] if is_caller else [user_id]
    return cards.card(roster.seen(), news, mention)


def show(ctx: Context, roster: Roster, news: Sequence[str] = (), new_turn: bool = False) -> Renew:
    """The public card, in place of the last."""
    return Renew(ctx.channel.id, card(ctx, roster, news, new_turn))
