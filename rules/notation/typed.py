"""Splitting what someone typed or pasted into rolls, and each roll into notation and label."""

import re

from rules.errors import Unreadable
from rules.notation.grammar import VERSUS
from rules.notation.pool_options import OPTION
from rules.text import one_line, plain_signs
from rules.visibility import Visibility, most_secret_asked
from rules.words import MISSPELT_SECRECY, VISIBILITIES

_FLAGS = re.VERBOSE | re.IGNORECASE
_LETTER = r"[^\W\d]"
# The end of a word, which x-ray and bane's have not reached after x and bane.
_END = rf"(?![\w'’]|-{_LETTER})"

EDGE_WORDS = rf"(?:(?:boon|bane)(?![ ]of\b)|adv(?:antage)?|dis(?:adv(?:antage)?)?){_END}"
"""A pattern for the words that add a die and drop one. The Bane of Kings is only a name."""

_WRAPPED = re.compile(
    r"""
    ([`*_|"']) (.+) \1                          # `2d6`, *2d6*, "2d6"
  | \[ (.+) \]                                  # [2d6]
  | “ (.+) ” | \u2018 (.+) ’                    # curly quotes
    """,
    _FLAGS,
)
_WRAPPED_THEN_LABEL = re.compile(
    r"""
    (?: `+ (?P<code>[^`]+) `+ | \[\[ (?P<inline>.+) \]\] )
    [ ]? \{? (?P<label>[^{}`]+) \}?             # `2d6` dodge, [[2d6]]{dodge}
    """,
    _FLAGS,
)
_COMMAND = re.compile(
    r"""
    (?: [/!.$?] r(?:oll)? (?![a-ce-z])          # /r 2d6, !roll 2d6, !rd20
      | roll\b :? | expression: | notation: | dice: | 🎲
    ) (.*)
    """,
    _FLAGS,
)
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("×\u2715\u2716\u2a2f\u2217\u22c5·", "*"),
        **dict.fromkeys("÷\u2215\u2797", "/"),
        "⩾": "≥",
        "⩽": "≤",
    }
)
_EMOJI_STYLE = re.compile("(?<=[\u2716\u2795-\u2797])\ufe0f")

_REPEATS = re.compile(r"(?:[pP] )? *[0-9]+ ?#")
_MARK = rf"""(?P<mark>
    \# | [ ]! (?=[ ]?{_LETTER})                 # 2d6 # save, 2d6 ! save
  | // (?=[ ]?(?!d[0-9%]){_LETTER})             # 2d6 // save, but 2d6//2 divides
)"""
_MARK_OR_NEXT_ROLL = re.compile(
    rf"""
    {_MARK}
  | (?! (?<=[0-9]) ,[0-9]{{3}} (?![0-9d]) )     # not the comma in 1,000
    [,;] [ ]? (?= [-+*x/()\#0-9 ]* (?: d[0-9%] | [0-9]dd?\b ) )
    """,
    _FLAGS,
)

_VISIBILITY = re.compile(
    rf"""
    ^ (?P<first>p) [ ]                          # p 2d6
  | (?<!\bvs) (?<!\bvs\.) (?<!versus) (?<!against)      # not the label "save vs blind"
    [,:]? [ ]+ (?:visibility:[ ]?)?
    [(\[]? (?P<last>(?a:{VISIBILITIES.pattern})) [)\]]? [.!]? [ ]* $     # 2d6 blind, 2d6 (p)
    """,
    _FLAGS,
)

