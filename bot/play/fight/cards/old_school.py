"""Cards for B/X's rolls: attacks, saving throws, ability checks, morale and reactions."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.card import Card, Tone, gm_view
from bot.cards.markdown import dotted, short
from bot.play.rolls.cards import BLIND, modifier_list, tone_of
from bot.play.traveller.actions import CheckAction
from rules.characters.combat import ASCENDING_BASE
from rules.dice import Thrown
from rules.dungeon.encounters import reaction_to
from rules.fight.old_school import Aim, Attack, MoraleCheck, Peril, SavingThrow, Trial
from rules.text import minus, percent, signed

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
class Outcome:
    """One roll in words: what came of it, and how."""

    title: str
    working: Sequence[str]
    thrown: Thrown
    tone: Tone = Tone.PLAIN


def armour_class(ascending: int) -> str:
    """As in "AC 4 [15]"."""
    return f"AC {minus(ASCENDING_BASE - ascending)} [{minus(ascending)}]"


def attack_title(attack: Attack) -> str:
    """As in "Hits AC 4 [15] · 5 damage"."""
    if not attack.may_hit:
        return "Misses: a natural 1"
    reach = "anything: a natural 20" if attack.face == 20 else armour_class(attack.total)
    return f"Hits {reach} · {attack.damage} damage"


def attack(aim: Aim, rolled: Attack, from_tables: bool) -> Outcome:
    thac0 = f"THAC0 {minus(aim.thac0)}{' (B/X)' if from_tables else ''}"
    working = [dotted(f"🎲 {rolled.face}", thac0, modifier_list(aim.to_hit))]
    if rolled.may_hit:
        faces = f"{aim.dice.written(False)}: {' + '.join(map(str, rolled.damage_faces))}"
        working.append(dotted(f"💥 {faces}", modifier_list(aim.to_damage)))
    tone = Tone.PLAIN if rolled.may_hit else Tone.FAILURE
    return Outcome(attack_title(rolled), working, aim.thrown(rolled), tone)


def aim_in_brief(aim: Aim) -> str:
    """For a suggestion."""
    chance = f"{percent(aim.chance(_USUAL_AC))} against {armour_class(_USUAL_AC)}"
    return dotted(f"{signed(aim.bonus)} to hit", chance)


def needs(trial: Trial) -> str:
    """As in "13+" and "8 or under"."""
    if isinstance(trial, SavingThrow):
        return f"{trial.number}+"
    return f"{minus(trial.number + trial.bonus)} or under"


def trial(made: Trial, thrown: Thrown, from_tables: bool, hide_score: bool) -> Outcome:
    passed = made.passes(sum(face for _, face in thrown))
    if isinstance(made, MoraleCheck):
        title = "Holds" if passed else "Breaks"
    elif isinstance(made, SavingThrow):
        title = "Saves" if passed else "Fails the save"
    else:
        title = "Succeeds" if passed else "Fails"
    number = f"needs {needs(made)}{' (B/X)' if from_tables else ''}"
    terms = [] if hide_score else [number, f"chance was {percent(made.chance)}"]
    working = dotted(_dice(thrown), modifier_list(made.modifiers), *terms)
    return Outcome(title, [working], thrown, tone_of(passed))


def reaction(thrown: Thrown, modifier: int, hide_score: bool) -> Outcome:
    total = sum(face for _, face in thrown) + modifier
    working = [] if hide_score else [_with_total(thrown, modifier)]
    return Outcome(reaction_to(total).capitalize(), working, thrown)


def initiative(thrown: Thrown, modifier: int) -> Outcome:
    total = thrown[0][1] + modifier
    return Outcome(f"Initiative {minus(total)}", [_with_total(thrown, modifier)], thrown)


def _dice(thrown: Thrown) -> str:
    return f"🎲 {' + '.join(str(face) for _, face in thrown)}"


def _with_total(thrown: Thrown, modifier: int) -> str:
    return dotted(_dice(thrown), f"modifier {signed(modifier)}" if modifier else None)


def card(heading: str, what: str, rolls: Sequence[tuple[str, Outcome]]) -> Card:
    """One roll, or several under their rollers' names."""
    if len(rolls) == 1:
        only = rolls[0][1]
        return Card(only.title, only.working, dotted(heading, what), only.tone)
    lines = []
    for name, each in rolls:
        lines += [dotted(f"**{short(name, 30)}**", each.title), dotted(*each.working)]
    return Card(what, lines, heading)


def blind(name: str, origin: int) -> Card:
    """What the table sees of a blind roll."""
    buttons = [gm_view(CheckAction.CHECK_GM_VIEW, origin)]
    return Card(BLIND, ["The GM has the result."], name, Tone.SECRET, buttons=buttons)
