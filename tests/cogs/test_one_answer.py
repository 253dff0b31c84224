"""The law of one answer: every door gives a request the same total on the same dice.

Sheets and requests are drawn from the vocabulary files.
"""

import random
import re
import tomllib
from dataclasses import dataclass, replace
from importlib.resources import files

import pytest

from bot.play.traveller import tasks
from rules.characters.skills import CORE, JACK_OF_ALL_TRADES
from rules.traveller.requests import NONE

SKILLS = tomllib.loads((files("rules.characters") / "skills.toml").read_text("utf-8"))
WORDS = tomllib.loads((files("rules") / "words.toml").read_text("utf-8"))
ROLLED = [x for x in CORE if x.skill != JACK_OF_ALL_TRADES]
CHARACTERISTICS = ("STR", "DEX", "END", "INT", "EDU", "SOC")
# Matches Orla's dice and total, wherever on a card they are.
ORLAS = re.compile(r"Orla[^🎲]*🎲 (?:[^🎲]*?)[Tt]otal (−?\d+)")


def spelt(chooser, name):
    """One of the ways in which people write a skill."""
    other = SKILLS["other_editions"].get(str(name), ())
    ways = [str(name), str(name), name.skill, *SKILLS["skill_spellings"].get(name.skill, ())[:1]]
    # By itself, "strength" is a characteristic.
    alone = [name.speciality] if name.speciality and name.skill != "Athletics" else []
    return chooser.choice([*ways, *other[:1], *alone])


@dataclass(frozen=True)
class Request:
    skill: str
    level: int | None
    characteristic: str
    modifier: int
    edge: str
    edge_word: str

    @classmethod
    def drawn(cls, chooser, own):
        edge = chooser.choice(["", "", "boon", "bane"])
        return cls(
            spelt(chooser, chooser.choice(chooser.choice([own, own, ROLLED]))).lower(),
            chooser.choice([None, None, None, chooser.randint(0, 4)]),
            chooser.choice(["", "", "", NONE, chooser.choice(CHARACTERISTICS)]),
            chooser.choice([0, chooser.randint(-4, 4)]),
            edge,
            edge and chooser.choice([edge, *WORDS["edge"][edge][:3]]).removesuffix("s"),
        )

    @property
    def dice(self):
        return [6, 1, 3] if self.edge else [6, 1]

    @property
    def words(self):
        level, modifier = "" if self.level is None else self.level, f"{self.modifier:+}"
        # By itself, a number that high could be a target.
        level = f"level {level}" if level and level >= 4 else level
        return f"{self.skill} {level} {self.characteristic} {modifier} {self.edge_word}"

    @property
    def options(self):
        given = {"skill": self.skill, "characteristic": self.characteristic}
        given |= {"modifier": self.modifier, f"{self.edge}s": int(bool(self.edge))}
        levels = {} if self.level is None else {"skill_level": self.level}
        return {name: x for name, x in given.items() if x} | levels


