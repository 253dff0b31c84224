"""Attacks and a Next in a full fight, beside an ordinary line, in the real process."""

import asyncio

from tests.benchmarks.live import LINE, SHEET, medians, running, timed
from tests.loopback import ALICE, CHANNEL, GM

WOUNDS = 500
# Nobody may fall in 300 rounds, so each hit does 1 point at most.
ARMED = "Hits 999, Armour 99"


async def fight(report):
    """One Traveller against 39 thugs, in a channel for each figure, after 500 wounds in each."""
    async with running() as discord:
        await discord.ask(f"/character add sheet:{SHEET}, Autopistol 3D-3, Armour 99", ALICE)
        await discord.ask(f"/character add npc:true sheet:Thug, {ARMED}, Melee-0, Club 2D", GM)
        await discord.ask(f"/character add npc:true sheet:Boss, {ARMED}, Melee-0, Club 2D", GM)
        cards = {}
        for channel_id in (CHANNEL, CHANNEL + 1, CHANNEL + 2):
            await discord.ask("/gm claim", GM, channel_id)
            await discord.ask("/party add character:Orla", ALICE, channel_id)
            await discord.ask("/fight foes:thug x35, boss x4", GM, channel_id)
            for n in range(WOUNDS):
                await discord.ask(
                    f"/character hurt points:1 character:thug {n % 35 + 1}", GM, channel_id
                )
            cards[channel_id] = await discord.ask("/fight", GM, channel_id)

        async def press(card, label):
            sent = await discord.send(discord.press(card, label, GM))
            answer = await sent.answer()
            await asyncio.sleep(0.003)
            return answer, sent.acknowledged_after * 1000

        async def timed_next():
            cards[CHANNEL + 1], ms = await press(cards[CHANNEL + 1], "Next")
            assert " is up" in cards[CHANNEL + 1].text
            return ms

        async def timed_foes():
            card = await discord.ask("/fight", GM, CHANNEL + 2)
            while "Boss is up" not in card.text:
                card, _ = await press(card, "Next")
            _, ms = await press(card, "Attack")
            await asyncio.sleep(0.02)
            return ms

        runs = [lambda: timed(discord, LINE), lambda: timed(discord, "/roll autopistol at thug 20")]
        line, *others = await medians([*runs, timed_next, timed_foes], rounds=300)
    report(f"{LINE}, median", f"{line:.2f} ms")
    names = ("An attack on a named target", "Next", "Four foes' Attack")
    for name, ms, limit in zip(names, others, (1.5, 1.25, 1.5), strict=True):
        figure = f"{ms:.2f} ms, {ms / line:.2f} times the line"
        report(f"{name} with 40 in the fight, median", figure, ms <= limit * line)
