"""The parts of a message or a form, as plain values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from bot.cards.markdown import clip, escape, prose
from bot.models.actions import ButtonId, Cure
from rules.errors import Refusal, Unreadable
from rules.text import undirected

GM_VIEW = "GM view"
# What fits across a phone.
BUTTONS_IN_A_ROW = 3


class Tone(Enum):
    """The colour of the stripe down a card. Colour never carries a meaning alone."""

    PLAIN = 0x5B8DEF
    SUCCESS = 0x009E73
    FAILURE = 0xD55E00
    WAITING = 0xE69F00
    SECRET = 0x8E6BBF


@dataclass(frozen=True)
class Button:
    """A button under a card. Its `custom_id` comes from `ButtonId.id`."""

    label: str
    custom_id: str
    primary: bool = False
    danger: bool = False
    row: int = 0


@dataclass(frozen=True)
class Section:
    """A part of a card that shows how things stand. It is dropped when a newer card replaces it."""

    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class File:
    """A file to attach. One with `alt` text is a picture."""

    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Card:
    """One message. `heading`, `title` and `footer` are plain text, and lines are Markdown.

    A card that is not `boxed` is an ordinary message, where a phone can always show a <@user>.
    """

    title: str = ""
    lines: Sequence[str] = ()
    heading: str = ""
    tone: Tone = Tone.PLAIN
    sections: Sequence[Section] = ()
    footer: str = ""
    buttons: Sequence[Button] = ()
    mention: Sequence[int] = ()
    file: File | None = None
    boxed: bool = True
    key: str = ""
    """Names what a public card stands for. Posting it withdraws the last card with the same key."""
    silent: bool = False
    """Whether a new message sends no push alert."""


@dataclass(frozen=True)
class FormField:
    """A part of a form: a text box, or a menu if it has `choices`."""

    name: str
    label: str
    hint: str = ""
    default: str = ""
    longest: int = 100
    required: bool = False
    choices: Sequence[tuple[str, str]] = ()
    several: bool = False
    """Whether more than one choice may be made. Their values are then joined by commas."""


@dataclass(frozen=True)
class Form:
    """A modal, which Discord allows five fields. It must be a reply's first message."""

    title: str
    custom_id: str
    questions: Sequence[FormField]
    problem: str = ""
    """Why it was refused when it was last sent, in plain text."""

    def filled(self, answers: Mapping[str, str]) -> "Form":
        """The form with these answers already in it."""
        questions = [replace(x, default=answers.get(x.name, x.default)) for x in self.questions]
        return replace(self, questions=questions)


class Curable(Refusal):
    """A refusal with buttons that do what was meant, or clear the way for it."""

    def __init__(self, cause: Refusal | str, *buttons: Button, footer: str = "") -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.buttons = buttons
        self.footer = footer


TAKE_SEAT = Button("Take the seat", Cure.TAKE_SEAT.id())


def gm_view(action: ButtonId, *numbers: int) -> Button:
    """A GM view button, which stays on a card when its other buttons are retired."""
    return Button(GM_VIEW, action.id(*numbers))


def note(text: str) -> Card:
    """A card with a sentence or two of plain text."""
    return Card(lines=[escape(text)])


def advice(text: str) -> Card:
    """A note that says what went wrong and then what to do. It must hold no user's text."""
    return Card(lines=[prose(text)])


def refusal(error: Refusal) -> Card:
    """A refusal's message, with an arrow under the place if it has one."""
    if isinstance(error, Curable):
        cause = error.cause if isinstance(error.cause, Refusal) else Refusal(error.cause)
        return replace(refusal(cause), buttons=error.buttons, footer=error.footer)
    lines = [prose(clip(str(error), 1500))]
    if isinstance(error, Unreadable):
        # A window narrow enough for a phone, where a wrapped line would lose the arrow.
        position = len(undirected(error.text[: error.position]))
        start = max(position - 20, 0)
        shown = undirected(error.text)[start : start + 32].replace("`", "'")
        lines.append(f"```\n{shown}\n{' ' * (position - start)}^\n```")
    return Card(lines=lines, tone=Tone.WAITING)


def in_rows(buttons: Iterable[Button]) -> list[Button]:
    """The buttons, three to a row if Discord's five rows allow, and no more than it takes."""
    fitting = list(buttons)[:25]
    width = BUTTONS_IN_A_ROW if len(fitting) <= 5 * BUTTONS_IN_A_ROW else 5
    return [replace(button, row=place // width) for place, button in enumerate(fitting)]
