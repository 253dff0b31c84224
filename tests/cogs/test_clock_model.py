"""Random play through the real bot, beside a clock kept the simplest way there is."""

import copy
import random
import re
from collections import Counter
from dataclasses import dataclass, field

import pytest


@dataclass
class Job:
    needs: int
    succeeds: bool
    secret: bool
    spent: int = 0
    stopped: bool = True
    held: bool = False
    passed_over: bool = False


@dataclass
class Model:
    turn: int = 0
    unrested: int = 0
    dark: bool = False
    since_attempt: int | None = None
    lights: dict = field(default_factory=dict)
    doused: dict = field(default_factory=dict)
    timers: dict = field(default_factory=dict)
    jobs: dict = field(default_factory=dict)

    def tick(self, turns, monsters, rest=False):
        """Returns the jobs that ended."""
        ended = {}
        for _ in range(turns):
            self.turn += 1
            self.unrested = 0 if rest else self.unrested + 1
            if self.since_attempt is not None:
                self.since_attempt += 1
            had_light = bool(self.lights)
            self.lights = {name: n - 1 for name, n in self.lights.items() if n > 1}
            self.timers = {name: n - 1 for name, n in self.timers.items() if n > 1}
            meeting = monsters and self.turn % 2 == 0
            for name, job in list(self.jobs.items()):
                if not job.stopped and not job.held:
                    job.spent += 1
                    job.held = meeting
                    if job.spent == job.needs:
                        ended[name] = self.jobs.pop(name)
            self.dark |= had_light and not self.lights
            if meeting or (had_light and not self.lights):
                break
        return ended

    def release(self):
        for job in self.jobs.values():
            job.held = False

    def shown(self):
        states = {
            name: (
                "Stopped" if job.stopped else "Still working",
                job.spent,
                job.held and not job.stopped,
            )
            for name, job in self.jobs.items()
        }
        return (
            self.turn,
            min(self.unrested, 6),
            self.dark,
            self.lights,
            self.doused,
            self.timers,
            states,
        )


def read_card(text):
    def counts(pattern):
        return {name: int(n or 1) for name, n in re.findall(pattern, text)}

    rest = re.search(r"Rest in (\d)", text)
    jobs = re.findall(r"· (j\d+) · (Stopped|Still working) · (\d+) turn(.*)", text)
    return (
        int(re.match(r"Turn (\d+)", text)[1]),
        5 - int(rest[1]) if rest else 5 + ("Weary" in text),
        "in the dark" in text,
        counts(r"(l\d+)'s torch · (?:(\d+) turns|last turn)"),
        counts(r"(l\d+)'s torch · doused, (\d+)"),
        counts(r"(t\d+) · (?:(\d+) turns|last turn)"),
        {name: (state, int(n), "Waiting" in more) for name, state, n, more in jobs},
    )


