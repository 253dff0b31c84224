"""Splits a typed sheet into labelled fields.

Line ends help but are never needed, since a slash command's option has none.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from bot.readers.sheets.sheet_words import CAREER, WORDS, all_in, any_of
from bot.readers.sheets.typed_scores import SCORES_START
from bot.readers.sheets.typed_skills import CORE_SKILL, known_skills, skills_start
from rules.characters.skills import is_known, key
from rules.text import one_line, plain_signs


class FieldKind(Enum):
    """What a part of a sheet holds. Each value but `OTHER`'s is a list of labels in `WORDS`."""

    NAME = "name"
    SCORES = "scores"
    SKILLS = "skills"
    CLASS = "class"
    RACE = "race"
    FACT = "fact"
    PROSE = "prose"
    OTHER = "other"
    """Text under no label, which may hold anything."""


@dataclass(frozen=True)
class Field:
    """A part of a sheet. `exact` text was typed in quotes, and is not to be interpreted."""

    kind: FieldKind
    text: str
    label: str = ""
    exact: bool = False

    def __str__(self) -> str:
        return one_line(f"{self.label}: {self.text}" if self.label else self.text)


_KINDS = {key(x): FieldKind(kind) for kind, labels in WORDS["labels"].items() for x in labels}
_LABELS = any_of(all_in(WORDS["labels"]))
_HEADINGS = any_of([*WORDS["labels"]["prose"], "characteristics", "attributes", "skills"])
_BARE_LABELS = any_of(["name", "skills", "equipment", "weapons", "armour", "armor", "gear"])
# "Name:" anywhere; "Equipment" alone on a line; CAREER HISTORY; "Skills" with no colon; "Loot:"
_LABEL = re.compile(
    rf"""
    (?: (?P<alone>^)? (?P<label>{_LABELS})
        (?: (?:[ ]?\([^()\n]{{0,20}}\))? [ ]?[:=] | (?(alone)$|(?!)) )
      | (?<!\() (?=(?-i:[A-Z]{{3}})) (?P<capitals>{_HEADINGS}) (?![ ]class)
      | (?P<bare> (?:^|(?=(?-i:NAME|Skills))) {_BARE_LABELS} | \bskills(?=[ ][^\d\n]{{1,40}}[0-9]) )
        (?![ ](?:gained|class))
    )
  | ^ (?P<unknown> [^\W\d][^\d\n:,()]{{0,30}} ) :$
    """,
    re.I | re.X | re.M,
)
_AMOUNT = r"[0-9]++(?:[,.][0-9]{3}\b)*+(?:\.[0-9]+)?"
_COINS = r"(?:cr|credits|gold|gp|xp) \b (?![ .:=]{0,3}[0-9])"
_CURRENCY = any_of(WORDS["amounts"])
# Numbers that are no scores or levels. A word with a number of its own after it, as in
# "Level 7 XP: 900" and "Pilot 2 Term 1", leaves the number before it alone.
_ASIDE = rf"""(?:
    \b (?:age|rank|term|terms(?:[ ]served)?) [ :-]{{0,2}} [0-9]{{1,3}} \b        # Age 34
  | \b TL [ :-]{{0,2}} [0-9]{{1,3}} \b (?! .{{0,16}} (?:[0-9]d|\(\+) )          # TL9, but no gear's
  | \b [0-9]{{1,3}} [ -] years? (?:[ -]old)?                                    # 34 years old
  | {_CURRENCY} [ .:=]{{0,3}} (?:Cr[ ]?)? {_AMOUNT} (?:[ ]?{_COINS})?           # Cr12,000
  | (?<![\w,.-]) {_AMOUNT} [ ]? {_COINS}                                        # 40 gp
  | (?:{CAREER}[ ]?)? (?:                                                       # Scout (4 terms)
        \( [0-9]{{1,2}}[ ]terms? \)
      | (?<![\w-]) [0-9]{{1,2}} [ ] (?: terms | term (?![ ][0-9]{{1,2}}\b) ) \b (?!:)
    )
)"""
_ASIDES = re.compile(_ASIDE, re.I | re.X)
_NEXT_PART = re.compile(r"[\n;]|\b[^\W\d]+ ?:|\b(?:UPP|AC|HP|XP)\b", re.I)
# The space before Open in "Armor Class: 5 Open Locks 25%".
_AFTER_A_LONE_NUMBER = re.compile(r"(?:(?<=\A[0-9])|(?<=\A[0-9]{2})) (?=[A-Z][a-z])")
# What ends each kind of short field, besides scores, skills and `_NEXT_PART`.
_ENDS = {
    FieldKind.NAME: [_ASIDES],
    FieldKind.CLASS: [_ASIDES, re.compile(r",|(?<=[0-9]) (?!/|lev)|\b(?:xp|next)\b", re.I)],
    FieldKind.RACE: [_ASIDES, re.compile(r",|\blevel\b", re.I)],
    FieldKind.FACT: [re.compile(r",(?![0-9])|\blevel\b", re.I), _AFTER_A_LONE_NUMBER],
}
_SCORES_AFTER_PROSE = r"""
    \bUPP\b | \bLevel: | \bstr(?:ength)?\b :? \s+ (?: [0-9]+ [^\n]{0,40}? \s* )? \b(?:dex|int)
"""
_PROSE_LINE_END = re.compile(rf"(?<!,)\n | {_SCORES_AFTER_PROSE}", re.I | re.X)
_PROSE_BLOCK_END = re.compile(_SCORES_AFTER_PROSE, re.I | re.X)
_REST_OF_LIST = re.compile(r"-[0-9][\s,]+[^\W\d][^\d\n,]{1,30}-[0-9]")
# Spells: 15 is a saving throw, and heads no list of spells.
_LAST_SAVE = re.compile(r"spells: ?[0-9]{1,2}(?=[,;]|$)", re.I | re.M)
# After a weapon's dice, Traits heads no field of its own.
_WEAPONS_TRAITS = re.compile(
    rf"([0-9]d[^:;\n]{{0,60}}) traits: ?(?={any_of(all_in(WORDS['combat']['traits']))})",
    re.I,
)
_ASIDE_KINDS = (FieldKind.FACT, FieldKind.PROSE, FieldKind.OTHER)

QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\])*"'
# Name: "Unit 777777", or a skill that starts its line in quotes.
_EXACT_LINE = re.compile(
    rf"""
    (?P<label>name|class|race) : [ ]? (?P<value>{QUOTED})
  | weapon : [ ]? (?P<weapon> (?:[0-9]{{1,2}}[ ]×[ ])? {QUOTED} [ ] [0-9] .* )
  | supply : [ ]? (?P<supply> {QUOTED} [ ] [0-9]{{1,12}} )
  | {QUOTED} (?:[ ]\({QUOTED}\))? [ ] [-+−]?[0-9]{{1,3}} (?:%|[ ]in[ ]6)?
    """,
    re.I | re.X,
)
_MARKUP = re.compile(
    r"""
    ```\w*\n | [*`~]+ | \b_+ | (?<!_)_+\b    # code and emphasis
  | \\(?=[^\w\s]) | '{2,}                    # an escape; a wiki's emphasis
  | \[/?(?:b|i|u|code|quote|spoiler)\] | </?(?:b|i|u|strong|em|code|pre)>
  | (?<=\])\(https?:[^()\s]*\) | \[edit\]   # a link's address; a wiki's link beside a heading
    """,
    re.I | re.X,
)
_WIKI_LINE_END = re.compile(r"\\\\(?:\s|$)")
_BRACKETED_HEADING = re.compile(rf"(?:^|(?<=[0-9])) *\[({CORE_SKILL})\](?=\s+-)", re.I | re.M)
_LINE_END = re.compile(
    r"""
    (?<![0-9]) [ ]/[ ] | [ ]/[ ] (?![0-9]) | [•·] | <br[ ]?/?>
  | (?<=[^\W\d][ -][0-9]|\)[ -][0-9]) (?=[A-Z][a-z]{2})      # one that was lost: Admin-1Pilot-2
    """,
    re.X,
)
# Neither the # of #AT nor the + of +1 sword is a bullet.
_BULLET = re.compile(r"^(?:[>:= -]|#(?!att?\b)|\+(?![1-9] [a-z]))+", re.I)
_BORDER = re.compile(r"[-=+#.:]{3,}|[|¶\u2500-\u259f]")


def label_kind(text: str) -> FieldKind | None:
    """What follows this label, if it is one."""
    return _KINDS.get(key(text))


def unquoted(quoted: str) -> str:
    """The text that a match of `QUOTED` holds."""
    return one_line(json.loads(quoted))


def without_markup(text: str) -> str:
    """`text` without the emphasis of Markdown, forums and wikis."""
    return _MARKUP.sub("", _WIKI_LINE_END.sub("\n", plain_signs(text)))


def take_exact_fields(text: str) -> tuple[list[Field], str]:
    """The fields that were typed in quotes, and the text without their lines."""
    exact, lines = [], []
    for line in text.split("\n"):
        if not (match := _EXACT_LINE.fullmatch(line.strip())):
            lines.append(line)
        elif listed := match["weapon"] or match["supply"]:
            exact.append(Field(FieldKind.PROSE, listed, str(match.lastgroup).title(), exact=True))
        elif match["label"]:
            kind = _KINDS[key(match["label"])]
            exact.append(Field(kind, unquoted(match["value"]), match["label"], exact=True))
        else:
            exact.append(Field(FieldKind.SKILLS, match[0], exact=True))
    return exact, "\n".join(lines)


