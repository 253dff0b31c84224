"""Finding the dice and the nested tables in a row's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.characters.combat import dice_for_range
from rules.errors import Refusal
from rules.notation.expression import Expression
from rules.notation.reading import read
from rules.text import plain_signs

_DISTANCES = r"feet|foot|ft|yards|miles|metres|meters|paces|inches|squares|hexes"
# Some creatures or things, as in "bandits" and "giant lizard men".
_PLURAL = rf"""
    [ ] (?! (?:{_DISTANCES}|in|on|of|or|to|is|has|it|the|are|means)\b )
    (?: [^\W\d]{{1,20}} [ -] ){{0,2}}? [^\W\d]{{0,20}} (?: [^\W\dsu]s | men | folk ) \b
"""
_CHOICE = r"[1-9][0-9]{0,2} (?:-[1-9][0-9]{0,2})? :[ ] [^{}|\n]++"
_BEFORE_A_COUNT = "|".join(
    rf"(?<={x}[ ])" for x in ("[,;:]", r"\bby", r"\bof", r"\band", r"\bwith")
)
# As in "Hydra 1d4+4HD", "2D × 1,000 credits", "[[/r 1d6]]{orcs}", "[[Gems]]" and "Orc 2-8".
# The dash is a minus in "2d4 - 1 bandits", but none in "2d6 - 10 feet away".
_ROLL = re.compile(
    rf"""
    \[\[ (?P<bracketed> (?: [^\[\]\n] | \[ [^\[\]\n]{{1,40}} \] ){{1,200}} ) \]\]
    (?: \{{ (?P<caption> [^{{}}\n]{{0,200}} ) \}} )?
    |
    \{{ (?P<choices> {_CHOICE} (?: [|] {_CHOICE} )++ ) \}}
    |
    (?P<address> https?://\S+ )
    |
    (?: (?<! \w ) (?<! [0-9]\. ) | (?<= [a-z]{{2}} ) (?= [1-9]d[0-9] ) )
    (?P<dice>
        (?: [0-9]{{0,3}} [dD] (?: [0-9]{{1,5}} | % ) | [1-9] D )
        (?: k[hl]? [0-9] )?
        (?:
            (?: \ ?[+x×*−]\ ? | \ ?- | \ -\ (?= [0-9]++ (?! \ ?[\w'%] ) | [1-9] {_PLURAL} ) )
            (?: [0-9]{{0,3}} [dD] [0-9]{{1,5}} | [1-9] D \b | [0-9]{{1,7}} (?: ,[0-9]{{3}} \b )* )
        ){{0,5}}
    )
    (?= \W | $ | (?i: hd | hp | [cegps]p | ft | cr | m | km | kg | lbs? ) \b )
    |
    (?<! [^\s(\[] )
    (?: (?P<leads> ^ ) | (?P<appears> (?<=NA[ ]) | (?<=NA:[ ]) | (?<=ppearing:[ ]) )
      | (?P<counts> {_BEFORE_A_COUNT} ) )?
    (?P<low> [1-9][0-9]? ) [-−] (?P<high> [1-9][0-9]{{0,3}} )
    (?= [)\]] | (?(appears) [,; ] | (?!) ) | \.? (?: $ | \n | \ · )
      | (?(leads) [ ] (?! (?:in|on|of|or|to)\b ) [^\W\d] | (?(counts) {_PLURAL} | (?!) ) )
    )
    """,
    re.VERBOSE,
)
# In a stat block, dice are the creature's own unless they count it, its hit points or its loot.
_STAT = re.compile(
    r"""
    (?: \b (?: a?ac | hd | thac[0o] | mr?l | morale | armou?r[ ]class | hit[ ]dic?e ) | \#att? )
    (?= [.: ]{0,3} -?[0-9½] )
  | \b (?: att | atk | attacks?(?=:) ) \b
    """,
    re.I | re.X,
)
_DAMAGE = re.compile(r"\b(?:dmg|dam)\b", re.I)
_COUNTING = re.compile(
    r"""
    (?: \b (?: na | no | number | appearing | enc | hp | treasure | [cegps]p )
      | ·[ ] (?! dam | dmg | at | hd | hit ) [^·:]+ :     # another column's heading
    ) \W{0,3} $
    """,
    re.I | re.X,
)
_COUNTED = re.compile(
    rf"[ ]?[cegps]p\b | (?![ ](?:points|rounds|turns)) {_PLURAL} (?! : | [ ][A-Z]?[0-9] )", re.X
)
_COMMAND = re.compile(r"/[a-z]+ +", re.IGNORECASE)
_LOOKS_LIKE_DICE = re.compile(r"[-({ ]*[0-9]*[dD](?:[0-9%]|\b)")


@dataclass(frozen=True)
class InlineDice:
    """Dice in a row, as they were written and as they are understood."""

    written: str
    expression: Expression


@dataclass(frozen=True)
class Reference:
    """The name of another table, which is rolled too."""

    name: str


@dataclass(frozen=True)
class Choice:
    """A small table within a row, as in {1-3: Rats|4: Bats}: each text with its highest result."""

    options: tuple[tuple[int, str], ...]

    @property
    def sides(self) -> int:
        return max(high for high, _ in self.options)

    def text_at(self, face: int) -> str:
        return min(x for x in self.options if x[0] >= face)[1]


Part = str | InlineDice | Reference | Choice


def parts(text: str) -> Iterator[Part]:
    """The row from left to right. What only looks like dice stays text."""
    done = 0
    for match in _rolls(text):
        written = text[match.start() : match.end()]
        if match["dice"]:
            part: Part | None = _dice(written)
        elif match["choices"]:
            each = (x.partition(": ") for x in written[1:-1].split("|"))
            part = Choice(tuple((int(re.split(r"\D", n)[-1]), option) for n, _, option in each))
        elif match["low"]:
            part = _range(written, int(match["low"]), int(match["high"]))
        else:
            part = _bracketed(text[match.start("bracketed") : match.end("bracketed")].strip())
        if part:
            yield text[done : match.start()]
            yield part
            if match["caption"]:
                yield f" ({text[match.start('caption') : match.end('caption')]})"
            done = match.end()
    yield text[done:]


def most_rolls(text: str) -> int:
    """How many things in the row look like rolls, without the cost of reading each."""
    return len(_rolls(text))


def _rolls(text: str) -> list[re.Match[str]]:
    # A true minus sign is kept, since it always subtracts.
    plain = "−".join(map(plain_signs, text.split("−")))
    found = [match for match in _ROLL.finditer(plain) if not match["address"]]
    stat = _STAT.search(plain) or (found and _DAMAGE.search(plain, found[0].end()))
    return [x for x in found if not (stat and x.start() > stat.start() and _is_a_stat(x, stat[0]))]


def _is_a_stat(roll: re.Match[str], first_label: str) -> bool:
    """Whether dice within a stat block are damage or Hit Dice."""
    if not (roll["dice"] or roll["low"]):
        return False
    before, after = (
        roll.string[max(roll.start() - 30, 0) : roll.start()],
        roll.string[roll.end() :][:80],
    )
    # In "Wolves (1d4), AC 7", the block of a second creature begins.
    starts_block = after.lstrip("),: ").startswith(first_label)
    return not (starts_block or _COUNTING.search(before) or _COUNTED.match(after))


def _range(written: str, low: int, high: int) -> InlineDice | None:
    if not (found := dice_for_range(low, high)):
        return None
    dice, sides, bonus = found
    return InlineDice(written, read(f"{dice}d{sides}+{bonus}" if bonus else f"{dice}d{sides}"))


@lru_cache(maxsize=256)
def _dice(written: str) -> InlineDice | None:
    try:
        expression = read(written)
    except Refusal:
        return None
    return InlineDice(written, expression) if len(expression.rolls) == 1 else None


def _bracketed(inside: str) -> InlineDice | Reference | None:
    if command := _COMMAND.match(inside):
        return _dice(inside[command.end() :].partition("#")[0].strip())
    # "d100 Rumours" reads as labelled dice, but is a table's name.
    if _LOOKS_LIKE_DICE.match(inside) and (dice := _dice(inside)) and dice.expression.is_bare:
        return dice
    # Obsidian writes a link as [[Name#^block|caption]], and its Dice Roller as [[Name^block]].
    name = re.split(r"\||#?\^", inside)[0].strip()
    return Reference(name) if name else None
