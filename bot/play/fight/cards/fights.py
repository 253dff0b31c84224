"""A fight's public card. It is drawn from a `SeenFight`, which has no number of a foe's."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Button, Card, Section, gm_view
from bot.cards.markdown import clip, dotted, short
from bot.play.fight.actions import FightAction
from bot.play.rolls.actions import RollAction
from bot.play.rolls.attacks import next_button
from rules.fight.fights import Game, State
from rules.text import counted, signed


@dataclass(frozen=True)
class SeenSlot:
    """A place in the order, with each copy's number and state. A lone one's number is 0."""

    name: str
    is_foe: bool
    is_up: bool
    initiative: int
    states: Sequence[tuple[int, State]]
    wounds: str = ""
    """A character's, as in END 5/8."""


@dataclass(frozen=True)
class SeenFight:
    """All that a player may know of a fight. `dice` are the party's and the foes', in B/X."""

    id: int
    game: Game
    round: int
    turn: int
    dice: tuple[int, int]
    slots: Sequence[SeenSlot]


def key(fight_id: int) -> str:
    """What a fight's cards are remembered by."""
    return f"fight:{fight_id}"


def card(fight: SeenFight, news: Sequence[str] = (), mention: Sequence[int] = ()) -> Card:
    """The round, who acts, and how everyone stands, under any news."""
    if fight.game is Game.TRAVELLER:
        sections = [Section("Order", [_in_order(x) for x in fight.slots])]
        onward = next_button(fight.id, fight.turn)
    else:
        sections = _sides(fight)
        onward = Button(
            "Next round", RollAction.NEXT_IN_FIGHT.id(fight.id, fight.turn), primary=True
        )
    join = Button("Join", FightAction.JOIN.id(fight.id))
    return Card(
        title(fight),
        news,
        sections=sections,
        buttons=[onward, gm_view(FightAction.GM_VIEW, fight.id), join],
        mention=mention,
        key=key(fight.id),
    )


def title(fight: SeenFight) -> str:
    """As in "Round 2 · Orla is up"."""
    if fight.game is Game.TRAVELLER:
        up = (f"{clip(x.name, 60)} is up" for x in fight.slots if x.is_up)
        return dotted(f"Round {fight.round}", *up)
    ours, theirs = fight.dice
    first = "The party acts first" if ours > theirs else "The foes act first"
    return dotted(f"Round {fight.round}", "Both sides act at once" if ours == theirs else first)


def summary(fight: SeenFight) -> str:
    """One line on a fight that is on."""
    standing = sum(
        state is not State.DOWN for x in fight.slots if x.is_foe for _, state in x.states
    )
    return dotted(f"⚔️ {short(title(fight), 80)}", f"{counted(standing, 'foe')} standing")


def ended(fight: SeenFight) -> Card:
    """The last card, with the wounds that the party takes away."""
    wounded = [_standing(x) for x in fight.slots if x.wounds]
    return Card(f"The fight ends in round {fight.round}", wounded)


def _sides(fight: SeenFight) -> list[Section]:
    sides = [("The party", fight.dice[0], False), ("The foes", fight.dice[1], True)]
    return [
        Section(f"{name} · 🎲 {die}", [_standing(x) for x in fight.slots if x.is_foe is foes])
        for name, die, foes in sorted(sides, key=lambda side: -side[1])
    ]


def _in_order(slot: SeenSlot) -> str:
    return f"{'▶️' if slot.is_up else '▫️'} `{signed(slot.initiative)}` {_standing(slot)}"


def _standing(slot: SeenSlot) -> str:
    """As in "Orla · hurt · END 5/8" and "Thug 1, 2 (hurt), 3 (down)"."""
    name, (copy, state) = f"**{short(slot.name, 30)}**", slot.states[0]
    if not copy:
        return dotted(name, None if state is State.UNHURT else state.value, slot.wounds)
    each = (f"{n}" if x is State.UNHURT else f"{n}\xa0({x.value})" for n, x in slot.states)
    return f"{name} {', '.join(each)}"
