"""An attack and a Next in a full fight, beside an ordinary line, in the real process."""

import asyncio

from tests.benchmarks.live import LINE, SHEET, medians, running, timed
from tests.loopback import ALICE, CHANNEL, GM


async def fight(report):
    """One Traveller against 39 thugs. Next is pressed in a second fight, where its card is live."""
    async with running() as discord:
        await discord.ask(f"/character add sheet:{SHEET}, Autopistol 3D-3", ALICE)
        await discord.ask("/character add npc:true sheet:Thug 777777 Melee-1, Club 2D", GM)
        for channel_id in (CHANNEL, CHANNEL + 1):
            await discord.ask("/gm claim", GM, channel_id)
            await discord.ask("/party add character:Orla", ALICE, channel_id)
            await discord.ask("/fight foes:thug x39", GM, channel_id)
        card = await discord.ask("/fight", GM, CHANNEL + 1)

        async def timed_next():
            nonlocal card
            sent = await discord.send(discord.press(card, "Next", GM))
            card = await sent.answer()
            assert " is up" in card.text
            await asyncio.sleep(0.003)
            return sent.acknowledged_after * 1000

        runs = [lambda: timed(discord, LINE), lambda: timed(discord, "/roll autopistol +1")]
        line, *others = await medians([*runs, timed_next], rounds=300)
    report(f"{LINE}, median", f"{line:.2f} ms")
    for name, ms in zip(("An attack", "Next"), others, strict=True):
        figure = f"{ms:.2f} ms, {ms / line:.2f} times the line"
        report(f"{name} with 40 in the fight, median", figure, ms <= 1.25 * line)
