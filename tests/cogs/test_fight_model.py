"""Wounds replay: random fights beside a plain model, with double presses, Amend and restarts."""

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
        self.wounds = {name: [] for name in ("Orla", "Thug 1", "Thug 2")}
        self.order, self.acted, self.up, self.round = ["Orla", "Thug"], set(), "Orla", 1

    @property
    def scores(self):
        """Each body's wounds, replayed from the start. A heal is under 0."""
        found = {}
        for name, wounds in self.wounds.items():
            scores = found[name] = dict.fromkeys(SCORES, 7)
            for points in (x["points"] for x in wounds):
                hurting = ("END", *sorted(("STR", "DEX"), key=lambda x: -scores[x]))
                for score in hurting if points > 0 else SCORES:
                    moved = max(min(points, scores[score]), scores[score] - 7)
                    scores[score] -= moved
                    points -= moved
        return found

    def condition(self, name):
        return {2: "unconscious", 3: "dead"}.get(list(self.scores[name].values()).count(0), "hurt")

    def is_down(self, name):
        return list(self.scores[name].values()).count(0) >= 2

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
        self.model, self.done = Model(), Counter()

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
        attacker, target = self.random.sample(list(model.wounds), 2)
        if model.is_down(attacker):
            assert "cannot attack" in (await self.gm(f"/roll {attacker}: rifle")).private
            return
        if model.is_down(target):
            return
        dice = [pick((3, 5, 6)), pick((4, 5, 6)), pick(range(1, 5)), pick(range(1, 5))]
        dexterity = model.scores[attacker]["DEX"]
        effect = dice[0] + dice[1] + (dexterity // 3 - 2 if dexterity else -3) - 8
        if effect >= 0 and ("Thug" in attacker) != ("Thug" in target) and pick((True, False)):
            seen = await self.twice(target, (await self.gm(f"/roll {attacker}: rifle", dice))[0])
        else:
            seen = await self.gm(f"/roll {attacker}: rifle at {target}", dice)
        wound = {"effect": effect, "dice": dice[2] + dice[3] - ARMOUR[target], "modifier": 0}
        self.note(target, seen, wound)
        self.work_out(wound)

    def note(self, target, seen, wound):
        wound["card"] = [x for x in seen if "Take back" in x.labels and not x.is_dm][-1]
        wound["own"] = next((x for x in seen if "Amend" in x.labels and not x.is_dm), None)
        self.model.wounds[target].append(wound)

    def work_out(self, wound):
        effect = wound["effect"] + wound["modifier"]
        wound["points"] = max(wound["dice"] + effect, int(effect >= 6)) if effect >= 0 else 0

    async def by_hand(self):
        target, points = self.random.choice([*self.model.wounds]), self.random.choice([-5, -2, 4])
        verb = "hurt" if points > 0 else "heal"
        seen = await self.gm(f"/character {verb}", points=abs(points), character=target)
        if any("Take back" in x.labels for x in seen):
            self.note(target, seen, {"points": points})

    async def amend(self):
        if attacks := [x for each in self.model.wounds.values() for x in each if x["own"]]:
            wound = self.random.choice(attacks)
            wound["modifier"] = self.random.choice(
                [x for x in (-5, -1, 3) if x != wound["modifier"]]
            )
            await self.gm.press_id(wound["own"].button("Amend"), wound["own"])
            seen = await self.gm.fill(modifier=f"{wound['modifier']:+}")
            wound["own"] = next(x for x in seen if "Amend" in x.labels and not x.is_dm)
            self.work_out(wound)
            self.done["amended"] += 1

    async def take_back(self):
        if bodies := [x for x in self.model.wounds.values() if x]:
            wounds = self.random.choice(bodies)
            place = self.random.randrange(len(wounds))
            self.done["out of order"] += place < len(wounds) - 1
            await self.twice("Take back", wounds.pop(place)["card"])

    async def next(self):
        await self.twice("Next", (await self.gm("/fight")).card)
        self.model.next()

    async def latecomer(self):
        model = self.model
        if "Ibo" not in model.scores:
            await self.game.bob(f"/character add sheet:{SHEET.format('Ibo', 0)}")
            await self.game.bob("/roll initiative", [5, 4])
            model.wounds["Ibo"] = []
            model.order.insert(1, "Ibo")
        elif "Thug 3" not in model.scores:
            await self.gm("/fight foes:thug")
            model.wounds["Thug 3"] = []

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
                state = f" · {model.condition(name)} · {wounds}" * bool(wounds)
                assert f"` {name}{state}\n" in f"{card.text}\n"


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_fight_follows_the_model(game, gm, alice, seed):
    await alice(f"/character add sheet:{SHEET.format('Orla', 3)}")
    await gm(f"/character add npc:true sheet:{SHEET.format('Thug', 2)}")
    await gm("/fight foes:thug x2", [6, 6, 1, 1])
    table = Table(game, seed)
    steps = (
        ["attack"] * 16
        + ["take_back", "amend", "by_hand", "next"] * 7
        + ["latecomer"] * 2
        + ["restart"]
    )
    for step in table.random.sample(steps, len(steps)):
        await getattr(table, step)()
        await table.compare()
    assert table.done["double"] > 5 and table.model.round > 2
    assert table.done["amended"] > 2 and table.done["out of order"] > 0
    async with game.database.read() as db:
        assert len(await scenes.find(db, game.server.channel.id, Fight)) == 1
