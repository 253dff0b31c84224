"""A line whose opponent is another player's character, which that player must answer."""

from bot.interactions.context import Context
from bot.models.party import Member
from bot.play.characters.actors import party_members
from bot.readers.line.values import CheckLine, Roller
from bot.readers.line.who import places_of
from rules.errors import Refusal
from rules.visibility import Visibility


async def challenged(ctx: Context, line: CheckLine, visibility: Visibility) -> Member | None:
    """The member of the party whom a line opposes, if the caller cannot roll for them."""
    who = line.opponent.who if line.opponent else None
    if not who or who.roller is not Roller.NPC or not who.name or who.is_group:
        return None
    members = [x for x in await party_members(ctx) if x.user_id != ctx.user.user_id]
    found = [members[n] for n in places_of(who.name, [x.sheet.name for x in members])]
    if len(found) > 1:
        both = " or ".join(x.sheet.name for x in found[:5])
        raise Refusal(f"“{who.name}” could be {both}. Say which.")
    if found and not ctx.audience(visibility).is_open:
        raise Refusal(
            f"{found[0].sheet.name} is a player's, who answers a challenge in the open. "
            f"Leave {visibility.value} out."
        )
    return found[0] if found else None
