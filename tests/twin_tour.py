"""Plays a written script in both of the worlds of `tests/twins.py`.

A step is a command, or the name in a button's or a form's id. It fails if that button is not on
the screen or if the bot refuses it, so a script reaches every handler that it names.
"""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from unittest.mock import patch

from bot.interactions import dispatch
from bot.models.actions import TEXT_MARK, opens_gm_view
from tests.twins import World

# Two 2s fail a check, two 5s pass it, and neither brings a wandering monster.
_USUAL_FACE, _OTHER_FACE = 2, 5


@dataclass(frozen=True)
class Step:
    who: str
    what: str
    label: str = ""
    """The start of the button's label, where several have the same name."""
    answers: dict = field(default_factory=dict)
    """What is typed in a form, or a command's file."""
    faces: tuple = ()
    """What every die shows in each world. Without it, only those logged as secret differ."""
    first: tuple = ((), ())
    """The first few dice in each world, where a secret roll and an open one fall together."""
    worlds: tuple = (0, 1)
    is_refused: bool = False
    hours_later: int = 0


def _step(who, what, label="", *, faces=(), first=((), ()), hours_later=0, **answers):
    return Step(who, what, label, answers, faces, first, hours_later=hours_later)


gm, alice, bob = (partial(_step, name) for name in ("gm", "alice", "bob"))


def either(first, second):
    """Text that is typed one way in each world."""
    return f"<{first}|{second}>"


def refused(step):
    return replace(step, is_refused=True)


def only_in(world, *steps):
    """Steps that the other world goes without, and so must leave no sign."""
    return [replace(step, worlds=(world,)) for step in steps]


def reached(script):
    """The names of the buttons and forms that a script takes past every refusal."""
    return {x.what for x in script if not x.what.startswith("/") and not x.is_refused}


def name_in(custom_id):
    return custom_id.partition(TEXT_MARK)[0].partition(":")[0]


class Tour(World):
    """Alice also tries each public GM view that the GM opens."""

    async def play(self, steps, slow):
        self.cards, self.unshared = {}, set()
        start = 0
        for step in steps:
            start += 3
            self.wait_until(start)
            self.game.wait(step.hours_later * 3600)
            if self.number in step.worlds:
                self.faces = step.faces
                with patch.object(dispatch, "refusal", wraps=dispatch.refusal) as refusal:
                    await self.take(step, refusal)
        self.faces = ()
        self.wait_until(start + 3)
        await self.look_around()

    async def take(self, step, refusal):
        seat, server = getattr(self.game, step.who), self.game.server
        form, pry = server.forms.get(seat.id), None
        if step.what.startswith("/"):
            action = partial(seat, self.fill_in(step.what, seat), **step.answers)
        elif form and name_in(form.modal["custom_id"]) == step.what:
            answers = {name: self.fill_in(x, seat) for name, x in step.answers.items()}
            action = partial(seat.fill, **answers)
        else:
            card, custom_id = self.find(seat, step)
            action = partial(seat.press_id, custom_id, card)
            if opens_gm_view(custom_id) and card.only_for is None and len(step.worlds) > 1:
                pry = partial(self.game.alice.press_id, custom_id, card)
        seen = await self.record(seat, step.what, partial(action, dice=step.first[self.number]))
        if len(step.worlds) == 1:
            self.unshared |= {x.id for x in seen if x.is_new}
        assert refusal.called == step.is_refused, (step, [x.text for x in seen])
        if seat is self.game.alice and server.forms.get(seat.id) not in (None, form):
            self.received.append((step.what, server.forms[seat.id].modal))
        if pry:
            await self.record(self.game.alice, step.what, pry)

    def find(self, seat, step):
        """The newest card on their screen with the step's button, and that button's id."""
        wanted = self.fill_in(step.label, seat)
        cards = [x for x in reversed(self.cards.values()) if x.only_for in (None, seat.id)]
        if len(step.worlds) > 1:
            cards = [x for x in cards if x.id not in self.unshared]
        for card in cards:
            for label, custom_id in card.buttons:
                if name_in(custom_id) == step.what and label.startswith(wanted):
                    return card, custom_id
        raise AssertionError(f"No button for {step} on {[(x.text, x.buttons) for x in cards[:2]]}")

    async def record(self, seat, what, action):
        seen = await super().record(seat, what, action)
        self.cards |= {x.id: x for x in seen}
        return seen

    def fill_in(self, text, seat):
        return super().fill_in(re.sub(r"<(.*?)\|(.*?)>", lambda x: x[self.number + 1], text), seat)

    def load_dice(self, is_other):
        usual = _OTHER_FACE if is_other else _USUAL_FACE
        self.game.dice.then = self.faces[self.number] if self.faces else usual
