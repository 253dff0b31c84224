"""Which characters are in each channel's party, and which GMs may reach them."""

from sqlalchemy import delete, insert, select, text

from bot.models.party import Member
from bot.store.channels import Channel
from bot.store.characters import cached_sheet
from bot.store.engine import Connection
from bot.store.tables import characters, party
from rules.player import NOBODY

_JOIN = text(
    "INSERT INTO party (channel_id, character_id, gm_id, present)"
    " VALUES (:channel, :character, :gm, true)"
    " ON CONFLICT (channel_id, character_id, gm_id) DO UPDATE SET present = true"
)
_HAND_OVER = text(
    "INSERT INTO party (channel_id, character_id, gm_id, present)"
    " SELECT channel_id, character_id, CAST(:new AS BIGINT), present FROM party"
    " WHERE channel_id = :channel AND gm_id = :old AND present ON CONFLICT DO NOTHING"
)


async def members(db: Connection, channel: Channel) -> list[Member]:
    """The party, by name. A thread has its parent's, less those that it has removed."""
    rows = (
        await db.execute(
            select(party, characters.c.user_id, characters.c.sheet)
            .join(characters, characters.c.id == party.c.character_id)
            .where(party.c.channel_id.in_([channel.id, channel.parent_id or channel.id]))
        )
    ).all()
    removed = {x.character_id for x in rows if x.channel_id == channel.id and not x.present}
    present = [x for x in rows if x.present and x.character_id not in removed]
    found = [
        Member(
            character_id=character_id,
            user_id=row.user_id,
            sheet=cached_sheet(row.sheet),
            gm_ids=frozenset(x.gm_id for x in present if x.character_id == character_id),
        )
        for character_id, row in {x.character_id: x for x in present}.items()
    ]
    return sorted(found, key=lambda x: (x.sheet.name.casefold(), x.character_id))


async def join(db: Connection, channel: Channel, character_id: int) -> None:
    """Put a character in the party, within reach of the GM who is seated now."""
    here = (party.c.channel_id == channel.id) & (party.c.character_id == character_id)
    await db.execute(delete(party).where(here, ~party.c.present))
    await db.execute(
        _JOIN, {"channel": channel.id, "character": character_id, "gm": channel.gm_id or NOBODY}
    )


async def leave(db: Connection, channel: Channel, character_id: int) -> None:
    """Take a character out of the party. A thread remembers that, or it would inherit it again."""
    here = (party.c.channel_id == channel.id) & (party.c.character_id == character_id)
    await db.execute(delete(party).where(here))
    if channel.parent_id:
        await db.execute(
            insert(party).values(
                channel_id=channel.id, character_id=character_id, gm_id=NOBODY, present=False
            )
        )


async def hand_over(db: Connection, channel_id: int, old_gm_id: int, new_gm_id: int) -> None:
    """Let a new GM reach the characters that the old one could."""
    await db.execute(_HAND_OVER, {"channel": channel_id, "old": old_gm_id, "new": new_gm_id})
