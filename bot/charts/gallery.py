"""One example of each chart, for the docs: `python -m bot.charts.gallery FOLDER`."""

import sys
from pathlib import Path

from bot.charts import requests
from bot.charts.drawing import draw
from rules.dungeon.skills import Skill, ThiefTable
from rules.dungeon.thief import plan
from rules.traveller.chains import ChainRule
from rules.traveller.checks import Edge
from rules.traveller.odds import CheckOdds
from rules.traveller.opposed import Method

_RULE = ChainRule.PRINTING_2016
_SNEAKING = plan(ThiefTable.BX, Skill.MOVE_SILENTLY, 3)
EXAMPLES: tuple[requests.Request, ...] = (
    requests.CheckCurves(CheckOdds(-7)),
    requests.ChainSpread(CheckOdds(-7), _RULE),
    requests.ChainMaps(CheckOdds(-7), CheckOdds(-10, Edge.BOON), _RULE),
    requests.ChainMaps(CheckOdds(-7), CheckOdds(-10, Edge.BOON), ChainRule.EFFECT),
    *(requests.OpposedMaps(CheckOdds(-6), CheckOdds(-7), 8, _RULE, method) for method in Method),
    *(requests.ThiefCurves(_SNEAKING, 3, measure) for measure in requests.Measure),
    *(requests.ThiefGrid(ThiefTable.BX, False, measure, 3) for measure in requests.Measure),
)

if __name__ == "__main__":
    for example in EXAMPLES:
        file = draw(example)
        Path(sys.argv[1], file.name).write_bytes(file.data)
