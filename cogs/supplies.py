"""/supplies: what a character carries and counts."""

from typing import Annotated

from discord.ext import commands

from bot.cards.card import Card
from bot.cards.markdown import dotted, short
from bot.interactions.context import Context
from bot.interactions.decorators import command
from bot.interactions.options import Option
from bot.interactions.replies import Reply, Whisper
from bot.play.characters import packs
from bot.play.characters.actor import Actor
from bot.play.characters.actors import find_actor, party_actors, plays_in_party, suggest_actors
from bot.readers.supplies import read_changes
from rules.characters.supplies import Pack, count_of
from rules.errors import Refusal

_HOW = "change:arrows -2, torches +6 adds, and rations 7 sets"


class Supplies(commands.Cog):
    """The /supplies command, which answers in private."""

    @command(
        "Show or change what you count: torches, oil, rations, arrows or anything", private=True
    )
    async def supplies(
        self,
        ctx: Context,
        change: Annotated[str, Option("arrows -2, torches +6 adds; rations 7 sets", high=400)] = "",
        character: Annotated[
            str,
            Option("One of your characters or, for the GM, of the party", suggest=suggest_actors),
        ] = "",
    ) -> Reply:
        party = [] if character or await plays_in_party(ctx) else await party_actors(ctx)
        if party and change:
            raise Refusal("Say whose supplies those are, in character.")
        if party:
            lines = [dotted(f"**{short(x.player.name)}**", *_counts(_pack(x))) for x in party]
            return [Whisper(Card("The party's supplies", lines, footer=_HOW))]
        actor = await find_actor(ctx, character, with_foes=False)
        pack = before = _pack(actor)
        for each in read_changes(change):
            pack = each.applied_to(pack)
        if pack != before:
            await packs.save(ctx, actor, pack)
        return [Whisper(Card("Supplies", _counts(pack, before), actor.player.name, footer=_HOW))]


def _pack(actor: Actor) -> Pack:
    if actor.sheet is None:
        raise Refusal(
            "Supplies are counted on a sheet, and you have none here. "
            "/character add saves one, as in Wren, thief 3, 6 torches."
        )
    return actor.sheet.supplies


def _counts(pack: Pack, before: Pack = ()) -> list[str]:
    """A line for each supply, with what it was `before` if that differs."""
    lines = []
    for each in pack:
        was = count_of(before, each.name)
        earlier = "" if was in (None, each.count) else f"{was:,} → "
        lines.append(f"{short(each.name)} {earlier}**{each.count:,}**")
    return lines or ["Nothing is counted."]
