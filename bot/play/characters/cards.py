"""Cards and forms for characters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Form, FormField, Section, Tone, in_rows
from bot.cards.markdown import clip, dotted, escape, short
from bot.play.characters.actions import SheetAction
from bot.readers.glosses import glossed
from bot.readers.sheets import typed, writing
from bot.readers.sheets.stand_ins import stand_ins
from rules.characters.combat import ASCENDING_BASE, HitPoints, Weapon
from rules.characters.damage import PHYSICAL, condition
from rules.characters.sheets import (
    CHARACTERISTICS,
    Adventurer,
    Character,
    Monster,
    Reading,
    Score,
    Traveller,
)
from rules.characters.skills import CORE, is_known, nearest
from rules.fight.classes import not_following
from rules.text import counted, folded, minus, signed
from rules.traveller.checks import characteristic_modifier

_MOST_LEFT_OUT = 12
_MOST_UNKNOWN = 8


def summary(character: Character) -> str:
    """A few words of plain text on a character, for a list."""
    if isinstance(character, Monster):
        kind = f"Monster, HD {character.hit_dice}" if character.hit_dice else "Monster"
    elif isinstance(character, Adventurer):
        kind = f"Level {character.level} {character.race_and_class}"
    else:
        kind = f"Traveller, {counted(len(character.skills), 'skill')}"
    return f"{kind}, {state.value}" if (state := condition(character)) else kind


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


def sheet(character: Character, footer: str = "") -> Card:
    """A character's whole sheet."""
    if isinstance(character, Adventurer):
        lines, sections = _adventurer_lines(character), []
    else:
        lines, sections = _traveller_lines(character), [*_missing(character), *_misspelt(character)]
    weapons = [weapon_line(each, isinstance(character, Traveller)) for each in character.weapons]
    counts = dotted(*(f"{escape(x.name)}\xa0**{x.count:,}**" for x in character.supplies))
    gear = [Section("Weapons", weapons), Section("Supplies", [counts] if counts else [])]
    sections = [*(x for x in gear if x.lines), *sections]
    return Card(character.name, lines, sections=sections, footer=footer)


def as_read(reading: Reading, footer: str) -> Card:
    """A sheet that was just read, with what was left out and what stands in for that."""
    card = sheet(reading.character, footer)
    return replace(card, sections=[*card.sections, *left_out(reading.left_out, stand_ins(reading))])


def with_buttons(card: Card, reading: Reading, character_id: int) -> Card:
    """The card of a sheet that was just read, with Edit and any question about its lone AC."""
    card, character = with_edit(card, character_id), reading.character
    typed_ac = character.armour_class if isinstance(character, Adventurer) else None
    if typed_ac is None or not reading.doubts_armour_class:
        return card
    line = (
        f"With no armour, that DEX makes a descending {typed_ac}, so I have kept that. Which is it?"
    )
    buttons = [
        Button(
            f"{way}: AC {x} [{ASCENDING_BASE - x}]",
            SheetAction.ARMOUR_CLASS.id(character_id, typed_ac, x),
        )
        for way, x in (("Descending", typed_ac), ("Ascending", ASCENDING_BASE - typed_ac))
    ]
    sections = [*card.sections, Section(f"AC {typed_ac}", [line])]
    return replace(card, sections=sections, buttons=[*buttons, *card.buttons])


def _numbers(labelled: Mapping[str, object]) -> str:
    """Those that the sheet gives, each kept on one line with its label."""
    given = (f"{label} **{value}**" for label, value in labelled.items() if value is not None)
    return dotted(*(each.replace(" ", "\xa0") for each in given))


def weapon_line(weapon: Weapon, traveller: bool) -> str:
    attacks = f"{weapon.attacks} × " if weapon.attacks > 1 else ""
    damage = (
        "no damage"
        if weapon.damage.is_harmless
        else weapon.damage.written(traveller).replace("-", "−")
    )
    skill = escape(str(weapon.skill)) if weapon.skill else "no skill: add it in brackets with Edit"
    return dotted(
        f"{attacks}{escape(weapon.name)}\xa0**{damage}**",
        *(trait.replace(" ", "\xa0") for trait in writing.traits(weapon)),
        skill if traveller else None,
        f"{signed(weapon.bonus)}\xa0to\xa0hit" if weapon.bonus else None,
        "missile" if weapon.missile else None,
        escape(weapon.note),
    )


