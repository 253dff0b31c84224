"""Cards and forms for characters."""

from collections.abc import Iterable, Sequence

from bot.cards.card import Button, Card, Form, FormField, Section, Tone
from bot.cards.markdown import dotted, escape, short
from bot.models.actions import Action
from rules.characters import typed
from rules.characters.damage import PHYSICAL, condition
from rules.characters.sheets import (
    CHARACTERISTICS,
    Adventurer,
    Character,
    Reading,
    Score,
    Traveller,
)
from rules.characters.skills import CORE, is_known, nearest
from rules.glosses import glossed
from rules.text import counted, folded, signed
from rules.traveller.checks import characteristic_modifier

_MOST_LEFT_OUT = 12
_MOST_UNKNOWN = 8
_AFTER_NAME = " · "


def summary(character: Character) -> str:
    """A few words of plain text on a character, for a list."""
    if isinstance(character, Adventurer):
        return f"Level {character.level} {character.race_and_class}"
    state = condition(character)
    skills = counted(len(character.skills), "skill")
    return f"Traveller, {skills}, {state.value}" if state else f"Traveller, {skills}"


def _score(score: Score) -> str:
    value = score.full if score.current == score.full else f"{score.current}/{score.full}"
    return f"{score.name}\xa0**{value}**\xa0({signed(characteristic_modifier(score.current))})"


def score_choice(score: Score) -> str:
    """A characteristic as it is suggested, with its score and modifier."""
    return glossed(
        score.name, f"{score.current} · {signed(characteristic_modifier(score.current))}"
    )


def skill_choice(name: str, level: int | None) -> str:
    """A skill as it is suggested, with its level."""
    return glossed(name, "unskilled" if level is None else f"level {level}")


def skill_chosen(sent: str) -> str:
    """The skill's name alone, from an earlier release's wording such as "Medic · 3" too."""
    return sent.partition(_AFTER_NAME)[0]


def sheet(character: Character, footer: str = "", left_out: Sequence[str] = ()) -> Card:
    """A character's whole sheet, and whatever was left out when it was read."""
    if isinstance(character, Adventurer):
        lines, sections = _adventurer_lines(character), []
    else:
        lines, sections = _traveller_lines(character), [*_missing(character), *_misspelt(character)]
    return Card(character.name, lines, sections=[*sections, *_left_out(left_out)], footer=footer)


def _adventurer_lines(adventurer: Adventurer) -> list[str]:
    strength = f"STR\xa0**{adventurer.strength}**" if adventurer.strength else None
    chances = ", ".join(f"{escape(x.skill)}\xa0**{x.amount}**" for x in adventurer.chances)
    return [dotted(escape(summary(adventurer)), strength), *([chances] if chances else [])]


def _traveller_lines(traveller: Traveller) -> list[str]:
    state = condition(traveller)
    skills = ", ".join(f"{escape(str(x.name))}\xa0**{x.level}**" for x in traveller.skills)
    lines = [dotted(*map(_score, traveller.scores)), "", skills]
    return [f"**{state.value.capitalize()}**", *lines] if state else lines


def _missing(traveller: Traveller) -> list[Section]:
    missing = [name for name in CHARACTERISTICS if name != "PSI" and not traveller.score(name)]
    if not traveller.skills:
        missing.append("skills")
    return [Section("Missing", [f"{', '.join(missing)}: add with Edit"])] if missing else []


def _misspelt(traveller: Traveller) -> list[Section]:
    """The skills that are nearly a core skill's name, since a check of that would be unskilled."""
    # Finding the nearest is slow, and a sheet with many unknown skills is from another game.
    unknown = [x.name.skill for x in traveller.skills if not is_known(x.name.skill)][:_MOST_UNKNOWN]
    guesses = [
        f"{escape(typed_name)}: {escape(meant.skill)}?"
        for typed_name in dict.fromkeys(unknown)
        if (meant := nearest(typed_name, CORE))
    ]
    return [Section("Check the spelling", [dotted(*guesses)])] if guesses else []


def _left_out(parts: Sequence[str]) -> list[Section]:
    listed = [short(each, 30) for each in parts[:_MOST_LEFT_OUT]]
    if len(parts) > len(listed):
        listed.append(f"{len(parts) - len(listed):,} more")
    return [Section("Left out", [dotted(*listed)])] if parts else []


