"""Keeps what was typed in a refused form, so that Try again can put it back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.cards.card import Button, Form, refusal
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
    """What someone typed into a form that was refused. Each has one of each `form` at most."""

    user_id: int
    answers: dict[str, str]
    form: str = ""
    """Which form it was, if it is a long one that a later refusal of another must not replace."""
    character_id: int | None = None
    """The character that was being edited, if one was."""
    problem: str = ""
    """Why it was refused."""

    def refill(self, form: Form) -> Form:
        """The form with what was typed in it, and why that was refused."""
        return replace(form.filled(self.answers), problem=self.problem)

    def without_user(self, user_id: int) -> "RefusedForm | None":
        return None if user_id == self.user_id else self

    def user_data(self, user_id: int) -> list[dict[str, str]]:
        return [self.answers | {"problem": self.problem}] if user_id == self.user_id else []

    def handed_over(self, old_gm_id: int, new_gm_id: int) -> "RefusedForm":
        return self


async def forget(ctx: Context, form: str = "") -> None:
    """Drop the caller's refused `form` here, if they have one."""
    for stored in await scenes.find(ctx.db, ctx.channel.id, RefusedForm):
        if (stored.scene.user_id, stored.scene.form) == (ctx.user.user_id, form):
            await ctx.close_scene(stored)


async def offer_retry(
    ctx: Context, error: Refusal, refused: RefusedForm, button_id: Callable[[int], str]
) -> Reply:
    """Refuse a form, and keep it in place of the caller's last. `button_id` is given its id."""
    await forget(ctx, refused.form)
    refused = replace(refused, problem=one_line(clip(str(error), 1500)))
    again = Button("Try again", button_id((await ctx.open_scene(refused)).id), primary=True)
    return [Whisper(replace(refusal(error), buttons=[again]))]


async def kept(ctx: Context, refused_id: int) -> RefusedForm:
    """The caller's refused form that a Try again button names."""
    refused = (await ctx.scene(RefusedForm, refused_id)).scene
    if refused.user_id != ctx.user.user_id:
        raise Refusal(OUT_OF_DATE)
    return refused


def tidied(answers: Mapping[str, str]) -> dict[str, str]:
    """A form's answers, each as one line of safe text."""
    return {name: one_line(answer) for name, answer in answers.items()}


def storable(text: str) -> str:
    """A pasted text with its lines and tabs, and nothing that a database cannot hold."""
    return "\n".join("\t".join(map(one_line, x.split("\t"))) for x in text.splitlines())


async def refilled(ctx: Context, form: Form, refused_id: int) -> Form:
    """The form with what the caller typed before it was refused, if that is still kept."""
    if refused_id:
        with suppress(Refusal):
            return (await kept(ctx, refused_id)).refill(form)
    return form
