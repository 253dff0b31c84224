"""A co-GM holds the seat without owning it, and keeps nothing of it when removed."""

import pytest

from bot.store import user_data

THUG = "/character add npc:true sheet:Thug 777777 Stealth-1"
ORLA = "/character add sheet:Orla 777777 Recon-1"


@pytest.fixture
async def co_gm(gm, bob):
    await gm("/gm add player:Bob")
    return bob


def readers(seen):
    return {dm.only_for for dm in seen.dms}


async def test_a_co_gm_is_announced_reads_the_secrets_and_gets_the_dms(gm, alice, bob):
    await alice(ORLA)
    earlier = (await alice("/roll recon blind # the dock")).card
    seen = await gm("/gm add player:Bob")
    assert "is now a co-GM" in seen.card.text and readers(seen) == {bob.id}
    assert "Co-GM:" in (await alice("/gm show")).private
    assert "Effect" in (await bob.press("GM view", earlier)).private
    for page in ("/log show", "/gm secrets"):
        assert "Effect" in (await bob(page)).private
    assert readers(await alice("/roll 2d6 blind")) == {gm.id, bob.id}
    assert readers(await bob("/roll 2d6 private")) == {gm.id}
    assert readers(await gm("/roll 2d6 private")) == {bob.id}


async def test_a_co_gm_runs_the_party_and_the_clock_under_the_gms_reach(gm, alice, co_gm):
    await alice(ORLA)
    await gm("/table add name:Vermin", file=("v.txt", b"Rats\nRats again"))
    await gm("/table wandering table:Vermin")
    assert "Orla" in (await co_gm("/roll party: recon")).card.text
    await co_gm("/timer add name:Flood turns:9 hidden:true")
    assert "Flood" in str(await gm.suggestions("timer remove", "timer"))
    seen = await co_gm("/turn encounter")
    assert "Rats" in seen.whisper.text
    dm = next(x for x in seen.dms if x.only_for == co_gm.id)
    assert "can go on" in (await co_gm.press("Let them continue", dm)).card.text


@pytest.mark.parametrize(
    "line",
    [
        "/gm claim",
        "/gm release",
        "/gm transfer player:Alice",
        "/gm add player:Alice",
        "/table wandering",
    ],
)
async def test_a_co_gm_cannot_change_the_seat_or_the_wandering_table(game, co_gm, line):
    before = await game.rows("channels", "co_gms", "wandering_tables")
    assert "GM" in (await co_gm(line)).private
    assert await game.rows("channels", "co_gms", "wandering_tables") == before


@pytest.mark.parametrize("visibility", ["private", "blind"])
@pytest.mark.parametrize(
    "line",
    [
        "/roll 2d6 {} # xyzzy",
        "/roll thug: stealth {} # xyzzy",
        "/roll thug x2: stealth {} # xyzzy",
        "/roll thug: stealth vs +1 {} # xyzzy",
        "/roll thug: stealth chain {} # xyzzy",
    ],
)
async def test_removal_ends_their_own_secrets_and_their_old_buttons(
    game, gm, co_gm, line, visibility
):
    await co_gm(THUG)
    cards = [x for x in await co_gm(line.format(visibility)) if x.only_for in (None, co_gm.id)]
    await gm("/gm remove player:Bob")
    for page in ("/log show", "/gm secrets", "/chain show"):
        assert "xyzzy" not in str([x.text for x in await co_gm(page)])
    assert "xyzzy" in (await gm("/log show")).private
    export = (await co_gm("/privacy export")).whisper.files[0][1].decode()
    assert "🎲" not in export and "\\ud83c" not in export
    before = await game.rows("log", "scenes")
    # Anyone may add a link to a blind chain.
    for card, label in ((x, y) for x in cards for y in x.labels):
        if not ("chain" in line and visibility == "blind" and label in ("Next link", "Help")):
            answer = await co_gm.press_again(label, card)
            assert "xyzzy" not in answer.private and not answer[0].buttons, label
    assert await game.rows("log", "scenes") == before


async def test_the_gms_amendment_tells_a_removed_co_gm_nothing(gm, co_gm):
    await co_gm(THUG)
    await co_gm("/roll thug: stealth private # xyzzy")
    await gm("/gm remove player:Bob")
    page = (await gm("/gm secrets")).whisper
    view = (await gm.press(page.labels[-1], page)).whisper
    await gm.press("Amend", view)
    assert {x.only_for for x in await gm.fill(modifier="+3")} == {gm.id}
    assert "xyzzy" not in (await co_gm("/log show")).private


async def test_what_they_rolled_as_a_player_is_theirs_again(gm, bob):
    await bob("/roll 2d6 private # mine")
    await gm("/gm add player:Bob")
    assert "no longer a co-GM" in (await bob("/gm remove player:Bob")).card.text
    assert "mine" in (await bob("/log show")).private


@pytest.mark.parametrize("line", ["/gm release", "/gm transfer player:Alice"])
async def test_a_change_of_seat_removes_them_and_says_so(game, gm, co_gm, line):
    await gm("/gm claim")
    assert "Co-GM" in (await gm("/gm show")).private
    assert "no longer a co-GM" in (await gm(line)).publics[1].text
    assert await game.rows("co_gms") == {"co_gms": []}


async def test_a_thread_inherits_them_with_the_seat(game, gm, alice, bob):
    thread = game.thread()
    assert "parent:True" in (await gm.at(thread)("/gm add player:Bob")).private
    await gm.at(thread)("/gm add player:Bob parent:true")
    assert readers(await alice.at(thread)("/roll 2d6 blind")) == {gm.id, bob.id}
    await gm.at(thread)("/gm transfer player:Alice")
    assert "Only the GM" in (await bob.at(thread)("/turn reset")).private
    assert "new delve" in (await bob("/turn reset")).card.text


async def test_a_fourth_a_bot_and_a_repeat_are_refused(game, gm, alice, co_gm):
    guild = game.server.guild
    third, fourth = (guild.add_member(game.env.create_user(x)) for x in ("Cy", "Di"))
    await gm("/gm add player:Alice")
    await gm("/gm add", player=third)
    robot = guild.add_member(game.env.create_user("Robot", bot=True))
    before = await game.rows("co_gms")
    assert "3 co-GMs at most" in (await gm("/gm add", player=fourth)).private
    assert "is a bot" in (await gm("/gm add", player=robot)).private
    assert "already runs" in (await gm("/gm add player:Bob")).private
    assert "A co-GM cannot" in (await alice("/gm remove player:Bob")).private
    assert await game.rows("co_gms") == before


async def test_erasing_a_co_gm_removes_what_they_typed(game, gm, co_gm):
    await co_gm("/timer add name:xyzzy turns:9 hidden:true")
    await co_gm("/roll 2d6 blind # xyzzy")
    await user_data.erase_user(game.database, co_gm.id)
    stored = str(await game.rows())
    assert "xyzzy" not in stored and str(co_gm.id) not in stored


async def test_a_removed_co_gm_cannot_add_the_effect_of_their_secret_check(gm, co_gm):
    await co_gm("/roll recon 1 private")
    assert "With Effect +1" in (await co_gm("/roll 1d6+effect private")).whisper.text
    await gm("/gm remove player:Bob")
    assert "which you have left" in (await co_gm("/roll 1d6+effect private")).private


async def test_a_co_gm_who_is_handed_the_seat_is_not_said_to_be_removed(gm, co_gm):
    assert "is the GM here" in (await gm("/gm transfer player:Bob")).card.text