class Doors:
    """Each method rolls a request for Orla, and returns the last thing shown."""

    def __init__(self, game):
        self.game, self.gm, self.alice, self.bob = game, game.gm, game.alice, game.bob

    async def rolling(self, action, *faces):
        """Unlike a seat's own dice, these may be left over by a refusal."""
        self.game.dice.faces = list(faces)
        return await action

    async def typed(self, seat, line, asked, **options):
        return await self.rolling(
            self.game.server.command(seat.person, line, **options), *asked.dice
        )

    async def filled(self, asked, before=(), **boxes):
        boxes = boxes or {"skill": asked.words}
        return await self.rolling(
            self.game.server.fill(self.alice.person, boxes), *before, *asked.dice
        )

    async def pressed(self, seat, label, asked):
        return await self.rolling(self.game.server.press(seat.person, label), *asked.dice)

    async def by_line(self, asked):
        return await self.typed(self.alice, "/roll", asked, expression=asked.words)

    async def by_check_in_words(self, asked):
        return await self.typed(self.alice, "/check", asked, skill=asked.words)

    async def by_check_in_options(self, asked):
        return await self.typed(self.alice, "/check", asked, **asked.options)

    async def by_the_gm(self, asked):
        return await self.typed(self.gm, "/check character:Orla", asked, **asked.options)

    async def by_chain(self, asked):
        await self.alice("/chain end")
        await self.alice("/chain start")
        return await self.typed(self.alice, "/chain roll", asked, **asked.options)

    async def by_a_links_form(self, asked):
        await self.alice("/chain end")
        await self.alice("/chain start")
        await self.alice.press("Next link")
        return await self.filled(asked)

    async def by_opposed(self, asked):
        return await self.typed(self.alice, "/opposed npc", asked, **asked.options)

    async def by_a_challenge(self, asked):
        seen = await self.alice("/opposed player player:Bob", **asked.options)
        if not seen.publics:
            return seen
        await self.bob.press("Answer")
        return await self.rolling(self.game.server.fill(self.bob.person, {}), *asked.dice)

    async def by_an_answers_form(self, asked):
        await self.bob("/opposed player player:Alice")
        await self.alice.press("Answer")
        boxes = {"skill": replace(asked, modifier=0, edge_word="").words}
        return await self.filled(
            asked, (4, 4), **boxes, modifier=f"{asked.modifier:+} {asked.edge}"
        )

    async def by_a_call(self, asked):
        seen = await self.gm("/ask player:Alice", skill=asked.words)
        return await self.pressed(self.alice, "Roll", asked) if seen.publics else seen

    async def by_the_party(self, asked):
        return await self.typed(self.gm, "/roll", asked, expression=f"party: {asked.words}")

    async def by_again(self, asked):
        seen = await self.alice("/roll", expression=asked.words)
        if not seen.publics:
            return seen
        origin = seen.card.button("Amend").split(":")[2]
        return await self.alice.press_id(f"check.again:{origin}", seen.card, asked.dice)

    async def by_amend(self, asked):
        await self.alice("/roll vacc suit level 5 -9", asked.dice[:2])
        await self.alice.press("Amend")
        boxes = {"skill": asked.words, "modifier": "0"}
        return await self.rolling(self.game.server.fill(self.alice.person, boxes), *asked.dice[2:])

    async def by_odds(self, asked):
        return await self.alice.at(self.quiet)("/odds check", **asked.options)


# A call cannot name a level, which each character brings.
DOORS = [name for name in dir(Doors) if name.startswith("by_")]


def total(seen):
    """Orla's total, or None if the roll was refused."""
    text = "\n".join(x.text for x in reversed(seen)).replace("against Orla", "")
    if net := re.search(r"net ([−+]\d+).*", text):
        kept = 9 if "boon" in net[0] else 4 if "bane" in net[0] else 7
        return int(net[1].replace("−", "-")) + 8 + kept
    found = ORLAS.findall(
        text.replace("Orla against", "").replace("Orla wins", "").replace("asks Orla", "")
    )
    return int(found[0].replace("−", "-")) if found else None


async def disagreements(game, seed, requests):
    """Each request for which some door differs from the line, and how many were rolled."""
    chooser, doors, found, rolled = random.Random(seed), Doors(game), [], 0
    doors.quiet = game.channel(attach_files=False)
    own = chooser.sample(ROLLED, 6)
    scores = " ".join(f"{x} {chooser.randint(1, 15)}" for x in CHARACTERISTICS)
    skills = ", ".join(f"{spelt(chooser, x)}-{chooser.randint(0, 3)}" for x in own)
    sheet = f"Orla {scores}, {skills}, JoT-{chooser.randint(0, 2)}"
    assert "Edit" in (await game.alice("/character add", sheet=sheet)).whisper.labels, sheet
    if seed % 3 == 0:
        for gm in (game.gm, game.gm.at(doors.quiet)):
            await gm("/settings set usual_characteristics:False")
    for asked in (Request.drawn(chooser, own) for _ in range(requests)):
        totals = {
            door: total(await getattr(doors, door)(asked))
            for door in DOORS
            if asked.level is None or door != "by_a_call"
        }
        rolled += totals["by_line"] is not None
        if len(set(totals.values())) > 1:
            found.append((sheet, asked.words, totals))
    return found, rolled


@pytest.mark.parametrize("seed", range(1, 4))
async def test_every_door_gives_the_same_total(game, gm, seed):
    found, rolled = await disagreements(game, seed, requests=8)
    assert found == [] and rolled >= 6


async def test_a_door_that_leaves_the_characteristic_out_is_found(game, gm, monkeypatch):
    usual = tasks._request

    def bare(options, called):
        request = usual(options, called)
        return replace(request, characteristic=request.characteristic or NONE)

    monkeypatch.setattr(tasks, "_request", bare)
    assert (await disagreements(game, 1, requests=4))[0]
