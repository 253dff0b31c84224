"""The one stored roll: who rolled, what was asked, the dice and the result.

A game subclasses `PreparedRoll` and `Roll` to say how its rolls are resolved and drawn. A roll is
kept in its log entry or in a scene, which gives it its `Audience`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import reduce
from typing import Any, Self, TypeVar

from bot.cards.card import Button, Card, Form
from bot.interactions.context import Context
from bot.models.entries import Kind
from bot.play.rolls import cards
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.attacks import InFight, is_own_turn, onward_buttons
from bot.play.rolls.subjects import RollSubject, Words
from rules.audience import Audience, Viewer
from rules.characters.sheets import Character
from rules.dice import Thrown
from rules.fight.fights import Game
from rules.player import ERASED_PLAYER, erased_text


@dataclass(frozen=True)
class PreparedRoll(ABC):
    """A roll whose terms are read from the sheet, and whose dice have yet to fall."""

    subject: RollSubject
    _: KW_ONLY
    origin: int = 0
    """The interaction that asked for these dice. It names the roll through every amendment."""
    in_fight: InFight | None = None
    """Where it was made, if it is an attack in a fight."""
    tells_outcome: bool = False
    """Whether it is a foe's, which is blind so as to keep its numbers, but not its outcome."""

    @property
    @abstractmethod
    def attack_in(self) -> Game | None:
        """The game in whose fights it is an attack, if it is one."""

    @abstractmethod
    def reread(self, ctx: Context, sheet: Character | None) -> Self:
        """The same request, to be rolled by the bot, with whatever `sheet` now gives it."""

    def after_dodges(self, dodges: int) -> Self:
        """The roll with the cost of just these dodges, in a game that has them."""
        return self

    def is_of(self, user_id: int) -> bool:
        """Whether it is this user's, or their character's."""
        return self.subject.player.user_id == user_id

    def audience_in(self, scene: Audience) -> Audience:
        """Its audience, in a scene that has that one."""
        subject = self.subject
        return scene.of_roll(subject.player.user_id, subject.by_gm, subject.from_seat)

    def with_words(self, author: int, words: Words) -> Self:
        """The roll with words that `without_user` took out put back."""
        subject = self.subject
        if words.skill:
            subject = replace(subject, skill=words.skill, skill_author_id=author)
        if words.label:
            subject = replace(subject, label=words.label, label_author_id=author)
        return replace(self, subject=subject)

    def without_user(self, user_id: int) -> Self:
        subject = self.subject
        if self.is_of(user_id):
            label = erased_text(subject.label)
            subject = RollSubject(ERASED_PLAYER, label=label, by_gm=subject.by_gm, npc=subject.npc)
        if subject.skill_author_id == user_id:
            subject = replace(subject, skill="", skill_author_id=None)
        if subject.label_author_id == user_id:
            subject = replace(subject, label="", label_author_id=None)
        return replace(self, subject=subject)

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        subject = self.subject
        if self.is_of(user_id):
            return [{"name": subject.player.name, "skill": subject.skill, "label": subject.label}]
        return [vars(subject.words_of(user_id))] if user_id in subject.authors else []


@dataclass(frozen=True)
class Roll(ABC):
    """A roll and its latest result."""

    task: PreparedRoll

    @property
    @abstractmethod
    def kind(self) -> Kind:
        """What the log calls it."""

    @property
    @abstractmethod
    def thrown(self) -> Thrown:
        """The dice that the bot rolled for it."""

    @property
    @abstractmethod
    def may_hit(self) -> bool:
        """Whether it could wound someone, if it is an attack."""

    @property
    def effect(self) -> int | None:
        """What `+effect` adds after it, if anything."""
        return None

    @abstractmethod
    def card(self) -> Card:
        """Its card, with no buttons."""

    @abstractmethod
    def repeated(self, ctx: Context, task: Any) -> Self:
        """A new roll of `task`, which is this one's made afresh."""

    @abstractmethod
    def form(self, custom_id: str, sheet: Character | None, owns_target: bool) -> Form:
        """Its Amend form, filled in with its terms."""

    @abstractmethod
    def amended(
        self, ctx: Context, sheet: Character | None, edits: Mapping[str, str]
    ) -> tuple[Self, Thrown]:
        """The roll with the form's edited boxes applied, and any dice that this needed."""

    @abstractmethod
    def without_user(self, user_id: int) -> Self:
        """The roll without a user's id, name and words."""

    def own_words_only(self) -> Self:
        """The roll without whatever other people typed for it."""
        return reduce(lambda roll, x: roll.without_user(x), self.task.subject.authors, self)

    def buttons(self, ctx: Context, logged_at: int, audience: Audience) -> list[Button]:
        """The buttons of its card, if it was rolled alone."""
        onward = onward_buttons(ctx, self.task.in_fight, self.may_hit, logged_at)
        again = [] if is_own_turn(self.task.in_fight) else [cards.again_button(logged_at)]
        return [*onward, *again, cards.amend_button(RollAddress(RolledIn.ALONE, logged_at))]

    def gm_buttons(self, ctx: Context, logged_at: int) -> list[Button]:
        """The buttons of the GM's copy of a private roll. They name the channel, for a DM."""
        address = RollAddress(RolledIn.ALONE, logged_at)
        onward = onward_buttons(ctx, self.task.in_fight, self.may_hit, logged_at)
        return [*onward, cards.amend_in_channel("Amend", ctx.channel.id, address)]


ROLL_TYPES: dict[Kind, type[Roll]] = {}
"""The type that a lone roll's log entry holds, by the entry's kind."""

_Type = TypeVar("_Type", bound=type[Roll])


def stored_roll(*kinds: Kind) -> Callable[[_Type], _Type]:
    """Let a game's roll be kept in log entries of these kinds."""

    def register(roll_type: _Type) -> _Type:
        ROLL_TYPES.update(dict.fromkeys(kinds, roll_type))
        return roll_type

    return register


def known_user_data(
    tasks: Iterable[PreparedRoll], scene: Audience, user_id: int
) -> list[dict[str, str]]:
    """A user's texts in a scene's rolls, less whatever is kept from them."""
    viewer, found = Viewer(user_id), []
    for task in tasks:
        audience = task.audience_in(scene)
        if audience.may_read(viewer) or (not audience.is_known and not task.is_of(user_id)):
            found += task.user_data(user_id)
        elif audience.is_known:
            # The skill may have been amended, and a label of the GM's is theirs alone.
            subject = task.subject
            label = subject.label if subject.label_author_id in (None, user_id) else ""
            subject = replace(subject, skill="", skill_author_id=None, label=label)
            found += replace(task, subject=subject).user_data(user_id)
    return found
