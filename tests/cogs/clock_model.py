"""A dungeon clock kept the simplest way there is, and a reader of the real one's card."""

import re
from dataclasses import dataclass, field

FOR_GOOD = float("inf")


@dataclass
class Job:
    needs: int
    succeeds: bool
    secret: bool
    thief: int
    idle: int = 0
    spent: int = 0
    stopped: bool = True
    held: bool = False
    passed_over: bool = False


@dataclass
class Model:
    """Torches' names start with l, and magic lights' with m."""

    turn: int = 0
    minutes: int | None = None
    unrested: int = 0
    dark: bool = False
    waiting: bool = False
    asked: bool = False
    camp_left: int = 0
    since_attempt: int | None = None
    lights: dict = field(default_factory=dict)
    doused: dict = field(default_factory=dict)
    burnt: set = field(default_factory=set)
    timers: dict = field(default_factory=dict)
    events: dict = field(default_factory=dict)
    jobs: dict = field(default_factory=dict)
    searchers: set = field(default_factory=set)

    def tick(self, turns, monsters_on, rest=False, camping=False, working=False):
        """Returns the jobs that ended and the hidden events that came."""
        ended = {}
        for _ in range(turns):
            self.turn += 1
            self.minutes = None if self.minutes is None else self.minutes + 10
            self.asked = False
            self.camp_left *= self.unrested < 6
            for job in self.jobs.values():
                job.idle += job.stopped
            self.unrested = 0 if rest else self.unrested + 1
            self.searchers = set()
            at_work = {x: job for x, job in self.jobs.items() if not job.stopped and not job.held}
            in_step = any(job.spent == self.since_attempt for job in at_work.values())
            self.since_attempt = self.since_attempt + 1 if in_step else None
            had_light = bool(self.lights)
            if not self.dark:
                self.burnt = {name for name, n in self.lights.items() if n == 1}
            came = [name for name, n in self.events.items() if n == 1]
            self.lights, self.timers, self.events = (
                {name: n - 1 for name, n in each.items() if n > 1}
                for each in (self.lights, self.timers, self.events)
            )
            for name, job in at_work.items():
                job.spent += 1
                if job.spent == job.needs:
                    ended[name] = self.jobs.pop(name)
            darkens = had_light and not self.lights
            self.dark |= darkens
            if came or monsters_on(self.turn):
                self.interrupt()
                break
            if (darkens and not camping) or (working and set(self.lights.values()) == {1}):
                break
        return ended, came

    def take_up(self, job):
        for other in self.jobs.values():
            other.stopped |= other.thief == job.thief
        job.stopped, job.passed_over, job.idle = False, False, 0
        job.held |= self.waiting

    def interrupt(self):
        self.waiting = True
        for job in self.jobs.values():
            job.held |= not job.stopped

    def release(self):
        self.waiting = False
        for job in self.jobs.values():
            job.held = False

    @property
    def any_held(self):
        return any(job.held for job in self.jobs.values())

    @property
    def to_relight(self):
        failing = self.burnt | {name for name, n in self.lights.items() if n == 1}
        return {x for x in failing if x[0] == "l"} | (set(self.doused) if self.dark else set())

    def shown(self):
        return {
            "turn": self.turn,
            "minutes": self.minutes,
            "unrested": min(self.unrested, 6),
            "dark": self.dark,
            "waiting": self.waiting or any(x.held and not x.stopped for x in self.jobs.values()),
            "lights": self.lights,
            "doused": self.doused,
            "timers": self.timers,
            "jobs": {
                name: (job.stopped, job.spent, job.held and not job.stopped)
                for name, job in self.jobs.items()
                if job.idle < 6
            },
        }


def read_card(text):
    def counts(pattern):
        found = re.findall(pattern, text)
        return {
            name: int(n) if n.isdigit() else 1 if n == "last" else FOR_GOOD for name, n in found
        }

    rest = re.search(r"Rest in (\d)", text)
    time = re.search(r"Day (\d+) (\d\d):(\d\d)", text)
    jobs = re.findall(r"· (j\d+) · (Stopped|Still working) · (\d+) turn(.*)", text)
    return {
        "turn": int(re.match(r"Turn (\d+)", text)[1]),
        "minutes": time and ((int(time[1]) - 1) * 24 + int(time[2])) * 60 + int(time[3]),
        "unrested": 5 - int(rest[1]) if rest else 5 + ("Weary" in text),
        "dark": "in the dark" in text,
        "waiting": "Waiting for the GM" in text,
        "lights": counts(r"([lm]\d+)'s [a-z ]+ · (\d+|last|for good)"),
        "doused": counts(r"([lm]\d+)'s [a-z ]+ · doused(?:, (\d+))?"),
        "timers": counts(r"(t\d+) · (\d+|last)"),
        "jobs": {
            name: (x == "Stopped", int(n), "·" in more and "asks" not in more)
            for name, x, n, more in jobs
        },
    }
