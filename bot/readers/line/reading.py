"""Decides what kind of roll a line is, and expands the name of a saved roll."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from bot.readers.glosses import parted_at_gloss
from bot.readers.line.dice_lines import labelled, read_dice, with_addition, written
from bot.readers.line.doubts import Doubtful, doubts
from bot.readers.line.fighting import names_a_weapon, read_fighting
from bot.readers.line.grammar import Part, terms
from bot.readers.line.skills import is_listed_skill
from bot.readers.line.values import CheckLine, DiceLine, Line, Names, Roller, TableLine
from bot.readers.line.who import SIDE_END, read_who
from bot.readers.line.worded import read_table_roll, read_worded
from rules.characters.sheets import characteristic
from rules.errors import Refusal, Unreadable
from rules.notation.expression import MAX_LENGTH
from rules.notation.typed import with_label_marked
from rules.text import folded, one_line, plain_signs
from rules.visibility import Visibility
from rules.words import EDGES, HELP, NUMERALS, PARTY, SECRECY, SURPRISE, VISIBILITIES, secrecy_meant

# Matches the start of "2d6 +", "(d20" and "!roll 2D", whose fault the dice reader knows best.
_LIKE_DICE = re.compile(
    r"""
      [\W0-9]* (?: r(?:oll)? \s )? [\W0-9]*     # signs, numbers and another bot's command,
      (?: df? (?![^\W\d]) | $ )                 # then a die or nothing more
    | [0-9]+ [\s-]? in (?![^\W\d])              # or a chance in 6
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A check with no skill, as in "+2 10+".
_LIKE_A_CHECK = re.compile(r"[-+][0-9]+ |[0-9]+\+(?: |$)")
# Matches "# the dock blind".
_ENDS_IN_SECRECY = re.compile(r"#.*\b(?P<word>blind|private)\W*$", re.IGNORECASE)
_FILLER = r"(?:(?:i|roll|make|me|an?|for)[ ])*+"
_SURPRISE = re.compile(rf"{_FILLER}(?P<word>{SURPRISE.pattern})(?=$| [^0-9d])", re.IGNORECASE)
_LABEL_FIRST = re.compile(
    rf"""
    (?: (?P<named> [^:\#]+ ) : [ ]?
      | {_FILLER} (?: (?P<label> \w[^0-9\#]*? ) (?:,|[ ]-)? [ ] )? (?= \(? d? [0-9%] )
        (?! [0-9]+ [ ] [0-9]*d )                            # not the 2 of "goblin 2 1d6"
        (?! .* [0-9d] [ ] (?:sec|min|hour|hr|day|week) )    # nor a check's timeframe
    ) (?P<dice> .+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NOT_A_LABEL = re.compile(rf"[0-9]|\b(?:{VISIBILITIES.pattern}|{SECRECY.pattern})\b", re.IGNORECASE)
# Matches up to the last # that repeats dice, as in "1d4, 6#3d6".
_REPEATS = re.compile(r"(?:(?:^|[^#]*[,;] ?)[0-9]+ ?#)+")
_ON_SOMEONE = re.compile(
    rf" on(?: (?!(?:{VISIBILITIES.pattern}|{EDGES.pattern})\b)[^\W\d_]+){{1,3}}(?: [0-9]+(?= |$))?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[^:#]* [0-9]+ ?:")
_NAME_END = re.compile(r"(?<=\S)(?=[ +#,]|-(?![^\W\d])|-d[0-9%]|$)", re.IGNORECASE)


def without_gloss(typed: str, names: Names) -> str:
    """The line that a suggestion's wording stands for. What follows its gloss is the roller's."""
    text, after = parted_at_gloss(typed)
    return with_words(text, after, names) if text and after else text or after


def read_line(typed: str, names: Names) -> Line:
    """What a typed line asks for. One that may mean something else is refused, as `Doubtful`."""
    text = without_gloss(typed, names)
    if text in HELP and not _leading_name(text, [*names.saved, *names.tables]):
        raise Refusal("Type a skill or dice, as in /roll pilot +1 or /roll 2d6. /help has more.")
    line = read_stored(text, names)
    if not uses_saved_roll(text, names):
        if lines := doubts(line, text, names):
            raise Doubtful(lines)
    elif isinstance(line, DiceLine) and line.expression.meanings and not _saved_name(text, names):
        raise Refusal("To multiply a saved roll, write × or *. To repeat it, roll it again.")
    return line


def read_stored(text: str, names: Names) -> Line:
    """What a line means, with no question asked, as when it was saved or has been rolled before.

    A saved name that is the whole line comes first, so that no new syntax can shadow it. Then come
    dice, keywords and skills, a saved name with an addition, a table's name, and labelled dice.
    """
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A roll can be {MAX_LENGTH} characters long, and this is {len(text):,}.")
    if name := _saved_name(text, names):
        return _read_saved(name, text, len(text), names)
    try:
        dice = read_dice(text)
    except Refusal as error:
        dice_error = error
    else:
        return (_table_named_with_dice(text, names) if dice.label else None) or dice
    readers = _readers(text, names)
    errors = []
    for reader in readers:
        try:
            line = reader()
        except Refusal as error:
            errors.append(error)
        else:
            _refuse_secrecy_in_label(line, text)
            return line
    if label_first := _read_label_first(text, names):
        _refuse_secrecy_in_label(label_first, text)
        return label_first
    plain = plain_signs(text)
    if len(readers) == 1 and _LIKE_DICE.match(plain) and not _LIKE_A_CHECK.match(plain):
        raise dice_error
    # The reader that got furthest into the line has the most to say.
    raise max(errors, key=lambda x: x.position if isinstance(x, Unreadable) else len(text))


def _table_named_with_dice(text: str, names: Names) -> TableLine | None:
    """The table in a line such as `d6 Rumours`. One that is called just `d6` hides no dice."""
    with suppress(Refusal):
        if (table := _leading_name(text, names.tables)) and read_dice(table[0]).label:
            line = read_table_roll(text, *table)
            return None if _ENDS_IN_SECRECY.search(text) else line
    return None


def _read_label_first(text: str, names: Names) -> DiceLine | None:
    """As in `fireball 6d6` and `Recon: 2d6+1`, unless a word of the label could change the roll."""
    if surprise := _SURPRISE.match(text):
        with suppress(Refusal):
            line = read_dice(f"2 in 6{text[surprise.end() :]}")
            return labelled(line, f"{surprise['word']}, {line.label}")
    found = _LABEL_FIRST.fullmatch(text)
    if not found or _NOT_A_LABEL.search(label := (found["named"] or found["label"] or "").strip()):
        return None
    with suppress(Refusal):
        line, words = read_dice(found["dice"]), re.findall(r"\w+", label)
        if found["named"]:
            is_label = not (line.adds_effect or label in PARTY)
        else:
            has_term = any(x in NUMERALS or x in PARTY or secrecy_meant(x) for x in words)
            is_label = not (has_term or _leading_name(text, names.saved))
            is_label = is_label and read_dice(f"d6 {label}").label == label
        return labelled(line, ", ".join(filter(None, (label, line.label)))) if is_label else None
    return None


def _refuse_secrecy_in_label(line: Line, text: str) -> None:
    """Refuse a label that may end in a wish for secrecy: a public roll cannot be taken back."""
    found = _ENDS_IN_SECRECY.search(text)
    if found and line.visibility is None and found["word"] in line.label:
        word = found["word"].lower()
        problem = f"Put {word} before the # for a secret roll, or public there for an open one."
        raise Unreadable(problem, text, found.start("word"))


def _saved_name(text: str, names: Names) -> str | None:
    """The saved roll whose name is the whole line."""
    wanted = folded(text)
    return next((name for name in names.saved if folded(name) == wanted), None)


def uses_saved_roll(text: str, names: Names) -> bool:
    """Whether the line is a saved roll's name, or begins with one that nothing beats."""
    saved = _leading_name(text, names.saved)
    return saved is not None and (saved[1] == len(text) or not _is_reserved(saved[0], names))


def with_visibility(text: str, line: Line, visibility: Visibility | None, names: Names) -> str:
    """`text`, which means `line`, saying a visibility that was given beside it as an option."""
    if visibility is None or visibility is line.visibility:
        return text
    return with_words(text, visibility.value, names)


def with_words(text: str, words: str, names: Names) -> str:
    """A line with more words for its own roller, which go before any opponent or label."""
    start, name = 0, _leading_name(text, [*names.saved, *names.tables])
    with suppress(Refusal):
        start = name[1] if name else read_who(plain_signs(text), 0, names, is_opponent=False)[1]
    with suppress(Refusal):
        if not name and isinstance(line := read_line(text, names), DiceLine):
            text = written(line, names)
            return written(with_addition(line, f" {words}", 0), names)
    repeats = _REPEATS.match(plain := plain_signs(text))
    found = SIDE_END.search(plain, repeats.end() if repeats else start)
    end = found.start() if found else len(text)
    words, mark, label = words.partition("#")
    return one_line(f"{text[:end]} {words} {text[end:]} {mark}{label}")


def _readers(text: str, names: Names) -> list[Callable[[], Line]]:
    """The ways in which a line that is not dice may be read, the first that fits being right."""
    first: list[Callable[[], Line]] = []
    last: list[Callable[[], Line]] = []
    if saved := _leading_name(text, names.saved):
        (last if _is_reserved(saved[0], names) else first).append(
            lambda: _read_saved(saved[0], text, saved[1], names)
        )
    if table := _leading_name(text, names.tables):
        (last if _is_reserved(table[0], names) else first).append(
            lambda: read_table_roll(text, *table)
        )
    if ":" in text and ("effect" in text.casefold() or _NUMBERED.match(text)):
        last.append(lambda: _read_characters_dice(text, names))
    if on := _ON_SOMEONE.search(text.partition("#")[0]):
        last.append(lambda: _read_check_on(text, on, names))
    if names_a_weapon(text, names):
        first.clear()
    return [*first, lambda: read_fighting(text, names) or read_worded(text, names), *last]


def _read_check_on(text: str, on: re.Match[str], names: Names) -> CheckLine:
    """As in `medic on kesh +1`, where the words about the patient end the label."""
    with suppress(Refusal):
        line = read_worded(text[: on.start()] + text[on.end() :], names)
        is_plain = all(x.part is Part.WORD for x in terms(plain_signs(text), *on.span()))
        if isinstance(line, CheckLine) and is_plain and not any(map(secrecy_meant, on[0].split())):
            return replace(line, label=", ".join(filter(None, (line.label, on[0].strip()))))
    raise Unreadable("Only a check can be made on someone.", text, 0)


def _read_characters_dice(text: str, names: Names) -> DiceLine:
    """As in `kesh: 3D+effect` and `goblin 1: 2d6`."""
    who, start = read_who(plain_signs(text), 0, names, is_opponent=False)
    with suppress(Refusal):
        line = read_dice(text[start:].strip())
        if (
            (line.adds_effect or _NUMBERED.match(text))
            and who.roller is Roller.CHARACTER
            and not who.is_group
        ):
            return replace(line, who=who)
    raise Unreadable("Dice after a name are for one character or foe.", text, 0)


def _leading_name(text: str, names: Iterable[str]) -> tuple[str, int] | None:
    """The longest of the names that the line starts with, and where it ends."""
    if known := {folded(name): name for name in names}:
        for end in reversed([found.start() for found in _NAME_END.finditer(plain_signs(text))]):
            if name := known.get(folded(text[:end])):
                return name, end
    return None


def _is_reserved(name: str, names: Names) -> bool:
    """Whether a name is a keyword, a characteristic or a skill's full name, which all beat it."""
    with suppress(Unreadable):
        if all(term.part is not Part.WORD for term in terms(name, 0, len(name))):
            return True
    return characteristic(name) is not None or is_listed_skill(name, names.active)


def _read_saved_text(body: str, names: Names) -> Line:
    """What a saved roll says, even if its label would now need a # to be typed.

    No migration can add that #, since only today's reader of dice knows where it is needed.
    """
    try:
        return read_stored(body, names)
    except Refusal:
        with suppress(Refusal):
            return read_dice(with_label_marked(body))
        raise


def _read_saved(name: str, text: str, end: int, names: Names) -> Line:
    """The saved roll `name`, with whatever follows it in the line from `end`."""
    body, others = names.saved[name], replace(names, saved={})
    line = _read_saved_text(body, others)
    if isinstance(line, DiceLine):
        line = with_addition(line, text, end) if text[end:] else line
        return labelled(line, line.label or name)
    addition, _, label = text[end:].partition("#")
    label = label.strip() or line.label or name
    if addition.strip():
        line = read_stored(with_words(body, addition, others), others)
    return replace(line, label=label)
