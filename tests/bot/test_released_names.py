"""Each released Python name still works, from its old path, with its old arguments."""

import importlib
import inspect
import json
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import pytest
from discord.ext import commands

from bot.client import Stardelve
from bot.config import Config

ROOT = Path(__file__).parents[2]
# `module:name` and its parameters, if it has any. `=` marks keyword-only, and `?` a default.
RELEASES = sorted((ROOT / "tests/data").glob("python-names-*.json"))


def find(path):
    module, _, names = path.partition(":")
    found = importlib.import_module(module)
    for name in names.split("."):
        fields = getattr(found, "__dataclass_fields__", None) or getattr(
            found, "__annotations__", {}
        )
        is_field = inspect.isclass(found) and name in fields and not hasattr(found, name)
        found = None if is_field else getattr(found, name)
    return found


def takes(function, released):
    """Whether each old argument is in its old place, and no new one is required."""
    signature = inspect.signature(function)
    names = [x.strip("=?") for x in released if "*" not in x]
    positional = [x.strip("?") for x in released if x[0] not in "=*"]
    required = [x.strip("=") for x in released if "*" not in x and "?" not in x]
    try:
        for given in (names, required):
            signature.bind(**dict.fromkeys(given))
    except TypeError:
        return False
    return list(signature.parameters)[: len(positional)] == positional


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_is_there_with_its_arguments(release):
    broken, promised = [], json.loads(release.read_text(encoding="utf-8"))
    for path, released in promised.items():
        try:
            found = find(path)
        except (ImportError, AttributeError):
            broken.append(path)
            continue
        if released is not None and not takes(found, released):
            broken.append(f"{path}{released}")
    assert broken == [] and len(promised) > 300


def test_a_changed_signature_is_noticed():
    assert takes(lambda a, b=0, c=0: None, ["a", "b?"])
    for changed in (lambda b, a: None, lambda a, b: None, lambda a, c=0: None):
        assert not takes(changed, ["a", "b?"])


def test_the_rules_import_in_a_process_with_no_bot():
    code = (
        "import pkgutil, sys; sys.modules.update(bot=None, cogs=None, discord=None); import rules\n"
        "for each in pkgutil.walk_packages(rules.__path__, 'rules.'): __import__(each.name)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_a_function_that_was_never_released_has_its_own_parameters():
    from cogs.check import Checks

    assert list(inspect.signature(Checks.again).parameters) == ["self", "ctx", "origin"]
    assert list(inspect.signature(Checks.push).parameters) == ["self", "table", "origin"]


def test_old_names_work_when_a_cog_is_the_first_import():
    code = "from cogs.common.sheets import drawn_in; from bot.store import schema; import bot.table"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


async def test_a_cog_written_for_the_first_release(game, gm, alice):
    from bot.entries import Kind, Visibility
    from bot.handlers import command
    from bot.messages import Reply, Say
    from bot.options import Option
    from bot.table import Table
    from cogs.common.sheets import acting

    from bot.cards.card import Card
    from cogs import COGS

    class Reactions(commands.Cog):
        @command("Roll how the monsters react")
        async def reaction(
            self, table: Table, bonus: Annotated[int, Option("Charisma's bonus", -3, 3)] = 0
        ) -> Reply:
            total = table.dice(6) + table.dice(6) + bonus
            card = Card(f"Reaction {total}", heading=table.player.name)
            table.log(Kind.ROLL, card, table.player)
            assert not table.away and table.keeper(Visibility.BLIND) == gm.id
            assert await acting(table=table, typed=None) == (table.player, None)
            return [Say(card)]

    config = Config.model_construct(shard_count=1)
    await game.env.restart_bot(Stardelve(config, game.database, (*COGS, Reactions), game.dice))
    assert "Reaction 8" in (await alice("/reaction bonus:1", dice=[3, 4])).card.text
    assert game.env.bot.road.database is game.database
