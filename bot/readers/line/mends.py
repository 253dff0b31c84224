"""The kinds of change that may mend a refused line. Each gives whole lines, to be tried."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.readers.line.doubts import Doubtful
from bot.readers.line.fighting import fighting_words, read_fighting
from bot.readers.line.grammar import Part, Term, terms
from bot.readers.line.reading import read_line
from bot.readers.line.sides import is_for_checks
from bot.readers.line.skills import (
    ACTIVITIES,
    LONGEST_NAME,
    Subject,
    best_skills,
    likely_meanings,
    meanings,
    near_names,
    skill_names,
)
from bot.readers.line.values import AttackLine, CheckLine, Names, Side
from bot.readers.line.who import SIDE_END, UnknownName, places_of, read_who
from bot.readers.line.worded import sheets_of
from rules.characters.combat import ability_modifier
from rules.characters.sheets import Adventurer, Character, Traveller, characteristic
from rules.characters.skills import JACK_OF_ALL_TRADES, key, understood, without_speciality
from rules.errors import Refusal, Unreadable
from rules.text import folded, one_line, plain_signs
from rules.words import (
    FILLER,
    LIKELY_DICE,
    LIKELY_TERMS,
    PARTY,
    REPEATS,
    singular,
)

MOST_GUESSES = 3

_ACTIVITY_NAMES: dict[Subject, str] = {activity: name for name, activity in ACTIVITIES.items()}
_LETTER = r"[^\W\d_]"
WORD = re.compile(rf"{_LETTER}+(?:[-'’.&/]{_LETTER}+)*|\([^()]+\)")
_NUMBERED = re.compile(rf"{_LETTER}+ [0-9]+(?![\w+])")
_LIKELY_TERM = re.compile(rf"(?<!\w){LIKELY_TERMS.pattern}(?!\w)", re.IGNORECASE)
# Matches the dice in "pilot 2d6+1".
_CHECKS_DICE = re.compile(r"(?<!\w)2d6?(?= *(?:$|[-+,0-9]))", re.IGNORECASE)
_LIKE_DICE = re.compile(r"[0-9]d|d[0-9%]", re.IGNORECASE)
_STRAY = re.compile(r"\((?P<terms>[^()]*[0-9,][^()]*)\)|(?<= )[-/;](?= ?[^\W\d])|[?;@]|[, ]*,")
_DICE = re.compile(r"(?<!\S)[0-9]*d[0-9%]+(?: ?[-+] ?[0-9]+)*(?!\S)", re.IGNORECASE)
# Matches the count in "2 rumours" and "rumours x2".
_COUNT = re.compile(r"^([0-9]+) ?x? | x ?([0-9]+)$", re.IGNORECASE)
_TIMES = re.compile(rf" (?:x ?([0-9]+)|({REPEATS.pattern}))\b", re.IGNORECASE | re.ASCII)
_HAS_ROLLER = re.compile(rf"[#:]|\b{PARTY.pattern}\b", re.IGNORECASE)
_COUNTED = re.compile(r"([0-9]+)x? (?=[^\W\d]{3})")
_LIKELY_DICE = re.compile(rf"\b{LIKELY_DICE.pattern}\b", re.IGNORECASE | re.ASCII)
_MODIFIER = re.compile(r"[-+][0-9]+")
_PHRASES = {
    r" (?:check|roll|test|of|is|an?)(?= [0-9]+(?: |$))": "",  # morale check 9
    r"(^|: ?)save (?:vs\.?|versus|against) ": r"\1save ",
    r"\b([0-9]+)[ -]sided(?: d6)?": r"d\1",
    r"^(?:random )?(?:1 ?(?:-|to) ?)?([0-9]+)$": r"1d\1",  # 20, 1-100
    r"(?<![a-z])d (?=[0-9])": "d",
    r"\b([0-9]+)[cefs](4|6|8|10|12|20|100)\b": r"\1d\2",  # a key next to the d
    r",? (?:and|then|and then|&) (?=[0-9]*d[0-9])": ", ",
}
_DAMAGE = re.compile(r"\b(?:damage|dmg)\b", re.IGNORECASE)
_FOR_SOMEONE = re.compile(r" for (?P<name>\w+)(?![\w:])", re.IGNORECASE)


def has_level(side: Side, names: Names) -> bool:
    """Whether the line or the sheets give one level for a side's skill, and any score."""
    sheets = [x for x in sheets_of(side.who, names) if isinstance(x, Traveller)]
    if not side.request.skill or side.request.skill_level is not None:
        return bool(sheets) or not characteristic(side.request.characteristic)
    is_rolled = side.request.skill != JACK_OF_ALL_TRADES
    return bool(sheets) and is_rolled and not _specialities(side.request.skill, sheets)


