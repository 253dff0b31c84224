"""No button or form gives a secret away. `tests/twin_tour.py` has the method."""

from dataclasses import fields

import pytest

from bot.play.fight import ammunition
from bot.play.fight.roster import Fighter
from bot.play.rolls.subjects import RollSubject
from bot.readers.sheets import typed
from rules.audience import Audience
from tests.twin_fights import OLD_SCHOOL_FOES, TRAVELLER_FIGHT, TRAVELLER_FOES
from tests.twin_scripts import SCRIPTS, SUPPLIES, TRAVELLERS
from tests.twin_tour import Tour, alice, gm, reached
from tests.twins import first_difference, play_twins


@pytest.fixture
def play(_empty_sqlite, tmp_path):
    return lambda script: play_twins(_empty_sqlite, tmp_path, 1, False, script, world=Tour)


@pytest.mark.parametrize("name", SCRIPTS)
async def test_a_player_receives_the_same_from_each_button(play, name):
    worlds = await play(SCRIPTS[name])
    assert first_difference(worlds) is None
    assert worlds[0].gm_saw != worlds[1].gm_saw


def test_the_tour_reaches_every_button_and_form(game):
    """If this fails for a new one, press it in a script in `tests/twin_scripts.py`."""
    assert set().union(*map(reached, SCRIPTS.values())) == set(game.env.bot.buttons.handlers)


@pytest.mark.parametrize(
    ("step", "why"), [(alice("check.push"), "No button"), (alice("turn.gm"), "is for the GM")]
)
async def test_a_button_that_is_missing_or_refused_is_not_reached(play, step, why):
    with pytest.raises(AssertionError, match=why):
        await play([gm("/gm claim"), gm("/turn show"), step])


def alike(first, second):
    names = {x.name for each in (first, second) for x in fields(each)}
    return {x for x in names if getattr(first, x, None) == getattr(second, x, None)}


def test_the_foes_differ_in_every_field_but_their_name():
    games = [
        [typed.read_all(x)[0].character for x in foes] for foes in (TRAVELLER_FOES, OLD_SCHOOL_FOES)
    ]
    assert [alike(*sheets) for sheets in games] == [{"name"}, {"name"}]
    traveller, old_school = (alike(*(x.weapons[0] for x in sheets)) for sheets in games)
    # The table sees each attack hit or miss, so it can count them.
    assert traveller & old_school == {"attacks"}


async def test_a_planted_leak_of_a_label_is_found(play, monkeypatch):
    monkeypatch.setattr(RollSubject, "seen", lambda subject, with_skill=False: subject)
    script = [*TRAVELLERS, gm("/roll orla: recon blind # {label}")]
    assert "the bomb" in str(first_difference(await play(script)))


async def test_a_planted_leak_of_a_foes_armour_is_found(play, monkeypatch):
    monkeypatch.setattr(Fighter, "condition", property(lambda x: f"armour {x.defence}"))
    assert "armour 1" in str(first_difference(await play(TRAVELLER_FIGHT[:6])))


async def test_a_planted_leak_by_an_unseen_shots_arrow_is_found(play, monkeypatch):
    spend = ammunition.spend

    async def whoever_knows(ctx, logged):
        with monkeypatch.context() as patch:
            patch.setattr(Audience, "is_known", True)
            return await spend(ctx, logged)

    monkeypatch.setattr(ammunition, "spend", whoever_knows)
    script = [x for x in SUPPLIES if x.who == "alice" or "wren" in x.what or "claim" in x.what]
    assert "arrow" in str(first_difference(await play(script)))