_FILLER = re.compile(
    rf"""
    (?<=[ ]) DM:? (?=[ ]?[-+])                  # 2D DM+2
  | (?<=[ ]) with (?:[ ]an?)? (?=[ ]{EDGE_WORDS})       # 2d6 with a boon
    """,
    _FLAGS,
)
_KEEP_IN_WORDS = re.compile(
    r"""
    (?<=[0-9!]) ,? [ ] (?:and[ ])? (?P<verb>keep|drop) (?:[ ]the)?      # 4d6 drop lowest
    (?: [ ] (?P<before>[0-9]+) )?                                       # keep the 3 highest
    [ ] (?P<end>low|high) (?: est\b | (?= [ ][0-9] | $ ) )              # not "the high ground"
    (?: [ ] (?P<after>[0-9]+) (?! [0-9dx+\#] | [ ]times ) )?
    """,
    _FLAGS,
)
_UNSIGNED_DM = re.compile(r"(?<= )DM:?(?= ?[0-9]+(?![\w.]))", re.I)
# As in 2d6 (boon) and 2d6[8+].
_BRACKETED = re.compile(rf"(?:(?<= )\(|\[)({EDGE_WORDS}|[0-9]+\+)[)\]]", re.I)
_TAGGED = rf"\[({_LETTER}[^\[\]\d]*)\]"
_TAG = re.compile(
    rf"""
    (?<=[0-9%!)]) {_TAGGED}                     # 1d8[fire]
  | (?<=[0-9%!)][ ]) {_TAGGED} (?= [ ]? [-+*/<>=≥≤]+ [ ]? [0-9d(] )      # 1d8 [fire] + 2
  | ^ \( ({_LETTER}{{2}} [^()\d]*) \) (?=[ ])   # (Attack) 1d20
  | (?<=[x*]) [ ]? (M?Cr) (?=[ ]?[0-9])         # 1D x Cr1000
    """,
    _FLAGS,
)

_NOTATION_WORD = rf"""(?:
    {EDGE_WORDS} | {VERSUS} {_END}
  | (?! explod(?:es|ing) [ ] (?!on[ ][0-9]) {_LETTER} )         # an exploding barrel is a label
    (?>{OPTION})+ {_END} (?!\.{_LETTER})        # atomic, or d1d1d1… would backtrack for ever
  | (?: (?<=explode[ ]) | (?<=explodes[ ]) | (?<=exploding[ ]) ) on [ ] [0-9]
  | x [ ]? (?: [-(0-9]*[0-9(] | d[0-9%] )       # x 10, x(1d4), xd6
  | (?: x | [dk][hl]? | r ) (?: [0-9%] | $ | [ ] )      # faulty, so the grammar will refuse it
)"""
_UNIT = r"""
    (?: [gscep]p | cr | credits | hp | xp | hd | mins? | hrs?
      | ft | feet | yds? | k?m | kg | lbs? | [%'’]
    ) (?! \w | [ ]?[(0-9] )                     # but not 2d6min 3, or 1d20%2
"""
_LABEL = re.compile(
    rf"""
    {_MARK}
  | [,:] (?=[ ]{_LETTER})                       # 2d6, stealth
  | (?<=[0-9]) (?={_UNIT})                      # 3d6 x 10gp
  | [ ] (?!{_NOTATION_WORD})
    (?= [^-+*/()<>=≥≤!\#%,. 0-9] | \({_LETTER}{{2}} )   # 2d6 stealth, 2d6 (fire)
    """,
    _FLAGS,
)
_LEFTOVER = re.compile(
    rf"""
    (?<![\w'’-]) {EDGE_WORDS} | \b (?:boons|banes|ie|explode) \b
  | \b [0-9]*d[0-9%] | \b [0-9]+ (?: dd?\b | \+ )               # 1d4, 2D, 8+
  | (?: [+*/<>=≥≤] | (?<!\w)[-x] | (?<=\bdm)- ) [ ]? [0-9]      # +1, x 2, DM-1
  | \b (?: i?e | [kt] | [kd][hl] | r[aor]? | ir | m[ai] | c[fs] ) [0-9]+ \b        # e6, t7, cs5
  | \b (?: plus | minus | times | \u0445 | re-?roll | rr | best | worst | highest | lowest )
    [ ]? [0-9]                                                  # plus 2, best 3
  | \b (?:drop|keep) (?:[ ]the)? [ ] (?: [0-9] | (?:low|high)(?:est)?\b )       # drop lowest
  | \b (?: vs\.? | versus ) [ ]? [0-9]+ $                     # dodge vs 8
  | [&@?] \{{                                                   # Roll20's &{{tracker}}
    """,
    _FLAGS,
)
# Straight after the dice, other bots act on these. Further on in a label they are just words.
_FOREIGN_WORD = re.compile(
    r"""
    (?: [sbc] | nr | ul | ns | unsort | sort | s[ad]            # flags, and ways to sort
      | r[ro] | ir | toss [ ] [0-9]+                            # a reroll with no face, a drop
      | (?: [bf] | tl | i?rg | km | ds | xo ) [0-9]+ | xo       # botches, failures, keep middle
    ) (?: [ ,:;] | $ )
    """,
    _FLAGS,
)
# A label that asks for secrecy. Rolling it in public could not be taken back.
_SECRECY = re.compile(
    rf"""
    (?: p | priv | private | blind ) (?: [ ,:;] | $ )   # blind stealth
  | [(\[] (?: p | private | blind ) [)\]]       # (blind) stealth
  | (?: hidden | whisper ) $
  | .* \b (?: secret | secretly | privately | blindly | {MISSPELT_SECRECY.pattern} ) $
  | .* \b (?: blind | private | secret | hidden | [gd]m ) [ ] roll \b
  | (?: .* [ ] )? (?: [gd]m [ ] only | (?: to | whisper ) [ ] (?:the[ ])? [gd]m ) $
    """,
    _FLAGS,
)
# With a word after it, this could as well be the start of the label.
_DOUBTFUL_START = re.compile(
    rf"""
    (?<=[ ]) (?:
        (?: e | (?:min|max) [ ] [0-9]+ ) [ ] {_LETTER}          # 2d6 E wing, 2d6 max 3 targets
      | (?: vs\.? | versus | against ) [ ] [2-5] [ ] {_LETTER}+ s\b     # 2d6 vs 3 orcs
    )
    """,
    _FLAGS,
)


