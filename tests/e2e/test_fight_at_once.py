"""Presses that arrive together wound once, and take back once."""

import asyncio

from tests.loopback import GM


async def test_a_hit_pressed_for_two_targets_at_once_wounds_one(discord, client):
    await discord.ask("/gm claim", GM)
    await discord.ask("/fight foes:wolf x3, Hits 99, Armour 0, Melee-1, Bite 1D", GM)
    attack = await discord.ask("/roll wolf 3: bite +9 public", GM)
    asked = await (await discord.send(discord.press(attack, "Apply", GM))).answer()

    async def together(card, labels):
        presses = [discord.press(card, label, GM) for label in labels]
        await asyncio.gather(*map(discord.send, presses))
        return [await press.answer() for press in presses]

    async def hurt():
        return (await discord.ask("/fight", GM)).text.count("(hurt)")

    answers = await together(asked, ["Wolf 1", "Wolf 2"] * 10)
    assert sum("has been applied" in x.text for x in answers) == 19
    assert await hurt() == 1
    (result,) = (x for x in answers if "has been applied" not in x.text)
    answers = await together(result, ["Take back"] * 10)
    assert sum("has been taken back" in x.text for x in answers) == 9
    assert await hurt() == 0
