"""The least that a durable dice bot can do: one SQLAlchemy insert, then one embed."""

import os
import random

import discord
from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, event, insert
from sqlalchemy.ext.asyncio import create_async_engine

from tests.launch import point_at_loopback

rolls = Table("floor_rolls", MetaData(), Column("id", BigInteger), Column("total", Integer))
INSERT = insert(rolls)


def make_engine(address):
    engine = create_async_engine(f"sqlite+aiosqlite:///{address}", pool_size=1, max_overflow=0)

    @event.listens_for(engine.sync_engine, "connect")
    def durable(connection, _record):
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    return engine


class Floor(discord.Client):
    async def setup_hook(self):
        self.engine = make_engine(os.environ["STARDELVE_DATABASE_URL"])
        async with self.engine.begin() as db:
            await db.run_sync(rolls.metadata.create_all)
        tree = discord.app_commands.CommandTree(self)

        @tree.command()
        async def check(interaction: discord.Interaction):
            total = random.randint(1, 6) + random.randint(1, 6)
            async with self.engine.begin() as db:
                await db.execute(INSERT, {"id": interaction.id, "total": total})
            await interaction.response.send_message(embed=discord.Embed(title=f"Rolled {total}"))

        await tree.sync()


if __name__ == "__main__":
    point_at_loopback()
    Floor(intents=discord.Intents(guilds=True)).run(os.environ["STARDELVE_TOKEN"], log_handler=None)