def edit_button(character_id: int) -> Button:
    return Button("Edit", Action.EDIT_SHEET.id(character_id))


def added(readings: Sequence[Reading], replaced: Sequence[Character], npc: bool) -> Card:
    """The sheet that was just added or, for several, a line on each. `replaced` had their names."""
    first, *others = readings
    if not others:
        where = " as an NPC" if npc else ", and active in this channel"
        footer = f"{'Replaced' if replaced else 'Added'}{where}"
        return sheet(first.character, footer, first.left_out)
    old_names = {folded(x.name) for x in replaced}
    lines = [
        dotted(_entry(x.character), "replaced" if folded(x.character.name) in old_names else None)
        for x in readings
    ]
    left_out = list(dict.fromkeys(part for x in readings for part in x.left_out))
    active = None if npc else f"{first.character.name} is active in this channel"
    return Card(
        f"Added {counted(len(readings), 'NPC' if npc else 'character')}",
        lines,
        sections=_left_out(left_out),
        footer=dotted(active, "Check each with /character show"),
    )


def what_changed(before: Character, after: Character) -> str:
    """A footer that says which skill was set, or how many were removed."""
    if not (isinstance(before, Traveller) and isinstance(after, Traveller)):
        return "Changed"
    old, new = before.skill_levels.levels, after.skill_levels.levels
    removed = len(old.keys() - new.keys())
    changes = [f"removed {counted(removed, 'skill')}"] if removed else []
    for name, level in new.items():
        if name not in old:
            doubt = "" if is_known(name.skill) else ", which is not a core skill"
            changes.append(f"added {name} {level}{doubt}")
        elif level != old[name]:
            changes.append(f"{name} from {old[name]} to {level}")
    return f"Changed: {', '.join(changes)}" if changes else "Changed"


def hurt(before: Character, after: Traveller, points: int, by_gm: bool) -> Card:
    """The damage that a Traveller took, and the scores that it lowered."""
    return _health(f"Takes {points} damage", before, after, Tone.FAILURE, by_gm)


def healed(before: Character, after: Traveller, by_gm: bool) -> Card:
    """The points that a Traveller got back, and the scores that they raised."""
    points = sum(new.current - old.current for old, new in _changed_scores(before, after))
    came_round = "conscious again" if condition(before) and not condition(after) else None
    title = dotted(f"Heals {counted(points, 'point')}", came_round)
    return _health(title, before, after, Tone.SUCCESS, by_gm)


def _health(title: str, before: Character, after: Traveller, tone: Tone, by_gm: bool) -> Card:
    state = condition(after)
    changes = [
        f"{new.name}\xa0{signed(new.current - old.current)}"
        for old, new in _changed_scores(before, after)
    ]
    return Card(
        dotted(title, state.value if state else None),
        [dotted(*changes), dotted(*(_score(x) for x in after.scores if x.name in PHYSICAL))],
        heading=dotted(after.name, "by the GM" if by_gm else None),
        tone=tone,
    )


def _changed_scores(before: Character, after: Traveller) -> list[tuple[Score, Score]]:
    old = before.scores if isinstance(before, Traveller) else ()
    return [pair for pair in zip(old, after.scores, strict=True) if pair[0] != pair[1]]


def roster(characters: Iterable[Character], active: Character | None) -> Card:
    """Someone's characters, a line each."""
    lines = [dotted(_entry(x), "active here" if x == active else None) for x in characters]
    return Card("Your characters", lines or ["None yet: use /character add."])


def _entry(character: Character) -> str:
    return dotted(f"**{short(character.name)}**", escape(summary(character)))


def form(text: str = "", npc: bool = False) -> Form:
    """The form for a new character, filled with `text`."""
    if npc:
        return Form("Add an NPC", Action.NPC_SHEET_FORM.id(), [_box("Type or paste it", text)])
    return Form("Add a character", Action.SHEET_FORM.id(), [_box("Type or paste it", text)])


def edit_form(character_id: int, fingerprint: int, text: str) -> Form:
    """The form that replaces a character's sheet."""
    custom_id = Action.EDIT_SHEET_FORM.id(character_id, fingerprint)
    return Form("Edit a character", custom_id, [_box("Change anything, even the name", text)])


def _box(label: str, text: str) -> FormField:
    hint = f"{typed.EXAMPLE}\nor: Wren, thief 3"
    return FormField("sheet", label, hint, text, longest=typed.MAX_LENGTH, required=True)
