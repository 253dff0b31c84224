"""The one card for a group's rolls: checks, initiative, or one roller against several."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Button, Card, Tone, gm_view, in_rows
from bot.cards.markdown import clip, dotted, short
from bot.play.rolls.actions import RollAction
from bot.play.rolls.cards import BLIND, GM_FOOTER, modifier_list, side_name
from bot.play.rolls.subjects import THE_GM, RollSubject
from bot.play.traveller.actions import CheckAction
from bot.play.traveller.address import CheckAddress, RolledIn
from bot.play.traveller.cards import checks
from bot.play.traveller.stored_checks import RolledCheck
from bot.play.traveller.stored_groups import GroupRoll, SeenGroup
from rules.characters.skills import without_speciality
from rules.text import minus, percent, signed
from rules.traveller.checks import Result
from rules.traveller.groups import best_first
from rules.traveller.opposed import Method, Verdict, verdict

_BUTTONS_ON_A_CARD = 25


@dataclass(frozen=True)
class MemberRoll:
    """One roll of a group's, in words that name nobody else."""

    place: int
    """Its index in `GroupRoll.rolls`."""
    rolled: RolledCheck
    outcome: str
    """As in "Average Success · Effect +2" and "Initiative +1"."""
    verb: str = ""
    """What follows the name in an opposed check, as in "wins"."""


def members(group: GroupRoll) -> list[MemberRoll]:
    """Each roll with its outcome, best first. One who rolls against the rest comes before them."""
    ranked = best_first([(place, x.result) for place, x in enumerate(group.rolls)])
    if (lone := group.lone_place) is None:
        words = _initiative if group.is_initiative else checks.outcome
        return [MemberRoll(place, group.rolls[place], words(result)) for place, result in ranked]
    ours, verdicts = group.rolls[lone], _verdicts(group, lone)
    beats = f"beats {_share(verdicts, Verdict.LOSE)}"
    found = [MemberRoll(lone, ours, dotted(_ties(verdicts), _effect(ours.result)), beats)]
    for place, result in (x for x in ranked if x[0] != lone):
        verb = {Verdict.WIN: "wins", Verdict.LOSE: "loses"}.get(verdicts[place], "")
        outcome = dotted(None if verb else "Tie", _effect(result))
        found.append(MemberRoll(place, group.rolls[place], outcome, verb))
    return found


def card(group: GroupRoll, buttons: Sequence[Button]) -> Card:
    """The whole roll."""
    rolls = members(group)
    if group.lone_place is not None:
        # The title says how the lone roller did.
        rolls[0] = replace(rolls[0], outcome=_effect(rolls[0].rolled.result), verb="")
    sides = [[x.task.subject for x in side] for side in group.sides if side]
    heading, footer = _heading(sides, group.label), _footer(sides)
    return Card(_title(group), lines(group, rolls), heading, footer=footer, buttons=buttons)


def blind(group: SeenGroup, group_id: int) -> Card:
    """What the table sees of a blind roll."""
    return Card(
        BLIND,
        ["The GM has the results."],
        _heading(group.sides, group.label) if group.sides else THE_GM,
        Tone.SECRET,
        footer=_footer(group.sides),
        buttons=[again(group.origin), gm_view(CheckAction.GROUP_GM_VIEW, group_id)],
    )


def lines(group: GroupRoll, rolls: Sequence[MemberRoll]) -> list[str]:
    """For each of these rolls, the outcome and how it came about."""
    found = []
    for roll in rolls:
        who = f"{short(roll.rolled.task.subject.player.name, 30)} {roll.verb}".strip()
        found += [dotted(f"**{who}**", roll.outcome), _working(group, roll.rolled.result)]
    return found


def own_entry(group: GroupRoll, roll: MemberRoll) -> Card:
    """One member's roll for the log, where it is kept under its owner."""
    task, result = roll.rolled.task, roll.rolled.result
    title = dotted(roll.verb.capitalize(), roll.outcome)
    return Card(title, [_working(group, result)], checks.heading(task.subject, result.check))


def again(origin: int) -> Button:
    return Button("Again", RollAction.ROLL_AGAIN.id(origin))


