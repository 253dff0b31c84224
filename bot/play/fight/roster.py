"""A channel's fight with its characters' sheets as they are now: loading, saving and showing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Card
from bot.cards.markdown import clip
from bot.interactions.context import Context
from bot.interactions.replies import Refresh, Renew, Reply
from bot.models.party import Member
from bot.play.characters.actors import party_members
from bot.play.characters.foes import stored_fight
from bot.play.fight.cards import fight_gm
from bot.play.fight.cards import fights as cards
from bot.store.characters import cached_sheet
from bot.store.scenes import Stored
from rules.characters.damage import Condition, can_be_hurt, condition
from rules.characters.sheets import Character
from rules.errors import Refusal
from rules.fight import wounds
from rules.fight.fights import Combatant, Fight, Game, Points, Slot, State, Status
from rules.player import Player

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

    def label(self, longest: int) -> str:
        """Their name, cut short for a button but with its number."""
        if self.slot.copies == 1:
            return clip(self.name, longest)
        return f"{clip(self.slot.player.name, longest - 3)} {self.combatant.copy}"

    @property
    def state(self) -> State:
        if self.member:
            return wounds.state_of(self.member.sheet, self.combatant.lost)
        return self.combatant.state

    @property
    def condition(self) -> str:
        """What the table knows of their wounds. Of a foe, that is never more than "down"."""
        fallen = condition(self.member.sheet) if self.member else None
        return fallen.value if fallen else self.state.value

    @property
    def is_beyond_harm(self) -> bool:
        """Whether they are down, and not a character who is merely unconscious."""
        return self.state is State.DOWN and self.condition != Condition.UNCONSCIOUS.value

    @property
    def is_on_sheet(self) -> bool:
        """Whether their wounds are kept on a stored sheet, and not in the fight."""
        return self.member is not None and can_be_hurt(self.member.sheet)

    @property
    def lost(self) -> Points:
        return (
            wounds.lost_by(self.member.sheet)
            if self.member and self.is_on_sheet
            else self.combatant.lost
        )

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

    @property
    def foes_up(self) -> list[Slot]:
        """The foes whose turn it is, with just those copies who have yet to attack and can."""
        fight, found = self.fight, []
        for slot in (x for x in fight.order if x.is_foe and fight.up in (0, x.number)):
            able = (x for x in slot.combatants if fight.can_act(slot, x))
            ready = tuple(x for x in able if x.number not in fight.attacked)
            found += [replace(slot, combatants=ready)] if ready else []
        return found

    def in_slot(self, slot: Slot) -> list[Fighter]:
        member = self.members.get(slot.character_id or 0)
        return [Fighter(slot, x, member) for x in slot.combatants]

    def fighter(self, number: int) -> Fighter | None:
        found = (slot for slot in self.fight.slots for x in slot.combatants if x.number == number)
        each = self.in_slot(slot) if (slot := next(found, None)) else []
        return next((x for x in each if x.combatant.number == number), None)

    def as_fighter(self, member: Member) -> Fighter:
        """A character in their slot or, if they are in no fight, in one whose number is 0."""
        slots = (x for x in self.fight.slots if x.character_id == member.character_id)
        player = Player(member.user_id, member.sheet.name)
        slot = next(slots, Slot(0, player, (Combatant(0),), member.character_id))
        return Fighter(slot, slot.combatants[0], self.members.get(member.character_id, member))

    def opponents(self, attacker: int) -> list[Fighter]:
        """Those of the other side who are standing."""
        own = self.fighter(attacker)
        standing = (x for x in self.fighters if x.state is not State.DOWN)
        return [x for x in standing if not (own and own.slot.is_foe == x.slot.is_foe)]

    def with_fight(self, fight: Fight) -> "Roster":
        return replace(self, stored=replace(self.stored, scene=fight))

    def seen(self) -> cards.SeenFight:
        """The fight as players may know it."""
        fight = self.fight
        dice, slots = (fight.party_die, fight.foes_die), [*map(self._seen_slot, fight.order)]
        return cards.SeenFight(
            self.id,
            fight.game,
            fight.round,
            fight.turn,
            dice,
            slots,
            fight.surprised,
            bool(self.foes_up),
        )

    def _seen_slot(self, slot: Slot) -> cards.SeenSlot:
        each = self.in_slot(slot)
        first = each[0]
        return cards.SeenSlot(
            name=slot.player.name if slot.is_foe else first.name,
            is_foe=slot.is_foe,
            is_up=slot.number == self.fight.up,
            initiative=slot.initiative,
            copies=[self._seen_copy(x) for x in each],
            wounds="" if slot.is_foe else fight_gm.health(first.sheet, first.combatant.lost, True),
        )

    def _seen_copy(self, fighter: Fighter) -> cards.SeenCopy:
        own, slot = fighter.combatant, fighter.slot

        def rounds(status: Status) -> int:
            # How long a foe is stunned for would tell its END.
            if status.last_round is None or (status.is_stun and slot.is_foe):
                return 0
            return status.last_round - self.fight.round + 1

        statuses = [(x.name, rounds(x)) for x in own.shown_statuses]
        return cards.SeenCopy(
            own.copy * (slot.copies > 1), fighter.state, fighter.condition, statuses
        )


async def with_party(ctx: Context, stored: Stored[Fight]) -> Roster:
    """The fight with its sheets. Whoever has left the party has left the fight."""
    return _with_members(ctx, stored, {x.character_id: x for x in await party_members(ctx)})


async def reread(ctx: Context, roster: Roster) -> Roster:
    """A roster with its fight as it now stands. No sheet may have changed since it was read."""
    return _with_members(ctx, await stored_fight(ctx) or roster.stored, roster.members)


def _with_members(ctx: Context, stored: Stored[Fight], members: Mapping[int, Member]) -> Roster:
    slots = tuple(x for x in stored.scene.slots if x.character_id in (None, *members))
    fight, timers = replace(stored.scene, slots=slots), {x.id for x in ctx.channel.clock.timers}
    if any(x.statuses for slot in slots for x in slot.combatants):
        fight = fight.with_each(lambda each: each.keeping(lambda x: x.timer_id in (None, *timers)))
    return Roster(stored, members).with_fight(fight)


async def roster_or_party(ctx: Context) -> Roster:
    """The fight that is on, or else the party in an empty one, whose id is 0."""
    return await with_party(ctx, await stored_fight(ctx) or Stored(0, 0, 0, Fight(Game.TRAVELLER)))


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


def refresh(ctx: Context, roster: Roster) -> Reply:
    """Bring the fight's card up to date where it is, if a fight is on."""
    return [Refresh(ctx.channel.id, card(ctx, roster))] if roster.id else []
