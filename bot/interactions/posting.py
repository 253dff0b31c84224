"""Sends a card to a channel, not as an answer, in whatever form the bot may use there."""

import discord

from bot.cards.card import Card
from bot.interactions import failures, render


async def post(
    client: discord.Client,
    channel_id: int,
    card: Card,
    permissions: discord.Permissions | None = None,
    nonce: str | None = None,
) -> discord.Message:
    """Post a card, as text if need be. `permissions` are the bot's there, if they are known."""
    channel = client.get_partial_messageable(channel_id)

    async def send(allowed: discord.Permissions) -> discord.Message:
        parts = render.message(card, allowed.embed_links, allowed.attach_files)
        parts["nonce"] = nonce
        return await channel.send(**parts)

    if permissions is None:
        permissions = _cached_permissions(client, channel_id)
    if permissions is not None:
        return await send(permissions)
    # An archived thread, or a channel on another process's shard, is not in the cache.
    try:
        return await send(discord.Permissions.text())
    except discord.Forbidden as error:
        if error.code != failures.MISSING_PERMISSIONS:
            raise
        return await send(discord.Permissions.none())


def _cached_permissions(client: discord.Client, channel_id: int) -> discord.Permissions | None:
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        return channel.permissions_for(channel.guild.me)
    return None
