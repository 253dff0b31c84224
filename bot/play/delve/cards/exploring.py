"""Cards for listening, searching and forcing doors, and the menu behind Explore."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Tone
from bot.cards.markdown import clip, dotted, short
from rules.dungeon.exploring import Activity, Chance, Feat, FeatRoll
from rules.player import Player

Explorers = Sequence[tuple[Player, Sequence[FeatRoll]]]

_VERBS = {
    Activity.LISTEN: ("listens", "listen"),
    Activity.SEARCH: ("searches", "search"),
    Activity.FORCE_DOOR: ("tries to force a door", "try to force a door"),
}
_MOST_NAMES = 8
_MOST_ROWS = 5
# A phone wraps four skills into two even lines, where three would leave one by itself.
_USUAL_ROW = 4
_WIDEST_ROW = 5
MOST_BUTTONS = _MOST_ROWS * _WIDEST_ROW


def chance(needed: Chance) -> str:
    return f"{needed.faces} in 6" if needed.sides == 6 else f"{needed.faces}%"


def chances(activity: Activity, needed: Sequence[Chance]) -> str:
    """As in "Listen 2 in 6", or "Search · secret doors 2 in 6 · room traps 1 in 6"."""
    if len(needed) == 1:
        return f"{activity.value} {chance(needed[0])}"
    each = zip(activity.feats, needed, strict=True)
    return dotted(activity.value, *(f"{feat.value.lower()} {chance(x)}" for feat, x in each))


def _outcome(rolls: Sequence[FeatRoll]) -> str:
    found = [roll.feat.value.lower() for roll in rolls if roll.success]
    if not found:
        return "Failure"
    return "Success" if len(rolls) == 1 else f"Success: {' and '.join(found)}"


def _working(rolls: Sequence[FeatRoll]) -> str:
    if len(rolls) == 1:
        return f"🎲 **{rolls[0].face}** against {chance(rolls[0].chance)}"
    # Briefer for a search, so that both its dice fit one line on a phone.
    names = {Feat.SECRET_DOORS: "doors", Feat.ROOM_TRAPS: "traps"}
    return f"🎲 {dotted(*(f'{names[x.feat]} **{x.face}** ({chance(x.chance)})' for x in rolls))}"


def successes(rolls: Sequence[FeatRoll]) -> int:
    return sum(roll.success for roll in rolls)


def result(player: Player, activity: Activity, label: str, rolls: Sequence[FeatRoll]) -> Card:
    """One character's rolls."""
    heading = dotted(player.name, activity.value, clip(label, 100))
    tone = Tone.SUCCESS if successes(rolls) else Tone.FAILURE
    return Card(_outcome(rolls), [_working(rolls)], heading, tone)


def result_lines(explorers: Explorers) -> list[str]:
    """Each character's outcome and dice, in the order given."""
    return [
        f"**{short(player.name, 24)}** · {_outcome(rolls)}\n{_working(rolls)}"
        for player, rolls in explorers
    ]


def results(activity: Activity, label: str, explorers: Explorers) -> Card:
    """Everyone's rolls on one card."""
    if len(explorers) == 1:
        return result(explorers[0][0], activity, label, explorers[0][1])
    passed = sum(successes(rolls) > 0 for _, rolls in explorers)
    title = f"{passed} of {len(explorers)} {'succeeds' if passed == 1 else 'succeed'}"
    tone = Tone.SUCCESS if passed else Tone.FAILURE
    return Card(title, result_lines(explorers), dotted(activity.value, clip(label, 100)), tone)


def doing(activity: Activity, label: str, players: Sequence[Player]) -> str:
    """As in "Wren and Durgan listen · the oak door". It tells nothing of the dice."""
    *others, last = [f"**{short(player.name, 24)}**" for player in players]
    if len(players) > _MOST_NAMES:
        who = f"{len(players)} characters"
    else:
        who = f"{', '.join(others)} and {last}" if others else last
    singular, plural = _VERBS[activity]
    return dotted(f"{who} {plural if others else singular}", short(label, 100))


def menu(title: str, lines: Sequence[str], groups: Sequence[Sequence[Button]]) -> Card:
    """A private menu. Each group of buttons starts a row, unless there are too many for that."""
    rows = [row for group in groups for row in _chunks(group, _USUAL_ROW)]
    if len(rows) > _MOST_ROWS:
        rows = [row for group in groups for row in _chunks(group, _WIDEST_ROW)]
    if len(rows) > _MOST_ROWS:
        rows = _chunks([button for group in groups for button in group], _WIDEST_ROW)
    buttons = [replace(x, row=n) for n, row in enumerate(rows[:_MOST_ROWS]) for x in row]
    return Card(title, lines, buttons=buttons)


def _chunks(buttons: Sequence[Button], size: int) -> list[Sequence[Button]]:
    return [buttons[start : start + size] for start in range(0, len(buttons), size)]
