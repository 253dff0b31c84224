import pytest

from bot.demo import command_parser
from bot.demo.command_parser import Mistyped


def leaf(name, *options):
    return {"name": name, "type": 1, "options": [{"name": x, "type": 3} for x in options]}


COMMANDS = [
    leaf("roll", "expression", "visibility"),
    leaf("check", "skill", "label", "rolled"),
    leaf("help"),
    {"name": "saved", "options": [leaf("add", "name", "expression")]},
]


def parsed(line):
    return command_parser.command(line, COMMANDS, {})[1]


@pytest.mark.parametrize(
    "line",
    [
        "party: recon blind",
        "party:recon",
        "Party:recon",
        "orla: stealth vs guard x4: recon",
        "stealth vs guard:recon",
        "2d6 # at 9:30, visibility is poor",
    ],
)
def test_the_colons_of_a_line_are_text(line):
    assert parsed(f"/roll {line}") == parsed(f"/roll expression:{line}") == {"expression": line}
    assert parsed(f"/saved add name:x expression:{line}") == {"name": "x", "expression": line}
    assert parsed(f"/saved add expression:{line} name:x") == {"name": "x", "expression": line}
    for option in ("visibility:blind", " visibility: blind "):
        assert parsed(f"/roll {line} {option}") == {"expression": line, "visibility": "blind"}


@pytest.mark.parametrize(
    "line, expected",
    [
        ('/check label:"a skill:b" rolled:4 4', {"label": "a skill:b", "rolled": "4 4"}),
        ("/check Pilot label:the plan: run", {"skill": "Pilot", "label": "the plan: run"}),
        ("/check skill: label:x", {"skill": "", "label": "x"}),
        ("/check Kit str:7 dex:8", {"skill": "Kit str:7 dex:8"}),
        (" /SAVED   add  x", {"name": "x"}),
    ],
)
def test_options_are_split_at_their_names(line, expected):
    assert parsed(line) == expected


@pytest.mark.parametrize(
    "line", ["/check skil:Pilot", "/check Pilot lable:x", '/check label:"x" y', "/help me"]
)
def test_a_misspelt_option_is_reported(line):
    with pytest.raises(Mistyped, match="can't place"):
        parsed(line)


def test_a_form_sends_what_was_prefilled_unless_it_is_answered():
    menu = [{"label": "Easy", "value": "4"}, {"label": "Average", "value": "8", "default": True}]
    parts = [{"custom_id": "level", "options": menu}, {"custom_id": "rows", "value": "old"}]
    modal = {"components": [{"label": "", "component": part} for part in parts]}
    assert command_parser.form({}, modal) == {"level": ["8"], "rows": "old"}
    answers = command_parser.pairs("level:ea rows:1 a\nb:c", ["level", "rows"])
    assert command_parser.form(answers, modal) == {"level": ["4"], "rows": "1 a\nb:c"}