def _each_meaning(_text: str, fault: Refusal | None, _names: Names) -> Iterator[str]:
    """As in `6x3d6`."""
    yield from fault.lines if isinstance(fault, Doubtful) else ()


def _reworded(text: str, _fault: Refusal | None, names: Names) -> Iterator[str]:
    """As in `pilot hard`, `locks +10%`, `pilot 2d6+1` and `2 rumours`."""
    body, mark, label = text.partition("#")
    if (count := _COUNT.search(text)) and places_of(table := _COUNT.sub("", text), names.tables):
        yield f"{table} # 1 of {count[1] or count[2]}"
    if _LIKE_DICE.search(text) and (times := _TIMES.search(text)):
        yield f"{times[1] or REPEATS[times[2]]}#{text[: times.start()]}{text[times.end() :]}"
    reworded = _LIKELY_TERM.sub(lambda word: LIKELY_TERMS[word[0]], body)
    for pattern, plainly in _PHRASES.items():
        reworded = re.sub(pattern, plainly, reworded, flags=re.IGNORECASE)
    # With no sign, a percentage is the chance that the sheet already has.
    if chance := re.search(r" [0-9]+%", reworded):
        if not names.characters:
            yield f"d100 <= {chance[0].strip(' %')} # {text.replace(chance[0], '')}"
        reworded, mark = reworded.replace(chance[0], ""), f" #{chance[0]} "
    yield re.sub(r"(?<=[0-9])%", "", reworded) + mark + label
    if (dice := _CHECKS_DICE.search(body)) and dice.start():
        yield text[: dice.start()] + text[dice.end() :]


def _damage_alone(text: str, _fault: Refusal | None, names: Names) -> Iterator[str]:
    """As in `sword damage +1`, from one who has rolled to hit already."""
    said = "".join(key(x) for x in WORD.findall(_DAMAGE.sub("", text)) if x.lower() not in FILLER)
    if (sheet := names.active) and _DAMAGE.search(text) and not _LIKE_DICE.search(text):
        for weapon in (x for x in sheet.weapons if said in key(x.name) or key(x.name) in said):
            score = sheet.strength if isinstance(sheet, Adventurer) else None
            strength = 0 if weapon.missile else ability_modifier(score)
            added = "".join(_MODIFIER.findall(f"{text} {strength:+}".removesuffix("+0")))
            yield f"{weapon.damage.written(False)}{added} # {weapon.name} damage"


def _without_stray_signs(text: str, fault: Refusal | None, names: Names) -> Iterator[str]:
    """As in `pilot: 10+`, `pilot (dex, 10+)` and `orla: - stealth`."""
    body, mark, label = text.partition("#")
    if isinstance(fault, UnknownName) and meanings(fault.name, names.characters[:3]):
        yield text.replace(":", " ", 1)
    if not _LIKE_DICE.search(body):
        yield _STRAY.sub(lambda x: f" {x['terms'] or ''} ", body) + mark + label


def _with_sign(text: str, fault: Refusal | None, _names: Names) -> Iterator[str]:
    """As in `pilot-2`, `pilot 10` and `locks 10`."""
    if isinstance(fault, Unreadable) and fault.text == text and not _COUNTED.match(text):
        before, rest = text[: fault.position], text[fault.position :]
        if number := re.match(r"(-?)([0-9]+)(?![\w+])", rest):
            forms = (" {}", " -{}") if number[1] else ("{}+", "+{}", "-{}")
            yield from (before + x.format(number[2]) + rest[number.end() :] for x in forms)