def unwrapped(text: str) -> str:
    """`text` without another bot's command, a tabletop's brackets or Markdown around it."""
    text = _EMOJI_STYLE.sub("", one_line(text))
    if both := _WRAPPED_THEN_LABEL.fullmatch(text):
        text = f"{unwrapped(both['code'] or both['inline'])} {both['label'].strip()}"
    while match := _WRAPPED.fullmatch(text) or _COMMAND.fullmatch(text):
        text = match[match.lastindex or 0].strip()
    return text


def roll_spans(text: str) -> list[tuple[int, int]]:
    """Where each roll starts and ends, as in `1d20+2, 1d6`. A marked label ends the list."""
    plain, spans, start = _plain(text), [], 0
    while (found := _mark_or_next_roll(plain, start)) and not found["mark"]:
        spans.append((start, len(plain[: found.start()].rstrip())))
        start = found.end()
    return [*spans, (start, len(text))]


def without_visibility(text: str) -> tuple[str, Visibility | None]:
    """One roll without the words that say who sees it, and the most secret of them.

    Such a word comes last, or last before a label's mark. In a marked label it is just a word.
    """
    mark = _mark_or_next_roll(_plain(text), 0)
    text, asked = _blank_visibility(text, mark.start() if mark else len(text))
    label = _label_start(_notation_form(text)[0])
    if label and not label["mark"]:
        # The # in "2d6 guard #2 blind" is part of a label that began before it.
        text, more = _blank_visibility(text, len(text))
        asked += more
    return text.rstrip(), most_secret_asked(asked)


def _blank_visibility(text: str, end: int) -> tuple[str, list[Visibility]]:
    """`text` with spaces for the visibility words just before `end`, and what they ask for."""
    asked = []
    while found := _VISIBILITY.search(_plain(text), 0, end):
        asked.append(VISIBILITIES[found["first"] or found["last"]])
        text = text[: found.start()] + blanked(found) + text[found.end() :]
    return text, asked


