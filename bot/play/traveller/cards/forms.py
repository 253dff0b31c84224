"""The forms that ask for a check or amend one, and the cards that lead to them."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import Button, Card, Form, FormField, Tone, in_rows
from bot.cards.markdown import clip, dotted
from bot.play.characters.cards import score_choice
from bot.play.traveller.cards.checks import DIFFICULTIES, EDGES
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers.line.skills import best_skills
from rules.characters.sheets import Character, Traveller, characteristic
from rules.characters.skills import key, understood
from rules.traveller.amending import total
from rules.traveller.checks import CHARACTERISTIC, OTHER, SKILL, Difficulty, Source
from rules.traveller.requests import NONE, USUAL

_OTHER_SKILLS = (("Another skill, at level 0", "0"), ("Unskilled", "unskilled"))
# Discord's menus hold 25.
_MOST_SKILLS = 25 - len(_OTHER_SKILLS)


def check(
    title: str,
    custom_id: str,
    *,
    character: Character | None = None,
    called: tuple[str, str] = ("", ""),
    asks_difficulty: bool = False,
    asks_dice: bool = False,
    asks_name: bool = False,
    unsaid: str = USUAL,
) -> Form:
    """The form that stands in for the check options.

    `called` is the skill and the characteristic that the GM asked for, which are then required.
    `unsaid` is what the menu of characteristics starts at.
    """
    sheet = character if isinstance(character, Traveller) else None
    questions = [
        _skill(sheet, called[0]),
        *_asked_characteristic(sheet, called, unsaid),
        FormField(
            "modifier", "Other modifier, boon or bane", "As in +1, -2 bane, boon", longest=30
        ),
    ]
    if asks_name:
        questions.insert(0, FormField("name", "Who opposes it", "As in Guard", longest=60))
    if asks_difficulty:
        questions.append(_difficulty(Difficulty.AVERAGE.value))
    if asks_dice:
        questions.append(
            FormField("rolled", "Your own dice, if you rolled", "As in 6 4", longest=30)
        )
    return Form(title, custom_id, questions)


def _difficulty(target: int) -> FormField:
    names = {target: f"{target}+"} | {each.value: name for name, each in DIFFICULTIES.items()}
    choices = [(names[each], str(each)) for each in sorted(names)]
    return FormField("difficulty", "Difficulty", default=str(target), choices=choices)


def _skill(sheet: Traveller | None, called: str) -> FormField:
    """A box for any skill or, if one was called for, for the level in it."""
    skills = best_skills(sheet)
    if not called:
        own = ", ".join(str(x.name) for x in skills)
        hint = f"Any, as in {own or 'Pilot'}" if sheet else "As in Pilot 2, or Pilot unskilled"
        return FormField("skill", "Skill", hint)
    skills = [x for x in skills if key(x.name.skill) == key(understood(called).skill)]
    label = f"Your level in {called}"
    if not 0 < len(skills) <= _MOST_SKILLS:
        return FormField("skill", label, "As in 2, or unskilled", longest=60, required=True)
    listed = [dotted(str(x.name), str(x.level)) for x in skills]
    choices = [*((each, each) for each in listed), *_OTHER_SKILLS]
    return FormField("skill", label, "Pick a speciality", required=True, choices=choices)


def _asked_characteristic(
    sheet: Traveller | None, called: tuple[str, str], unsaid: str
) -> list[FormField]:
    fields = [] if called[1] == NONE else _characteristic(sheet, called[1])
    if not (fields and fields[0].choices):
        return fields
    choices = [("The skill's usual one", USUAL), *fields[0].choices, ("None", NONE)]
    return [replace(fields[0], choices=choices, default=unsaid)]


def _characteristic(sheet: Traveller | None, called: str) -> list[FormField]:
    if called and sheet and sheet.score(called):
        return []
    if called:
        return [
            FormField(
                "characteristic", f"Your {called}", "As in 9, or +1", longest=30, required=True
            )
        ]
    if not sheet or not sheet.scores:
        return [FormField("characteristic", "Characteristic", "As in DEX 9, or +1", longest=30)]
    choices = [(score_choice(score), score.name) for score in sheet.scores]
    return [FormField("characteristic", "Characteristic", "None applies", choices=choices)]


def _terms(task: PreparedCheck) -> dict[str, str]:
    """A check's terms, as the boxes of the Amend form start out."""
    check, skill, named = task.check, task.subject.skill, ""
    for modifier in check.modifiers_from(SKILL):
        if modifier.source is Source.TYPED_SKILL or not skill:
            skill = f"{skill} {'unskilled' if modifier.value < 0 else modifier.value}".strip()
    for modifier in check.modifiers_from(CHARACTERISTIC):
        named = characteristic(modifier.name) or ""
        if modifier.source is Source.TYPED_CHARACTERISTIC:
            named = f"{named} {modifier.value:+}".strip()
    others = total(check.modifiers_from(OTHER))
    return {
        "skill": skill,
        "characteristic": named,
        "modifier": f"{others:+}" if others else "",
        "boons": check.edge.value,
        "difficulty": str(check.base_target),
    }


def amendment(
    custom_id: str, task: PreparedCheck, sheet: Traveller | None, asks_difficulty: bool
) -> Form:
    """The Amend form, filled in with the check as it stands."""
    now = _terms(task)
    (named,) = _characteristic(sheet, "")
    if named.choices:
        choices = {value: label for label, value in named.choices} | {NONE: "None"}
        if now["characteristic"]:
            choices.setdefault(now["characteristic"], now["characteristic"])
        named = replace(named, choices=[(label, value) for value, label in choices.items()])
    edges = [(words.capitalize(), edge.value) for edge, words in EDGES.items()]
    questions = [
        FormField("skill", "Skill", "As in Pilot, or Pilot 2" if sheet else "As in Pilot 2"),
        named,
        FormField("modifier", "Other modifiers, added up", "As in +1", longest=30),
        FormField("boons", "Boon or bane", choices=edges, required=True),
    ]
    if asks_difficulty:
        questions.append(replace(_difficulty(task.check.base_target), required=True))
    return Form(f"Amend {task.subject.player.name}'s check", custom_id, questions).filled(now)


def who_rolls(choices: Iterable[tuple[str, str]]) -> Card:
    """Asks which character rolls. Each choice is a name and a button's id."""
    buttons = in_rows(Button(clip(name, 30), custom_id) for name, custom_id in choices)
    return Card("Who rolls?", tone=Tone.WAITING, buttons=buttons)
