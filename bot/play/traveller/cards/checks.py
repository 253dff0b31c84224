"""Cards for a check, and the phrases that chains and opposed checks share with it."""

from bot.cards.card import Card
from bot.cards.markdown import dotted, escape, short
from bot.play.rolls.cards import heading, modifier_list, tone_of
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.stored_checks import PreparedCheck
from rules.fight.blows import DESTRUCTIVE
from rules.text import counted, minus, percent, signed
from rules.traveller.amending import EDGE_VALUES
from rules.traveller.checks import Change, Check, Difficulty, Edge, Result, Term

DIFFICULTIES = {f"{each.title} {each.value}+": each for each in Difficulty}
EDGES = {Edge.PLAIN: "no boon or bane", Edge.BOON: "boon", Edge.BANE: "bane"}
_MOST_CHANGES = 12


def who(subject: RollSubject) -> str:
    """A name and a skill, short enough for a line in a list."""
    name = f"**{escape(subject.name(24))}**"
    return dotted(
        name, short(subject.skill or subject.label, 30), "by the GM" if subject.by_gm else None
    )


def difficulty(check: Check) -> str:
    """As in "Average 8+", "9+" and "Routine, 2 tasks 8+"."""
    name = check.difficulty.title if check.unnamed_target is None else None
    tasks = f"{check.tasks} tasks" if check.tasks > 1 else None
    return f"{', '.join(filter(None, (name, tasks)))} {check.target}+".strip()


def outcome(result: Result) -> str:
    """As in "Average Success · Effect +2", with the damage if it is an attack that hit."""
    if result.automatic:
        return "Automatic success"
    damage = None if result.damage is None else f"{result.damage} damage"
    return dotted(result.degree.value, f"Effect {signed(result.effect)}", damage)


def damage_line(result: Result) -> str:
    """As in "💥 4 + 4 + 4 · Effect +2 · weapon −3 · AP 5"; empty unless an attack hit."""
    blow = result.check.blow
    if blow is None or result.damage is None:
        return ""
    return dotted(
        f"💥 {' + '.join(map(str, result.damage_faces)) or 'no dice'}",
        f"Effect {signed(result.effect)}",
        f"×{DESTRUCTIVE}" if blow.damage.destructive else None,
        f"weapon {signed(blow.damage.bonus)}" if blow.damage.bonus else None,
        f"STR {signed(blow.strength)}" if blow.strength else None,
        f"burst {signed(blow.burst)}" if blow.burst else None,
        f"AP {blow.ap}" if blow.ap else None,
        "Stun" if blow.stun else None,
    )


def dice_line(result: Result) -> str:
    """As in "🎲 5 + 4 (boon: dropped 1)"."""
    check, dropped = result.check, result.dropped
    kept = " + ".join(str(face) for place, face in enumerate(result.faces) if place != dropped)
    remarks = ["entered"] if result.entered else []
    if dropped is not None:
        remarks.append(f"{check.edge.value}: dropped {result.faces[dropped]}")
    elif check.boons:
        remarks.append("boons and banes cancel")
    return f"🎲 {kept} ({', '.join(remarks)})" if remarks else f"🎲 {kept}"


def _change(change: Change) -> str:
    old, new = change.old, change.new
    if change.term is Term.EDGE:
        words = {value: EDGES[edge] for edge, value in EDGE_VALUES.items()}
        if old and new:
            return f"{words[old]} → {words[new]}"
        return f"{words[new]} added" if new else f"{words[old]} removed"
    if change.term is Term.TARGET:
        return f"target {old}+ → {new}+"
    if old == new:
        return f"another {change.term.value}"
    return f"{change.term.value} {signed(old)} → {signed(new)}"


def amended(result: Result) -> str:
    """As in "✏️ amended: modifier +0 → +1"; empty for a result that is as it was rolled."""
    shown = [_change(change) for change in result.changes[-_MOST_CHANGES:]]
    if earlier := len(result.changes) - len(shown):
        shown.insert(0, counted(earlier, "earlier change"))
    return f"✏️ amended: {', '.join(shown)}" if shown else ""


def working(task: PreparedCheck, result: Result, odds: str | None = None) -> str:
    """How the result came about: a line each for the dice, modifiers, total and time."""
    check = result.check
    if result.automatic:
        lines = ["No roll needed"]
    else:
        lacking = "no characteristic" if task.no_characteristic else None
        lines = [
            dice_line(result),
            dotted(modifier_list(check.all_modifiers), lacking),
            dotted(f"Total **{minus(result.total)}** against {check.target}+", odds),
        ]
    if time := check.time_taken(result.time_face):
        lines.append(f"Takes {time}")
    return "\n".join(filter(None, [*lines, damage_line(result), amended(result)]))


def card(task: PreparedCheck, result: Result, *notes: str) -> Card:
    """A check's card, with no buttons."""
    chance = result.check.chance
    certain = "" if 0 < chance < 1 else f": it could not {'fail' if chance else 'succeed'}"
    lines = [working(task, result, f"chance was {percent(chance)}{certain}"), *notes]
    return Card(
        outcome(result),
        lines,
        heading(task.subject, difficulty(result.check)),
        tone_of(result.success),
    )
