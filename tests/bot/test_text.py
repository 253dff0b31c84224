"""People's text stays text, and the longest of it still fits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.cards.card import Card, Section, refusal
from bot.cards.markdown import escape, unescape
from bot.interactions import render
from bot.interactions.command_mentions import with_mentions
from bot.interactions.replies import Whisper
from rules.errors import Refusal, Unreadable
from rules.text import one_line

TRICKS = [
    "`code` **bold** __under__ ~~out~~ ||spoiler||",
    "@everyone @here <@&1> <#1> <t:1:R>",
    "[a](https://example.com) [b](https://example.com)",
    "# heading",
    "-# small",
    "> quote",
    "1. list",
    "100. list",
    "1) list",
    "'); DROP TABLE log; -- \\",
]


@given(
    st.sampled_from(TRICKS)
    | st.text("\\*_~`|<>[]()#-+.:@1a &;", min_size=1).map(one_line).filter(bool)
)
def test_escaped_text_reads_as_itself(text):
    opening, inline, _ = MarkdownIt().enable("strikethrough").parse(escape(text))
    assert (opening.type, [(x.type, x.content) for x in inline.children]) == (
        "paragraph_open",
        [("text", text)],
    )
    assert unescape(escape(text)) == text


@pytest.mark.parametrize("embeds", [True, False])
async def test_tricky_labels_show_as_typed_and_ping_nobody(game, alice, embeds):
    alice = alice.at(game.channel(embed_links=embeds))
    for trick in [*TRICKS, f"<@{game.bob.id}>"]:
        for line, option in [
            ("/check", "label"),
            ("/turn next", "note"),
            ("/timer add turns:1", "name"),
            ("/opposed npc", "npc"),
            ("/chain start", "name"),
        ]:
            card = (await alice(line, **{option: trick})).card
            assert trick[:23] in card.text and not card.pings
        await alice("/chain end")
    sent = [x.json.get("data", x.json) for x in game.env.http_requests if x.method == "POST"]
    assert {str(body["allowed_mentions"]) for body in sent} == {"{'users': [], 'parse': []}"}


async def test_what_no_database_can_hold_is_dropped(alice):
    assert "Alice · a bc ·" in (await alice("/check", label=" a\n b\x00\u202ec ")).card.text
    assert "blank" in (await alice("/timer add turns:1", name=" \u200b ")).private


@pytest.mark.parametrize(("filler", "embeds"), [("*", True), ("🎲", True), ("_", False)])
async def test_the_longest_of_everything_fits(game, filler, embeds):
    """simcord refuses a message that is over a limit, and then the answer would be missing."""
    gm = game.gm.at(game.channel(embed_links=embeds))
    name, label = f"N{filler * 58}N", filler * 100
    await gm("/gm claim")
    await gm(
        "/character import",
        file=("x", f'{{"stardelve": 1, "name": "{name}", "thief_level": 36}}'.encode()),
    )
    await gm("/chain start", name=name)
    for _ in range(30):
        card = (
            await gm("/chain assist skill_level:6 boons:1", skill=filler * 80, label=label)
        ).card
    assert "Next link takes +60" in card.text + "".join(data.decode() for _, data in card.files)
    assert "30 checks" in (await gm("/chain roll")).private
    for _ in range(25):
        await gm("/light add kind:lantern turns:9999", holder=name)
        await gm("/timer add turns:9999 secret:true", name=name)
    for number in range(10):
        seen = await gm(
            "/thief secret skill:Other chance:1 rolled:36", label=f"{number}{label[1:]}"
        )
        assert (seen if seen.publics else await gm.press("Keep both")).card
    assert (await gm("/turn next", note=filler * 200)).card.labels[0] == "Next turn"
    for seen in [await gm.press("GM view"), await gm("/gm secrets"), await gm("/log show")]:
        assert seen.whisper.text
    assert len(await gm.suggestions("thief end", "attempt")) == 10


@given(
    st.lists(st.text("a🎲\n", max_size=3).map(lambda text: text * 700), max_size=12), st.booleans()
)
def test_any_card_is_within_discords_limits_and_whole_in_a_file_if_cut(lines, embeds):
    parts = render.message(
        Card("t" * 300, lines, "h" * 300, sections=[Section("s", lines)] * 3), embeds
    )
    if embeds:
        embed = parts["embed"]
        assert len(embed) <= 6000 and len(embed.description) <= 4096 and len(embed.title) <= 256
        assert len(embed.fields) <= 25 and all(len(x.value) <= 1024 for x in embed.fields)
        shown = f"{embed.description}{embed.footer.text}"
    else:
        assert len(shown := parts["content"]) <= 2000
    assert ("cut short" in shown) == ("files" in parts)


@pytest.mark.parametrize("name", ["/help", "see /help", "Bo /help", "” /help “", "/\u202ehelp"])
def test_a_name_in_a_refusal_is_not_a_command_but_its_advice_is(name):
    said = f"{name} is not “{name}”. You can roll for Al or {name.removeprefix('see ')}. Use /help."
    (answer,) = with_mentions([Whisper(refusal(Refusal(said)))], {"help": 1})
    assert answer.card.lines[0].count("</") == 1 and answer.card.lines[0].endswith("</help:1>.")


async def test_no_name_is_a_command_in_public(alice):
    await alice("/character import", file=("x", b'{"stardelve": 1, "name": "Bo. Use /help"}'))
    card = (await alice("/party add character:Bo")).card
    assert "Bo. Use /help" in card.text and "</" not in card.markdown


def test_a_refusal_echoes_nothing_that_turns_its_text_round():
    typed = "\u202e2d\u061c6\u2067 ?"
    card = refusal(Unreadable(f"I can't read {typed}", typed, typed.index("?")))
    assert card.lines == ["I can't read 2d6 ?", "```\n2d6 ?\n    ^\n```"]
