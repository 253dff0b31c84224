"""Every example in /help, typed by one newcomer in the order in which it is given."""

import re

import pytest

from bot.cards.card import Tone
from bot.play.help import PAGES, Topic


def examples(topic):
    """Anything in backticks that is not a command is a line for /roll."""
    found = re.findall(r"`([^`]+)`", "\n".join(PAGES[topic]))
    return [x if x.startswith("/") else f"/roll {x}" for x in found]


def refusals(game, seen):
    stored = [game.env.backend.get_message(x.channel_id, x.id) for x in seen if x.only_for]
    embeds = [embed for message in stored for embed in message.embeds]
    return [x for x in embeds if x.get("color") == Tone.WAITING.value and "title" not in x]


@pytest.mark.parametrize(
    "topics",
    [list(Topic), *([Topic.START, x] for x in Topic if x not in (Topic.START, Topic.ODDS))],
    ids=lambda topics: "all" if len(topics) > 2 else topics[-1].value,
)
async def test_every_example_works_in_order_and_each_page_after_the_first(game, alice, bob, topics):
    for topic in topics:
        assert PAGES[topic][0] in (await alice("/help", topic=topic.value)).private
        if topic is Topic.GM:
            await bob("/character add sheet:Kit 777777 Recon-1")
        for example in examples(topic):
            seen = await alice(example)
            if example.startswith("/table add"):
                seen = await alice.fill(rows="1. Rats (2d6)\n2. A ghoul")
            assert seen and not refusals(game, seen), example


async def test_a_refusal_would_be_noticed(game, alice):
    assert refusals(game, await alice("/roll pilto"))
