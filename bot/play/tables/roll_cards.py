"""Cards for a roll on a random table, and the lines that it adds to an encounter."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Button, Card, Tone, gm_view, note
from bot.cards.markdown import clip, dotted, escape
from bot.play.rolls.actions import RollAction
from bot.play.rolls.cards import BLIND
from bot.play.tables.actions import TableAction
from rules.errors import Refusal
from rules.player import Player
from rules.random_tables.inline import Reference
from rules.random_tables.rolling import DiceResult, TableResult
from rules.text import counted, minus, signed

BUDGET_SPENT = "This command has rolled all that it can on tables. /table roll says what has come."
WANDERING_STOPPED = (
    "The wandering table here has stopped being used: it was removed, or its owner left the seat. "
    "/table wandering sets another."
)


def card(player: Player, result: TableResult, label: str = "") -> Card:
    title = dotted(result.table.name, minus(result.total))
    return Card(title, [*_row(result), _working(result)], dotted(player.name, clip(label, 180)))


def again(origin: int) -> Button:
    return Button("Roll again", TableAction.TABLE_AGAIN.id(origin))


def blind(player: Player, origin: int) -> Card:
    """What the channel sees of a blind roll. It does not name the table."""
    buttons = [again(origin), gm_view(RollAction.GM_VIEW, origin)]
    return Card(BLIND, ["The GM has the result."], player.name, Tone.SECRET, buttons=buttons)


def sent_to_gm(name: str) -> Card:
    """What a player sees in private of their own blind roll."""
    return note(f"Rolled {name} for the GM. The channel is not told which table.")


def monster(result: TableResult) -> list[str]:
    """What has come, then the table that said so."""
    return [*_row(result), dotted(escape(result.table.name), _working(result))]


def as_text(part: str | DiceResult | TableResult | Reference) -> str:
    """A row with its dice and its nested tables replaced by what they came to."""
    match part:
        case str():
            return part
        case DiceResult():
            return str(part.total)
        case TableResult():
            return "".join(map(as_text, part.parts))
        case Reference():
            return part.name


def no_monster(name: str, error: Refusal) -> list[str]:
    return [escape(f"I could not roll {name}. {error}")]


def wandering_stopped(channel_ids: Sequence[int]) -> Card:
    """For the owner of a wandering table, when the seat goes to someone else or to nobody."""
    line = f"Your wandering table has stopped being used in {places(channel_ids)}"
    return Card(lines=[f"{line}, as you are not the GM there. The table is still yours."])


def places(channel_ids: Sequence[int]) -> str:
    shown = ", ".join(f"<#{each}>" for each in channel_ids[:10])
    return f"{shown} and {len(channel_ids) - 10} more" if len(channel_ids) > 10 else shown


def _row(result: TableResult, depth: int = 0) -> Iterator[str]:
    """The row's own lines, then a line for each table that it names."""
    text = "".join(map(_part, result.parts))
    if depth:
        text = f"{'↳' * depth} {escape(result.table.name)} {minus(result.total)}: {text}"
    yield from text.split("\n")
    for part in result.parts:
        if isinstance(part, TableResult):
            yield from _row(part, depth + 1)


def _part(part: str | DiceResult | TableResult | Reference) -> str:
    match part:
        case str():
            return "\n".join(map(escape, part.split("\n")))
        case DiceResult():
            return f"{escape(part.written)} → **{minus(part.total)}**"
        case TableResult():
            return f"**{escape(part.table.name)}**"
        case Reference():
            return f"{escape(part.name)} (no such table)"


def _working(result: TableResult) -> str:
    outline = result.table.outline
    faces = (", " if outline.die.digits else " + ").join(map(str, result.faces))
    return dotted(
        f"🎲 {faces} on {outline.die}",
        f"modifier {signed(result.modifier)}" if result.modifier else None,
        "the first row" if result.total < outline.low else None,
        "the last row" if result.total > outline.high else None,
        f"{counted(result.rerolls, 'gap')} rolled again" if result.rerolls else None,
    )
