"""Stored JSON keeps its meaning, or fails loudly.

The first release's own code wrote stored-types-1.txt, and format-1-every-field.sql, in which every
field has a value other than its default. Neither is ever remade.
"""

import dataclasses
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.models.scenes import Contest
from bot.models.settings import Settings
from bot.models.tasks import Tried
from bot.store import channels, characters, clocks, codec, log, scenes
from rules.dungeon.clock import Clock
from rules.visibility import Visibility
from tests.formats import upgraded
from tests.stored_types import DATA, PIN, classes, columns, describe

FIXTURE = "format-1-every-field.sql"
FORMAT_1 = (DATA / "stored-types-1.txt").read_text(encoding="utf-8")
CHANNEL, GUILD, USER = 1, 2, 11


def fields(description):
    """Each `Type.field` and its default as JSON, which is empty if it has none."""
    return dict(re.findall(r"(?m)^([A-Z]\w*\.\w+): [^=\n]+(?:= (.*))?$", description))


def enum_values(description):
    enums = re.findall(r"(?m)^(\w+) is (.*)", description)
    return {(name, value) for name, values in enums for value in values.split(" | ")}


def written(query):
    """The documents that the first release wrote."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript((DATA / FIXTURE).read_text(encoding="utf-8"))
        return [stored for (stored,) in db.execute(query)]


def leaves(data, path=()):
    """Each plain value in JSON data, with the path to it."""
    if not isinstance(data, dict | list):
        return {(path, data)}
    items = data.items() if isinstance(data, dict) else enumerate(data)
    return {leaf for key, each in items for leaf in leaves(each, (*path, key))}


def changed_fields(value):
    """Each `Type.field` within a value that does not hold its default."""
    if isinstance(value, tuple):
        return {name for each in value for name in changed_fields(each)}
    found = set()
    for field in dataclasses.fields(value) if dataclasses.is_dataclass(value) else ():
        held = getattr(value, field.name)
        if held != field.default:
            found |= {f"{type(value).__name__}.{field.name}", *changed_fields(held)}
    return found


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


def test_no_field_default_enum_value_or_kind_of_format_1_has_gone():
    today = describe(columns())
    then, now = fields(FORMAT_1), fields(today)
    assert then.keys() - now.keys() == set()
    # Only the settings that a table chose are stored, so a default is part of the meaning.
    assert {name: now[name] for name in then if then[name] not in ("", now[name])} == {}
    assert enum_values(FORMAT_1) - enum_values(today) == set()
    assert set(re.findall(r"(?m)^([a-z].*):", FORMAT_1)) <= columns().keys()


def test_a_field_that_format_1_lacks_has_a_default():
    then, now = fields(FORMAT_1), fields(describe(columns()))
    old_types = {name.partition(".")[0] for name in then}
    added = [name for name in now.keys() - then.keys() if name.partition(".")[0] in old_types]
    assert added and [name for name in added if not now[name]] == []


async def test_every_field_that_the_first_release_wrote_is_read_back(tmp_path):
    database = await upgraded(FIXTURE, tmp_path)
    async with database.write() as db:
        channel = await channels.load(db, channels.Place(CHANNEL, GUILD), USER)
        found = [x for kind in scenes.KINDS for x in await scenes.find(db, CHANNEL, kind)]
        sheets = await characters.owned(db, USER, GUILD)
        rolled, checked = await log.made_by(db, 22, 23)
        opened = {
            "SELECT settings FROM channels": [channel.settings],
            "SELECT clock FROM channels": [channel.clock],
            "SELECT scene FROM scenes ORDER BY id": [
                x.scene for x in sorted(found, key=lambda x: x.id)
            ],
            "SELECT sheet FROM characters ORDER BY id": [x for _, x in sorted(sheets.items())],
            "SELECT again FROM log ORDER BY id": [
                codec.load(Tried, checked.again),
                codec.load(str, rolled.again),
            ],
        }
        await clocks.undo(db, channel)
    await database.close()

    for query, values in opened.items():
        for stored, value in zip(written(query), values, strict=True):
            lost = leaves(json.loads(stored)["value"]) - leaves(codec.raw(codec.dump(value)))
            assert lost == set(), type(value)
    everything = tuple(value for values in opened.values() for value in values)
    assert fields(FORMAT_1).keys() - changed_fields(everything) == set()
    assert (checked.visibility, checked.gm_id, checked.follows) == (Visibility.BLIND, 12, 21)
    assert channel.clock.turn == 16
    assert [codec.raw(x) for x in written("SELECT thrown FROM log")] == [
        [[6, 6], [6, 5], [6, 1]],
        [[20, 17]],
    ]


def test_a_renamed_field_is_an_error_and_not_a_public_contest():
    (stored,) = written("SELECT scene FROM scenes WHERE kind = 'contest'")
    assert codec.load(Contest, stored).visibility is Visibility.BLIND
    with pytest.raises(ValueError, match=r"Contest is wrong at .*seen_by") as error:
        codec.load(Contest, stored.replace('"visibility"', '"seen_by"'))
    assert "blind" not in str(error.value)


@pytest.mark.parametrize(
    ("kind", "query", "field"),
    [
        (Clock, "SELECT clock FROM channels", "gm_id"),
        (Settings, "SELECT settings FROM channels", "retries"),
        (Tried, "SELECT again FROM log WHERE kind = 'check'", "boons"),
    ],
)
def test_an_unknown_key_is_refused_at_any_depth(kind, query, field):
    (stored,) = written(query)
    with pytest.raises(ValueError, match="renamed"):
        codec.load(kind, stored.replace(f'"{field}"', '"renamed"'))


def test_each_earlier_format_has_an_upgrade_step():
    assert sorted(codec.UPGRADES) == list(range(1, codec.FORMAT))


def test_a_later_format_takes_each_step_in_turn(monkeypatch):
    (stored,) = written("SELECT sheet FROM characters WHERE id = 2")

    def promote(_kind, data):
        return data | {"fields": data["fields"] | {"level": data["fields"]["level"] + 1}}

    monkeypatch.setitem(codec.UPGRADES, codec.FORMAT, promote)
    monkeypatch.setattr(codec, "FORMAT", codec.FORMAT + 1)
    promoted = characters.load_sheet(stored)
    assert (type(promoted).__name__, promoted.level) == ("Thief", 5)


@pytest.mark.parametrize("number", [0, codec.FORMAT + 1, "1"])
def test_a_format_that_is_not_known_is_refused(number):
    with pytest.raises(ValueError, match="not known"):
        codec.load(Clock, json.dumps({"format": number, "value": {}}))