def _adventurer_lines(adventurer: Adventurer) -> list[str]:
    armour, thac0 = adventurer.armour_class, adventurer.thac0
    fighting: dict[str, object] = {
        "HP": adventurer.hit_points,
        "AC": None if armour is None else f"{minus(armour)} [{ASCENDING_BASE - armour}]",
        "THAC0": None if thac0 is None else f"{minus(thac0)} [{signed(ASCENDING_BASE - thac0)}]",
        "Saves": adventurer.saves,
        "Morale": adventurer.morale,
        "Loyalty": adventurer.loyalty,
    }
    if isinstance(adventurer, Monster) and adventurer.appearing:
        fighting["Appearing"] = adventurer.appearing.written(False)
    chances = ", ".join(f"{escape(x.skill)}\xa0**{x.amount}**" for x in adventurer.chances)
    lines = [escape(summary(adventurer)), _numbers(adventurer.abilities), _numbers(fighting)]
    return list(filter(None, [*lines, chances]))


def _traveller_lines(traveller: Traveller) -> list[str]:
    state = condition(traveller)
    skills = ", ".join(f"{escape(str(x.name))}\xa0**{x.level}**" for x in traveller.skills)
    lines = [
        f"**{state.value.capitalize()}**" if state else "",
        dotted(*map(_score, traveller.scores)),
        _numbers({"Hits": traveller.hit_points, "Armour": traveller.armour}),
        dotted(*(f"Armour\xa0**+{x.points}** against {x.against}" for x in traveller.protections)),
    ]
    return [*filter(None, lines), "", skills]


def _missing(traveller: Traveller) -> list[Section]:
    # An animal has Hits in place of characteristics.
    wanted = [] if traveller.hit_points else [name for name in CHARACTERISTICS if name != "PSI"]
    missing = [name for name in wanted if not traveller.score(name)]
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


def _doubts(character: Character) -> list[Section]:
    """The skills that no edition has, since a class or a rank is written just as a skill is."""
    if not isinstance(character, Traveller):
        return []
    skills = character.skills
    unknown = [short(x.name.skill, 30) for x in skills if not is_known(x.name.skill)]
    if len(unknown) == len(skills) == 1 and not any(map(character.score, ("END", "EDU", "SOC"))):
        how = f"{short(character.name)}, {unknown[0]} level {skills[0].level}"
        line = f"Kept as a Traveller's skill. For a class, add the sheet again as in {how}."
        return [Section("A skill, or a class?", [line])]
    lines = [dotted(*unknown[:_MOST_UNKNOWN]), "Kept as your own. If not, press Edit."]
    return [Section("Are these skills?", lines)] if unknown else []


def left_out(
    parts: Sequence[str], instead: Sequence[str] = (), title: str = "Left out"
) -> list[Section]:
    """What was not used, and the sentences that say what is used `instead`."""
    listed = [short(each, 30) for each in parts[:_MOST_LEFT_OUT]]
    if len(parts) > len(listed):
        listed.append(f"{len(parts) - len(listed):,} more")
    lines = [dotted(*listed), *(short(x, 200) for x in instead)]
    return [Section(title, lines)] if parts or instead else []


def with_edit(card: Card, character_id: int) -> Card:
    """A character's card with its Edit button."""
    return replace(card, buttons=[Button("Edit", SheetAction.EDIT_SHEET.id(character_id))])


def added(readings: Sequence[Reading], replaced: Sequence[Character], npc: bool) -> Card:
    """The sheet that was just added or, for several, a line on each. `replaced` had their names."""
    first, *others = readings
    if not others:
        where = " as an NPC" if npc else ", and active in this channel"
        footer = f"{'Replaced' if replaced else 'Added'}{where}"
        card = as_read(first, footer)
        return replace(card, sections=[*card.sections, *_doubts(first.character)])
    old_names = {folded(x.name) for x in replaced}
    lines = [
        dotted(_entry(x.character), "replaced" if folded(x.character.name) in old_names else None)
        for x in readings
    ]
    unused = list(dict.fromkeys(part for x in readings for part in x.left_out))
    instead = [f"{x.character.name}: {said}" for x in readings for said in stand_ins(x)]
    instead += [
        f"{x.character.name}'s AC is taken as descending."
        for x in readings
        if x.doubts_armour_class
    ]
    active = None if npc else f"{first.character.name} is active in this channel"
    return Card(
        f"Added {counted(len(readings), 'NPC' if npc else 'character')}",
        lines,
        sections=left_out(unused, instead[:_MOST_UNKNOWN]),
        footer=dotted(active, "Check each with /character show"),
    )