class Play:
    """Each `do_` method makes one move in both the bot and the model, if it is possible."""

    def __init__(self, game, seed):
        self.game, self.gm, self.random = game, game.gm, random.Random(seed)
        self.model, self.history, self.names = Model(), [], iter(range(1000, 9999))
        self.card, self.dead, self.done = None, [], Counter()

    async def step(self):
        self.monsters = self.random.random() < 0.3
        self.game.dice.then = 1 if self.monsters else 4
        self.who = self.random.choice([self.gm, self.game.alice, self.game.alice])
        move = self.random.choice(
            [*MOVES, "do_light", *["do_next", "do_continue", "do_thief", "do_undo"] * 2]
        )
        turn, card = self.model.turn, self.card
        if await getattr(self, move)() is not False:
            self.done[move] += 1
        if self.model.turn != turn:
            self.dead.append(card)
        self.card = (await self.game.bob("/turn show")).card
        assert read_card(self.card.text) == self.model.shown(), move

    def change(self):
        self.history = [*self.history[-49:], copy.deepcopy(self.model)]
        return self.model

    def pass_time(self, seen, turns, rest=False):
        if self.who is self.gm:
            self.model.release()
        for name, job in self.model.tick(turns, self.monsters, rest).items():
            assert re.search(
                rf"{name}\W+{'Success' if job.succeeds else 'Failure'} · {job.needs} t",
                seen.card.text,
            )

    def pick(self, names):
        return self.random.choice(sorted(names)) if names else None

    async def by_command_or_button(self, who, line, label):
        return await (who(line) if self.random.random() < 0.5 else who.press(label, self.card))

    async def do_next(self):
        self.change()
        self.pass_time(await self.by_command_or_button(self.who, "/turn next", "Next turn"), 1)

    async def do_rest(self):
        self.change()
        self.pass_time(
            await self.by_command_or_button(self.who, "/turn rest", "Rest"), 1, rest=True
        )

    async def do_several(self):
        self.who, turns = self.gm, self.random.randint(2, 7)
        self.change()
        self.pass_time(await self.gm("/turn next", turns=turns), turns)

    async def do_set(self):
        self.change().turn = self.random.randint(0, 30)
        await self.gm("/turn set", turn=self.model.turn)

    async def do_reset(self):
        if self.random.random() < 0.6:
            return False
        self.change()
        self.model = Model()
        return await self.gm("/turn reset")

    async def do_undo(self):
        seen = await self.by_command_or_button(self.gm, "/turn undo", "Undo")
        if not self.history:
            assert "nothing to undo" in seen.private
            return
        self.model = self.history.pop()

    async def do_light(self):
        name, turns = f"l{next(self.names)}", self.random.randint(1, 14)
        self.change().lights[name], self.model.dark = turns, False
        await self.who("/light add kind:torch", holder=name, turns=turns)

    async def move_light(self, verb, source, target):
        if not (name := self.pick(getattr(self.model, source))):
            return False
        model = self.change()
        left = getattr(model, source).pop(name)
        if target:
            getattr(model, target)[name] = left
        model.dark = not model.lights and bool(model.doused)
        return await self.who(f"/light {verb}", light=name)

    async def do_douse(self):
        return await self.move_light("douse", "lights", "doused")

    async def do_relight(self):
        return await self.move_light("relight", "doused", "lights")

    async def do_remove_light(self):
        return await self.move_light("remove", self.random.choice(["lights", "doused"]), None)

    async def do_timer(self):
        name, face = f"t{next(self.names)}", self.random.randint(1, 6)
        self.change().timers[name] = face + 1
        await self.who("/timer add turns:1d6+1", name=name, dice=[face])

    async def do_remove_timer(self):
        if not (name := self.pick(self.model.timers)):
            return False
        del self.change().timers[name]
        return await self.who("/timer remove", timer=name)

    async def do_thief(self):
        if len(self.model.jobs) >= 8:
            return False
        name, roll, secret = (
            f"j{next(self.names)}",
            self.random.randint(1, 99),
            self.random.random() < 0.7,
        )
        alongside = self.model.since_attempt is not None and self.random.random() < 0.3
        needs = -(-roll // 15) if roll <= 75 else 5 if secret else 1
        self.who = self.game.alice
        line = f"/thief {'secret' if secret else 'roll'} skill:Other chance:15 level:5"
        if any(job.stopped and not job.passed_over for job in self.model.jobs.values()):
            await self.who(line, label=name, alongside=alongside)
            seen = await self.who.press("Roll afresh", dice=[roll])
        else:
            seen = await self.who(line, label=name, alongside=alongside, dice=[roll])
        for other in self.model.jobs.values():
            other.passed_over = other.stopped
        # However far back undo goes, the roll is there, untouched and unbegun.
        self.change()
        for past in self.history:
            past.jobs[name] = Job(needs, roll <= 75, secret)
        job = self.model.jobs[name] = Job(needs, roll <= 75, secret, stopped=False)
        if alongside:
            job.spent = min(self.model.since_attempt, needs)
            job.held = any(other.held for other in self.model.jobs.values())
        else:
            self.model.since_attempt = 0
        if job.spent == needs:
            del self.model.jobs[name]
        elif not job.held and not (secret and job.spent):
            self.pass_time(seen, 1 if secret else needs - job.spent)
        return None

    async def attempt_card(self):
        name = self.pick(self.model.jobs)
        if name and (job := self.model.jobs[name]).stopped:
            self.change().jobs[name].stopped = job.passed_over = False
            self.model.since_attempt = self.model.since_attempt if job.spent else 0
        return name, name and (await self.who("/thief resume", attempt=name)).card

    async def do_continue(self):
        name, card = await self.attempt_card()
        if not name:
            return False
        seen = await self.who.press("Continue", card)
        if self.model.jobs[name].held and self.who is not self.gm:
            assert "Waiting for the GM" in seen.private
            return None
        job = self.change().jobs[name]
        return self.pass_time(seen, 1 if job.secret else job.needs - job.spent)

    async def do_stop(self):
        name, card = await self.attempt_card()
        if not name:
            return False
        self.change().jobs[name].stopped = True
        return await self.who.press("Stop", card)

    async def do_end(self):
        if not (name := self.pick(self.model.jobs)):
            return False
        del self.change().jobs[name]
        return await self.gm(
            "/thief end", attempt=name, outcome=self.pick({"failure", "never-tried"})
        )

    async def do_let_them_continue(self):
        view = (await self.gm.press("GM view", self.card)).whisper
        assert bool(view.labels) == any(job.held for job in self.model.jobs.values())
        if not view.labels:
            return False
        self.change().release()
        return await self.gm.press("Let them continue", view)

    async def do_press_a_dead_button(self):
        if not self.dead:
            return False
        label = self.pick({"Next turn", "Rest", "Undo"})
        seen = await self.gm.press_again(label, self.random.choice(self.dead))
        assert "out of date" in seen.private
        return None

    async def do_restart(self):
        return self.random.random() < 0.4 and await self.game.restart()


MOVES = [name for name in dir(Play) if name.startswith("do_")]


@pytest.mark.parametrize("seed", range(3))
async def test_random_play_agrees_with_the_model(game, gm, seed):
    play = Play(game, seed)
    play.card = (await gm("/turn show")).card
    while play.done.total() < 150 or min(play.done[move] for move in MOVES) < 2:
        await play.step()
        assert play.done.total() < 2000, "some move is never possible"
