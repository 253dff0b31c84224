"""Discord may send a suggestion's wording in place of its value, so the two must mean the same."""

import random
from dataclasses import replace

import pytest
from discord import app_commands

from bot.interactions.options import DeclaredOption, HandlerOptions
from bot.play import candidates
from bot.play.candidates import Candidate
from bot.readers.glosses import fitted, glossed, unglossed
from rules.errors import Refusal

SETUP = (
    ("alice", "/character add sheet:Wren, thief 3"),
    ("alice", "/roll open locks", [70]),
    ("alice", "/character add sheet:Orla Venn 7A8696 Pilot (spacecraft)-1, Recon-1, Stealth-2"),
    ("bob", "/character add sheet:Orla Venn 777777 Recon-0"),
    ("gm", "/character add sheet:Guard 777777 Recon-1"),
    ("gm", "/saved add name:rifle expression:3d6"),
    ("gm", "/saved add name:peek expression:recon blind"),
    ("gm", "/chain start name:Jump"),
    ("gm", "/chain start name:Jump visibility:private"),
    ("gm", "/light add kind:torch"),
    ("gm", "/light add kind:torch turns:3"),
    ("gm", "/light add kind:lantern"),
    ("gm", "/light douse light:lantern"),
    ("gm", "/timer add name:Potion turns:4"),
    ("gm", "/timer add name:Potion turns:9 hidden:true"),
    ("gm", "/table add name:Rumours"),
)


@pytest.fixture
async def table(game, gm):
    for who, line, *dice in SETUP:
        await getattr(game, who)(line, *dice)
    await gm.fill(rows="1 Rats\n2 Bats")
    return game


def suggested_options(game):
    """Every option in the command tree that has suggestions."""
    for command in game.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            signature: HandlerOptions = command.extras["options"]
            yield from ((command.qualified_name, x) for x in signature.options if x.option.suggest)


async def read(option: DeclaredOption, sent):
    try:
        return await option.read(sent)
    except Refusal:
        return None


async def test_every_wording_of_every_option_means_its_value(table, monkeypatch):
    """A wording reads as its value, or else as a name for which `pick` gives the same thing."""
    offered, checked = {}, 0

    def note(each, suggestions=candidates.wordings):
        offered["candidates"] = each
        return suggestions(each)

    monkeypatch.setattr(candidates, "wordings", note)
    options = {x.option.suggest: (command, x) for command, x in suggested_options(table)}
    for command, declared in options.values():
        # The line drops its own glosses, as tests/readers/test_line_laws.py checks.
        option = replace(declared, option=replace(declared.option, read=None, ranked=False))
        for typed in ("", "r", "recon +1"):
            for wording, value in (await table.gm.suggestions(command, option.name, typed)).items():
                assert len(wording) <= option.high
                bare = await option.read(wording)
                if bare != await option.read(value):
                    found = [candidates.pick(offered["candidates"], x, "") for x in (bare, value)]
                    assert found[0] is found[1], (command, wording)
                assert await option.read(f"{wording} +2") == f"{bare} +2"
                for end in range(len(bare), len(wording)):
                    assert await read(option, wording[:end]) in (bare, None), wording[:end]
                checked += 1
    assert len(options) >= 15 and checked > 200


async def test_a_wording_rolls_what_its_value_does(table):
    gm, chooser = table.gm, random.Random(21)
    found = {}
    for typed in ("", "ri", "recon", "2d6+1", "stealth vs +1", "guard:", "2 in 6", "Rumours"):
        found |= await gm.suggestions("roll", "expression", typed)
    glossed_ones = [x for x in found.items() if "⟨" in x[0] and "search" not in x[1]]
    for wording, value in glossed_ones:
        more = chooser.choice(["", " +2", " private"])
        sent = wording + more if more else wording[: chooser.randint(len(value), len(wording))]
        seen = [[x.text for x in await gm("/roll", expression=y)] for y in (sent, value + more)]
        assert seen[0] == seen[1] or "after a ⟨" in seen[0][0], sent
    assert len(glossed_ones) > 10


async def test_a_saved_rolls_wording_takes_a_modifier(table):
    (wording,) = [x for x in await table.gm.suggestions("roll", "expression", "rif") if "3d6" in x]
    seen = await table.gm("/roll", expression=f"{wording} +2", dice=[1, 2, 3])
    assert "rifle\n8\n" in seen.card.text
    assert (
        "rifle +2" in (await table.gm.suggestions("roll", "expression", f"{wording} +2")).values()
    )


async def test_a_half_typed_word_is_completed_and_a_label_is_closed(table):
    alice = table.alice
    await alice("/roll stealth +2 # the dock")
    found = await alice.suggestions("roll", "expression", "ste")
    plain, *_, labelled = found
    assert plain.startswith("stealth ⟨") and plain.endswith("%⟩")
    card = (await alice("/roll", expression=f"{labelled} +1", dice=[1, 1])).card
    assert "modifier +3" in card.text and "the dock ·" in card.text


async def test_a_removed_saved_roll_is_not_suggested(table):
    await table.gm("/roll rifle +1")
    await table.gm("/saved add name:zap expression:1d4")
    await table.gm("/roll zap")
    await table.gm("/saved remove name:zap")
    for typed in ("", "za"):
        assert "zap" not in (await table.gm.suggestions("roll", "expression", typed)).values()


def test_secrecy_typed_after_an_unclosed_gloss_is_never_dropped():
    with pytest.raises(Refusal, match="after a ⟨"):
        unglossed("recon ⟨Recon 1 · IN blind")
    assert unglossed("recon ⟨Recon 1⟩blind") == "recon blind"


@pytest.mark.parametrize("length", [1, 90, 95, 96, 97, 100])
def test_a_long_wording_loses_its_gloss_and_not_its_text(length):
    wording = fitted(glossed("x" * length, "a ⟨meaning⟩ " * 12), 100)
    assert len(wording) <= 100 and unglossed(f"{wording} +1") == "x" * length + " +1"


def test_a_name_that_looks_like_an_id_picks_its_own():
    both = [Candidate("a", 1, "#2 · one", ["#2"]), Candidate("b", 2, "Bo", ["Bo"])]
    wordings = [unglossed(wording) for wording, _ in candidates.suggestions(both)]
    assert [candidates.pick(both, x, "") for x in wordings] == ["a", "b"]
