"""Cards for any dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.cards.card import Button, Card, Tone, gm_view
from bot.cards.markdown import clip, dotted, escape, short
from bot.play.rolls.actions import RollAction
from bot.play.rolls.cards import BLIND, tone_of
from rules.notation.expression import Expression, Pool, Target, pools
from rules.notation.rolling import Fall, Rolled, Throw
from rules.player import Player
from rules.text import minus, signed

# Past this, the dice are left out and the totals kept. It fits a message even as plain text.
_MOST_DETAIL = 1300
_TARGETS = {
    ">=": "{}+",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
    "=": "exactly {}",
}


def card(player: Player, rolled: Rolled) -> Card:
    """A roll's outcome, and then its dice, modifiers and total; or a line for each total."""
    expression = rolled.expression
    heading = dotted(player.name, clip(expression.label, 180))
    if len(rolled.throws) > 1:
        return Card(_summary(rolled), _each_throw(rolled), heading)
    (throw,), target = rolled.throws, expression.target
    pieces, modifiers = _split_off_modifiers(throw)
    lines = [
        _if_it_fits(_dice(pieces, expression)),
        dotted(*(f"modifier {signed(each)}" for each in modifiers)),
        dotted(f"Total **{minus(throw.total)}**{_against(target)}", f"`{expression.term}`"),
    ]
    tone = tone_of(target.met_by(throw.total)) if target else Tone.PLAIN
    return Card(_outcome(throw, target), list(filter(None, lines)), heading, tone)


def working(rolled: Rolled) -> str:
    """A single throw's notation and dice, on one line."""
    dice = _dice(rolled.throws[0].pieces, rolled.expression)
    return dotted(f"`{rolled.expression.notation}`", _if_it_fits(dice))


def _outcome(throw: Throw, target: Target | None) -> str:
    if target is None:
        return minus(throw.total)
    return f"{minus(throw.total)} · {'Success' if target.met_by(throw.total) else 'Failure'}"


def _against(target: Target | None) -> str:
    return f" against {_TARGETS[target.sign].format(minus(target.number))}" if target else ""


def _summary(rolled: Rolled) -> str:
    """How many repeats met their target, or else every total."""
    target, throws = rolled.expression.target, rolled.throws
    if target and not rolled.expression.others:
        return f"{sum(target.met_by(throw.total) for throw in throws)} of {len(throws)} succeed"
    return ", ".join(minus(throw.total) for throw in throws)


def _each_throw(rolled: Rolled) -> list[str]:
    """The notation, and a line for each total."""
    pairs = list(zip(rolled.expression.rolls, rolled.throws, strict=True))
    totals = [f"**{_outcome(throw, each.target)}**" for each, throw in pairs]
    dice = [_dice(throw.pieces, each) for each, throw in pairs]
    detailed = list(map(dotted, totals, dice))
    lines = detailed if sum(map(len, detailed)) <= _MOST_DETAIL else totals
    return [f"`{rolled.expression.notation}`", *lines]


def _if_it_fits(dice: str) -> str:
    return dice if len(dice) <= _MOST_DETAIL else ""


def _split_off_modifiers(throw: Throw) -> tuple[Sequence[str | Fall], list[int]]:
    """A throw's pieces without the numbers that are added at its end, and those numbers."""
    pieces, modifiers = list(throw.pieces), []
    while len(pieces) > 2 and pieces[-2] in (" + ", " - ") and isinstance(pieces[-1], str):
        number, sign = pieces.pop(), pieces.pop()
        modifiers.append(int(f"{sign}{number}".replace(" ", "")))
    return pieces, modifiers[::-1]


def _dice(pieces: Sequence[str | Fall], expression: Expression) -> str:
    """The sum with its dice filled in, as in `🎲 (5 + 4) × 10 (dropped 1)`."""
    waiting = pools(expression.term)
    is_only_adding = all(x == " + " or isinstance(x, Fall) or x.isdigit() for x in pieces)
    # Brackets show which dice belong together, unless there is nothing to tell them from.
    is_bracketed = len(waiting) > 1 or not is_only_adding
    parts: list[str] = []
    remarks: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            parts.append(piece.replace("-", "−"))
            continue
        pool = waiting.pop(0)
        values = [pool.clamped(sum(faces)) for faces in piece.dice]
        kept = " + ".join(str(x) for die, x in enumerate(values) if die not in piece.dropped)
        parts.append(f"({kept})" if is_bracketed and pool.keep > 1 else kept)
        remarks += _remarks(pool, piece)
    shown = f"🎲 {''.join(parts)}"
    return f"{shown} ({'; '.join(remarks)})" if remarks else shown


def _remarks(pool: Pool, fall: Fall) -> Iterator[str]:
    """What was done to a pool's dice, in the order in which it was done."""
    if reroll := pool.reroll:
        faces = f"{reroll.first}" + (f"–{reroll.last}" if reroll.last > reroll.first else "")
        rule = f"reroll {faces} {'once' if reroll.once else 'until it differs'}"
        yield f"{rule}: replaced {_listed(fall.rerolled) or 'none'}"
    if exploded := [" + ".join(map(str, faces)) for faces in fall.dice if len(faces) > 1]:
        yield f"exploded: {', '.join(exploded)}"
    values = [sum(faces) for faces in fall.dice]
    if raised := _listed(x for x in values if pool.clamped(x) > x):
        yield f"no die under {pool.minimum}: raised {raised}"
    if lowered := _listed(x for x in values if pool.clamped(x) < x):
        yield f"no die over {pool.maximum}: lowered {lowered}"
    if dropped := _listed(pool.clamped(values[die]) for die in sorted(fall.dropped)):
        yield f"{pool.edge}: dropped {dropped}" if pool.edge else f"dropped {dropped}"


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def again(origin: int) -> Button:
    """The button that repeats the roll which the interaction `origin` logged."""
    return Button("Roll again", RollAction.ROLL_AGAIN.id(origin))


def blind(player: Player, origin: int) -> Card:
    """What the table sees of a blind roll."""
    buttons = [again(origin), gm_view(RollAction.GM_VIEW, origin)]
    return Card(BLIND, ["The GM has the result."], player.name, Tone.SECRET, buttons=buttons)


def saved(rolls: Mapping[str, str]) -> Card:
    """Someone's saved rolls, by name."""
    lines = [f"**{escape(name)}** · {short(roll, 60)}" for name, roll in rolls.items()]
    footer = "Roll one with /roll and its name" if lines else ""
    return Card("Your saved rolls", lines or ["None yet: use /saved add."], footer=footer)
