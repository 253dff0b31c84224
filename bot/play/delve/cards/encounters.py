"""What the GM is told of the clock: encounters, hidden events and secrets in play."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Section, Tone, in_rows
from bot.cards.markdown import dotted, short
from bot.play.delve.actions import ClockAction, RefereeAction
from bot.play.delve.cards import thief
from rules.dungeon.clock import Clock
from rules.dungeon.encounters import Encounter, WanderingCheck
from rules.dungeon.hidden_events import HiddenEvent
from rules.dungeon.timers import Timer
from rules.text import counted

_SURPRISE = {
    (False, False): "nobody is surprised",
    (True, False): "the party is surprised",
    (False, True): "the monsters are surprised",
    (True, True): "both sides are surprised",
}


def card(turn: int, face: int | None, encounter: Encounter, monster: Sequence[str] = ()) -> Card:
    """An encounter, under what has come. It has no `face` if no wandering check brought it."""
    line = dotted(
        f"{encounter.feet} feet away",
        _SURPRISE[encounter.party_surprised, encounter.monsters_surprised],
        f"reaction {encounter.reaction_roll}: {encounter.reaction}",
        f"wandering check {face}" if face else None,
    )
    return Card(f"An encounter on turn {turn}", [*monster, line], tone=Tone.SECRET)


def in_public(encounter: Card) -> list[str]:
    """An encounter's card as lines for the clock's, where no GM is seated."""
    return [f"👣 **{encounter.title}**", *encounter.lines]


def quiet(checks: Sequence[WanderingCheck]) -> Card:
    """The wandering checks that brought nothing."""
    rolls = ", ".join(f"{check.face} on turn {check.turn}" for check in checks)
    return Card("No wandering monsters", [f"Wandering check: {rolls}. Nothing comes."])


def timer(secret: Timer, working: str = "") -> Card:
    """How long a timer has left, and how that was rolled."""
    return Card(f"{counted(secret.left, 'turn')} left", [working] if working else [], secret.label)


def planned(event: HiddenEvent, turn: int, working: str) -> Card:
    """A hidden event that was added after `turn`."""
    title = f"Hidden event in {counted(event.left, 'turn')}, on turn {turn + event.left}"
    return Card(title, [working] if working else [], event.label, Tone.SECRET)


def cleared(events: Sequence[HiddenEvent]) -> Card:
    """The hidden events that a reset took away, which its public card cannot mention."""
    lines = [", ".join(short(event.label) for event in events), "`/turn undo` brings them back."]
    return Card("The reset also cleared your hidden events", lines, tone=Tone.SECRET)


def let_them_continue(channel_id: int, clock: Clock) -> list[Button]:
    """The button that ends the wait, if any. It names the latest hold, and lifts no newer one."""
    if clock.latest_hold is None:
        return []
    custom_id = ClockAction.LET_THEM_CONTINUE.id(channel_id, clock.latest_hold)
    return [Button("Let them continue", custom_id, primary=True)]


def gm_buttons(channel_id: int, clock: Clock, moved: int) -> list[Button]:
    """The GM's answers to an encounter. Fight works until time moves, or while the wait lasts."""
    numbers = (channel_id, moved, clock.latest_hold or 0)
    fight = Button("Fight", ClockAction.START_FIGHT.id(*numbers), danger=True)
    on_paper = Button("Fight on paper", ClockAction.FIGHT_ON_PAPER.id(*numbers))
    sleep = Button("Back to sleep", RefereeAction.BACK_TO_SLEEP.id(*numbers))
    answers = [*let_them_continue(channel_id, clock), fight, on_paper]
    return in_rows([*answers, sleep] if clock.camp_left else answers)


def undo(revision: int, unseen_at: int) -> Button:
    """Undo, for a private card. `unseen_at` is the moment of a change that only the GM knows of."""
    return Button("Undo", ClockAction.GM_UNDO.id(revision, unseen_at))


def running_secrets(clock: Clock, gm_id: int) -> Section:
    """The unfinished things whose secrets belong to this GM."""
    attempts = [
        dotted(
            f"🗝️ {thief.who(x.seen())}",
            f"rolled {x.outcome.total}",
            f"**{thief.fate(x)}**",
            f"{x.spent} spent",
        )
        for x in clock.attempts
        if x.gm_id == gm_id
    ]
    timers = [
        f"⏳ {short(x.label)} · **{counted(x.left, 'turn')} left**"
        for x in clock.timers
        if x.gm_id == gm_id
    ]
    events = [
        f"🕯️ {short(x.label)} · **in {counted(x.left, 'turn')}**, on turn {clock.turn + x.left}"
        for x in clock.schedule.events_of(gm_id)
    ]
    return Section("Secrets in play", attempts + timers + events)
