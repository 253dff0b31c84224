"""The page's server, with no browser."""

from contextlib import asynccontextmanager
from datetime import datetime

import aiohttp
import pytest

from bot.cards.markdown import escape
from bot.demo.markup import Markup
from bot.demo.ready_table import EXAMPLES
from tests.browser import served


@asynccontextmanager
async def visit(ready=True):
    async with served(ready) as (_, url), aiohttp.ClientSession(url) as client:
        yield client


async def command(client, person, line, **more):
    action = {"do": "command", "person": person, "line": line, **more}
    return await (await client.post("api/act", json=action)).json()


# A phrase that someone is shown, by the example's title, when every die shows 4.
EXPECTED = {
    "Roll a check": "Total 12 against 10+",
    "Pick a lock": "Wren · Open Locks · Success · 1 turn",
    "Roll in secret": "Kesh Adair",
    "Pass a turn": "Wren's torch",
    "Meet a monster": "Skeletons",
    "Sneak past guards": "Guard 4",
    "Paste a stat block": "Morale 6",
    "Light the last torch": "no torches left",
    "Start a fight": "A fight begins: Guard ×4",
    "See the odds": "to succeed",
    "Help": "`/",
}


@pytest.mark.parametrize("examples", [EXAMPLES, EXAMPLES[::-1]], ids=["in order", "backwards"])
async def test_every_thing_to_try_works(examples):
    async with served() as (host, _):
        server = host.session.server
        assert all(not x["messages"] for x in host.session.state()["people"])
        for example in examples:
            seen = await server.command(server.people[example.person], example.line)
            text = "\n".join(shown.text for shown in seen)
            assert EXPECTED[example.title] in text, example.line


async def test_it_answers_only_its_own_page_on_loopback():
    async with visit(ready=False) as client:
        page = await client.get("")
        assert page.url.host == "127.0.0.1"
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        action = {"do": "command", "person": "Bob", "line": "/roll 1d6"}
        for headers in (
            {"Origin": "http://other.invalid"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Host": f"other.invalid:{page.url.port}"},
            {"Sec-Fetch-Site": "cross-site"},
        ):
            assert (await client.post("api/act", json=action, headers=headers)).status == 403
            assert (await client.get("api/state", headers=headers)).status == 403
        assert "1d6" not in await (await client.get("api/state")).text()
        own = {"Origin": str(page.url.origin())}
        assert "1d6" in await (await client.post("api/act", json=action, headers=own)).text()
        assert (await client.get("..%2Fweb.py")).status == 404


async def test_what_cannot_be_sent_is_explained(tmp_path):
    (tmp_path / "pim.txt").write_text("Pim, thief 2")
    async with visit(ready=False) as client:
        for person, line, more, words in [
            ("Bob", "hello", {}, "start with a slash"),
            ("Bob", "/chek", {}, "no such command"),
            ("Eve", "/help", {}, "must be one of"),
            ("Bob", "/roll", {}, "expression"),
            ("Bob", f"/character import {tmp_path / 'pim.txt'}", {}, "Attach the file"),
            ("Bob", "/help", {"upload": {"name": "a", "data": ""}}, "takes no file"),
            ("Bob", None, {}, "cannot read that request"),
        ]:
            assert words in (await command(client, person, line, **more))["error"]


async def test_suggestions_complete_commands_options_and_values():
    async with visit() as client:
        for typed, first in [
            ("/rol", "/roll "),
            ("/nex", "/turn next "),
            ("/help ", "/help topic:"),
            ("/check boo", "/check boons:"),
            ("/check modifier:1 visib", "/check modifier:1 visibility:"),
            ("/check modifier:1 skill:pil", "/check modifier:1 skill:Pilot ⟨level 2⟩"),
            ("/odds check share:t", "/odds check share:True "),
            ("/opposed player b", "/opposed player @Bob "),
            ("/roll 2d6", "/roll 2d6"),
        ]:
            answer = await client.post("api/suggest", json={"person": "Alice", "line": typed})
            assert (await answer.json())[0]["line"] == first


async def test_markdown_is_drawn_as_discord_draws_it(game):
    html = Markup(game.server.screen).html
    assert html(f"**a** ~~1~~ <@{game.bob.id}>\n-# b\n```\n<i>\n```") == (
        '<div class="line"><strong>a</strong> <s>1</s> <span class="mention">@Bob</span></div>'
        '<div class="subtext">b</div><pre>&lt;i&gt;</pre>'
    )
    for typed in ("<script>", f"<@{game.bob.id}>", "# *a*", "[a](http://a.invalid)", "- `a`"):
        shown = typed.replace("<", "&lt;").replace(">", "&gt;")
        assert html(escape(typed)) == f'<div class="line">{shown}</div>'
    assert "<a" not in html("[a](javascript:alert(1))") and "<b>" not in html("<b>")


async def test_the_log_has_todays_time():
    async with visit(ready=False) as client:
        before = f"{datetime.now():%Y-%m-%d %H:%M}"
        await command(client, "Alice", "/roll 1d6")
        shown = str(await command(client, "Alice", "/log show"))
        assert before in shown or f"{datetime.now():%Y-%m-%d %H:%M}" in shown


async def test_a_double_tap_gets_the_bots_own_answer():
    async with visit(ready=False) as client:
        (card,) = (await command(client, "Alice", "/turn next"))["people"][0]["messages"]
        button = next(x["id"] for x in card["rows"][0] if x["label"] == "Next turn")
        press = {"do": "press", "person": "Alice", "message": card["id"], "button": button}
        for _ in range(2):
            state = await (await client.post("api/act", json=press)).json()
        assert "out of date" in str(state) and "Turn 3" not in str(state)
        never = await client.post("api/act", json=press | {"button": "turn.undo:1"})
        assert never.status == 422
