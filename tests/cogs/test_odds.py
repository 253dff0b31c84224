import csv


def pictures(seen):
    return [name for shown in seen for name, data in shown.files if data.startswith(b"\x89PNG")]


async def test_every_answer_is_text_first_and_then_its_charts(game, alice):
    for line, words, names in [
        ("/odds check modifier:1", "58.3% to succeed", ["check.png"]),
        (
            "/odds chain links:0 8, 0 8",
            "33.3% that the last",
            ["chain-spread.png", "chain-maps.png"],
        ),
        ("/odds opposed modifier:2", "66.4% to win", ["opposed.png"]),
        ("/odds thief skill:Move Silently level:4", "1.94 turns on average", ["thief.png"]),
        ("/odds table", "L3 90.0% (2.00)", ["bx-net-chance.png", "bx-mean-turns.png"]),
    ]:
        seen = await alice(line)
        assert words in seen[0].text and not seen[0].files and not seen.publics
        assert pictures(seen) == names
    rows = list(csv.reader(seen[-1].files[0][1].decode().splitlines()))
    assert ["Move Silently", "4", "35", "100", "99", "1.9394", "3"] in rows
    assert len((await alice("/odds check modifier:1 share:true")).publics) == 2
    assert await game.rows("log") == {"log": []}


async def test_without_files_the_text_is_the_whole_answer(game, gm, alice):
    alice = alice.at(game.channel(attach_files=False))
    assert (await alice("/odds check timeframe:1d6 seconds")).private.splitlines()[3:10] == [
        "What would change it",
        "With a boon: 68.1%",
        "With a bane: 19.4%",
        "One step slower: 72.2% (1d6 combat rounds)",
        "One step faster: off the end of the timeframes",
        "Pushing a failure: 66.0% in all",
        "Retrying it once as a chain: 53.0% in all",
    ]
    assert "Attach Files" in (await alice("/log export")).private


async def test_odds_follow_the_channels_settings(game, alice):
    alice = alice.at(game.channel(attach_files=False))
    await alice("/settings set chain_rule:2022 auto_success:true exploding:true retries:off")
    await alice("/turn set turn:1")
    assert "39.5% that" in (await alice("/odds chain")).private
    assert "33.6% that" in (await alice("/odds chain chain_rule:effect")).private
    routine = (await alice("/odds check difficulty:Routine")).private
    assert "Automatic success" in routine and "One step faster: 41.7%" in routine
    assert "Push" not in (await alice("/odds check")).private
    thief = (await alice("/odds thief skill:Remove Traps level:6")).private
    assert (
        ">99.9% to succeed" in thief
        and "6 turns at most" in thief
        and "42.1% at the longest" in thief
    )
    negative = (await alice("/odds opposed method:negative-chain difficulty:Simple")).private
    assert negative.splitlines()[2].startswith("As a negative chain")
    longest = (await alice("/odds chain chain_rule:effect", links="+1 8 boon," * 12)).private
    assert "Link 12" in longest and "others" in longest
