"""Answers reach the right people, once, by the means that Discord documents."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import pytest
from discord import http

from bot.interactions import latest_cards, responder
from tests.e2e.helpers import CALLBACK, FOLLOW_UP, POST, turn_on
from tests.loopback import ALICE, BOB, BOT, CHANNEL, GM, Fault
from tests.process import until

pytestmark = pytest.mark.usefixtures("client")


@pytest.fixture
def slow(monkeypatch):
    """Makes every interaction late enough to be deferred."""
    monkeypatch.setattr(responder, "DEFER_AFTER", 0)


@pytest.fixture
def play(discord, client):
    """Sends a line or a press, and returns it once the bot has sent all that it will."""

    async def play(what, by=ALICE, **overrides):
        sent = discord.command(what, by, **overrides) if isinstance(what, str) else what
        faults = sum(fault.times for fault in discord.faults)
        await discord.send(sent)
        await until(lambda: sent.callbacks or sum(x.times for x in discord.faults) < faults)
        await until(lambda: not client.dispatcher._in_hand, 120)
        return sent

    return play


def privacy(interaction):
    return [message.private for message in interaction.messages]


async def test_a_placeholder_of_the_right_privacy_becomes_the_answer(play, slow):
    for line, private in (("/check", False), ("/check visibility:private", True)):
        sent = await play(line)
        assert sent.callbacks == [5] and sent.messages == [sent.original]
        assert (sent.original.private, sent.original.deleted) == (private, False)


async def test_a_public_card_follows_a_private_placeholder_which_then_goes(discord, play, slow):
    sent = await play("/roll 1d1+40")
    assert sent.original.private and sent.original.deleted
    assert privacy(sent) == [False] and "41" in sent.messages[0].text and not discord.posts


async def test_a_refusal_stays_out_of_a_public_placeholder(play, slow):
    sent = await play("/check rolled:7")
    assert privacy(sent) == [True] and "cannot show" not in sent.original.text
    assert sent.original.deleted


async def test_if_the_public_placeholder_cannot_be_edited_nothing_private_is_sent(
    discord, play, slow
):
    discord.faults = [Fault("PATCH /webhooks/*", 403, 50001, times=9)]
    assert (await play("/check rolled:7")).messages == []


async def test_a_deferred_mention_is_a_new_message_since_an_edit_pings_nobody(play, slow):
    sent = await play("/gm transfer player:Bob")
    (card,) = sent.messages
    assert card is not sent.original and card.body["allowed_mentions"]["users"] == [BOB]


async def test_no_secret_is_deferred_in_public(play, slow):
    await play("/gm claim", GM)
    await play("/saved add name:sneak expression:2d6 private")
    await play("/chain start visibility:private")
    for line, by in [
        ("/opposed player player:Bob rolled:6 5", ALICE),
        ("/roll 2d6 private", ALICE),
        ("/roll sneak", ALICE),
        ("/chain roll", ALICE),
        ("/check visibility:blind rolled:6 5", GM),
        ("/timer add name:Potion turns:7 secret:true", GM),
    ]:
        assert (await play(line, by)).original.private, line


async def test_the_latest_card_is_edited_and_an_older_one_replaced(discord, play, monkeypatch):
    (card,) = (await play("/turn show")).messages
    press = await play(discord.press(card, "Next turn"))
    assert (press.callbacks, press.messages, turn_on(card)) == ([7], [card], 1)

    monkeypatch.setattr(responder, "DEFER_AFTER", 0)
    await play("/check visibility:private")
    press = await play(discord.press(card, "Next turn"))
    assert (press.callbacks, press.messages, turn_on(card)) == ([6], [card], 2)

    for line in ("/check", "/roll d6"):
        await play(line)
        old, (card,) = card, (await play(discord.press(card, "Next turn"))).messages
        assert card is not old and "Next turn" not in str(old.body["components"])

    (card,) = (await play("/turn show")).messages
    assert (await play(discord.press(card, "Next turn"))).messages == [card]
    monkeypatch.setattr(latest_cards, "LIVE_FOR", timedelta())
    assert (await play(discord.press(card, "Next turn"))).messages != [card]


async def test_what_automod_blocks_is_not_posted_and_its_author_is_told(discord, play, monkeypatch):
    discord.blocked_word = "zounds"
    for defer_after in (60, 0):
        monkeypatch.setattr(responder, "DEFER_AFTER", defer_after)
        for line in ("/check label:zounds", "/roll 2d6 # zounds"):
            sent = await play(line)
            (told,) = sent.messages
            assert told.private and "AutoMod" in told.text and "saved" in told.text
            assert not sent.placeholder
    assert discord.posts == []


async def test_a_roll_that_discord_forces_private_says_so(discord, play, monkeypatch):
    for defer_after in (60, 0):
        monkeypatch.setattr(responder, "DEFER_AFTER", defer_after)
        for line, is_told in (("/check", True), ("/check visibility:private", False)):
            sent = discord.command(line)
            sent.forced_private = True
            card, *notes = (await play(sent)).messages
            assert "Effect" in card.text
            assert ["to you alone" in x.text for x in notes] == ([True] if is_told else [])


async def test_a_dm_is_tried_again_and_arrives_once(discord, play, monkeypatch):
    monkeypatch.setattr(responder, "_RETRY_AFTER", (0, 0))
    await play("/gm claim", GM)
    for fault in (Fault(POST, 503, times=2), Fault(POST, 503, late=True), Fault(POST, 400, 40003)):
        discord.posts.clear()
        discord.faults = [fault]
        await play("/roll 1d1+40 visibility:blind")
        assert [(x.channel_id, "41" in x.text) for x in discord.posts] == [(GM, True)]


@pytest.mark.parametrize("status", [500, 502, 503, 504])
async def test_a_dm_is_tried_five_times_in_all(discord, play, monkeypatch, status):
    await play("/gm claim", GM)
    monkeypatch.setattr(responder, "_RETRY_AFTER", (0,) * len(responder._RETRY_AFTER))
    hurried = SimpleNamespace(**vars(asyncio) | {"sleep": lambda _: asyncio.sleep(0)})
    monkeypatch.setattr(http, "asyncio", hurried)
    discord.faults = [Fault(POST, status, times=100)]
    await play("/roll 1d1+40 visibility:blind")
    assert discord.faults[0].times == 95


async def test_a_post_that_is_refused_in_an_unknown_channel_comes_as_text(discord, play):
    await play("/gm claim", GM)
    await play("/settings set wandering_every:1 wandering_chance:6", GM)
    await play("/turn next")
    discord.faults = [Fault(POST, 403, 50013)]
    await play(discord.press(discord.posts[-1], "Fight on paper", GM))
    (card,) = [x for x in discord.posts if x.channel_id == CHANNEL]
    assert "A fight takes the turn" in card.body["content"]


async def test_an_answer_whose_confirmation_is_lost_is_not_posted_again(discord, play):
    """Discord acts on the first try, and discord.py's second comes after the deadline."""
    discord.faults = [Fault(CALLBACK, 503, late=True), Fault(CALLBACK, 404, 10062)]
    assert privacy(await play("/check")) == [False] and discord.posts == []


