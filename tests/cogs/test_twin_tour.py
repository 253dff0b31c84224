"""No button or form gives a secret away. `tests/twin_tour.py` has the method."""

import pytest

from tests.twin_scripts import SCRIPTS
from tests.twin_tour import Tour
from tests.twins import first_difference, play_twins


@pytest.fixture
def play(_empty_sqlite, tmp_path):
    return lambda script: play_twins(_empty_sqlite, tmp_path, 1, False, script, world=Tour)


@pytest.mark.parametrize("name", SCRIPTS)
async def test_a_player_receives_the_same_from_each_button(play, name):
    worlds = await play(SCRIPTS[name])
    assert first_difference(worlds) is None
    assert worlds[0].gm_saw != worlds[1].gm_saw
