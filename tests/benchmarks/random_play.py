"""Tables on the loopback Discord that play on, a step at a time, whenever there is a bot."""

import asyncio
import itertools
from collections import Counter, defaultdict, deque

from bot.demo import command_parser
from tests import twins
from tests.loopback import ALICE, BOB, CHANNEL, GM
from tests.loopback_objects import kind_of
from tests.process import until

PEOPLE = {"gm": GM, "alice": ALICE, "bob": BOB}
# The GM may type anything, so every list of lines is taken, including any that is added later.
BY_THE_GM = [
    line
    for lines in vars(twins).values()
    if isinstance(lines, tuple)
    for line in lines
    if isinstance(line, str) and line.startswith("/")
]
BY_A_PLAYER = (
    *(*twins.BY_A_PLAYER, *twins.BY_ALICE_NOW_AND_THEN, *twins.SLOW),
    *(f"/{name}" for name in twins.NOT_PLAYED),
)
# The twins' random script has no fight, and its buttons come only after these lines in this order.
FIGHTS = (
    (
        (ALICE, "/character add sheet:Vask 7A8696 Gun Combat (slug)-2, Rifle 3D, Armour 3"),
        (GM, "/fight foes:brute x2, Hits 20, Armour 1, Melee-2, Club 1D"),
        (GM, "/roll brute x2: club"),
        (ALICE, "/roll attack +4"),
    ),
    (
        (BOB, "/character add sheet:Bruna, fighter 3, HP 20, AC 5, AB +2, sword 1d8"),
        (GM, "/fight foes:orc x3, AC 6, HD 1, THAC0 15, ML 8, club 1d4"),
        (GM, "/roll orc x2: club"),
        (BOB, "/roll attack +4"),
    ),
)
# Then a table starts afresh in a new channel, which also makes up for what has been deleted.
_STEPS_A_GAME = 400


def is_answered(sent):
    """Whether the caller has seen an outcome. A press may only take buttons off its card."""
    return sent.answered.is_set() or (7 in sent.callbacks and sent.acknowledged_after is not None)


class Table:
    """What any table does.

    `pairs` holds each double press that took its button off the card, and so must apply only once.
    A button that stays, such as Roll again, is there to be pressed twice.
    """

    def __init__(self, discord, chooser):
        self.discord, self.chooser = discord, chooser
        self.pairs, self.doubles, self.steps = [], 0, 0

    async def send(self, *interactions):
        """Send them at once, and wait until the bot has dealt with each."""
        for each in interactions:
            await self.discord.send(each)
        await until(lambda: all(map(_is_settled, interactions)), 90)
        self.steps += 1
        return interactions[0]

    async def press(self, card, custom_id, by):
        if self.chooser.random() < 0.6:
            return await self.send(self.discord.press_id(card, custom_id, by))
        self.doubles += 1
        pair = [self.discord.press_id(card, custom_id, by) for _ in range(2)]
        was_shown = custom_id in card.buttons
        await self.send(*pair)
        if was_shown and custom_id not in card.buttons:
            self.pairs.append(pair)
        return pair[0]


def _is_settled(sent):
    is_late = sent.callbacks and sent.acknowledged_after is None
    # A deferred press need send nothing more.
    return is_answered(sent) or is_late or 6 in sent.callbacks


class CountingTable(Table):
    """Only passes turns, so that its clock must equal the count of its changes."""

    channel_id, player = CHANNEL, BOB + 1

    def __init__(self, discord, chooser):
        super().__init__(discord, chooser)
        self.card = None

    async def step(self):
        card, self.card = self.card, None
        if card and self.chooser.random() < 0.5:
            sent = await self.press(card, card.button("Next turn"), self.player)
        else:
            sent = await self.send(self.discord.command("/turn next", self.player, self.channel_id))
        self.card = next((x for x in sent.messages if not x.private and x.buttons), None)
        # So that it leaves most of the bot's time to the other tables.
        await asyncio.sleep(0.03)


class RandomTable(Table):
    """Types the twins' lines, presses any button that it has seen lately, and fills in forms."""

    _channel_ids = itertools.count(CHANNEL + 1)

    def __init__(self, discord, chooser):
        super().__init__(discord, chooser)
        self.script, self.cards, self.opened = deque(), deque(maxlen=12), None
        self._last_game, self._pressed = None, Counter()

    async def step(self):
        if self._last_game != self.steps // _STEPS_A_GAME:
            self._start_game()
        chooser, opened = self.chooser, self.opened
        if opened:
            await self._fill_in(opened)
        elif self.script:
            await self._type(*self.script[0])
            self.script.popleft()
        elif chooser.random() < 0.55 and (offered := self._buttons()):
            await self._press_one(offered)
        elif chooser.random() < 0.03:
            self.script += chooser.choice(FIGHTS)
        elif chooser.random() < 0.7:
            line = chooser.choice(BY_THE_GM)
            if line.startswith("/gm release"):
                self.script.append((GM, "/gm claim"))
            elif line.startswith("/gm transfer"):
                self.script.append((BOB, "/gm transfer player:GM"))
            await self._type(GM, line)
        else:
            await self._type(chooser.choice([ALICE, BOB]), chooser.choice(BY_A_PLAYER))

    def _start_game(self):
        self._last_game, self.channel_id = self.steps // _STEPS_A_GAME, next(self._channel_ids)
        self.words = defaultdict(lambda: 2, self.chooser.choice(twins.SECRETS))
        self.script = deque((PEOPLE[name], line) for name, line in twins.SETUP)
        self.script.append((GM, "/settings set wandering_chance:3"))

    async def _type(self, by, line):
        self.words["other"] = "Alice" if by == BOB else "Bob"
        upload = {"file": b"Pip, thief 2"} if line == "/character import" else {}
        typed = self.discord.command(line.format_map(self.words), by, self.channel_id, **upload)
        self._note(await self.send(typed))

    def _buttons(self):
        """Each button that was on a recent answer or post, though it may since have gone."""
        posts = [(x, x.buttons, GM) for x in self.discord.posts[-3:]]
        return [(x, each, by) for x, buttons, by in (*posts, *self.cards) for each in buttons]

    async def _press_one(self, offered):
        """Press a button, favouring new cards and the kinds that have been pressed least."""
        weights = [
            place / (1 + self._pressed[kind_of(custom_id)])
            for place, (_, custom_id, _) in enumerate(offered, start=1)
        ]
        ((card, custom_id, by),) = self.chooser.choices(offered, weights)
        self._pressed[kind_of(custom_id)] += 1
        if card.channel_id in PEOPLE.values():
            by = card.channel_id
        elif not card.private:
            by = self.chooser.choice([by, GM, ALICE, BOB])
        self._note(await self.press(card, custom_id, by))

    async def _fill_in(self, opened):
        self.opened, answers = None, {}
        for name, box in command_parser.boxes(opened.data).items():
            if "options" in box:
                if box.get("required") or self.chooser.random() < 0.3:
                    answers[name] = [self.chooser.choice(box["options"])["value"]]
            elif name in twins.ANSWERS and not box.get("value"):
                answers[name] = twins.ANSWERS[name].format_map(self.words)
            elif name == "modifier":
                answers[name] = f"{self.chooser.randint(-2, 2):+}"
            elif box.get("required") and not box.get("value"):
                answers[name] = twins.REQUIRED_ANSWERS.get(name, "Words")
        self._note(await self.send(self.discord.submit(opened, answers)))

    def _note(self, sent):
        self.opened = sent if sent.data else None
        self.cards += [(x, x.buttons, sent.user_id) for x in sent.messages if x.buttons]
