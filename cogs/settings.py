"""/settings: a table's house rules."""

from collections.abc import Mapping
from dataclasses import make_dataclass
from typing import Annotated, Any

from discord.ext import commands

from bot.interactions.context import Context
from bot.interactions.decorators import ParentOption, command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Reply, Say, Whisper
from bot.play.seat import settings_cards as cards
from bot.store import channels
from rules.dungeon.skills import Skill, read_skills
from rules.errors import Refusal
from rules.settings import DECLARED, Setting
from rules.text import folded


async def _suggest_skills(_ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    """The list typed so far, with each skill that could finish its last part."""
    *earlier, last = str(filled.get("untaxed") or "").split(",")
    chosen = [skill.value for skill in read_skills(",".join(earlier))] if earlier else []
    names = [x.value for x in Skill if x is not Skill.OTHER and x.value not in chosen]
    names += [] if chosen else ["none", "all"]
    lists = [", ".join([*chosen, x]) for x in names if f" {folded(last)}" in f" {folded(x)}"]
    return [(each, each) for each in lists]


def _option(kind: Any, setting: Setting) -> Any:
    """A setting as an option that may be left out."""
    if kind == tuple[Skill, ...]:
        meaning = f"{setting.meaning}, or none"
        typed = Option(meaning, high=200, suggest=_suggest_skills, ranked=True, read=read_skills)
        return Annotated[kind, typed]
    return Annotated[kind, Option(setting.meaning, setting.low, setting.high)]


Choices: Any = make_dataclass("Choices", [(x, _option(*y), None) for x, y in DECLARED.items()])
"""The options of /settings set."""


class HouseRules(commands.GroupCog, name="settings", description="This channel's house rules"):
    """The /settings commands."""

    @command("Show this channel's house rules", changes=False, private=True)
    async def show(self, ctx: Context) -> Reply:
        return [Whisper(cards.card(ctx.settings))]

    @command("Change this channel's house rules (GM)")
    async def set(self, ctx: Context, choices: Choices, parent: ParentOption = False) -> Reply:
        ctx.require_gm("change the settings")
        changed = {name: value for name, value in vars(choices).items() if value is not None}
        if not changed:
            raise Refusal("Pick at least one setting to change. /settings show lists them.")
        settings = await channels.choose(ctx.db, ctx.channel, changed)
        return [Say(cards.card(settings, changed))]
