"""Keeps what was typed in a refused form, so that Try again can put it back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.cards.card import Button, refusal
from bot.cards.markdown import clip
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Whisper
from bot.store import scenes
from bot.store.scenes import stored_scene
from rules.errors import Refusal
from rules.text import one_line


@stored_scene("refused form")
@dataclass(frozen=True)
class RefusedForm:
    """What someone typed into a check's form that was refused, kept for Try again."""

    user_id: int
    answers: dict[str, str]
    problem: str = ""
    """Why it was refused."""

    def without_user(self, user_id: int) -> "RefusedForm | None":
        return None if user_id == self.user_id else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return [self.answers | {"problem": self.problem}] if user_id == self.user_id else []

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "RefusedForm":
        return self


@stored_scene("refused sheet")
@dataclass(frozen=True)
class RefusedSheet:
    """A typed sheet that was refused, kept so that Try again can put it back in a form."""

    user_id: int
    text: str
    npc: bool = False
    character_id: int | None = None
    """The character that was being edited, if it was not a new one."""
    problem: str = ""
    """Why it was refused."""

    def without_user(self, user_id: int) -> "RefusedSheet | None":
        return None if user_id == self.user_id else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return (
            [{"refused_sheet": self.text, "problem": self.problem}]
            if user_id == self.user_id
            else []
        )

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "RefusedSheet":
        """A sheet stays with whoever typed it."""
        return self


@stored_scene("refused table")
@dataclass(frozen=True)
class PastedTable:
    """The boxes of /table add's form. A refused one is kept, so that Try again can show it."""

    user_id: int
    name: str
    text: str = ""
    column: str = ""
    problem: str = ""
    """Why it was refused."""

    def without_user(self, user_id: int) -> "PastedTable | None":
        return None if user_id == self.user_id else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        mine = {"refused_table": self.name, "text": self.text, "column": self.column}
        return [mine | {"problem": self.problem}] if user_id == self.user_id else []

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "PastedTable":
        """A table stays with whoever pasted it."""
        return self


_Refused = TypeVar("_Refused", RefusedForm, RefusedSheet, PastedTable)


async def forget(ctx: Context, kind: type[_Refused]) -> None:
    """Drop the caller's refused form of this kind here, if they have one."""
    for stored in await scenes.find(ctx.db, ctx.channel.id, kind):
        if stored.scene.user_id == ctx.user.user_id:
            await ctx.close_scene(stored)


async def offer_retry(
    ctx: Context, error: Refusal, refused: _Refused, button_id: Callable[[int], str]
) -> Reply:
    """Refuse a form, and keep it in place of the caller's last. `button_id` is given its id."""
    await forget(ctx, type(refused))
    refused = replace(refused, problem=one_line(clip(str(error), 1500)))
    again = Button("Try again", button_id((await ctx.open_scene(refused)).id), primary=True)
    return [Whisper(replace(refusal(error), buttons=[again]))]


async def kept(ctx: Context, kind: type[_Refused], refused_id: int) -> _Refused:
    """The caller's refused form that a Try again button names."""
    refused = (await ctx.scene(kind, refused_id)).scene
    if refused.user_id != ctx.user.user_id:
        raise Refusal(OUT_OF_DATE)
    return refused
