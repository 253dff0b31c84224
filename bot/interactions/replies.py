"""What a command answers with: cards, and where each one goes. They are sent in order."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.cards.card import Card, Form
from bot.interactions.context import Context
from bot.store.engine import Database


@dataclass(frozen=True)
class Say:
    """A message for everyone in the channel."""

    card: Card


@dataclass(frozen=True)
class Whisper:
    """An ephemeral message, which only the caller sees."""

    card: Card


@dataclass(frozen=True)
class Edit:
    """A card to put in place of the one whose button was pressed."""

    card: Card


@dataclass(frozen=True)
class Live:
    """A public card that replaces the pressed one.

    It is an edit if that card is the channel's latest, is recent, and nobody is mentioned.
    Otherwise that card is retired and this one is posted, as it is after a command.
    """

    card: Card


@dataclass(frozen=True)
class Renew:
    """A public card that replaces the latest with its key, whichever card's button was pressed.

    After a press it is an edit if that card is live, as for `Live`; but one that mentions someone
    is an edit only of the pressed card. Otherwise it is posted, and the old one is withdrawn.
    """

    channel_id: int
    card: Card


@dataclass(frozen=True)
class Refresh:
    """A public card that is edited into the latest with its key, if that is still remembered."""

    channel_id: int
    card: Card


@dataclass(frozen=True)
class Retire:
    """Strip the pressed card of its sections, and of every button but GM view.

    It says that there is a newer card, if the reply goes on to post one that has a key.
    """


@dataclass(frozen=True)
class RemoveButton:
    """Take the button that was pressed off its card, and leave the rest as it is."""


@dataclass(frozen=True)
class Withdraw:
    """Mark the latest card with this key as overtaken, if it is still remembered."""

    key: str


@dataclass(frozen=True)
class Dm:
    """A direct message. If it cannot be delivered, the caller alone is shown `if_closed`."""

    user_id: int
    card: Card
    if_closed: Card | None = None


@dataclass(frozen=True)
class Post:
    """A message for everyone in a channel that need not be the caller's."""

    channel_id: int
    card: Card
    optional: bool = False
    """Whether to tell the caller nothing if it cannot be posted."""


@dataclass(frozen=True)
class Later:
    """A chart or a file that takes a while to make, and follows the rest."""

    make: Callable[[], Awaitable[Card]]
    private: bool


@dataclass(frozen=True)
class Continue:
    """Long work that runs after the handler's transaction, and gives more messages.

    The rest of the reply is sent first. What the work returns may hold another `Continue`.
    """

    work: Callable[[Database], Awaitable["Reply"]]


@dataclass(frozen=True)
class Prepare:
    """Long work that comes before a change. It is the whole reply of a `changes=False` handler.

    The work runs with no transaction open, and returns the handler that makes the change.
    """

    work: Callable[[Database], Awaitable["Handler"]]


Message = (Say | Whisper | Edit | Live | Renew | Refresh | Retire | RemoveButton | Withdraw) | (
    Dm | Post | Later | Form | Continue | Prepare
)
Reply = list[Message]
Handler = Callable[[Context], Awaitable[Reply]]
