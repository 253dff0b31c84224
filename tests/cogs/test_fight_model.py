"""Random Traveller fights beside a plain model, with double presses, Take back and restarts."""

import random
from collections import Counter

import pytest

from bot.store import scenes
from rules.fight.fights import Fight

ARMOUR = {"Orla": 3, "Ibo": 0, "Thug 1": 2, "Thug 2": 2, "Thug 3": 2}
SHEET = "{} 777777 Gun Combat (slug)-0, Rifle 2D, Armour {}"
SCORES = ("STR", "DEX", "END")


class Model:
    """Everyone has 7s, so only the dice and wounds to DEX change a roll."""

    def __init__(self):
        self.scores = {name: dict.fromkeys(SCORES, 7) for name in ("Orla", "Thug 1", "Thug 2")}
        self.order, self.acted, self.up, self.round = ["Orla", "Thug"], set(), "Orla", 1

    def is_down(self, name):
        return list(self.scores[name].values()).count(0) >= 2

    def hurt(self, name, points):
        scores, lost = self.scores[name], {}
        for score in ("END", *sorted(("STR", "DEX"), key=lambda x: -scores[x])):
            lost[score] = min(points, scores[score])
            scores[score] -= lost[score]
            points -= lost[score]
        return lost

    def give_back(self, name, lost):
        for score, points in lost.items():
            self.scores[name][score] = min(self.scores[name][score] + points, 7)

    def next(self):
        standing = {name.split()[0] for name in self.scores if not self.is_down(name)}
        self.acted.add(self.up)
        if standing <= self.acted:
            self.acted, self.round = set(), self.round + 1
        self.up = next((x for x in self.order if x in standing - self.acted), None)

    def health(self, name, wounds_only=False):
        each = self.scores[name].items()
        shown = (f"{x} {n}/7" if n < 7 else f"{x} 7" for x, n in each if n < 7 or not wounds_only)
        return " ".join(shown)


class Table:
    def __init__(self, game, seed):
        self.game, self.gm, self.random = game, game.gm, random.Random(seed)
        self.model, self.wounds, self.done = Model(), [], Counter()

    async def twice(self, label, card):
        """Press a button, and perhaps again as if the card had not changed."""
        seen = await self.gm.press_id(card.button(label), card)
        if self.random.random() < 0.5:
            before = await self.game.rows("scenes", "characters")
            assert (await self.gm.press_id(card.button(label), card)).private
            assert await self.game.rows("scenes", "characters") == before
            self.done["double"] += 1
        return seen

    async def attack(self):
        model, pick = self.model, self.random.choice
        attacker, target = self.random.sample(list(model.scores), 2)
        if list(model.scores[attacker].values()).count(0) >= 2:
            assert "cannot attack" in (await self.gm(f"/roll {attacker}: rifle")).private
            return
        dice = [pick((4, 5, 6)), pick((4, 5, 6)), pick(range(1, 7)), pick(range(1, 7))]
        dexterity = model.scores[attacker]["DEX"]
        effect = dice[0] + dice[1] + (dexterity // 3 - 2 if dexterity else -3) - 8
        card = (await self.gm(f"/roll {attacker}: rifle", dice)).card
        assert ("Apply" in card.labels) == (effect >= 0)
        if effect < 0:
            return
        asked = (await self.gm.press("Apply", card)).whisper
        if target not in asked.labels:
            (asked,) = await self.gm.press("Someone else", asked)
        seen = await self.twice(target, asked)
        lost = model.hurt(target, max(dice[2] + dice[3] + effect - ARMOUR[target], 0))
        self.wounds.append((next(x for x in seen if "Take back" in x.labels), target, lost))

    async def take_back(self):
        if self.wounds:
            card, target, lost = self.wounds.pop(self.random.randrange(len(self.wounds)))
            await self.twice("Take back", card)
            self.model.give_back(target, lost)

    async def next(self):
        await self.twice("Next", (await self.gm("/fight")).card)
        self.model.next()

    async def latecomer(self):
        model = self.model
        if "Ibo" not in model.scores:
            await self.game.bob(f"/character add sheet:{SHEET.format('Ibo', 0)}")
            await self.game.bob("/roll initiative", [5, 4])
            model.scores["Ibo"] = dict.fromkeys(SCORES, 7)
            model.order.insert(1, "Ibo")
        elif "Thug 3" not in model.scores:
            await self.gm("/fight foes:thug")
            model.scores["Thug 3"] = dict.fromkeys(SCORES, 7)

    async def restart(self):
        await self.game.restart()

    async def compare(self):
        model, card = self.model, (await self.gm("/fight")).card
        view = (await self.gm.press("GM view", card)).private
        assert f"Round {model.round}" in card.text
        assert f"{model.up} is up" in card.text if model.up else "is up" not in card.text
        for name in model.scores:
            if name.startswith("Thug"):
                down = " · down" * model.is_down(name)
                assert f"`{name[-1]}` {model.health(name)}{down}\n" in f"{view}\n"
            else:
                wounds = model.health(name, wounds_only=True)
                state = f" · {'down' if model.is_down(name) else 'hurt'} · {wounds}" * bool(wounds)
                assert f"` {name}{state}\n" in f"{card.text}\n"


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_fight_follows_the_model(game, gm, alice, seed):
    await alice(f"/character add sheet:{SHEET.format('Orla', 3)}")
    await gm(f"/character add npc:true sheet:{SHEET.format('Thug', 2)}")
    await gm("/fight foes:thug x2", [6, 6, 1, 1])
    table = Table(game, seed)
    steps = ["attack"] * 16 + ["take_back"] * 8 + ["next"] * 12 + ["latecomer"] * 2 + ["restart"]
    for step in table.random.sample(steps, len(steps)):
        await getattr(table, step)()
        await table.compare()
    assert table.done["double"] > 5 and table.model.round > 2 and table.wounds
    async with game.database.read() as db:
        assert len(await scenes.find(db, game.server.channel.id, Fight)) == 1