def level_note(before: Character, after: Character) -> str:
    """What a new level has done to the THAC0 and the saves that a sheet has of its own."""
    if not (isinstance(before, Adventurer) and isinstance(after, Adventurer)):
        return ""
    stayed = " and ".join(not_following(before, after)) if before.level != after.level else ""
    return f"The sheet's own {stayed} stayed the same: change that with Edit" if stayed else ""


def what_changed(before: Character, after: Character) -> str:
    """A footer that says which skill was set, or how many were removed."""
    if not (isinstance(before, Traveller) and isinstance(after, Traveller)):
        return dotted("Changed", level_note(before, after))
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


def hurt(before: Character, after: Character, points: int, by_gm: bool, named: str = "") -> Card:
    """The damage that a character took, the scores that it lowered, and why END took any."""
    card = _health(f"Takes {points} damage", before, after, Tone.FAILURE, by_gm)
    if named in ("", "END") or "END" not in _changes(before, after):
        return card
    why = f"Damage comes off END first. {named} takes only what is left when END is at 0."
    return replace(card, lines=[*card.lines, why])


def healed(before: Character, after: Character, by_gm: bool) -> Card:
    """The points that a character got back, and the scores that they raised."""
    points = sum(_changes(before, after).values())
    came_round = "conscious again" if condition(before) and not condition(after) else None
    title = dotted(f"Heals {counted(points, 'point')}", came_round)
    return _health(title, before, after, Tone.SUCCESS, by_gm)


def _health(title: str, before: Character, after: Character, tone: Tone, by_gm: bool) -> Card:
    state = condition(after)
    if isinstance(after, Traveller) and not after.hit_points:
        changes = (f"{name}\xa0{signed(x)}" for name, x in _changes(before, after).items())
        lines = [dotted(*changes), dotted(*(_score(x) for x in after.scores if x.name in PHYSICAL))]
    else:
        lines = [_numbers(_points(after))]
    return Card(
        dotted(title, state.value if state else None),
        lines,
        heading=dotted(after.name, "by the GM" if by_gm else None),
        tone=tone,
    )


def _points(character: Character) -> dict[str, Score | HitPoints]:
    """Whatever damage comes off, by its label."""
    if character.hit_points:
        return {"Hits" if isinstance(character, Traveller) else "HP": character.hit_points}
    return {x.name: x for x in character.scores} if isinstance(character, Traveller) else {}


def _changes(before: Character, after: Character) -> dict[str, int]:
    old = _points(before)
    return {
        name: x.current - old[name].current for name, x in _points(after).items() if x != old[name]
    }


def roster(characters: Iterable[Character], active: Character | None) -> Card:
    """Someone's characters, a line each."""
    lines = [dotted(_entry(x), "active here" if x == active else None) for x in characters]
    return Card("Your characters", lines or ["None yet: use /character add."])


def _entry(character: Character) -> str:
    return dotted(f"**{short(character.name)}**", escape(summary(character)))


def which_sheet(kept_id: int, names: Sequence[str], npc: bool) -> Card:
    """Asks which of a workbook's sheets has the characters."""
    buttons = [
        Button(clip(name, 31) or "Unnamed", SheetAction.WORKBOOK_SHEET.id(kept_id, place, int(npc)))
        for place, name in enumerate(names)
    ]
    return Card("Which of its sheets?", tone=Tone.WAITING, buttons=in_rows(buttons))


def form(npc: bool) -> Form:
    """The form for a new character."""
    if npc:
        return Form("Add an NPC", SheetAction.NPC_SHEET_FORM.id(), [_box("Type or paste it", "")])
    return Form("Add a character", SheetAction.SHEET_FORM.id(), [_box("Type or paste it", "")])


def edit_form(character_id: int, fingerprint: int, text: str) -> Form:
    """The form that replaces a character's sheet."""
    custom_id = SheetAction.EDIT_SHEET_FORM.id(character_id, fingerprint)
    return Form("Edit a character", custom_id, [_box("Change anything, even the name", text)])


def _box(label: str, text: str) -> FormField:
    hint = f"{typed.EXAMPLE}, Blade 2D\nor: Wren, thief 3, HP 7, AC 7, sword 1d8"
    return FormField("sheet", label, hint, text, longest=typed.MAX_LENGTH, required=True)