def split_fields(text: str) -> list[Field]:
    """The sheet's fields, in order."""
    return list(_labelled(_WEAPONS_TRAITS.sub(r"\1 ", plain(text))))


def plain(text: str) -> str:
    """`text` without markup, borders and bullets, and with round brackets for square ones."""
    text = _LINE_END.sub("\n", without_markup(text))
    text = _BRACKETED_HEADING.sub(r"\n\1\n", text)
    text = _BORDER.sub(" ", text.translate(str.maketrans("[]", "()")))
    return "\n".join(_BULLET.sub("", one_line(line)).rstrip("#= ") for line in text.split("\n"))


def _labelled(text: str) -> Iterator[Field]:
    """The fields of plain text, each running from its label to the next at most."""
    labels = list(_labels(text))
    has_skills = any(kind is FieldKind.SKILLS for kind, _, _ in labels)
    kind, label, start, is_block = FieldKind.OTHER, "", 0, False
    checked = 0
    for next_kind, next_label, match in labels:
        latest, checked = text[checked : match.start()], match.end()
        # A career's history is full of labels of its own, and of skills at their old levels.
        is_aside = next_kind in _ASIDE_KINDS or key(next_label) == "skill"
        if is_block and is_aside and _prose_end(latest, is_block, has_skills) == len(latest):
            continue
        yield from _fields(kind, label, text[start : match.start()], is_block, has_skills)
        kind, label = next_kind, next_label
        start = match.end() if label else match.start()
        is_block = kind is FieldKind.PROSE and (
            text.startswith("\n", start) or bool(match["capitals"] and "\n" not in text)
        )
    yield from _fields(kind, label, text[start:], is_block, has_skills)


def _labels(text: str) -> Iterator[tuple[FieldKind, str, re.Match[str]]]:
    """Each label with its kind. An unknown heading has no label, and only ends a field."""
    # Heavy Weapons ends in a label, and is none.
    within_skills = {
        n for skill in known_skills(text) for n in range(skill.start() + 1, skill.end())
    }
    for match in _LABEL.finditer(text):
        if match.start() in within_skills or _LAST_SAVE.match(text, match.start()):
            continue
        if label := match["label"] or match["capitals"] or match["bare"]:
            yield label_kind(label) or FieldKind.OTHER, label, match
        elif not is_known(match["unknown"]):
            yield FieldKind.OTHER, "", match


def _fields(
    kind: FieldKind, label: str, text: str, is_block: bool, has_skills: bool
) -> Iterator[Field]:
    """The field that a label starts, then whatever else stands before the next label."""
    if kind in (FieldKind.OTHER, FieldKind.SCORES, FieldKind.SKILLS):
        yield from _with_asides_apart(Field(kind, text, label))
        return
    if kind is FieldKind.PROSE:
        end = _prose_end(text, is_block, has_skills)
    else:
        text = re.sub(r"\A(?:[ \n]|-(?![0-9]))+", "", text)
        end = min(_first_of(text, _NEXT_PART, SCORES_START, *_ENDS[kind]), skills_start(text))
    if key(text[:end]) or kind is FieldKind.NAME:
        yield Field(kind, text[:end].lstrip(" \n,;(").rstrip(" \n,;(-"), label)
    yield from _with_asides_apart(Field(FieldKind.OTHER, text[end:]))


def _prose_end(text: str, is_block: bool, has_skills: bool) -> int:
    """Prose under a heading runs over many lines. A list of skills ends it, if none is labelled."""
    ending = _PROSE_BLOCK_END if is_block else _PROSE_LINE_END
    skills = () if has_skills else known_skills(text)
    lists = (skill.start() for skill in skills if _REST_OF_LIST.match(text, skill.end()))
    return min(_first_of(text, ending), next(lists, len(text)))


def _first_of(text: str, *patterns: re.Pattern[str]) -> int:
    """Where the earliest match of any pattern starts, or else the end of the text."""
    matches = (pattern.search(text) for pattern in patterns)
    return min((match.start() for match in matches if match), default=len(text))


def _with_asides_apart(field: Field) -> Iterator[Field]:
    """The field without its ages, money and terms, then each of those as a fact."""
    if field.label or key(field.text):
        yield Field(field.kind, _ASIDES.sub("\n", field.text), field.label)
    yield from (Field(FieldKind.FACT, aside) for aside in _ASIDES.findall(field.text))