async def test_a_saved_private_roll_that_misses_the_deadline_comes_by_dm(discord, play):
    for line in ("/roll 1d1+40 visibility:private", "/check rolled:7"):
        discord.faults = [Fault(CALLBACK, 404, 10062)]
        await play(line)
    (dm,) = discord.posts
    assert dm.channel_id == ALICE and "41" in dm.text and "it is saved" in dm.text


async def test_a_failed_dm_is_blamed_on_its_cause(discord, play, monkeypatch):
    monkeypatch.setattr(responder, "_RETRY_AFTER", ())

    async def advice(status, code):
        discord.faults = [Fault(POST, status, code)]
        return (await play("/gm claim", GM)).messages[-1].text

    missing = await advice(403, 50278)
    assert f"client_id={BOT}" in missing and "privacy" not in missing
    await discord.add_bot_to_server()
    assert "privacy settings" in await advice(403, 50007)
    assert "just now" in await advice(503, 0)


async def test_a_file_that_cannot_be_sent_is_explained(discord, play):
    *_, csv = (await play("/odds table")).messages
    assert csv.body["files"] and not csv.body.get("embeds")

    discord.faults = [Fault(FOLLOW_UP, 400, 50035, times=1)]
    texts = [x.text for x in (await play("/odds table")).messages]
    assert sum("would not take the chart or file" in text for text in texts) == 1

    (card,) = (await play("/odds table", app_permissions=str(1 << 14))).messages
    assert "Attach Files" in card.text

    for why, limits in [
        ("would not take", {"attachment_size_limit": 10}),
        ("Attach Files", {"app_permissions": "0"}),
    ]:
        await play("/character add sheet:Wren, thief 3")
        (card,) = (await play("/character remove character:Wren", **limits)).messages
        assert card.private and "Wren" in card.text and why in card.text


async def test_a_form_with_optional_menus_opens(discord, play):
    await play("/character add sheet:Orla 7A8696 Pilot-2")
    (chain,) = (await play("/chain roll", channel_id=CHANNEL)).messages
    form = (await play(discord.press(chain, "Next link"))).data
    menus = [x["component"] for x in form["components"] if x["component"]["type"] == 3]
    assert any(not menu["required"] for menu in menus)


async def test_an_upload_is_downloaded_and_read(play):
    (card,) = (await play("/character import", file=b"Wren, thief 3")).messages
    assert "Wren" in card.text
