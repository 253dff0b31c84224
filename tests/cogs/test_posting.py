"""A card that a press in the GM's DM sends to the table."""

import pytest


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("label", ["Fight on paper", "Let them continue"])
async def test_without_embed_links_it_is_text(game, label, in_thread):
    channel = game.channel(embed_links=False)
    channel = game.thread(channel) if in_thread else channel
    await game.env.settle()
    gm, alice = game.gm.at(channel), game.alice.at(channel)
    await gm("/gm claim")
    await gm("/settings set wandering_every:1 wandering_chance:6")
    dm = (await alice("/turn next")).dm
    (card,) = (await gm.press(label, dm)).publics
    assert card.channel_id == channel.id
    assert "Turn" in game.env.backend.get_message(channel.id, card.id).content