def _with_colon(text: str, fault: Refusal | None, names: Names) -> Iterator[str]:
    """As in `orla recon`, `recon for orla`, `olra: recon` and `stealth vs guard`."""
    known = [sheet.name for sheet in names.characters]
    if isinstance(fault, UnknownName):
        words = [word for name in known for word in name.split()]
        for word in dict.fromkeys(near_names(singular(fault.name.split()[-1]), words)):
            yield text.replace(fault.name, word, 1)
        return
    starts_with_name = ":" not in text and places_of(text.partition(" ")[0], known)
    start, end = _side_at(text, None if starts_with_name else fault)
    side = text[start:end].split()
    if ":" in text[start:end] or not side:
        return
    for length in range(min(len(side), LONGEST_NAME), 0, -1):
        name = " ".join(side[:length])
        bare = singular(re.sub(r"^(?:the|[0-9]+x?) | x[0-9]+$|['’]s$", "", name.lower()))
        places = places_of(name, known) or places_of(bare, known)
        is_stranger = start and WORD.fullmatch(bare) and not meanings(bare, [])
        if (places or is_stranger) and bare not in FILLER:
            rest = [" ".join(side[length:])]
            if start and places and not rest[0]:
                best = best_skills(names.characters[places[0]])[:MOST_GUESSES]
                rest = [str(x.name) for x in best]
            name = known[places[0]] if places and not re.search("[0-9]", name) else name
            yield from (f"{text[:start]} {name}: {each} {text[end:]}" for each in rest)
            return
    if (
        not start
        and (whose := _FOR_SOMEONE.search(text, 0, end))
        and places_of(whose["name"], known)
    ):
        yield f"{whose['name']}: {text[: whose.start()]}{text[whose.end() :]}"


def _side_at(text: str, fault: Refusal | None) -> tuple[int, int]:
    """Where the side that holds the fault starts and ends."""
    position = fault.position if isinstance(fault, Unreadable) else 0
    start = 0
    for found in SIDE_END.finditer(text):
        if found[0] == "#" or found.end() > position:
            return start, found.start()
        start = found.end()
    return start, len(text)


def _aimed(text: str, _fault: Refusal | None, names: Names) -> Iterator[str]:
    """As in `attack ogre` and `gun combat at thug 3`, which name an attack and a combatant."""
    body, mark, label = text.partition("#")
    who, start = read_who(body, 0, names, is_opponent=False)
    prose = _prose(body, terms(body, start, len(body)))
    words = [_NUMBERED.match(body, x.start()) or x for x in prose]
    said, target = _without_combatant([x[0] for x in words if x[0].lower() not in FILLER], names)
    if not target:
        return
    sheets = sheets_of(who, names)
    own = fighting_words(sheets)
    meant = _names_for(said, sheets, own) or _slips(said, sheets, own)
    for attack in (" ".join(said), *_weapons_using(meant, sheets), *meant):
        aimed = f"{_rewritten(body, words, start, attack, '')} at {target} {mark}{label}"
        with suppress(Refusal):
            if isinstance(read_fighting(one_line(aimed), names), AttackLine):
                yield aimed


def _without_combatant(words: list[str], names: Names) -> tuple[list[str], str]:
    """The words less those after the first that name someone in the fight, and that name."""
    for start in range(1, min(len(words), LONGEST_NAME)):
        for end in range(min(len(words), start + LONGEST_NAME), start, -1):
            typed = " ".join(words[start:end])
            for name in (x for x in (typed, singular(typed)) if places_of(x, names.combatants)):
                return words[:start] + words[end:], name
    return words, ""


