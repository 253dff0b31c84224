"""Applies the boxes that were edited in the Amend form to a check."""

from collections.abc import Mapping
from dataclasses import replace

from bot.interactions.context import Context
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers.checks import Adjustment, read_adjustment
from bot.readers.line.called import Called, read_skill
from rules.characters import modifiers
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.traveller.amending import total, with_edge
from rules.traveller.checks import CHARACTERISTIC, OTHER, SKILL, Edge
from rules.traveller.requests import CheckRequest, flat_modifier, usual_for
from rules.words import NO_CHARACTERISTIC


def amended_task(
    ctx: Context, task: PreparedCheck, sheet: Traveller | None, edits: Mapping[str, str]
) -> PreparedCheck:
    """The task with the boxes that were edited applied. The other terms stay as they were."""
    check, skill, added = task.check, task.subject.skill, Adjustment()
    named, trained, others = map(check.modifiers_from, (CHARACTERISTIC, SKILL, OTHER))
    asked = _skill_box(edits["skill"], task, sheet) if "skill" in edits else None
    chosen = edits.get("characteristic", (asked and asked.characteristic) or None)
    is_named = task.names_characteristic or chosen is not None
    if asked and sheet and not is_named:
        adds_usual = ctx.settings.traveller_rules.usual_characteristics
        usual = usual_for(asked, sheet) if adds_usual else ""
        chosen = None if usual == "".join(x.name for x in named) else usual
    if chosen is not None:
        is_none = not chosen or chosen in NO_CHARACTERISTIC
        named = () if is_none else (modifiers.for_characteristic(chosen, sheet),)
    letters = named[0].name if named else ""
    if asked:
        skill, trained = modifiers.read_skill(asked.skill, asked.skill_level, sheet, letters)
    elif chosen is not None:
        skill, trained = modifiers.athletics_for(skill, trained, letters, sheet)
    if edits.get("boons"):
        check = with_edge(check, Edge(edits["boons"]))
    if edits.get("difficulty"):
        check = check.against(int(edits["difficulty"]))
    if "modifier" in edits:
        added = read_adjustment(edits["modifier"])
        others = flat_modifier(added.modifier)
    more = added.applied_to(asked or CheckRequest())
    if asked and asked.modifier:
        others = flat_modifier(total(others) + asked.modifier)
    check = replace(check, boons=check.boons + more.boons, banes=check.banes + more.banes)
    subject = task.subject
    if skill != subject.skill:
        subject = subject.with_skill(ctx, skill, modifiers.is_listed(skill, sheet))
    return replace(
        task,
        subject=subject,
        check=replace(check, modifiers=named + trained + others),
        entered=(),
        no_characteristic=not named and (sheet is not None or task.no_characteristic),
        names_characteristic=is_named,
    )


def _skill_box(typed: str, task: PreparedCheck, sheet: Traveller | None) -> CheckRequest:
    """What the skill box asks for. A level alone is for the skill that the check has."""
    called = read_skill(typed, sheet)
    amendable = {"skill", "skill_level", "characteristic", "modifier", "boons", "banes"}
    if called != Called({name: x for name, x in called.said.items() if name in amendable}):
        raise Refusal("This box takes a skill, its level, a characteristic, a modifier or a boon.")
    asked = called.with_options()
    if asked.skill_level is not None:
        return replace(asked, skill=asked.skill or task.subject.skill)
    if asked.skill and sheet is None and task.check.modifiers_from(SKILL):
        name = asked.skill
        raise Refusal(f"I have no sheet to read {name} from. Give its level, as in {name} 1.")
    return asked