def blanked(match: re.Match[str]) -> str:
    """Spaces in place of a match, so that an error still points at the right place."""
    return " " * len(match[0])


def parted(text: str) -> tuple[str, str]:
    """One roll's notation, with each character still in its place, and its label."""
    plain, tags = _notation_form(text)
    start = _label_start(plain)
    if start is None:
        return _trimmed(plain), tags
    if not start["mark"]:
        _refuse_notation_in_label(plain, start, text)
    label = one_line(text[start.end() :])
    if tags and not start["mark"] and (last_tag := re.fullmatch(_TAGGED, label)):
        label = f"{tags}, {last_tag[1].strip()}"
    return _trimmed(plain[: start.start()]), label


def with_label_marked(typed: str) -> str:
    """One roll with a # before its label, so that no word of the label is taken for notation.

    A saved roll may have a label such as "blind fighting", which is now refused with no mark.
    """
    text, visibility = without_visibility(unwrapped(typed))
    plain = _notation_form(text)[0]
    label = _label_start(plain)
    if label is None or label["mark"]:
        return typed
    doubtful = _DOUBTFUL_START.search(plain)
    start = min(label.end(), doubtful.start()) if doubtful else label.end()
    secrecy = f" {visibility.value}" if visibility else ""
    return f"{text[:start].rstrip(' ,:')}{secrecy} # {text[start:].strip()}"


def _plain(text: str) -> str:
    return plain_signs(text).translate(_SIGNS)


def _after_repeats(plain: str, start: int) -> int:
    """Where a label's mark may first stand, since the # in 6#3d6 is not one."""
    repeats = _REPEATS.match(plain, start)
    return repeats.end() + 1 if repeats else start


def _mark_or_next_roll(plain: str, start: int) -> re.Match[str] | None:
    return _MARK_OR_NEXT_ROLL.search(plain, _after_repeats(plain, start))


def _label_start(plain: str) -> re.Match[str] | None:
    return _LABEL.search(plain, _after_repeats(plain, 0))


def _notation_form(text: str) -> tuple[str, str]:
    """`text` in the grammar's signs, with spaces for its tags and filler; and the tags' words."""
    plain = _BRACKETED.sub(r" \1 ", _plain(text))
    tags = ", ".join(tag[tag.lastindex or 0] for tag in _TAG.finditer(plain))
    plain = _FILLER.sub(blanked, _TAG.sub(blanked, plain))
    plain = _KEEP_IN_WORDS.sub(_keep_in_letters, plain)
    return _UNSIGNED_DM.sub(lambda match: "+".rjust(len(match[0])), plain), one_line(tags)


def _keep_in_letters(words: re.Match[str]) -> str:
    """As `dl1` for "drop lowest". Words with two numbers stay as they are, and are refused."""
    if words["before"] and words["after"]:
        return words[0]
    number = words["before"] or words["after"] or 1
    return f" {words['verb'][0]}{words['end'][0]}{number}".ljust(len(words[0]))


def _trimmed(notation: str) -> str:
    """Notation without the full stop of a sentence, or the = that asks other bots for a sum."""
    return notation.rstrip().removesuffix(".").removesuffix("=")


def _refuse_notation_in_label(plain: str, start: re.Match[str], text: str) -> None:
    """Refuse an unmarked label, which begins at `start`, if it could be meant for the dice."""
    if _SECRECY.match(plain, start.end()):
        raise Unreadable(
            "For a secret roll, end with private or blind. For a label, start it with #.",
            text,
            start.end(),
        )
    doubtful = _DOUBTFUL_START.search(plain)
    found = (
        (doubtful if doubtful and doubtful.start() < start.start() < doubtful.end() else None)
        or _FOREIGN_WORD.match(plain, start.end())
        or _LEFTOVER.search(plain, start.start())
    )
    if found:
        raise Unreadable(
            "This looks like part of the roll, but I would have to take it for a label. "
            "See /help topic:Dice, or start the label with #.",
            text,
            found.start(),
        )
