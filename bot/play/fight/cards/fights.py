"""A fight's public card. It is drawn from a `SeenFight`, which has no number of a foe's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Button, Card, Section, gm_view, in_rows
from bot.cards.markdown import clip, dotted, short
from bot.play.fight.actions import FightAction
from bot.play.rolls.actions import RollAction
from bot.play.rolls.attacks import next_button
from rules.fight.fights import Game, State, Status, Surprised
from rules.text import counted, signed


@dataclass(frozen=True)
class SeenCopy:
    """One body. A lone one's number is 0, and so are the rounds of a status that shows none."""

    number: int
    state: State
    condition: str
    statuses: Sequence[tuple[str, int]]


@dataclass(frozen=True)
class SeenSlot:
    """A place in the order."""

    name: str
    is_foe: bool
    is_up: bool
    initiative: int
    copies: Sequence[SeenCopy]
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
    surprised: Surprised
    foes_are_up: bool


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
    attack = [attack_button(fight.id, fight.turn)] if fight.foes_are_up else []
    return Card(
        title(fight),
        news,
        sections=sections,
        buttons=in_rows(
            [
                *attack,
                replace(onward, primary=not attack),
                gm_view(FightAction.GM_VIEW, fight.id),
                join,
            ]
        ),
        mention=mention,
        key=key(fight.id),
    )


def attack_button(fight_id: int, turn: int) -> Button:
    """The GM's button for all the foes who are up."""
    return Button("Attack", FightAction.FOES_ATTACK.id(fight_id, turn), primary=True)


def title(fight: SeenFight) -> str:
    """As in "Round 2 · Orla is up"."""
    if fight.game is Game.TRAVELLER:
        up = (f"{clip(x.name, 60)} is up" for x in fight.slots if x.is_up)
        return dotted(f"Round {fight.round}", *up)
    if fight.surprised is not Surprised.NOBODY:
        free = "the foes act" if fight.surprised is Surprised.PARTY else "the party acts"
        return dotted(f"Round {fight.round}", f"Surprise: only {free}")
    ours, theirs = fight.dice
    first = "The party acts first" if ours > theirs else "The foes act first"
    return dotted(f"Round {fight.round}", "Both sides act at once" if ours == theirs else first)


def summary(fight: SeenFight) -> str:
    """One line on a fight that is on."""
    standing = sum(
        each.state is not State.DOWN for x in fight.slots if x.is_foe for each in x.copies
    )
    return dotted(f"⚔️ {short(title(fight), 80)}", f"{counted(standing, 'foe')} standing")


def ended(fight: SeenFight) -> Card:
    """The last card, with the wounds that the party takes away."""
    wounded = [_standing(x) for x in fight.slots if x.wounds]
    return Card(f"The fight ends in round {fight.round}", wounded)


def status_ended(name: str, status: Status) -> str:
    """The news that a combatant's status is over. One that was typed may be any part of speech."""
    if status.is_stun:
        return f"⏳ {short(name)} is **no longer stunned**."
    return f"⏳ “{short(status.name)}” **ends** for {short(name)}."


def _sides(fight: SeenFight) -> list[Section]:
    sides = [("The party", fight.dice[0], False), ("The foes", fight.dice[1], True)]
    return [
        Section(f"{name} · 🎲 {die}", [_standing(x) for x in fight.slots if x.is_foe is foes])
        for name, die, foes in sorted(sides, key=lambda side: -side[1])
    ]


def _in_order(slot: SeenSlot) -> str:
    return f"{'▶️' if slot.is_up else '▫️'} `{signed(slot.initiative)}` {_standing(slot)}"


def _standing(slot: SeenSlot) -> str:
    """As in "Orla · hurt · END 5/8" and "Thug 1, 2 (hurt, stunned), 3 (down)"."""
    name = f"**{short(slot.name, 30)}**"
    if not slot.copies[0].number:
        return dotted(name, *_conditions(slot.copies[0]), slot.wounds)
    each = (
        f"{x.number}\xa0({', '.join(words)})" if (words := _conditions(x)) else str(x.number)
        for x in slot.copies
    )
    return f"{name} {', '.join(each)}"


def _conditions(copy: SeenCopy) -> list[str]:
    statuses = (
        f"{short(name, 20)} for {counted(rounds, 'round')}" if rounds else short(name, 20)
        for name, rounds in copy.statuses
    )
    return [*([] if copy.state is State.UNHURT else [copy.condition]), *statuses]