def _renamed(text: str, fault: Refusal | None, names: Names) -> Iterator[str]:
    """Each roll that some of a side's words may name, with the rest of its words as the label."""
    start, end = _side_at(text, fault)
    is_opponent = start > 0
    who, start = read_who(text, start, names, is_opponent)
    sheets = sheets_of(who, names) or names.party
    own = [*names.saved, *names.tables] if not start else []
    # "attack" alone would take a misspelt weapon for its label.
    own += [x for x in fighting_words(sheets) if x != "attack" and not is_opponent]
    words, is_named = _prose(text, said := terms(text, start, end)), False
    telling = [place for place, word in enumerate(words) if word[0].lower() not in FILLER]
    for first in (x for x in telling[:LONGEST_NAME] if not characteristic(words[x][0])):
        is_first = first == telling[0]
        ends = [x + 1 for x in reversed(telling) if first <= x < first + LONGEST_NAME]
        runs = [(end, [x[0] for x in words[first:end]]) for end in ends]
        found = [(end, x) for end, run in runs for x in _names_for(run, sheets, own)]
        is_meant = not found or meanings(" ".join(dict(runs)[found[0][0]]), sheets)
        longer = [x for x in runs[-2:] if is_first and x[0] > (found[0][0] if found else 0)]
        if slips := [(end, x) for end, run in longer for x in _slips(run, sheets, own)]:
            found, is_meant = slips, True
        if found and first == 1 + telling[0] and words[first][0][-1] == "s" != found[0][1][-1]:
            return  # In "guard shoots", the word before it is who rolls.
        for end, name in (x for x in found if x[0] == found[0][0]):
            rest = words[end if is_first and is_meant else first if is_first else 0 :]
            rest = [] if is_first and end > telling[-1] else rest
            # A number stays with its word, since in "shoot thug 2" it is no level.
            numbered = [_NUMBERED.match(text, x.start()) or x for x in words[end:]]
            label = " ".join(x[0] for x in [*rest[: len(rest) - len(numbered)], *numbered] if rest)
            yield _rewritten(text, [*words[:end], *numbered], start, name, label)
            is_named = True
    if not is_named and any(x.part is Part.WORD and is_for_checks(x) for x in said):
        yield _rewritten(text, words, start, "", " ".join(x[0] for x in words))


def _prose(text: str, found: Sequence[Term]) -> list[re.Match[str]]:
    """A side's plain words. One such as "end" or "help" is plain after a word such as "the"."""
    words: list[re.Match[str]] = []
    for term in found:
        is_word = term.part is Part.WORD
        follows_filler = words and words[-1][0].lower() in ("the", "to", "my")
        is_plain = is_word and not is_for_checks(term)
        is_kept = not is_plain and not (follows_filler and (is_word or term.part is Part.PURPOSE))
        if not is_kept and (word := WORD.match(text, term.position)):
            words.append(word)
    return words


def _names_for(run: list[str], sheets: Sequence[Character], own: list[str]) -> list[str]:
    """What these words name or are listed as a guess for, with their filler or without it."""
    found: list[str] = []
    bare = [word for word in run if word.lower() not in FILLER]
    for typed in dict.fromkeys((" ".join(run), " ".join(bare))):
        found += [name for name in own if folded(name) == folded(typed)]
        likely = likely_meanings(typed, sheets)
        found += [*_weapons_using(likely, sheets), *likely]
        found += [_ACTIVITY_NAMES.get(x) or str(x) for x in meanings(typed, sheets)]
    return [x for name in dict.fromkeys(found) for x in _specialities(name, sheets) or [name]]


def _weapons_using(skills: list[str], sheets: Sequence[Character]) -> list[str]:
    """Whoever types "shoot" and has a gun wants its damage too."""
    weapons = [(x.name.lower(), x.skill) for sheet in sheets for x in sheet.weapons]
    return [name for name, x in weapons if x and (x.skill in skills or str(x) in skills)][:2]


def _slips(run: list[str], sheets: Sequence[Character], own: list[str]) -> list[str]:
    """The names that these words are the start of, or a slip for. Two words must stand for two."""
    listed = [x for x in skill_names(sheets) if len(run) > 1 or x == without_speciality(x)]
    listed = [x for x in (*own, *listed) if len(run) == 1 or " " in x]
    near = near_names(" ".join(run), listed)[:MOST_GUESSES] if len(run[-1]) > 2 else []
    near = [x for x in near if len(run) == 1 or all(near_names(y, x.split()) for y in run)]
    return [x for name in dict.fromkeys(near) for x in _specialities(name, sheets) or [name]]


