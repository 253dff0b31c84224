"""Random play through the real bot, beside a clock kept the simplest way there is."""

import copy
import random
import re
from collections import Counter

import pytest

from tests.cogs.clock_model import FOR_GOOD, Job, Model, read_card


class Play:
    """Each `do_` method makes one move in both the bot and the model, if it is possible."""

    def __init__(self, game, seed):
        self.game, self.gm, self.random = game, game.gm, random.Random(seed)
        self.model, self.history, self.names = Model(), [], iter(range(1000, 9999))
        self.card, self.dead, self.done = None, [], Counter()
        self.is_refereed = self.has_co_gm = False

    async def step(self):
        self.monsters = self.random.random() < 0.3
        self.game.dice.then = 1 if self.monsters else 4
        self.who = self.random.choice([self.game.gm, self.game.alice, self.game.bob])
        self.gm = self.game.bob if self.has_co_gm and self.coin() else self.game.gm
        usual = [*MOVES, "do_light", *["do_next", "do_continue", "do_thief", "do_undo"] * 2]
        # A move that is seldom possible is tried often, so that a run need not be long to have it.
        move = self.random.choice([*usual, *(x for x in MOVES * 8 if self.done[x] < 2)])
        turn, card = self.model.turn, self.card
        if await getattr(self, move)() is not False:
            self.done[move] += 1
        if self.model.turn != turn and "Next turn" in card.labels:
            self.dead.append(card)
        self.card = (await self.game.bob("/turn show")).card
        assert read_card(self.card.text) == self.model.shown(), move
        assert self.card.labels[-1] == "GM view" and len(self.card.labels) in (3, 4), move
        assert max(map(len, self.card.labels)) <= 15, move
        offered = [x for x in self.card.labels if x.startswith(("Light", "Relight"))]
        assert bool(offered) == bool(self.model.to_relight or self.model.dark), move

    def change(self):
        self.history.append(copy.deepcopy(self.model))
        return self.model

    @property
    def is_gm(self):
        return self.who is self.game.gm or (self.who is self.game.bob and self.has_co_gm)

    @property
    def holders(self):
        return {self.game.gm.id, *[self.game.bob.id] * self.has_co_gm}

    def pass_time(self, seen, turns, monsters_on=None, is_start=False, **how):
        if self.is_refereed and not self.is_gm:
            assert self.holders & set(seen.card.pings) == (
                set() if self.model.asked else self.holders
            )
            self.model.asked = True
            if not is_start:
                self.history.pop()
            return False
        if self.is_gm:
            self.model.release()
        monsters_on = monsters_on or (lambda turn: self.monsters and turn % 2 == 0)
        ended, came = self.model.tick(turns, monsters_on, **how)
        for name, job in ended.items():
            result = rf"{name}\W+{'Success' if job.succeeds else 'Failure'} · {job.needs} t"
            assert re.search(result, seen.card.text)
        for seat in (self.game.gm, self.game.bob):
            told = re.findall(r"e\d{4}", "".join(x.text for x in seen.dms if x.only_for == seat.id))
            assert sorted(told) == (sorted(came) if seat.id in self.holders else [])
        assert not re.search(r"e\d{4}", seen.card.text)
        return True

    def pick(self, names):
        return self.random.choice(sorted(names)) if names else None

    async def press(self, who, opener, label):
        return await who.press(label, await self.open(who, opener))

    async def open(self, who, opener):
        card = self.card if opener in self.card.labels else await self.open(who, "Explore")
        return (await who.press(opener, card)).whisper

    def coin(self):
        return self.random.random() < 0.5

    async def do_next(self):
        self.change()
        typed = self.coin() or "Next turn" not in self.card.labels
        self.pass_time(
            await (self.who("/turn next") if typed else self.who.press("Next", self.card)), 1
        )

    async def do_rest(self):
        self.change()
        who = self.who
        seen = await (who("/turn rest") if self.coin() else self.press(who, "Explore", "Rest"))
        self.pass_time(seen, 1, rest=True)

    async def do_search(self):
        searchers = self.change().searchers
        seen = await self.press(self.who, "Explore", "Search")
        shares = searchers and self.who.id not in searchers
        if shares or self.pass_time(seen, 1):
            self.model.searchers.add(self.who.id)

    async def do_switch_clock(self):
        self.is_refereed = not self.is_refereed
        await self.gm("/settings set", clock="gm" if self.is_refereed else "everyone")

    async def do_share_the_seat(self):
        view = await self.open(self.game.bob, "GM view")
        assert bool(view.buttons) == self.has_co_gm
        await self.game.gm(f"/gm {'remove' if self.has_co_gm else 'add'} player:Bob")
        self.has_co_gm = not self.has_co_gm
        for label in view.labels:
            assert "Only the GM" in (await self.game.bob.press(label, view)).private

    async def do_referee(self):
        self.who, view = self.gm, await self.open(self.gm, "GM view")
        is_waiting = self.model.waiting or self.model.any_held
        at_work = any(not job.stopped for job in self.model.jobs.values())
        assert ("Narrate" in view.labels) == ((self.is_refereed or at_work) and not is_waiting)
        if "Narrate" not in view.labels:
            return False
        self.change()
        if self.coin():
            return self.pass_time(await self.gm.press("Next turn", view), 1)
        await self.gm.press("Narrate", view)
        seen = await self.gm.fill(words="Dust falls.")
        assert "Dust falls." in seen.card.text
        return self.pass_time(seen, 1, rest="Rest" in view.labels)

    async def do_back_to_sleep(self):
        view = await self.open(self.gm, "GM view")
        assert ("Back to sleep" in view.labels) == bool(self.model.camp_left)
        if not self.model.camp_left:
            return False
        return await self.sleep(self.model.camp_left, None, self.gm.press("Back to sleep", view))

    async def do_fight(self):
        self.who = self.gm
        for job in self.change().jobs.values():
            job.stopped = True
        self.pass_time(await self.press(self.gm, "GM view", "Fight on paper"), 1)

    async def do_encounter(self):
        self.change().interrupt()
        await self.gm("/turn encounter")

    async def do_camp(self):
        checked = self.random.randint(1, 6)
        meeting = self.model.turn + checked if self.monsters else None
        await self.sleep(6, meeting, self.gm("/turn camp hours:1", dice=[checked]))
        if self.model.camp_left and self.coin():
            self.card = (await self.gm("/turn show")).card
            self.done["do_back_to_sleep"] += await self.do_back_to_sleep()

    async def sleep(self, turns, meeting, action):
        self.who, model = self.gm, self.change()
        for name in [name for name in model.lights if name[0] == "l"]:
            model.doused[name] = model.lights.pop(name)
            model.dark = not model.lights
        for job in model.jobs.values():
            job.stopped = True
        wakes = model.turn + turns
        self.pass_time(await action, turns, lambda turn: turn == meeting, rest=True, camping=True)
        model.camp_left = wakes - model.turn
        return True

    async def do_set_time(self):
        day, hour = self.random.randint(1, 3), self.random.randint(21, 23)
        self.change().minutes = ((day - 1) * 24 + hour) * 60 + 40
        await self.gm("/turn set", time=f"Day {day} {hour}:40")

    async def do_hide_event(self):
        name, turns = f"e{next(self.names)}", self.random.randint(1, 12)
        self.change().events[name] = turns
        assert not (await self.gm("/timer add hidden:true", name=name, turns=str(turns))).publics

    async def do_remove_event(self):
        if not (name := self.pick(self.model.events)):
            return False
        del self.change().events[name]
        assert not (await self.gm("/timer remove", timer=name)).publics
        return None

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
        if not self.history:
            assert "nothing to undo" in (await self.gm("/turn undo")).private
            return
        undo = self.gm("/turn undo") if self.coin() else self.press(self.gm, "GM view", "Undo")
        was_hidden, asked = not (await undo).publics, self.model.asked
        self.model = self.history.pop()
        self.model.asked = asked if was_hidden else self.model.asked

    async def do_light(self):
        kind = self.random.choice(["torch", "torch", "torch", "magic"])
        name = f"{'l' if kind == 'torch' else 'm'}{next(self.names)}"
        turns = {} if kind == "magic" and self.coin() else {"turns": self.random.randint(1, 8)}
        self.change().lights[name], self.model.dark = turns.get("turns", FOR_GOOD), False
        await self.who("/light add", kind=kind, holder=name, **turns)

    async def do_press_relight(self):
        model = self.model
        if not model.to_relight:
            return False
        label = next(x for x in self.card.labels if x.startswith(("Light", "Relight")))
        name = label.partition(": ")[2] or self.pick(model.to_relight)
        assert name in model.to_relight
        if name in model.lights:
            return False
        self.change().burnt.discard(name)
        model.lights[name], model.dark = model.doused.pop(name, 6), False
        return await self.who.press(label, self.card)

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
        return await self.gm("/timer remove", timer=name)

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
        self.who = self.game.alice if self.has_co_gm or self.coin() else self.game.bob
        line = f"/thief {'secret' if secret else 'roll'} skill:Other chance:15 level:5"
        jobs, replaced = self.model.jobs, None
        theirs = {x: job for x, job in jobs.items() if job.thief == self.who.id}
        held = any(job.held for job in theirs.values())
        if offered := [x for x, job in theirs.items() if job.stopped and not job.passed_over]:
            await self.who(line, label=name, alongside=alongside)
            replaced = max(offered) if self.coin() else None
            seen = await self.who.press("Roll afresh" if replaced else "Keep both", dice=[roll])
        else:
            seen = await self.who(line, label=name, alongside=alongside, dice=[roll])
        jobs.pop(replaced, None)
        for other in theirs.values():
            other.passed_over = other.stopped
        # However far back undo goes, the roll is there, unbegun, and the one it replaced is not.
        self.change()
        for past in self.history:
            past.jobs.pop(replaced, None)
            past.jobs[name] = Job(needs, roll <= 75, secret, self.who.id)
        self.history[-1].jobs[name].held = held
        job = jobs[name] = Job(needs, roll <= 75, secret, self.who.id, held=held)
        self.model.take_up(job)
        if alongside:
            job.spent = min(self.model.since_attempt, needs)
            job.held |= self.model.any_held
        else:
            self.model.since_attempt = 0
        if job.spent == needs:
            del self.model.jobs[name]
        elif not job.held and not (secret and job.spent):
            self.pass_time(seen, 1 if secret else needs - job.spent, is_start=True, working=True)
        return None

    def thief_of(self, name):
        return next(
            x for x in (self.game.alice, self.game.bob) if x.id == self.model.jobs[name].thief
        )

    async def attempt_card(self):
        name = self.pick(self.model.jobs)
        if name and not self.is_gm:
            self.who = self.thief_of(name)
        if name and (job := self.model.jobs[name]).stopped:
            self.change().take_up(job)
            self.model.since_attempt = self.model.since_attempt if job.spent else 0
        return name, name and (await self.who("/thief resume", attempt=name)).card

    async def do_continue(self):
        name, card = await self.attempt_card()
        if not name:
            return False
        if "Continue" not in card.labels:
            assert "Waiting for the GM" in card.text and "GM view" in card.labels
            return False
        seen = await self.who.press("Continue", card)
        if self.model.jobs[name].held and not self.is_gm:
            assert "Waiting for the GM" in seen.private
            return None
        job = self.change().jobs[name]
        self.pass_time(seen, 1 if job.secret else job.needs - job.spent, working=True)
        return None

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

    async def do_give_up(self):
        if not (name := self.pick(self.model.jobs)):
            return False
        self.who = self.thief_of(name)
        seen = await self.who("/thief end", attempt=name)
        if self.model.jobs[name].held and not self.is_gm:
            assert "Waiting for the GM" in seen.private
        else:
            del self.change().jobs[name]
        return None

    async def do_let_them_continue(self):
        view = await self.open(self.gm, "GM view")
        assert ("Let them continue" in view.labels) == (self.model.waiting or self.model.any_held)
        assert {
            x: int(n) for x, n in re.findall(r"(e\d+) · in (\d+)", view.text)
        } == self.model.events
        if "Let them continue" not in view.labels:
            return False
        self.change().release()
        return await self.gm.press("Let them continue", view)

    async def do_press_a_dead_button(self):
        if not self.dead:
            return False
        seen = await self.gm.press_again("Next turn", self.random.choice(self.dead))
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
