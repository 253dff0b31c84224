"""Two bots play one random script, differing only in what Alice may not know.

The second has other secret dice, labels, NPCs and table rows, and a GM who does more unseen. All
that Alice receives is recorded, with every id in it. A new command goes in one of the lists here,
and a new button or form in `tests/twin_scripts.py`.
"""

import random
import re
import shutil
import zlib
from contextlib import suppress
from unittest.mock import patch

from sqlalchemy import select

from bot.demo.command_parser import Mistyped
from bot.demo.server import offline_bot, offline_server
from bot.interactions import responder
from bot.store.engine import Database
from bot.store.tables import log
from tests.dice import Loaded
from tests.game import Game

SECRETS = (
    {"label": "the bomb", "npc": "Thug", "skill": "stealth", "n": 1, "target": 6, "row": "Rats"},
    {"label": "a spy", "npc": "Envoy", "skill": "persuade", "n": 3, "target": 12, "row": "Imps"},
)
# Every hit wounds a brute and none fells one, since players are meant to see "hurt" and "down".
FIGHT = "/fight foes:brute x2, Hits 9{n}0, Armour {n}, Melee-1, Club 1D+9"
SETUP = (
    ("gm", "/gm claim"),
    ("alice", "/character add sheet:Wren, thief 3"),
    ("alice", "/character add sheet:Orla 7A8696 Recon-1, Stealth-1, Rifle 3D+9, Armour 30"),
    ("bob", "/character add sheet:Kesh 777777 Recon-0, Medic-2"),
    ("gm", "/character add npc:true sheet:{npc} 777777 Stealth-{n}, Persuade-1"),
    ("bob", "/character add npc:true sheet:{npc} 777777 Stealth-{n}, Persuade-1"),
    ("gm", "/table add name:Vermin"),
    ("gm", "/table wandering table:Vermin"),
    ("gm", "/chain start name:Jump visibility:blind"),
    ("gm", FIGHT),
)
BY_THE_GM = (
    *(FIGHT, "/roll brute x2: club", "/character hurt points:{n} character:brute 1"),
    *("/roll brute 2: club at orla", "/supplies change:rations {n} character:{npc}"),
    *("/roll loyalty {target}", "/roll reaction +{n} blind # {label}", "/roll wren: save wands"),
    *("/roll wren: save spells +{n} blind # {label}", "/roll wren: attack -{n} private # {label}"),
    *("/roll morale {target} blind", "/roll wren: attack +{n} blind", "/roll str {target} blind"),
    *("/roll party: recon {target}+ blind # {label}", "/roll party: recon private # {label}"),
    *("/roll {npc}: {skill} blind # {label}", "/roll {npc}: {skill} 10+ private"),
    *("/roll {npc} x2: {skill} +{n} blind # {label}", "/roll orla: recon -{n} blind # {label}"),
    *("/roll orla: stealth vs {npc}: {skill} blind # {label}", "/roll party: initiative"),
    *(
        "/roll {npc}: {skill} vs orla: recon blind",
        "/roll orla: stealth vs {npc} x2: {skill} blind",
    ),
    *("/roll {n}d6 blind # {label}", "/roll party: listen # {label}", "/roll party: search"),
    *("/roll wren: open locks blind # {label}", "/roll party: recon", "/roll orla: recon # dock"),
    "/check character:Orla modifier:{n} label:{label} visibility:blind",
    "/opposed npc character:Orla npc:{npc} npc_modifier:{n} label:{label} visibility:blind",
    *("/ask skill:Recon modifier:{n} visibility:blind", "/ask skill:Recon visibility:private"),
    *(
        "/ask skill:Stealth player:Alice",
        "/ask skill:recon {target}+ blind",
        "/ask skill:Recon chain:Jump modifier:{n}",
    ),
    *("/chain start name:Jump visibility:blind", "/chain undo chain:Jump", "/chain end chain:Jump"),
    "/chain roll chain:Jump character:{npc} skill:{skill} label:{label}",
    "/chain assist chain:Jump character:Orla skill:Recon modifier:{n} label:{label}",
    *("/turn next", "/turn next turns:3", "/turn undo", "/turn encounter", "/turn reset"),
    *("/turn set time:9pm", "/timer add name:{label} turns:{hidden_turns} hidden:true"),
    *("/timer remove timer:{label}", "/thief end", "/table roll table:Vermin visibility:blind"),
    *("/table show table:Vermin", "/table list", "/table add name:Junk", "/table remove Junk"),
    *("/character hurt points:{n} character:{npc}", "/character hurt points:2 character:Orla"),
    *(
        "/character heal points:{n} character:{npc}",
        "/gm secrets",
        "/settings set retries:everyone",
    ),
    *("/gm transfer player:{other}", "/gm release", "/log note text:{label} visibility:private"),
    "/turn camp hours:1",
)
# Alice shares the seat for one of these, and what she receives meanwhile is not compared.
SHARING_THE_SEAT = ("/gm add player:Alice", "/gm remove player:Alice")
BY_A_CO_GM = (
    *("/roll 3d6 private", "/roll 3d6 blind", "/roll orla: recon private", "/gm secrets"),
    *("/roll orla: recon vs +1 private", "/roll orla x2: recon private", "/roll kesh: recon blind"),
)
BY_A_PLAYER = (
    *("/roll wren: attack blind", "/roll wren: str 9 private", "/roll recon new chain"),
    *("/fight", "/roll attack +9", "/roll initiative", "/roll wren: save poison blind"),
    *(
        "/roll perception secret",
        "/roll stealth vs ogre",
        "/roll recon vs kesh:",
        "/roll 2d6 recon",
    ),
    *("/roll recon", "/roll recon blind # mine", "/roll stealth private", "/roll 2d6 blind # x"),
    *(
        "/roll 2d6+effect",
        "/roll orla: 2d6+effect",
        "/roll 2d6+effect blind",
        "/roll recon chain",
        "/roll stealth vs +1 blind",
    ),
    *("/roll stealth vs guard x2: +1 private", "/roll listen", "/roll search private", "/roll 2d6"),
    *("/check skill:Recon label:own visibility:blind", "/check skill:Recon"),
    *("/chain start visibility:private", "/chain roll", "/chain show", "/chain undo", "/chain end"),
    *("/opposed player player:{other}", "/thief roll skill:Climb Walls level:2", "/thief resume"),
    *("/thief secret skill:Open Locks level:3", "/thief table", "/turn next", "/turn rest"),
    *("/turn show", "/light add kind:torch", "/light douse torch", "/light relight torch"),
    *("/light remove torch", "/timer add name:Potion turns:1d4+1 secret:true", "/log note text:hi"),
    *("/log show", "/log show since:this evening", "/gm show", "/gm secrets", "/party show"),
    *("/party add Orla", "/party remove Wren", "/character use Orla", "/character use Wren"),
    *("/character show", "/character list", "/character export", "/character remove Nobody"),
    *("/character set skill:Medic level:1", "/saved add name:peek expression:recon blind"),
    *("/roll peek", "/saved list", "/saved remove peek", "/settings show", "/help"),
    *("/supplies", "/supplies change:torches 2", "/roll attack +9 at brute 1"),
)
BY_ALICE_NOW_AND_THEN = ("/log export format:json", "/privacy export", "/log show")
# Each draws charts, which take seconds, so only the long run has them.
SLOW = (
    *("/odds check skill:Recon", "/odds chain", "/odds opposed", "/odds table", "/log stats"),
    "/odds thief skill:Open Locks level:3",
)
NOT_PLAYED = {
    "character import": "it needs a file, so only the tour has it",
    "privacy delete": "it would end the game, so only the tour has it",
}
UNSEEN = (
    *("/roll party: recon private", "/roll orla: recon private # {label}", "/roll 3d6 private"),
    *("/roll orla: stealth vs {npc}: {skill} private", "/roll wren: open locks private # {label}"),
    *("/roll wren: save poison private # {label}", "/roll wren: attack private", "/roll reaction"),
    *("/roll party: listen private", "/roll {npc} x2: {skill} private", "/gm secrets"),
)
SUGGESTED = (("roll", "expression"), ("chain roll", "chain"), ("timer remove", "timer"))
ANSWERS = {"rows": "{row}\n{label}", "name": "Guard"}
REQUIRED_ANSWERS = {"skill": "1", "characteristic": "+1", "number": "30"}
# Whether a card has these depends on its result, so another person's choice of one would too.
AFTER_A_FAILURE = re.compile("Push|Retry")
# So does which roll these lead to, on a page of secrets.
LEAD_TO_ANOTHER_ROLL = ("gm.older", "log.until", "log.since", "check.gm", "group.gm", "opposed.gm")
_TICK = 5
_TICKS_A_STEP = 24
_SHARED_EVERY = 14