def _specialities(name: str, sheets: Sequence[Character]) -> list[str]:
    """A skill's specialities, if a sheet has them at different levels."""
    skill = understood(name)
    for sheet in (x for x in sheets if isinstance(x, Traveller) and not skill.speciality):
        entries = sheet.skill_levels.family(skill)
        if not entries.get(skill) and len({level for level in entries.values() if level}) > 1:
            return [str(own) for own, level in entries.items() if level][:MOST_GUESSES]
    return []


def _rewritten(text: str, words: Sequence[re.Match[str]], start: int, name: str, label: str) -> str:
    """The line with `name` in place of all these words, and with `label` before its own."""
    for word in reversed(words):
        text = text[: word.start()] + text[word.end() :].lstrip(",.!?")
    body, _, own = text[start:].partition("#")
    label = ", ".join(filter(None, (label, own.strip())))
    return f"{text[:start]} {name} {body} {'#' if label else ''} {label}"


def _by_another(text: str, fault: Refusal | None, names: Names) -> Iterator[str]:
    """A line that does not fit the active sheet, for each other sheet that it does not mention."""
    # In a GM's label, any word may be the name of whoever was meant.
    is_open = ":" not in text[: _side_at(text, None)[1]] and not ("#" in text and names.party)
    if fault is None and is_open:
        others = [x.name for x in names.characters[:10] if x is not names.active]
        yield from (
            f"{x}: {text}" for x in others if not {*folded(x).split()} & {*folded(text).split()}
        )


def _levelled(text: str, fault: Refusal | None, names: Names) -> Iterator[str]:
    """A skill at each level that someone with no sheet is likely to have."""
    if fault is None and isinstance(line := read_line(text, names), CheckLine):
        side = line.opponent if line.opponent and has_level(line.side, names) else line.side
        at = 0 if side is line.side else _side_at(text, None)[1] + len("against")
        if not sheets_of(side.who, names) and not names.is_old_school:
            if not (side.request.skill or side.request.modifier):
                yield from (f"{dice} # {text}" for dice in ("2d6", "d20"))
            elif not side.request.skill or side.request.skill_level is not None:
                # With no score to read, the +1 of "dex +1" is all that DEX gives.
                yield re.sub(rf"(?i)\b{side.request.characteristic}\w* ?(?=[-+][0-9])", "", text)
            else:
                yield from (with_level(text, level, at) for level in ("0", "1", "unskilled"))


def with_level(text: str, level: str, position: int = 0) -> str:
    """A line with a level after the skill of the side that holds `position`."""
    start, end = _side_at(text, Unreadable("", text, position))
    found = terms(plain_signs(text), max(start, text.rfind(":", start, end) + 1), end)
    at = max((x.end() for x in _prose(text, found) if x[0].lower() not in FILLER), default=end)
    return f"{text[:at]} {level}{text[at:]}"


def _as_label(text: str, _fault: Refusal | None, _names: Names) -> Iterator[str]:
    """The dice that the words hold or suggest, as in `3 goblins attack d20` and `flip a coin`."""
    dice, word = _DICE.findall(text, 1), _LIKELY_DICE.search(text)
    if word and not _LIKE_DICE.search(text):
        dice = [" ".join([LIKELY_DICE[word[0]], *_MODIFIER.findall(text)])]
    if len(dice) == 1 and not _HAS_ROLLER.search(text):
        label = _MODIFIER.sub(" ", _DICE.sub(" ", text)).strip(" ,")
        count = _COUNTED.match(text)
        yield f"{count[1] + '#' if count else ''}{dice[0]} # {label}"


CHANGES = (
    *(_each_meaning, _damage_alone, _reworded, _without_stray_signs, _with_colon, _with_sign),
    *(_aimed, _by_another, _levelled, _renamed, _as_label),
)
