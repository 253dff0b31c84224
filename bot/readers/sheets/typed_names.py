"""Finds a character's name in a typed sheet that does not label it.

The name is on the first line, above the scores and skills, that could be one. Titles, sentences and
other labelled values are passed over, so a sheet with nothing else has no name.
"""

import re
from collections.abc import Iterator
from itertools import islice

from bot.readers.sheets.sheet_words import DESCRIPTION, WORDS, all_in, any_of
from bot.readers.sheets.typed_scores import SCORES_MARK
from bot.readers.sheets.typed_skills import SEPARATOR, skills_start
from rules.characters.skills import is_known, key

# Below so many lines that are not names, one that looks like a name is only a chance match.
_MOST_LINES = 20
_FLAGS = re.IGNORECASE | re.VERBOSE
_WORDS = WORDS["not_names"]
_TITLE_WORD = any_of(_WORDS["titles"])
_LABELS = all_in(WORDS["labels"])
_SHEET_WORD = any_of([*_WORDS["titles"], *_WORDS["stats"], *_LABELS, *WORDS["alignments"]])

_INTRODUCTION = re.compile(
    rf"""
    [0-9]{{1,2}} [.)] [ ]                       # 3. Orla Venn
  | {any_of(_WORDS["introductions"])} [ ]       # About Orla Venn
  | (?: {_TITLE_WORD} [ ]? )++ [:-] [ ]         # Traveller: Orla Venn
  | (?: {_TITLE_WORD} [ ] ){{2,}}+              # Crew Record Orla Venn
    """,
    _FLAGS,
)
_HEADING = re.compile(
    rf"""
    ^ (?: \W* {_SHEET_WORD} )++ \W* $           # Personal Data; Hit Points
  | ^ {any_of(_WORDS["parts"])} [ ] [0-9]       # Session 4
  | ^ {any_of(_WORDS["greetings"])} (?-i: [ ] [a-z]+ )? \W* $   # Hi all!
  | {any_of(_WORDS["publications"])}            # Star Rovers, second edition
    """,
    _FLAGS,
)
_DATE_OR_LINK = re.compile(
    r"""
    (?: [a-z]{3,6}day ,? [ ] )?
    (?: [a-z]{3,9} \.? [ ] [0-9]{1,2} ,         # Friday, May 3, 2019
      | [0-9]{1,2} [ ] [a-z]{3,9}               # 3 May 2019
    ) [ ] (?:19|20) [0-9]{2} \b
  | https?:
    """,
    _FLAGS,
)
_SENTENCE = re.compile(
    rf"""
    \b I [ '’] (?! of\b | the\b ) [a-z]         # I rolled; I'm; but not Olaf I of Tarn
  | [ ] {any_of(_WORDS["sentences"])}           # Here is
  | (?: [ ] [a-z] \S*+ ){{5}}                   # Born on a cold and distant moon
  | (?: \.\.\. | … ) $
    """,
    re.VERBOSE,
)
_END_OF_NAME = re.compile(
    rf"""
    : (?: [ ] | $ ) | [ ]-[ ]                           # Orla Venn: a scout; Orla Venn - Scout
  | [ ]? \( (?= {DESCRIPTION.pattern} | [^()]* $ )      # Orla Venn (Scout)
  | (?<=\w) [ ] (?: \([MF]\) | (?:fe)?male\b )          # Orla Venn (F)
    """,
    _FLAGS,
)
# A roster's columns, which start with an age: Orla Venn 34 F Scout
_BEFORE_AGE = re.compile(r"(?P<name> [^\d ]++ [ ] \D+ ) [ ] [1-9][0-9] [ ] \w", re.VERBOSE)
# The Lise of "Okoro, Lise"
_FIRST_NAME = re.compile(
    r", [ ]? (?P<name> [^\W\d] [^\d\s,;:()]* (?: [ ] [^\d\s,;:()]+ )? ) [ ]* (?= [,;] | $ )",
    re.VERBOSE,
)
_SUFFIX = re.compile(rf",[ ]? {any_of(WORDS['suffixes'])} \.? (?=[ ]*(?:[,;]|$))", _FLAGS)


