import asyncio

from bot.demo.console import Console
from bot.demo.server import NextDice, offline_bot, offline_server
from bot.interactions import responder


async def test_a_form_shows_its_menus_and_takes_line_breaks(game):
    obey = Console(game.server, NextDice()).obey
    assert "sheet:" in await obey("/character add")
    assert "Not sent" in await obey("fill shet:Tamsin")
    assert "Astrogation" in await obey(r"fill sheet:Tamsin\nAstrogation-1")
    assert (await obey("suggest /check skill:astro")).startswith("Astrogation")
    await obey("/chain roll")
    assert "[Average 8+] | Difficult 10+" in await obey("press Next link")
    assert "Difficult 10+" in await obey("fill difficulty:diff")


async def test_an_edit_is_printed_unless_it_only_retires_a_card(game, gm):
    obey = Console(game.server, NextDice(), "GM").obey
    await obey("/turn next note:Onward")
    assert "edited" not in await obey("press Next turn")
    await obey("/privacy delete")
    assert "Deleted" in await obey("press Delete everything")


async def test_a_slow_command_is_answered_after_the_clock_has_jumped(game, alice, monkeypatch):
    """Its deferral sets the offline clock going, and that must not replay a year's upkeep."""
    monkeypatch.setattr(responder, "DEFER_AFTER", 0.001)
    game.env.settle_timeout = 10
    game.wait(365 * 24 * 3600)
    before = len(game.env.http_requests)
    assert "Total 8" in (await alice("/roll 2d6")).card.text
    await game.env.advance_time(1)
    assert sum(x.path.endswith("/guilds") for x in game.env.http_requests[before:]) == 1


async def test_a_slow_start_does_not_change_anyones_id(database):
    async def ids(pause):
        bot = offline_bot(database, NextDice())
        set_up = bot.setup_hook

        async def slowly():
            await set_up()
            await asyncio.sleep(pause)

        bot.setup_hook = slowly
        async with offline_server(bot) as server:
            return server.channel.id, [person.id for person in server.people.values()]

    assert await asyncio.create_task(ids(0.1)) == await asyncio.create_task(ids(0))
