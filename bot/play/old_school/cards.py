"""B/X's rolls in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Card, Form, FormField, Tone
from bot.cards.markdown import dotted, escape
from bot.play.rolls.cards import heading, modifier_list, tone_of
from bot.play.rolls.subjects import RollSubject
from rules.characters.combat import ASCENDING_BASE
from rules.dungeon.encounters import reaction_to
from rules.fight.throws import Peril, Throw, ThrowKind, ThrowRequest, ThrowResult
from rules.fight.weapons import Manner
from rules.text import counted, minus, percent, signed

PERILS = {
    Peril.DEATH: "Save against death or poison",
    Peril.WANDS: "Save against wands",
    Peril.PARALYSIS: "Save against paralysis or petrification",
    Peril.BREATH: "Save against breath",
    Peril.SPELLS: "Save against spells",
}
# Chain mail's, against which a suggestion gives an attack's chance.
_USUAL_AC = 14


@dataclass(frozen=True)
class Verdicts:
    """What a kind of roll says when it passes and when it fails, and of several that pass."""

    passed: str
    failed: str
    several: str


_VERDICTS = {
    ThrowKind.SAVE: Verdicts("Saves", "Fails the save", "save"),
    ThrowKind.ABILITY: Verdicts("Succeeds", "Fails", "succeed"),
    ThrowKind.MORALE: Verdicts("Holds", "Breaks", "hold"),
    ThrowKind.LOYALTY: Verdicts("Holds", "Breaks", "hold"),
}


def armour_class(ascending: int) -> str:
    """As in "AC 4 [15]"."""
    return f"AC {minus(ASCENDING_BASE - ascending)} [{minus(ascending)}]"


def what(request: ThrowRequest) -> str:
    """As in "Sword", "Save against wands", "STR check" and "Morale"."""
    if request.kind is ThrowKind.SAVE:
        return PERILS[Peril(request.about)]
    name = dotted(request.about or request.kind.value, request.manner.value)
    return f"{name} check" if request.kind is ThrowKind.ABILITY else name[0].upper() + name[1:]


def outcome(result: ThrowResult) -> str:
    """As in "Hits AC 4 [15] · 5 damage", "Saves" and "Friendly"."""
    match kind := result.throw.request.kind:
        case ThrowKind.ATTACK if not result.may_hit:
            return "Misses: a natural 1"
        case ThrowKind.ATTACK:
            reach = (
                "anything: a natural 20" if result.faces == (20,) else armour_class(result.total)
            )
            return f"Hits {reach} · {result.damage or 'no'} damage"
        case ThrowKind.REACTION:
            return reaction_to(result.total).capitalize()
        case ThrowKind.INITIATIVE:
            return f"Initiative {minus(result.total)}"
    return _VERDICTS[kind].passed if result.passes() else _VERDICTS[kind].failed


def working(result: ThrowResult, earlier: Sequence[int], hides_score: bool) -> list[str]:
    """How it came about, with its `earlier` modifiers if it has been amended."""
    throw = result.throw
    dice, source = f"🎲 {' + '.join(map(str, result.faces))}", " (B/X)" * throw.from_tables
    if throw.damage:
        lines = [
            dotted(dice, f"THAC0 {minus(throw.number)}{source}", modifier_list(throw.modifiers))
        ]
        if result.may_hit and throw.damage.dice:
            faces = f"{throw.damage.written(False)}: {' + '.join(map(str, result.damage_faces))}"
            doubled = "doubled" if throw.request.manner is Manner.BACKSTAB else None
            lines.append(dotted(f"💥 {faces}", modifier_list(throw.to_damage), doubled))
        if result.may_hit and throw.note:
            lines.append(f"On a hit: {escape(throw.note)}")
    elif throw.request.kind in _VERDICTS:
        odds = f"needs {_needs(throw)}{source}", f"chance was {percent(throw.chance())}"
        lines = [dotted(dice, modifier_list(throw.modifiers), *(() if hides_score else odds))]
    else:
        lines = [] if hides_score else [dotted(dice, modifier_list(throw.modifiers))]
    if earlier:
        steps = " → ".join(map(signed, (*earlier[-5:], throw.request.modifier)))
        lines.append("✏️ amended" if hides_score else f"✏️ amended: modifier {steps}")
    return lines


def card(subject: RollSubject, result: ThrowResult, lines: Sequence[str]) -> Card:
    """One roll's card, with no buttons."""
    tone = Tone.FAILURE if result.throw.damage and not result.may_hit else Tone.PLAIN
    if result.throw.request.kind in _VERDICTS:
        tone = tone_of(result.passes())
    return Card(outcome(result), lines, heading(subject), tone)


def summary(results: Sequence[ThrowResult]) -> str:
    """The title of a group's card, as in "4 attacks" and "2 of 3 save"."""
    kind = results[0].throw.request.kind
    if kind not in _VERDICTS:
        return counted(len(results), kind.value)
    return f"{sum(x.passes() for x in results)} of {len(results)} {_VERDICTS[kind].several}"


def in_brief(throw: Throw) -> str:
    """A roll's terms and chance, for a suggestion."""
    if throw.damage:
        chance = f"{percent(throw.chance(_USUAL_AC))} against {armour_class(_USUAL_AC)}"
        weapon = f"{throw.request.about} {throw.damage.written(False)}"
        return dotted(weapon, f"{signed(throw.bonus)} to hit", chance)
    if throw.request.kind in _VERDICTS:
        return dotted(what(throw.request), _needs(throw), percent(throw.chance()))
    return dotted(what(throw.request), f"{len(throw.rule.dice)}d{throw.rule.dice[0]}")


def amendment(custom_id: str, subject: RollSubject, modifier: int) -> Form:
    """The Amend form, filled in with the modifier as it stands."""
    typed = f"{modifier:+}" if modifier else ""
    box = FormField("modifier", "Other modifiers, added up", "As in +1", typed, longest=30)
    return Form(f"Amend {subject.player.name}'s roll", custom_id, [box])


def _needs(throw: Throw) -> str:
    """As in "13+" and "8 or under"."""
    if throw.request.kind is ThrowKind.SAVE:
        return f"{throw.number}+"
    return f"{minus(throw.number + throw.bonus)} or under"