def take_name(text: str) -> tuple[str, str]:
    """The name in `text`, or "" if none is clear, and the rest of the text."""
    lines = text.split("\n")
    places = list(islice(_places(lines), _MOST_LINES))
    for place in places:
        line = lines[place].strip(" ,;")
        introduction = _INTRODUCTION.match(line)
        start = introduction.end() if introduction else 0
        name, rest = _split_unlabelled(line[start:])
        if _is_name(name, rest, is_first=place == places[0], is_only=len(places) == 1):
            lines[place] = f"{line[:start]}\n{rest}"
            # After "Meet", a full stop ends the sentence, unless it belongs to Jr. or the like.
            name = re.sub(r"(?<=\w{3})\.$", "", name) if introduction else name
            return name, "\n".join(lines)
    return "", text


def _places(lines: list[str]) -> Iterator[int]:
    """The lines that may hold the name: those above the scores, or else the first below them."""
    is_below = has_lines_above = False
    for place, line in enumerate(lines):
        if line == SCORES_MARK:
            is_below = True
        elif key(line):
            first_skill = skills_start(line)
            if not key(line[:first_skill]) or (is_below and has_lines_above):
                return
            yield place
            if is_below or first_skill < len(line):
                return
            has_lines_above = True


def _split_unlabelled(line: str) -> tuple[str, str]:
    name, rest = split_name(line)
    if roster := _BEFORE_AGE.match(name):
        return roster["name"], name[roster.end("name") :] + rest
    return name, rest


def _is_name(name: str, rest: str, is_first: bool, is_only: bool) -> bool:
    """Whether the words that start a line are a name. `rest` is the remainder of the line."""
    is_one_word = not re.search("[ ,]", name)
    if key(name) in ("", "male", "female") or _DATE_OR_LINK.match(name + rest):
        return False
    if _is_labelled_value(name, rest, is_first):
        return False
    if is_one_word and rest.startswith(",") and rest[-1] in ".!?" and _SENTENCE.search(rest):
        return False  # Well, here is my scout.
    if is_one_word and is_only:
        return True  # A GM's sheet may well be called Crew or Traveller.
    # Further down, a few small letters or a career are more likely what is left of another field.
    if not is_first and (name[0].islower() or not key(DESCRIPTION.sub("", name))):
        return False
    return not (_HEADING.search(name) or _SENTENCE.search(name))


def _is_labelled_value(words: str, rest: str, is_first: bool) -> bool:
    """Whether a line is like "Deity: Thor", and not an opening "Orla: a scout" or "Bo: Pilot-2"."""
    if not rest.startswith(":") or not key(rest[: skills_start(rest)]):
        return False
    describes_someone = DESCRIPTION.search(rest) and not (words.islower() or is_known(words))
    return not (is_first and describes_someone)


def is_sentence(words: str) -> bool:
    """Whether these words are prose, and so no name."""
    return bool(_SENTENCE.search(words))


def split_name(line: str) -> tuple[str, str]:
    """The name that starts a line, and the rest. It ends at a separator or the first skill."""
    ends = (pattern.search(line) for pattern in (SEPARATOR, _END_OF_NAME))
    end = min([skills_start(line), *(found.start() for found in ends if found)])
    first = _FIRST_NAME.match(line, end)
    if first and " " not in line[:end] and _is_first_name(first["name"]):
        end = first.end()
    if suffix := _SUFFIX.match(line, end):
        end = suffix.end()
    name = line[:end].removesuffix(". ").strip(" :-/(<")
    return re.sub(r'^["“]([^"“”]*)["”]$', r"\1", name), line[end:]


def _is_first_name(words: str) -> bool:
    is_description = is_known(words) or DESCRIPTION.search(words)
    return all(word[0].isupper() for word in words.split()) and not is_description
