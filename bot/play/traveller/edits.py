"""Applies the boxes that were edited in the Amend form to a check."""

from collections.abc import Mapping
from dataclasses import replace

from bot.interactions.context import Context
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers.checks import read_adjustment, read_skill_box, split_characteristic
from rules.characters import modifiers
from rules.characters.sheets import Traveller
from rules.errors import Refusal
from rules.traveller.amending import with_edge
from rules.traveller.checks import CHARACTERISTIC, OTHER, SKILL, Edge
from rules.traveller.requests import flat_modifier
from rules.words import NO_CHARACTERISTIC


def amended_task(
    ctx: Context, task: PreparedCheck, sheet: Traveller | None, edits: Mapping[str, str]
) -> PreparedCheck:
    """The task with the boxes that were edited applied. The other terms stay as they were."""
    check, skill = task.check, task.subject.skill
    typed, with_skill = split_characteristic(edits.get("skill", ""), sheet)
    if with_skill:
        edits = {"characteristic": with_skill, **edits, "skill": typed}
    named, trained, others = map(check.modifiers_from, (CHARACTERISTIC, SKILL, OTHER))
    if "characteristic" in edits:
        typed = edits["characteristic"]
        is_none = not typed or typed in NO_CHARACTERISTIC
        named = () if is_none else (modifiers.for_characteristic(typed, sheet),)
    letters = named[0].name if named else ""
    if "skill" in edits:
        typed, level = read_skill_box(edits["skill"])
        if typed and level is None and trained and sheet is None:
            raise Refusal(f"I have no sheet to read {typed} from. Give its level, as in {typed} 1.")
        # A level alone is for the skill that the check has.
        typed = typed if typed or level is None else skill
        skill, trained = modifiers.read_skill(typed, level, sheet, letters)
    elif "characteristic" in edits:
        skill, trained = modifiers.athletics_for(skill, trained, letters, sheet)
    if edits.get("boons"):
        check = with_edge(check, Edge(edits["boons"]))
    if edits.get("difficulty"):
        check = check.against(int(edits["difficulty"]))
    if "modifier" in edits:
        added = read_adjustment(edits["modifier"])
        others = flat_modifier(added.modifier)
        check = replace(check, boons=check.boons + added.boons, banes=check.banes + added.banes)
    return PreparedCheck(
        _with_skill(ctx, task, skill, sheet),
        replace(check, modifiers=named + trained + others),
        no_characteristic=not named and (sheet is not None or task.no_characteristic),
        usual_characteristic=""
        if named or skill != task.subject.skill
        else task.usual_characteristic,
        origin=task.origin,
        in_fight=task.in_fight,
    )


def _with_skill(
    ctx: Context, task: PreparedCheck, skill: str, sheet: Traveller | None
) -> RollSubject:
    """Who is trying what, with a skill that may be in the caller's own words."""
    if skill == task.subject.skill:
        return task.subject
    is_players = task.is_of(ctx.user.user_id) or not skill or modifiers.is_listed(skill, sheet)
    return replace(
        task.subject, skill=skill, skill_author_id=None if is_players else ctx.user.user_id
    )