class World:
    """One of the two bots. `secret_ticks` says when its dice are to differ; the first finds out."""

    def __init__(self, game, seed, number, pause, secret_ticks):
        self.game, self.seed, self.number, self.pause = game, seed, number, pause
        self.secret_ticks = secret_ticks
        self.seated, self.other = game.gm, game.bob
        self.is_seat_empty = self.is_alice_co_gm = False
        self.from_seat = []
        self.tick = self.last_entry = 0
        self.received, self.pressed, self.gm_saw = [], set(), []

    async def play(self, steps, slow):
        game, choices = self.game, random.Random(self.seed)
        for name, line in SETUP:
            await self.type(getattr(game, name), line)
        await self.type(
            game.gm, f"/settings set pause_on_encounter:{self.pause} wandering_chance:2"
        )
        for step in range(1, steps + 1):
            if self.number and not self.is_seat_empty:
                await self.unseen(random.Random(f"{self.seed} {step}"))
            self.wait_until((step + 1.5) * _TICKS_A_STEP)
            await self.step(step, random.Random(choices.random()), slow)
            if step == steps // 2:
                await self.type(self.seated, "/settings set clock:gm")
            if step % 10 == 0:
                await self.look_around()

    async def step(self, number, choices, slow):
        alice, kind = self.game.alice, choices.random()
        if self.is_seat_empty:
            await self.type(alice, choices.choice(BY_A_PLAYER))
            await self.type(self.seated, "/gm claim")
            self.is_seat_empty = False
        elif number % _SHARED_EVERY == _SHARED_EVERY // 2:
            await self.share_the_seat(BY_A_CO_GM[number // _SHARED_EVERY % len(BY_A_CO_GM)])
        elif kind > 0.92:
            card = (await self.type(self.seated, "/turn show"))[0]
            view = await self.press(self.seated, card, card.button("GM view"))
            await self.follow(self.seated, view, choices, "Narrate|Next turn|Back to|Let them")
        elif kind < 0.3:
            line = choices.choice(BY_THE_GM)
            await self.follow(self.seated, await self.type(self.seated, line), choices)
            self.is_seat_empty = line == "/gm release"
            if line.startswith("/gm transfer"):
                self.seated, self.other = self.other, self.seated
        elif kind < 0.55:
            seat = choices.choice([alice, alice, self.other])
            line = choices.choice(BY_A_PLAYER + SLOW * slow)
            # The other player may have been the GM, whose latest check was then an unseen one.
            seat = alice if "+effect" in line else seat
            await self.follow(seat, await self.type(seat, line), choices)
        else:
            seat = choices.choice([alice, alice, self.other, self.seated])
            cards = [x for x in self.screen(alice) if seat is alice or x.only_for is None][-4:]
            if cards:
                card = choices.choice(cards)
                seen = await self.press(seat, card, choices.choice(card.buttons)[1])
                await self.follow(seat, seen, choices)

    async def share_the_seat(self, line):
        """Alice is a co-GM for one command. Once removed, she tries its buttons and the log."""
        alice, (add, remove) = self.game.alice, SHARING_THE_SEAT
        await self.type(self.seated, add)
        self.is_alice_co_gm = True
        card = (await self.type(alice, line))[0]
        self.is_alice_co_gm = False
        await self.type(self.seated, remove)
        for label, custom_id in card.buttons:
            if re.match("Amend|Roll again", label):
                await self.press(alice, card, custom_id)
        await self.type(alice, "/log show")

    async def follow(self, seat, seen, choices, labels=None):
        """Press on through private cards, by labels alone, so that both worlds choose alike."""
        salt = choices.random()
        for depth in range(choices.randint(0, 3)):
            cards = [x for x in seen if x.only_for == seat.id and x.buttons and not x.is_dm]
            buttons = [(x, *each) for x in cards for each in x.buttons]
            if labels:
                buttons = [x for x in buttons if re.match(labels, x[1])]
            elif seat is not self.game.alice:
                is_folded = any(x[1] == "More" for x in buttons)
                buttons = [x for x in buttons if not AFTER_A_FAILURE.match(x[1])]
                buttons = [x for x in buttons if not (is_folded and x[1] == "Again")]
                buttons = [x for x in buttons if x[2].split(":")[0] not in LEAD_TO_ANOTHER_ROLL]
                buttons = [x for x in buttons if not self.shows_npc(seat, *x[1:])]
            if not buttons:
                return
            card, _, custom_id = min(
                buttons, key=lambda x: zlib.crc32(f"{salt}{depth}{self.unmasked(x[1])}".encode())
            )
            seen = await self.press(seat, card, custom_id)

    def shows_npc(self, seat, label, custom_id):
        """Whether a button may roll the secret NPC in the open, as its owner is free to."""
        is_npc = SECRETS[self.number]["npc"].lower() in label.lower()
        return is_npc and (seat is not self.seated or custom_id.startswith("chain.as"))

    def unmasked(self, label):
        """A label less the secret NPC's name."""
        return label.replace(SECRETS[self.number]["npc"], "npc")

    async def unseen(self, choices):
        """What the second world's GM does that should leave no sign."""
        gm, kind = self.seated, choices.random()
        if kind < 0.3:
            line = choices.choice(UNSEEN)
            anything = "(?!Chain|Fight|Let them)." if line != "/gm secrets" else "Older"
            await self.follow(gm, await self.type(gm, line), choices, anything)
        elif kind < 0.35:
            await self.type(gm, "/timer add name:Flood turns:2 hidden:true")
            await self.type(gm, "/turn undo")
        elif kind < 0.6:
            blind = [x for x in self.screen(gm) if x.only_for is None and "lind" in x.text][-2:]
            for card in (x for x in blind if x.button("GM view")):
                seen = await self.press(gm, card, card.button("GM view"))
                await self.follow(gm, seen, choices, "Amend|Push|Retry|Orla|Kesh")

    async def look_around(self):
        alice = self.game.alice
        for line in BY_ALICE_NOW_AND_THEN:
            await self.type(alice, line)
        for command, option in SUGGESTED:
            self.received.append((command, await alice.suggestions(command, option)))

    def screen(self, seat):
        old = {card.id for card in self.from_seat}
        return [
            x for x in self.game.server.screen.seen_by(seat.id) if x.buttons and x.id not in old
        ]

    def fill_in(self, text, seat):
        secrets = SECRETS[self.number]
        other = self.other if seat is not self.other else self.game.alice
        hidden_turns = 2 if self.pause else secrets["n"]
        return text.format(**secrets, other=other.person.name, hidden_turns=hidden_turns)

    async def type(self, seat, line):
        return await self.act(seat, line, lambda: seat(self.fill_in(line, seat)))

    async def press(self, seat, card, custom_id):
        action = re.split("[:|]", custom_id)[0]
        self.pressed.add(action)
        return await self.act(
            seat, action, lambda: self.game.server.click(seat.person, custom_id, card)
        )

    async def act(self, seat, what, action):
        seen = await self.record(seat, what, action)
        if seat.id in self.game.server.forms:
            boxes, answers = seat.form, {}
            if seat is self.game.alice:
                self.received.append((what, boxes))
            self.pressed.add(self.game.server.forms[seat.id].modal["custom_id"].split(":")[0])
            for name, box in boxes.items():
                if name == "modifier":
                    answers[name] = "+2" if box.get("value") == "+1" else "+1"
                elif name in ANSWERS and not box.get("value"):
                    answers[name] = self.fill_in(ANSWERS[name], seat)
                elif box.get("required") and "options" in box:
                    answers[name] = box["options"][0]["label"]
                elif box.get("required") and not box.get("value"):
                    answers[name] = REQUIRED_ANSWERS.get(name, "Words")
            with suppress(Mistyped):
                seen = await self.record(seat, f"{what} form", lambda: seat.fill(**answers))
        return seen

    async def record(self, seat, what, action):
        self.wait_until(self.tick + 1)
        self.load_dice(is_other=bool(self.number) and self.tick in self.secret_ticks)
        seen = await action()
        alice = self.game.alice.id
        compared = (None,) if self.is_alice_co_gm else (None, alice)
        hers = [x for x in seen if x.only_for in compared]
        self.received += [(seat.person.name, what, x, self.looks(x)) for x in hers]
        self.from_seat += [x for x in seen if x.only_for == alice and self.is_alice_co_gm]
        self.gm_saw += [x.text for x in seen if x.only_for == self.seated.id]
        if not self.number and await self.has_rolled_in_secret() and not self.shows_dice(seen):
            self.secret_ticks.add(self.tick)
        return seen

    def shows_dice(self, seen):
        """A brute's dice are secret, but show in its place in the order and in what it hits."""
        return any("Brute" in x.text for x in seen)

    def load_dice(self, is_other):
        self.game.dice.random.seed(f"{self.seed} {self.tick} {is_other}")

    def looks(self, shown):
        """What a message has besides its words: colours, rows, and whether it is silent."""
        message = self.game.env.backend.get_message(shown.channel_id, shown.id)
        return repr((message.flags, [x.get("color") for x in message.embeds], message.components))

    async def has_rolled_in_secret(self):
        """Whether the latest dice are all kept from Alice, and never show by what they cause."""
        async with self.game.database.read() as db:
            rows = (await db.execute(select(log).where(log.c.id > self.last_entry))).all()
        self.last_entry = max((x.id for x in rows), default=self.last_entry)
        alice = self.game.alice.id
        kept = [
            x
            for x in rows
            if x.visibility != "public"
            and not (
                x.visibility == "private"
                and x.user_id == alice
                and not (x.by_gm or self.is_alice_co_gm)
            )
        ]
        showing = {"thief", "timer", *(("encounter", "no encounter") if self.pause else ())}
        # A fight's initiative is blind, but its card shows the order.
        is_mixed = any(x.thrown or x.kind == "fight" for x in rows if x not in kept)
        return bool(kept) and not is_mixed and not showing & {x.kind for x in kept}

    def wait_until(self, tick):
        """Each action has a moment of its own, so its id does not depend on those before it."""
        assert tick >= self.tick
        self.game.env.backend.advance_clock((tick - self.tick) * _TICK)
        self.tick = tick


async def play_twins(empty_database, folder, seed, pause, steps, slow=False, world=World):
    """Both worlds, once they have played."""
    worlds, secret_ticks = [], set()
    for number in range(2):
        database = Database(str(shutil.copy(empty_database, folder / f"{seed}-{number}.db")))
        dice = Loaded()
        # On a busy machine one bot might defer where the other did not, and so use other ids.
        with patch.object(responder, "DEFER_AFTER", 60):
            async with offline_server(offline_bot(database, dice)) as made:
                worlds.append(world(Game(made, database, dice), seed, number, pause, secret_ticks))
                await worlds[-1].play(steps, slow)
        await database.close()
    return worlds


def first_difference(worlds):
    """The first two things that Alice received which differ, or None."""
    first, second = (world.received for world in worlds)
    pairs = zip([*first, "the end"], [*second, "the end"], strict=False)
    return next((pair for pair in pairs if pair[0] != pair[1]), None)
