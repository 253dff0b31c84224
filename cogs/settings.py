"""/settings: a table's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from discord.ext import commands

from bot.interactions.context import Context
from bot.interactions.decorators import ParentOption, command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Reply, Say, Whisper
from bot.play.seat import settings_cards as cards
from bot.store import channels
from rules.dungeon.skills import Skill, ThiefTable, read_skills
from rules.dungeon.thief import FailureCost
from rules.errors import Refusal
from rules.settings import MEANINGS, Allowed, Timekeeper
from rules.text import folded
from rules.traveller.chains import ChainRule


async def _suggest_skills(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    """The list typed so far, with each skill that could finish its last part."""
    *earlier, last = str(filled.get("untaxed") or "").split(",")
    chosen = [skill.value for skill in read_skills(",".join(earlier))] if earlier else []
    names = [x.value for x in Skill if x is not Skill.OTHER and x.value not in chosen]
    names += [] if chosen else ["none", "all"]
    lists = [", ".join([*chosen, x]) for x in names if f" {folded(last)}" in f" {folded(x)}"]
    return [(each, each) for each in lists]


@dataclass(frozen=True)
class Choices:
    """The options of /settings set: one for each setting."""

    chain_rule: Annotated[ChainRule | None, Option(MEANINGS["chain_rule"])] = None
    retries: Annotated[Allowed | None, Option(MEANINGS["retries"])] = None
    entered_dice: Annotated[Allowed | None, Option(MEANINGS["entered_dice"])] = None
    auto_success: Annotated[bool | None, Option(MEANINGS["auto_success"])] = None
    thief_table: Annotated[ThiefTable | None, Option(MEANINGS["thief_table"])] = None
    failure_cost: Annotated[FailureCost | None, Option(MEANINGS["failure_cost"])] = None
    exploding: Annotated[bool | None, Option(MEANINGS["exploding"])] = None
    open_attempts: Annotated[bool | None, Option(MEANINGS["open_attempts"])] = None
    pause_on_encounter: Annotated[bool | None, Option(MEANINGS["pause_on_encounter"])] = None
    rest_reminder: Annotated[bool | None, Option(MEANINGS["rest_reminder"])] = None
    wandering_every: Annotated[int | None, Option(MEANINGS["wandering_every"], 1, 144)] = None
    wandering_chance: Annotated[int | None, Option(MEANINGS["wandering_chance"], 0, 6)] = None
    untaxed: Annotated[
        str | None,
        Option(f"{MEANINGS['untaxed']}, or none", high=200, suggest=_suggest_skills, ranked=True),
    ] = None
    thief_modifier: Annotated[int | None, Option(MEANINGS["thief_modifier"], -100, 100)] = None
    usual_characteristics: Annotated[bool | None, Option(MEANINGS["usual_characteristics"])] = None
    clock: Annotated[Timekeeper | None, Option(MEANINGS["clock"])] = None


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
        if choices.untaxed is not None:
            changed["untaxed"] = read_skills(choices.untaxed)
        settings = await channels.choose(ctx.db, ctx.channel, changed)
        return [Say(cards.card(settings, changed))]
