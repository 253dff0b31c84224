"""How long the bot is held up by the worst line or suggestion of the largest table."""

import asyncio

from bot.play.characters.adding import MAX_CHARACTERS
from bot.readers.line.values import MAX_GROUP
from cogs.saved import MAX_SAVED
from rules.random_tables.table import MAX_TABLES
from tests import largest
from tests.benchmarks.live import CHECK, furnish, running, timed
from tests.loopback import BOB, CHANNEL, GM

BUSY = CHANNEL + 1


async def crowd(discord):
    """A full party of full sheets, and a GM with all the sheets, saved rolls and tables allowed."""
    await discord.ask("/gm claim", GM, BUSY)
    for number in range(MAX_GROUP + MAX_CHARACTERS):
        who, sheet = BOB if number < MAX_GROUP else GM, largest.sheet(number).encode()
        await discord.ask("/character import", who, BUSY, file=sheet)
        if who == BOB:
            await discord.ask("/roll d6", BOB, BUSY)
    for ending in largest.ENDINGS[:MAX_SAVED]:
        await discord.ask(f"/saved add name:sealth {ending} expression:2d6", GM, BUSY)
    for ending in largest.ENDINGS[:MAX_TABLES]:
        await discord.ask(f"/table add name:stelth {ending}", GM, BUSY, file=b"1 Rats\n2 Bats")
    assert largest.name(MAX_GROUP - 1) in (await discord.ask("/roll party: +1", GM, BUSY)).text
    rolled = await discord.ask(f"/roll stelth {ending}", GM, BUSY)
    assert "ats" in rolled.text, rolled.text


async def worst_lines(report):
    """The longest that another channel's /check waits when it comes just behind each line."""
    async with running() as discord:
        await furnish(discord)
        await crowd(discord)
        for name, make, lines in (
            ("line", discord.command, largest.LINES),
            ("suggestion", discord.typing, [x[:90] for x in largest.LINES]),
        ):
            waits = []
            for line in lines:
                sent = await discord.send(make(f"/roll expression:{line}", GM, BUSY))
                answer = asyncio.create_task(sent.answer())
                while not answer.done():
                    waits.append((await timed(discord, CHECK), line))
                await answer
            longest, line = max(waits)
            figure = f"{longest:.0f} ms, behind {line[:30]!r}…"
            report(f"Longest wait during the worst {name} of {len(lines)}", figure, longest <= 250)
