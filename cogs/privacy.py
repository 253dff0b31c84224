"""/privacy: a person's own data."""

import asyncio
from dataclasses import replace

from discord.ext import commands

from bot.actions import Action
from bot.cards import exports
from bot.cards.card import note
from bot.cards.settings import confirm_deletion
from bot.handlers import button, command
from bot.messages import Edit, Reply, Whisper
from bot.store import log, people, saved
from bot.table import OUT_OF_DATE, Table
from rules.characters import uploads
from rules.errors import Refusal


class Privacy(commands.GroupCog, name="privacy", description="What is stored about you"):
    @command("Get a file of what is stored about you", changes=False, private=True, anywhere=True)
    async def export(self, table: Table) -> Reply:
        table.require_uploads()
        db, user_id = table.db, table.user.user_id
        document = {
            "user": str(user_id),
            "characters": [
                {"server": str(guild_id) if guild_id else None, "sheet": uploads.export(sheet)}
                for guild_id, sheet in await people.sheets(db, user_id)
            ],
            "saved_rolls": await saved.owned(db, user_id),
            "channels": await people.presence(db, user_id),
            "log": [
                {"channel": str(entry.channel_id), **exports.row(entry)}
                for entry in reversed(await log.by_user(db, user_id))
            ],
        }
        file = await asyncio.to_thread(
            exports.json_file, "stardelve.json", document, table.upload_limit
        )
        words = "This is what I hold about you, less any results that were kept from you."
        return [Whisper(replace(note(words), file=file))]

    @command(
        "Delete what is stored about you; asks first", changes=False, private=True, anywhere=True
    )
    async def delete(self, table: Table) -> Reply:
        return [Whisper(confirm_deletion(table.user.user_id))]

    @button(Action.FORGET_ME, anywhere=True)
    async def forget(self, table: Table, user_id: int) -> Reply:
        if user_id != table.user.user_id:
            raise Refusal(OUT_OF_DATE)
        await people.forget(table.db, user_id)
        return [Edit(note("Deleted. I hold nothing about you until you next use me."))]

    @button(Action.KEEP_ME, changes=False, anywhere=True)
    async def keep(self, table: Table) -> Reply:
        return [Edit(note("Nothing was deleted."))]
