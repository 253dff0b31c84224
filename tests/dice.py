"""Dice that fall as a test says."""

import random


class Loaded:
    """Shows the faces given, in order; after them `then`, or seeded random faces if it is None."""

    def __init__(self, *faces, then=None, seed=0):
        self.faces = list(faces)
        self.then = then
        self.random = random.Random(seed)
        self.asked = []

    @property
    def rolled(self):
        return len(self.asked)

    def __call__(self, sides):
        self.asked.append(sides)
        if self.faces:
            face = self.faces.pop(0)
            assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
            return face
        return self.random.randint(1, sides) if self.then is None else min(self.then, sides)
