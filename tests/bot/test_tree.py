"""Every command, swept against Discord's limits and the promises made to users."""

import json
import os
import re
from pathlib import Path

import jsonschema
import pytest

from bot.demo import command_parser
from tests.interfaces import button_ids, interfaces

ROOT = Path(__file__).parents[2]
# Release 1.2 answered these but had them on no card, bar the two that the changelog lists.
DROPPED_BUTTONS = {
    *("turn.undo", "log.older", "log.since", "thief.resume"),
    *("ask.form", "chain.form", "opposed.form", "amend.usual", "fight.attack"),
}
RELEASES = sorted((ROOT / "tests/data").glob("interfaces-*.json"))


@pytest.fixture
def commands(game):
    """As Discord was sent them."""
    return next(request.json for request in game.env.http_requests if request.method == "PUT")


@pytest.fixture(scope="module")
def openapi():
    if "DISCORD_OPENAPI" not in os.environ:
        pytest.skip("set DISCORD_OPENAPI to the path of Discord's openapi.json")
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_text(encoding="utf-8"))


def validate(openapi, path, method, body):
    content = openapi["paths"][path][method]["requestBody"]["content"]
    schema = content["application/json"]["schema"] | {"components": openapi["components"]}
    jsonschema.Draft202012Validator(schema).validate(body)


def parts(node):
    yield node
    for option in node.get("options", ()):
        yield from parts(option)


def test_the_tree_is_within_discords_limits(commands):
    assert len(commands) <= 100
    for root in commands:
        size = 0
        for part in parts(root):
            options, choices = part.get("options", []), part.get("choices", [])
            assert re.fullmatch(r"[a-z_-]{1,32}", part["name"])
            assert 10 <= len(part["description"]) <= 100 and "…" not in part["description"], part
            assert len(options) == len({x["name"] for x in options}) <= 25 and len(choices) <= 25
            required = [bool(x.get("required")) for x in options]
            assert required == sorted(required, reverse=True)
            assert not (choices and part.get("autocomplete"))
            assert all(len(x["name"]) <= 100 for x in choices)
            size += len(part["name"] + part["description"])
            size += sum(len(x["name"] + str(x["value"])) for x in choices)
        assert size <= 8000, root["name"]


def test_all_typed_text_and_numbers_have_a_limit(commands):
    for part in (part for root in commands for part in parts(root) if not part.get("choices")):
        assert part["type"] != 3 or part["max_length"]
        assert part["type"] != 4 or part["min_value"] <= part["max_value"]


def test_the_tree_matches_discords_openapi_description(commands, openapi):
    path = "/applications/{application_id}/commands"
    validate(openapi, path, "put", commands)
    with pytest.raises(jsonschema.ValidationError):
        validate(openapi, path, "put", [commands[0] | {"description": "x" * 101}])


async def test_answers_match_discords_openapi_description(game, gm, alice, openapi):
    await alice("/chain roll")
    await alice.press("Next link")
    await alice("/character add sheet:Orla 7A8696 Pilot-2")
    await alice.press("Next link")
    await alice.fill()
    await alice.suggestions("check", "skill")
    await alice("/thief secret skill:Open Locks level:3", dice=[70])
    await alice.press("Stop")
    await alice("/opposed player player:Bob")
    await alice.press("Call it off")
    paths = {
        "/interactions/": "/interactions/{interaction_id}/{interaction_token}/callback",
        "/webhooks/": "/webhooks/{webhook_id}/{webhook_token}",
        "/channels/": "/channels/{channel_id}/messages",
    }
    for start, path in paths.items():
        bodies = [x.json for x in game.env.http_requests if x.path.startswith(start)]
        assert bodies
        for body in bodies:
            # discord.py writes the ids of users to mention as numbers, which Discord accepts.
            as_strings = re.sub(r"(?<=\[)(\d{17,})(?=\])", r'"\1"', json.dumps(body))
            validate(openapi, path, "post", json.loads(as_strings))


def test_what_works_away_from_a_server(commands):
    anywhere = {x["name"] for x in commands if x["contexts"] == [0, 1, 2]}
    assert anywhere == {
        "check",
        "roll",
        "thief",
        "odds",
        "character",
        "saved",
        "log",
        "privacy",
        "help",
        "table",
    }
    assert all(x["contexts"] == [0] for x in commands if x["name"] not in anywhere)


def test_every_button_has_a_handler(game):
    assert set(game.env.bot.buttons.handlers) == {x.value for x in button_ids()}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_what_a_release_promised_is_still_there(commands, release):
    now, promised = interfaces(commands), json.loads(release.read_text(encoding="utf-8"))
    gone = {name for name, was in promised.items() if name not in now or set(was) - set(now[name])}
    assert gone <= DROPPED_BUTTONS


async def test_every_command_answers_with_no_options_but_those_it_requires(game, commands, alice):
    alice = alice.at(game.channel(attach_files=False, embed_links=False))
    samples = {3: "1d6", 4: 1, 6: game.bob.person, 11: ("sheet.txt", b"Wren, thief 3")}
    for name, leaf in command_parser.leaves(commands):
        required = {
            x["name"]: x["choices"][0]["value"] if x.get("choices") else samples[x["type"]]
            for x in leaf["options"]
            if x["required"]
        }
        seen = await alice(f"/{name}", **required)
        assert any(shown.text for shown in seen) or alice.form, name