def amend(channel_id: int, group_id: int) -> Button:
    """The Amend button, which names the channel so that it works in the GM's DMs."""
    return Button("Amend", CheckAction.AMEND_GROUP.id(channel_id, group_id))


def whose_roll(group: GroupRoll, channel_id: int, group_id: int) -> list[Card]:
    """Asks which roll to amend. One against 25 needs a second card."""
    buttons = [
        checks.amend_in_channel(
            clip(rolled.task.subject.player.name, 30),
            channel_id,
            CheckAddress(RolledIn.GROUP, group_id, place),
        )
        for place, rolled in enumerate(group.rolls)
    ]
    return [
        Card("Whose roll?", tone=Tone.WAITING, buttons=in_rows(buttons[start:]))
        for start in range(0, len(buttons), _BUTTONS_ON_A_CARD)
    ]


def _name(side: Sequence[RollSubject]) -> str:
    return side_name([x.player.name for x in side], side[0].by_gm)


def _heading(sides: Sequence[Sequence[RollSubject]], label: str) -> str:
    who = " against ".join(clip(_name(side), 60) for side in sides)
    skills = {without_speciality(x.skill) for x in sides[0]}
    return dotted(who, clip(skills.pop(), 40) if len(skills) == 1 else None, clip(label, 80))


def _footer(sides: Sequence[Sequence[RollSubject]]) -> str:
    return GM_FOOTER if any(x.by_gm for side in sides for x in side) else ""


def _title(group: GroupRoll) -> str:
    if group.is_initiative:
        return "Initiative, highest first" if len(group.rolls) > 1 else "Initiative"
    if (lone := group.lone_place) is None:
        won = sum(x.result.success for x in group.rolls)
        target = checks.difficulty(group.rolls[0].result.check)
        return f"{won} of {len(group.rolls)} succeed · {target}"
    verdicts = _verdicts(group, lone)
    counts, others = Counter(verdicts.values()), [group.rolls[x].task.subject for x in verdicts]
    wins = []
    if counts[Verdict.LOSE]:
        name = clip(group.rolls[lone].task.subject.player.name, 60)
        wins.append(f"{name} wins {_share(verdicts, Verdict.LOSE)}")
    if counts[Verdict.WIN]:
        name = clip(_name(others).removesuffix(f" ×{len(others)}"), 60)
        wins.append(f"{name} wins {counts[Verdict.WIN] if wins else _share(verdicts, Verdict.WIN)}")
    return dotted(*wins, _ties(verdicts))


def _verdicts(group: GroupRoll, lone: int) -> dict[int, Verdict]:
    """How each of the rest did against the roll at `lone`, by their places."""
    to_beat = group.rolls[lone].result.effect
    return {
        place: verdict(Method.EFFECT, rolled.result.effect, to_beat)
        for place, rolled in enumerate(group.rolls)
        if place != lone
    }


def _share(verdicts: dict[int, Verdict], wanted: Verdict) -> str:
    count = list(verdicts.values()).count(wanted)
    return f"all {count}" if count == len(verdicts) > 2 else f"{count} of {len(verdicts)}"


def _ties(verdicts: dict[int, Verdict]) -> str | None:
    ties = list(verdicts.values()).count(Verdict.TIE)
    return f"Tie with {ties}" if ties else None


def _effect(result: Result) -> str:
    return f"Effect {signed(result.effect)}"


def _initiative(result: Result) -> str:
    return f"Initiative {signed(result.effect)}"


def _working(group: GroupRoll, result: Result) -> str:
    time = result.check.time_taken(result.time_face)
    takes = f"takes {time}" if time else None
    if result.automatic:
        return dotted("No roll needed", takes, checks.amended(result))
    has_chance = group.lone_place is None and not group.is_initiative
    return dotted(
        checks.dice_line(result),
        modifier_list(result.check.all_modifiers),
        f"total {minus(result.total)}",
        f"chance {percent(result.check.chance)}" if has_chance else None,
        takes,
        checks.damage_line(result),
        checks.amended(result),
    )
