"""Tells a stat block's lines from its description, which is full of other creatures' numbers."""

import re
from collections.abc import Iterator, Sequence

from bot.readers.sheets.sheet_words import COMBAT_LABEL, COMBAT_WORD
from bot.readers.sheets.typed_fields import FieldKind, label_kind, plain, take_exact_fields
from bot.readers.sheets.typed_names import is_sentence
from bot.readers.sheets.typed_numbers import FIELD_START, FLAGS, NUMBER_LABEL, STAT_LABEL
from bot.readers.sheets.typed_weapons import WEAPON

_FIELD = re.compile(
    rf"^{FIELD_START} | ^{NUMBER_LABEL}(?![ ][a-z]) | {NUMBER_LABEL} [.: ]{{0,3}} [-0-9½]", FLAGS
)
_STOP = re.compile(r"[.!?][)”\"]?$")
_HIT_DICE = re.compile(rf"{COMBAT_LABEL['hit_dice']} \W{{0,9}} [0-9½]", FLAGS)
_OF_A_MONSTER = re.compile(f"{COMBAT_LABEL['morale']} | {COMBAT_WORD['attack']}", FLAGS)
_BULLETED = re.compile(r"\s*[-*•▶] ")
_UNFINISHED = re.compile(
    rf"(?: [,×/] | [ ]\+ | [ ]or | [,;][ ]{STAT_LABEL} | [,;][ ][0-9] ) $", FLAGS
)
_LONGEST_WRAP = 80
_MOST_NAME_WORDS = 4


def prose_lines(lines: Sequence[str]) -> Iterator[bool]:
    """Whether each line is a description. The first, which has the name, never is."""
    first, has_fields, has_ended = "", False, False
    for line in lines:
        text = plain(line)
        field = _FIELD.search(text)
        lead = text[: field.start()] if field else text
        # Under a block, bullets and further tables are its notes.
        is_bulleted = has_fields and _BULLETED.match(line) and not _BULLETED.match(first)
        is_note = bool(is_bulleted) or (has_ended and "|" in line)
        if not first:
            first, is_prose = line if text else "", False
        elif not lead or _is_own_item(text):
            is_prose = is_note and bool(_STOP.search(text))
        else:
            is_prose = is_note or _is_wordy(text, lead)
        has_ended = has_fields and (is_prose or (has_ended and not field))
        has_fields = has_fields or bool(field and not is_prose)
        yield is_prose


def _is_wordy(text: str, lead: str) -> bool:
    """Whether a line is sentences. `lead` is the part before its first field."""
    is_name = (
        lead != text and len(lead.split()) <= _MOST_NAME_WORDS and not re.search(r"[,:] \w", lead)
    )
    return not is_name and (is_sentence(lead) or bool(_STOP.search(text)))


def _is_own_item(text: str) -> bool:
    """Whether a line is just a weapon, or starts with one of a sheet's labels."""
    weapon = WEAPON.fullmatch(text.rstrip("."))
    if weapon and not weapon["diceless"] and not is_sentence(weapon["name"]):
        return True
    return ":" in text and label_kind(text.partition(":")[0]) is not None


def without_wraps(text: str) -> str:
    """`text` without the line ends that a narrow column put inside a run of fields."""
    lines: list[str] = []
    is_run = False
    for line in text.split("\n"):
        last = lines[-1][-_LONGEST_WRAP:].rstrip() if lines else ""
        is_in_name = re.search(r"× [a-z ]+$", last) and re.match(r"[a-z ]+\(", line)
        is_open = (
            is_in_name or last.count("(") > last.count(")") or line.lstrip().startswith(("(", "×"))
        )
        if is_run and line.strip() and (is_open or _UNFINISHED.search(last)):
            lines[-1] = f"{lines[-1].rstrip()} {line.strip()}"
        else:
            lines.append(line)
            is_run = bool(_FIELD.search(plain(line)))
    return "\n".join(lines)


def without_prose(text: str) -> tuple[str, list[str]]:
    """A stat block without its description, and the lines of that. Any other sheet stays whole."""
    if not (_HIT_DICE.search(text) and _OF_A_MONSTER.search(text)):
        return text, []
    # Weapons and supplies in quotes are Edit's own, which writes no description.
    if any(x.kind is FieldKind.PROSE for x in take_exact_fields(text)[0]):
        return text, []
    lines = without_wraps(text).split("\n")
    marked = list(zip(lines, prose_lines(lines), strict=True))
    block = "\n".join("" if is_prose else line for line, is_prose in marked)
    return block, [plain(line) for line, is_prose in marked if is_prose]
