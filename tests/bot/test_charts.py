import asyncio
import io
import multiprocessing
import subprocess
import sys

import pytest
from PIL import Image

from bot.charts import requests, worker
from bot.charts.drawing import draw
from bot.charts.gallery import EXAMPLES
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import plan
from rules.fairness import Tally
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Edge
from rules.traveller.odds import CheckOdds

EXTREMES = [
    requests.CheckCurves(CheckOdds(-70, Edge.BANE)),
    requests.ChainSpread(CheckOdds(99), ChainRule.EFFECT),
    requests.ChainMaps(CheckOdds(-198), CheckOdds(99), ChainRule.EFFECT),
    requests.OpposedMaps(CheckOdds(-36), CheckOdds(4), 16, ChainRule.EFFECT),
    requests.ThiefCurves(plan(ThiefTable.BFRPG, Skill.READ_LANGUAGES, 36, chance=1), 36),
    requests.ThiefGrid(ThiefTable.BFRPG, True, requests.Measure.NET_CHANCE, 36),
    requests.ThiefGrid(ThiefTable.RC, False, requests.Measure.MEAN_TURNS, 1, -90, tuple(Skill)),
    requests.DiceBars(Tally(100, (1, *[0] * 9), 3)),
]


@pytest.mark.parametrize("request_", [*EXAMPLES, *EXTREMES], ids=lambda x: type(x).__name__)
@pytest.mark.filterwarnings("error")
def test_each_chart_is_a_wide_opaque_picture_with_alt_text(request_):
    file = draw(request_)
    image = Image.open(io.BytesIO(file.data))
    assert image.size == (800, 720) and image.getextrema()[3] == (255, 255)
    for nothing_is_cut_off in ((0, 0, 2, 720), (798, 0, 800, 720), (0, 718, 800, 720)):
        assert len(image.crop(nothing_is_cut_off).getcolors()) == 1
    assert 60 < len(file.alt) <= 1024


def test_the_alt_text_gives_the_askers_own_figures():
    assert "marked at net −7, 58.3%" in draw(EXAMPLES[0]).alt
    assert "2016 table, your second link succeeds 32.6%" in draw(EXAMPLES[2]).alt


def test_the_main_process_never_imports_matplotlib():
    script = (
        "import asyncio, sys, bot.cli\n"
        "from bot.charts import requests, worker\n"
        "made = worker.ChartWorker()\n"
        "card = asyncio.run(made.card(requests.CheckCurves(requests.CheckOdds(-7)), 1))\n"
        "print(card.file.name, 'matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "check.png False\n"


@pytest.fixture
def made():
    yield (made := worker.ChartWorker())
    made.close()


def curve(net):
    return requests.CheckCurves(CheckOdds(net))


async def test_one_worker_starts_on_first_use_and_a_dead_one_is_replaced(made):
    others = set(multiprocessing.active_children())
    assert (await made.card(curve(-7), 1)).file
    (first,) = set(multiprocessing.active_children()) - others
    first.kill()
    assert (await made.card(curve(-8), 1)).file
    (replacement,) = set(multiprocessing.active_children()) - others
    assert replacement.pid != first.pid


async def test_the_cache_and_the_queue_are_bounded(monkeypatch, request):
    monkeypatch.setattr(worker, "MAX_CACHED", 2)
    made = request.getfixturevalue("made")
    monkeypatch.setattr(worker, "MAX_PEOPLE_WAITING", 3)
    cards = await asyncio.gather(*(made.card(curve(net), net) for net in range(-9, -4)))
    assert [bool(card.file) for card in cards] == [True] * 3 + [False] * 2
    assert "too busy" in cards[-1].lines[0]
    assert (await made.card(curve(-7), 1)).file is cards[2].file
    assert (await made.card(curve(-9), 1)).file is not cards[0].file


async def test_one_persons_charts_keep_another_waiting_for_only_one(made):
    drawn = []

    async def ask(net, user_id):
        drawn.append((await made.card(curve(net), user_id)).file and user_id)

    await asyncio.gather(ask(-9, 1), ask(-8, 1), ask(-7, 1), ask(-6, 2))
    assert drawn == [1, 2, 1, 1]


async def test_a_hung_worker_costs_only_the_chart(made, monkeypatch):
    monkeypatch.setattr(worker, "PATIENCE", 0.01)
    assert "could not draw" in (await made.card(curve(-7), 1)).lines[0]
