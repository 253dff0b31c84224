"""Work is bounded: no step of a full fight with many wounds takes more than so much."""

import cProfile
import random
from collections import Counter
from pathlib import Path

import pytest

import bot.play
import rules
from bot.play.fight import wounding
from bot.store import codec

# Nobody falls, since a hit does 1 point at most.
ARMED = "Hits 999, Armour 99, Melee-0, Club 2D"
OURS = tuple(str(Path(x.__file__).parent) for x in (bot.play, rules))
MOST = Counter(statements=125, values_loaded=125, calls=60_000)


@pytest.fixture
def work(game, before_statement):
    """Awaits an action, and gives what was seen and how much work it took."""
    made = []
    before_statement(lambda *x: made.append(x[2]), game.database.reader, game.database.writer)

    async def measure(action):
        made.clear()
        with cProfile.Profile() as profile:
            seen = await action
        calls = {x.code: x.callcount for x in profile.getstats() if not isinstance(x.code, str)}
        return seen, Counter(
            statements=len(made),
            values_loaded=calls[codec.load.__code__],
            calls=sum(n for code, n in calls.items() if code.co_filename.startswith(OURS)),
        )

    return measure


async def test_no_step_of_a_full_fight_takes_more_than_so_much(gm, alice, work, monkeypatch):
    chooser = random.Random(40)
    await alice(f"/character add sheet:Orla, {ARMED}")
    await gm(f"/fight foes:thug x39, {ARMED}", [1, 1, 6, 6])

    async def bounded(action):
        seen, taken = await work(action)
        assert taken <= MOST
        return seen

    async def hurt(number):
        return (await gm(f"/character hurt points:1 character:thug {number}")).whisper

    too_early, *_, earliest = [await hurt(1) for _ in range(30)]
    for number in chooser.sample([1] * wounding.MOST_REPLAYED + [*range(2, 40)], 138):
        await hurt(number)
    for _ in range(2):
        fight = (await bounded(gm("/fight"))).card
        dice = [chooser.randint(1, 6) for _ in range(39 * 4)]
        volley = (await bounded(gm.press("Attack", fight, dice))).whisper
        choice = (await bounded(gm.press("Take back", volley))).whisper
        await bounded(gm.press(choice.labels[0], choice))
        await bounded(alice(f"/roll club at thug {chooser.randint(2, 39)}", [6, 6]))
        await bounded(alice.press("Next"))
    assert "Taken back" in (await bounded(gm.press("Take back", earliest)))[0].text

    assert "later hits" in (await bounded(gm.press("Take back", too_early))).private
    monkeypatch.setattr(wounding, "MOST_REPLAYED", 10**6)
    _, unlimited = await work(gm.press("Take back", too_early))
    assert unlimited["statements"] > MOST["statements"]
