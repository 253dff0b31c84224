"""/party: the characters who are playing in a channel."""

from collections.abc import Mapping
from typing import Annotated, Any

from discord.ext import commands

from bot.cards.card import note
from bot.interactions.context import Context
from bot.interactions.decorators import command
from bot.interactions.options import Option, Suggestions
from bot.interactions.replies import Reply, Say, Whisper
from bot.models.party import Member
from bot.play.candidates import Candidate, pick, suggestions
from bot.play.characters.actors import owned, party_members, suggest_characters
from bot.play.seat.recap import where_we_are
from bot.store import party
from rules.errors import Refusal


def _removable(ctx: Context, members: list[Member]) -> list[Candidate[Member]]:
    return _candidates([x for x in members if ctx.is_gm or x.user_id == ctx.user.user_id])


def _candidates(members: list[Member]) -> list[Candidate[Member]]:
    return [Candidate(x, x.character_id, x.sheet.name, [x.sheet.name]) for x in members]


async def _suggest_removable(ctx: Context, _filled: Mapping[str, Any]) -> Suggestions:
    return suggestions(_removable(ctx, await party_members(ctx)))


class Party(commands.GroupCog, name="party", description="The characters who are playing here"):
    """The /party commands."""

    @command(
        "Show where we are: the party, the clock, open chains and the latest note",
        changes=False,
        private=True,
    )
    async def show(self, ctx: Context) -> Reply:
        return [Whisper(await where_we_are(ctx))]

    @command("Put one of your characters in the party, where the GM can roll for them")
    async def add(
        self,
        ctx: Context,
        character: Annotated[str, Option("Which of your characters", suggest=suggest_characters)],
    ) -> Reply:
        number, sheet = pick(await owned(ctx), character, "character of yours")
        if ctx.is_gm:
            raise Refusal("The GM's own sheets are NPCs, and do not join the party.")
        await party.join(ctx.db, ctx.channel, number)
        return [Say(note(f"{sheet.name} is in the party."))]

    @command("Take a character out of the party (their player or the GM)")
    async def remove(
        self,
        ctx: Context,
        character: Annotated[str, Option("Which character", suggest=_suggest_removable)],
    ) -> Reply:
        members = await party_members(ctx)
        removable = _removable(ctx, members)
        try:
            member = pick(removable, character, "character in the party that you can remove")
        except Refusal:
            other = pick(_candidates(members), character, "character in the party")
            raise Refusal(f"Only the player of {other.sheet.name} or the GM can do that.") from None
        await party.leave(ctx.db, ctx.channel, member.character_id)
        return [Say(note(f"{member.sheet.name} has left the party."))]
