"""Stored JSON keeps its meaning, or fails loudly."""

import json
import re
from pathlib import Path

import pytest

from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_scenes import Contest
from bot.store import codec
from rules.dungeon.clock import Clock
from rules.settings import Settings
from tests.filled import MARK, Filler
from tests.stored_types import DATA, PIN, classes, columns, describe

FORMAT_1 = (DATA / "stored-types-1.txt").read_text(encoding="utf-8")


def fields(description):
    """Each `Type.field` and its default as JSON, which is empty if it has none."""
    return dict(re.findall(r"(?m)^([A-Z]\w*\.\w+): [^=\n]+(?:= (.*))?$", description))


def enum_values(description):
    enums = re.findall(r"(?m)^(\w+) is (.*)", description)
    return {(name, value) for name, values in enums for value in values.split(" | ")}


def test_the_stored_types_are_as_pinned():
    pinned = PIN.read_text(encoding="utf-8")
    assert describe(columns()) == pinned, "see tests/stored_types.py"


def test_every_class_that_the_code_loads_is_pinned():
    root = Path(__file__).parents[2]
    files = [*root.glob("bot/**/*.py"), *root.glob("cogs/**/*.py")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    loaded = set(re.findall(r"codec\.(?:load|build)\(\s*([A-Z][a-z]\w*),", source))
    assert {"Clock", "Settings"} <= loaded
    assert loaded - {each.__name__ for each in classes(columns().values())} == set()


def test_no_default_of_a_setting_and_no_enum_value_of_format_1_has_gone():
    today = describe(columns())
    # Only the settings that a table chose are stored, so a default is part of the meaning.
    settings = {x for x in fields(FORMAT_1).items() if x[0].startswith("Settings.")}
    assert settings and settings <= fields(today).items()
    assert enum_values(FORMAT_1) <= enum_values(today)


@pytest.mark.parametrize(
    ("kind", "field"),
    [(Contest, "visibility"), (Clock, "gm_id"), (Settings, "retries"), (RolledCheck, "boons")],
)
def test_an_unknown_key_is_refused_at_any_depth_and_no_secret_is_quoted(kind, field):
    value = Filler(user_id=11, variant=0).build(kind)
    assert codec.load(kind, codec.dump(value)) == value
    with pytest.raises(ValueError, match=f"{kind.__name__} is wrong at .*renamed") as error:
        codec.load(kind, codec.dump(value).replace(f'"{field}"', '"renamed"'))
    assert MARK not in str(error.value)


@pytest.mark.parametrize("number", [codec.FORMAT - 1, codec.FORMAT + 1, str(codec.FORMAT)])
def test_a_format_that_is_not_known_is_refused(number):
    with pytest.raises(ValueError, match="not known"):
        codec.load(Clock, json.dumps({"format": number, "value": {}}))
