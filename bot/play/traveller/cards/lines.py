"""A /roll line as it was understood, in plain text for a suggestion."""

from collections.abc import Sequence
from fractions import Fraction

from bot.cards.markdown import clip, dotted
from bot.play.traveller.stored_checks import PreparedCheck
from bot.readers.glosses import glossed
from bot.readers.line.values import CheckLine, DiceLine, Line, Purpose, TableLine
from bot.readers.line.who import SIDE_END
from rules.characters.skills import without_speciality
from rules.text import counted, percent, signed
from rules.traveller.checks import Edge, Modifier
from rules.traveller.requests import CheckRequest

_PURPOSES = {Purpose.LINK: "next link", Purpose.NEW_CHAIN: "a new chain", Purpose.HELP: "helping"}


def understood(line: Line, typed: str, *parts: str | None) -> str:
    """The line as it was typed, glossed with the parts and with any secrecy that it implies."""
    secrecy = line.visibility.value if line.visibility else ""
    return closed(typed, dotted(*parts, None if secrecy in typed.lower() else secrecy), line.label)


def closed(typed: str, meaning: str | None, label: str = "") -> str:
    """A line and its gloss. A label or an opponent always has one, which ends it."""
    is_open = label or (SIDE_END.search(typed) and not typed.endswith(":"))
    return glossed(typed, meaning or ("…" if is_open else None))


def check(task: PreparedCheck, purpose: Purpose | None, automatic: bool = False) -> str:
    """As in "Pilot 1 · DEX +1 · 10+ · 41.7%"."""
    if purpose is Purpose.INITIATIVE:
        return dotted("Initiative", terms(task))
    chance = "automatic" if automatic else percent(task.check.chance)
    if purpose is Purpose.LINK:
        chance = f"{chance} before the chain"
    return dotted(terms(task), f"{task.check.target}+", chance, purpose and _PURPOSES[purpose])


def terms(task: PreparedCheck) -> str:
    """The skill and its level, then the other modifiers, the boon or bane, and the time."""
    asked, skill = task.check, without_speciality(task.subject.skill)
    levels = [f"{task.subject.skill} {x.value}" for x in asked.modifiers if x.name == skill]
    others = [_modifier(x) for x in asked.all_modifiers if x.name != skill]
    return dotted(
        *(levels or [task.subject.skill]),
        *others,
        None if asked.edge is Edge.PLAIN else asked.edge.value,
        asked.timeframe.at_pace(asked.pace).value if asked.timeframe else None,
    )


def opposed(ours: PreparedCheck, theirs: PreparedCheck, opponents: int, chance: Fraction) -> str:
    """`chance` is that of winning against one of the opponents."""
    name = clip(theirs.subject.player.name.removesuffix(" 1"), 20)
    against = (
        f"vs {name} ×{opponents}" if opponents > 1 else f"vs {clip(theirs.subject.player.name, 20)}"
    )
    total = signed(theirs.check.net + theirs.check.target)
    return dotted(terms(ours), f"{against} {total}", f"{percent(chance)} to win")


def party_check(line: CheckLine, tasks: Sequence[PreparedCheck]) -> str:
    """The skill, the target, and the worst and best chances in the party."""
    if line.purpose is Purpose.INITIATIVE:
        return dotted("Initiative", counted(len(tasks), "roll"))
    chances = sorted(task.check.chance for task in tasks)
    spread = " to ".join(dict.fromkeys(map(percent, (chances[0], chances[-1]))))
    return dotted(_asked(line.side.request), f"{tasks[0].check.target}+", spread)


def party_opposed(ours: CheckRequest, theirs: CheckRequest) -> str:
    return f"{_asked(ours)} vs {_asked(theirs)}"


def _asked(request: CheckRequest) -> str:
    modifier = signed(request.modifier) if request.modifier else ""
    edge = Edge.of(request.boons, request.banes)
    words = (
        request.skill,
        request.characteristic,
        modifier,
        "" if edge is Edge.PLAIN else edge.value,
    )
    return " ".join(filter(None, words)) or "+0"


def dice(line: DiceLine, typed: str) -> str | None:
    """The dice as notation, unless that is how they were typed."""
    notation = line.expression.notation + (" + your Effect" if line.adds_effect else "")
    return None if f"{typed} ".startswith(f"{notation} ") else notation


def table(line: TableLine) -> str:
    return dotted(f"your table {line.name}", signed(line.modifier) if line.modifier else None)


def _modifier(modifier: Modifier) -> str:
    return (
        signed(modifier.value)
        if modifier.name == "modifier"
        else f"{modifier.name} {signed(modifier.value)}"
    )
