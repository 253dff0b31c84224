"""A new server, whose GM's seat is empty; and which of a GM's DMs make a sound."""

import pytest

TAKE = "Take the seat"


async def test_help_offers_the_seat_only_while_it_can_be_taken(game, alice, bob):
    assert TAKE not in (await alice.in_dms()("/help"))[0].labels
    first = (await alice("/help")).whisper
    assert "Traveller" in first.text and "dungeons" in first.text and first.labels[0] == TAKE
    second = (await game.gm("/help")).whisper
    assert f"<@{alice.id}> is the GM" in (await alice.press(TAKE, first)).card.text
    # Not even Manage Channels unseats her by a button that was offered before.
    assert f"<@{alice.id}> is the GM" in (await game.gm.press(TAKE, second)).private
    assert TAKE not in (await bob("/help")).whisper.labels


@pytest.mark.parametrize(
    "line", ["/roll open locks", "/roll listen", "/roll search", "/turn encounter"]
)
async def test_what_a_gm_would_have_kept_secret_says_why_it_was_not(game, alice, line):
    await alice("/character add sheet:Wren, thief 3")
    card = (await alice(line)).card
    assert "Not secret, since the GM's seat is empty" in card.text
    await game.gm.press(TAKE, card)
    seen = await (game.gm if "turn" in line else alice)(line)
    assert seen.dm and not any("Not secret" in x.text or TAKE in x.labels for x in seen)


async def test_a_wandering_monster_says_so_and_a_quiet_turn_does_not(alice):
    assert TAKE not in (await alice("/turn next")).card.labels
    assert TAKE in (await alice.press("Next turn", dice=[1])).card.labels


@pytest.mark.parametrize("line", ["/roll climb public", "/roll force door", "/roll 2d6"])
async def test_an_open_roll_offers_nothing(alice, line):
    await alice("/character add sheet:Wren, thief 3")
    assert TAKE not in (await alice(line)).card.labels


@pytest.mark.parametrize("line", ["/roll 2d6 blind", "/check visibility:blind", "/roll party: +1"])
async def test_a_refusal_for_want_of_a_gm_offers_the_seat(alice, line):
    assert (await alice(line)).whisper.labels == [TAKE]


@pytest.mark.parametrize(
    ("who", "line", "is_silent"),
    [
        ("gm", "/roll 2d6 blind", True),
        ("gm", "/turn encounter", False),
        ("alice", "/roll 2d6 blind", False),
    ],
)
async def test_a_dm_that_repeats_what_the_gm_was_shown_is_silent(game, gm, who, line, is_silent):
    dm = (await getattr(game, who)(line)).dm
    flags = game.env.backend.get_message(dm.channel_id, dm.id).flags
    assert bool(flags & 1 << 12) is is_silent
