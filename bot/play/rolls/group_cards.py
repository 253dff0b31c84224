"""The one card for a group's rolls, in either game."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Tone, gm_view, in_rows
from bot.cards.markdown import clip, dotted, escape
from bot.play.rolls.actions import RollAction
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.cards import BLIND, GM_FOOTER, amend_in_channel, heading, side_name
from bot.play.rolls.groups import GroupRoll, MemberRoll, SeenGroup
from bot.play.rolls.subjects import THE_GM, RollSubject
from rules.characters.skills import without_speciality

_BUTTONS_ON_A_CARD = 25


def card(group: GroupRoll, title: str, rolls: Sequence[MemberRoll]) -> Card:
    sides = [[x.task.subject for x in side] for side in group.sides]
    return Card(title, lines(rolls), _heading(sides, group.label), footer=_footer(sides))


def lines(rolls: Sequence[MemberRoll]) -> list[str]:
    """For each of these rolls, the outcome and how it came about."""
    found = []
    for roll in rolls:
        who = f"{escape(roll.subject.name(30))} {roll.verb}".strip()
        found += [dotted(f"**{who}**", roll.outcome), roll.working]
    return found


def own_entry(roll: MemberRoll) -> Card:
    """One member's roll for the log, where it is kept under its owner."""
    title = dotted(roll.verb.capitalize(), roll.outcome)
    return Card(title, [roll.working], heading(roll.subject, roll.difficulty))


def again(origin: int) -> Button:
    return Button("Again", RollAction.ROLL_AGAIN.id(origin))


def blind(group: SeenGroup, group_id: int) -> Card:
    """What the table sees of a blind roll."""
    return Card(
        BLIND,
        ["The GM has the results."],
        _heading(group.sides, group.label) if group.sides else THE_GM,
        Tone.SECRET,
        footer=_footer(group.sides),
        buttons=[again(group.origin), gm_view(RollAction.GROUP_GM_VIEW, group_id)],
    )


def amend(channel_id: int, group_id: int) -> Button:
    """The Amend button, which names the channel so that it works in the GM's DMs."""
    return Button("Amend", RollAction.AMEND_GROUP.id(channel_id, group_id))


def whose_roll(group: GroupRoll, channel_id: int, group_id: int) -> list[Card]:
    """Asks which roll to amend. One against 25 needs a second card."""
    names = [clip(x.task.subject.player.name, 30) for x in group.rolls]
    buttons = [
        amend_in_channel(
            f"{place + 1}: {name}" if names.count(name) > 1 else name,
            channel_id,
            RollAddress(RolledIn.GROUP, group_id, place),
        )
        for place, name in enumerate(names)
    ]
    return [
        Card("Whose roll?", tone=Tone.WAITING, buttons=in_rows(buttons[start:]))
        for start in range(0, len(buttons), _BUTTONS_ON_A_CARD)
    ]


def name_of(side: Sequence[RollSubject]) -> str:
    return side_name([x.player.name for x in side], side[0].by_gm)


def _heading(sides: Sequence[Sequence[RollSubject]], label: str) -> str:
    who = " against ".join(clip(name_of(side), 60) for side in sides)
    skills = {without_speciality(x.skill) for x in sides[0]}
    return dotted(who, clip(skills.pop(), 40) if len(skills) == 1 else None, clip(label, 80))


def _footer(sides: Sequence[Sequence[RollSubject]]) -> str:
    return GM_FOOTER if any(x.by_gm for side in sides for x in side) else ""
