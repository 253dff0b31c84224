"""Rewrites a stat block's attacks as a sheet lists its weapons, as in 2 × claw (1d4)."""

import re
from itertools import groupby

from bot.readers.sheets.sheet_words import COMBAT_WORD, WORDS
from bot.readers.sheets.typed_numbers import FIELD_START, FLAGS
from bot.readers.sheets.typed_weapons import DICE, INSIDE, RANGE
from rules.characters.combat import MAX_WEAPONS

_VALUE = rf"\.? [ :=]{{1,3}} (?P<value> (?: (?!{FIELD_START}) (?: \({INSIDE}\) | [^;()\n] ) )++ )"
# In a sentence, "attack" follows another word. Breath attacks are a saving throw.
_APART = r"(?<!(?-i:[a-z])[ ](?=(?-i:[a-z]){4})) (?<!breath[ ]) (?<!damage/)"
ATTACKS = re.compile(rf"{_APART} {COMBAT_WORD['attack']} {_VALUE}", FLAGS)
_AMOUNT = rf"(?: {DICE} | {RANGE} | [0-9]+ (?= [ ]?(?:[,;+/]|$) | [ ]{COMBAT_WORD['natural']} ) )"
# A module's D is for damage only before dice.
_DAMAGE = re.compile(
    rf"""
    {_APART} (?: {COMBAT_WORD["damage"]}
      | \b(?-i:D) (?=[ :]+(?:{DICE}|{RANGE})) ) \.? [ :=]{{1,3}}
    (?P<value> (?: (?!{FIELD_START}) (?: \({INSIDE}\) | [^,;()\n] | ,(?=[ ]?{_AMOUNT}) ) )++ )
    """,
    FLAGS,
)
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_BETWEEN = re.compile(
    rf"(?: [,/] | [ ](?:or|and)[ ] | [ ]\+[ ](?=[0-9]+[ ][a-z]) ) {_OUTSIDE_BRACKETS}", FLAGS
)
_BETWEEN_DAMAGES = re.compile(
    rf"(?: / | ,[ ]?(?=d?[0-9]) | [ ]or[ ](?!by|weapon) ) {_OUTSIDE_BRACKETS}", FLAGS
)
_ITEM = re.compile(
    r"(?P<count>[0-9]{1,2})? (?:[ ]?[x×](?![a-z]))? [ ]? \(? (?P<name>[^\d()]*) \)?", FLAGS
)
_COUNT = re.compile(
    rf"""
    (?<![\w+-]) (?P<first>[0-9]{{1,2}}) (?P<upwards> (?:[ ](?:to|or)[ ]|-) [0-9]{{1,2}} )?
    (?: [ ]?[x×][ ]? | [ ] ) (?=[^\W\d]+ [^\d,]{{0,30}} (?:\(|{DICE})) {_OUTSIDE_BRACKETS}
    """,
    FLAGS,
)
_TIDYINGS = (
    # [2 × claw (1d4), 1 × bite (1d8)] or breath
    (rf"(^|,[ ]|or[ ]) \( (?=[0-9]+[ ]?[x× ]) ({INSIDE}) \)", r"\1\2"),
    # bite 1-6
    (rf"(?<=[a-z]) [ ] ({RANGE}) (?=,|[ ]?$) {_OUTSIDE_BRACKETS}", r" (\1)"),
    # tusk/bite (2d4)
    (rf"(?<=[a-z]) / (?=[a-z]) {_OUTSIDE_BRACKETS}", " or "),
    # bite (1d6) or sting (1d4), but not 1 or 2 × weapon
    (rf"(?<=[)0-9]) [ ] (?:or|and) [ ] (?<![0-9][ ]or[ ]) {_OUTSIDE_BRACKETS}", ", "),
)


def with_damage_joined(text: str) -> str:
    """`text` with "Att 2 × claws (1d4)" for "#At 2 claws, Dam 1d4/1d4", if the two agree."""
    attacks = ATTACKS.search(text)
    damage = attacks and _DAMAGE.search(text, attacks.start("value"))
    if not (attacks and damage):
        return text
    listed = text[attacks.start("value") : min(attacks.end(), damage.start())]
    pairs = _paired(listed, damage["value"])
    # In "bite (damage 1d6)", the attack has its damage already.
    if not pairs or re.search(rf"{DICE} | \([^)]*$", listed, FLAGS):
        return text
    unnamed, entries = iter(WORDS["combat"]["words"]["unnamed"]), []
    for (written, amount), same in groupby(pairs):
        name, _, effect = (x.strip() for x in written.partition("+"))
        # A damage may say whose it is, as in "1d4 claw".
        stem = re.escape(name.rstrip("s") or "each")
        own = re.sub(rf"(?i)(?:^|(?<=[0-9]) )(?:each|{stem}s?)\b", "", amount)
        own = re.sub(r" ?\(([^()]*)\)", r", \1", own)
        own += "" if effect in own else f" + {effect}"
        entry = f"{len(list(same))} × {name or next(unnamed, 'attack')}"
        entries.append(f"{entry} ({own})" if own else entry)
    before, between = text[: attacks.start()], text[attacks.end() : damage.start()]
    return f"{before}\nAtt {', '.join(entries)}\n{between}\n{text[damage.end() :]}"


def _paired(attacks: str, damage: str) -> list[tuple[str, str]]:
    """Each attack's name with its damage, which may be given once for each or for each kind."""
    attacks = re.sub(r"^[0-9]+ \((.*[0-9,/].*)\)", r"\1", attacks.strip(" ,"))
    items = [_ITEM.fullmatch(x.strip()) for x in _BETWEEN.split(attacks) if x.strip()]
    amounts = [x.strip(" ,.") for x in _BETWEEN_DAMAGES.split(damage)]
    kinds = [(int(x["count"] or 1), x["name"].strip()) for x in items[:MAX_WEAPONS] if x]
    names = [name for count, name in kinds for _ in range(count)]
    if len(kinds) < len(items):
        return []
    # As in "1d6 sting, 2d8 bite", which need not be in the attacks' order.
    whose = [
        x[1] if (x := re.fullmatch(r"[0-9d+-]+ ([a-z ]+?)s?", each)) else "" for each in amounts
    ]
    by_stem = {name.split(" +")[0].removesuffix("s"): count for count, name in kinds}
    if all(whose) and set(whose) >= set(by_stem):
        named = {name.removesuffix("s"): name for _, name in kinds}
        each = zip(whose, amounts, strict=True)
        return [(named.get(x, x), amount) for x, amount in each for _ in range(by_stem.get(x, 1))]
    first = kinds[0][0] if kinds else 0
    is_for_each = len(amounts) > len(kinds) or (
        first > 1 and amounts[:first] == amounts[:1] * first and len(set(amounts)) > 1
    )
    if len(amounts) > len(names):
        return []
    amounts += [""] * len(names)
    if is_for_each:
        return list(zip(names, amounts, strict=False))
    return [(name, x) for (n, name), x in zip(kinds, amounts, strict=False) for _ in range(n)]


def as_weapons(attacks: str) -> str:
    """The value of a field of attacks, with a × after each count and each range in brackets."""
    for pattern, replacement in _TIDYINGS:
        attacks = re.sub(pattern, replacement, attacks, flags=FLAGS)
    # Of "5 to 12", the least is kept, as it is of Hit Dice.
    return _COUNT.sub(
        lambda x: f"{x[0].strip() + ' attacks, ' if x['upwards'] else ''}{x['first']} × ", attacks
    )
