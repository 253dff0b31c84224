"""Making a released format's fixture: `python -m tests.formats NUMBER`. Never remake an old one.

It is a database with some of everything in it, and the messages that were in Discord at the time.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, Table, create_engine, insert, select, text

from bot.demo.server import offline_bot, offline_server
from bot.store import migrate
from bot.store.engine import Database
from tests import postgres
from tests.dice import Loaded
from tests.game import Game
from tests.interfaces import interfaces

DATA = Path(__file__).parent / "data"


async def released(fixture, folder):
    """A fixture's database as its release left it, on PostgreSQL if the tests are."""
    with closing(sqlite3.connect(folder / "old.db")) as db:
        db.executescript((DATA / fixture).read_text(encoding="utf-8"))
        # This offline Discord has not been told the commands yet.
        db.executescript("DELETE FROM synced_commands")
    if not postgres.SERVER:
        return Database(str(folder / "old.db"))
    database = Database(await postgres.emptied())
    with create_engine(f"sqlite:///{folder / 'old.db'}", poolclass=NullPool).connect() as old:
        async with database.write() as new:
            await new.run_sync(_copy_in_its_own_format, old)
    return database


def _copy_in_its_own_format(new, old):
    config = Config(attributes={"connection": new})
    config.set_main_option("script_location", migrate.SCRIPTS)
    command.upgrade(config, old.scalar(text("SELECT version_num FROM alembic_version")))
    schema = MetaData()
    schema.reflect(old, only=lambda name, _: name != "alembic_version")
    for name, rows_of in schema.tables.items():
        target = Table(name, MetaData(), autoload_with=new)
        if rows := [dict(row) for row in old.execute(select(rows_of)).mappings()]:
            new.execute(insert(target), rows)
        if rows and "id" in target.c:
            last = f"(SELECT max(id) FROM {name})"
            new.execute(text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), {last})"))


async def upgraded(fixture, folder):
    """A fixture's database after today's migrations."""
    database = await released(fixture, folder)
    await migrate.migrate(database)
    return database


async def press_old(seat, label, dice=()):
    """Press a button that the first release posted."""
    buttons = json.loads((DATA / "buttons-1.json").read_text(encoding="utf-8"))
    (custom_id,) = (x for name, x in buttons.items() if name.split(" (")[0] == label)
    card = (await seat("/turn show")).card
    return await seat.press_id(custom_id, card, dice)


async def fill(game):
    """Play until the database holds some of everything, with buttons left waiting."""
    await _play_format_1(game)
    await _play_the_party(game)
    await _play_the_delve(game)
    await _play_a_fight(game)
    await _leave_refused_forms(game)
    await _split_the_party(game)
    await _play_a_firefight(game)
    await _play_an_ambush(game)


async def _play_format_1(game):
    gm, alice, bob = game.gm, game.alice, game.bob
    await gm("/gm claim")
    await gm("/settings set chain_rule:2022 exploding:true retries:everyone failure_cost:margin")
    await bob("/character add sheet:Ibo STR 5/9 DEX 9 Gun Combat (slug) 2, Zero-G-1")
    await alice("/character add sheet:Wren, thief 3")
    await bob("/saved add name:laser expression:3D+3")
    await alice("/chain start name:Old")
    game.wait(7 * 3600)
    await alice("/chain roll label:waiting")
    await bob("/chain start name:Jump")
    await bob("/chain roll skill:slug characteristic:DEX boons:1 timeframe:1d6 hours", [6, 5, 1, 2])
    await alice("/chain assist rolled:6 6")
    await bob("/opposed npc npc:Guard npc_modifier:1 method:negative-chain")
    await bob("/opposed player player:Alice rolled:6 5")
    await gm("/ask skill:Recon visibility:blind")
    await bob.press("Roll", dice=[6, 6])
    await bob("/roll laser visibility:blind", [6, 6, 5])
    await alice("/check", [3, 4])
    await alice("/light add kind:torch")
    await alice("/light add kind:lantern holder:Pip")
    await alice("/light douse light:Pip")
    await alice("/timer add name:Potion turns:1d6+6 secret:true", [3])
    await bob("/thief roll skill:Open Locks level:3 label:gate", [70, 1])
    await bob.press("Stop")
    await bob("/thief roll skill:Open Locks level:3")
    await gm.press("Let them continue")
    await alice("/thief secret skill:Remove Traps", [57])
    await alice.press("Continue", dice=[1])
    await gm.at(game.thread())("/turn next turns:3")


async def _play_the_party(game):
    gm, alice, bob = game.gm, game.alice, game.bob
    await alice("/character add sheet:Orla 7A8696 Recon-1, Stealth-2, Medic-1")
    await gm("/character add npc:true sheet:Guard 777777 Recon-1")
    await gm("/character hurt points:3 character:Orla")
    await bob.at(game.thread())("/party remove character:Ibo")
    await alice("/saved add name:peek expression:recon private")
    await alice("/roll peek", [5, 4])
    await alice("/roll medic +1 9+ boon # the wound", [5, 1, 4])
    await alice.press("Amend")
    await alice.fill(modifier="+2")
    await alice.press("More")
    await alice("/roll 1d6+effect", [3])
    await alice("/roll 1d20+2 hit, 2d8r1 cut", [15, 1, 6, 2])
    await gm("/roll orla: recon private # the ambush", [2, 3])
    await gm("/roll party: recon")
    await gm("/roll orla: stealth vs guard x2: recon blind")
    await gm("/ask skill:Recon chain:Jump")
    await alice.press("Roll", dice=[6, 3])
    await alice("/log note text:The guard wore blue")
    await gm("/roll loyalty 8")


async def _play_the_delve(game):
    gm, alice, bob = game.gm, game.alice, game.bob
    await gm("/settings set untaxed:hide thief_modifier:5")
    await gm("/table add name:Gems", file=("gems.txt", b"Opal\nJet"))
    vermin = b"d6 Vermin\n1-3 Rats (2d6)\n4-6 Ghouls (1d4) with [[Gems]]"
    await gm("/table add name:Vermin", file=("vermin.txt", vermin))
    await gm("/table roll table:Vermin modifier:1", [5, 3, 2])
    await gm("/table wandering table:Vermin")
    await bob("/character add sheet:Durgan, dwarf 3, STR 16, Listen 3 in 6, Tightrope 60%")
    await alice("/character add sheet:Pip, halfling thief 3, Open Locks +5")
    for npc in (
        "Bog Imp: AC 6, HD 1-1, hp 3/4, Att 2 × claw (1d3), AB +1, SV 14 15 16 17 18, ML 7",
        "Vex, assassin 4, STR 9 INT 10 WIS 11 DEX 12 CON 13 CHA 14, sling 1d4",
        "Gnasher, Hits 20/24, Armour 2, Melee-1, Bite 2DD AP 3",
    ):
        await gm(f"/character add npc:true sheet:{npc}")
    await gm("/turn set time:Day 3 21:40")
    await alice("/light add kind:magic holder:Sword")
    await gm("/timer add name:Ogre turns:9 hidden:true")
    await gm("/timer add name:Flood turns:1 hidden:true")
    await bob("/roll listen", [2])
    await bob("/roll tightrope public", [40])
    await gm("/roll party: search")
    await gm("/turn next")
    await gm("/turn undo")
    await gm("/turn encounter")
    await alice.press("Explore")


async def _play_a_fight(game):
    """One of each game's, in threads of their own, since a channel has only one."""
    for foes, attack in (
        ("wolf x2, Hits 9, Armour 2, Melee-4, Bite 2D", "wolf 1: bite"),
        ("wolf x2, AC 7, HD 2+2, ML 8, AB +9, bite 1d6", "wolf x2: bite"),
    ):
        gm = game.gm.at(game.thread())
        await gm(f"/fight foes:{foes}")
        await gm(f"/roll {attack} public")
        await gm.press("Apply")
        await gm.press("Someone else")
        await gm.press("Wolf 2")
    gm = game.gm.at(game.thread())
    await gm("/fight foes:rat, AC 9, HD 1")
    await gm.press("End fight")


async def _leave_refused_forms(game):
    gm, alice, bob = game.gm, game.alice, game.bob
    await bob("/character add")
    await bob.fill(sheet="Kit\n77777\nRecon-1")
    await gm("/table add name:Omens column:Night")
    await gm.fill(rows="Crows\nComets")
    await alice("/check")
    await alice.press("Amend")
    await alice.fill(modifier="lots")
    levels = b"|d2|Level 1|Level 2|\n|-|-|-|\n|1|Rats|Orcs|\n|2|Bats|Imps|"
    await gm("/table add name:Crypt", file=("crypt.md", levels))


async def _split_the_party(game):
    thread = game.thread()
    gm, alice, bob = (seat.at(thread) for seat in (game.gm, game.alice, game.bob))
    await gm("/gm claim")
    await gm("/gm add player:Bob")
    await bob("/settings set clock:gm")
    await bob("/turn set", like=str(game.server.channel.id))
    await bob("/log note text:The ogre is awake visibility:private")
    await gm("/turn camp hours:1", [2, 1])
    await gm.press("Let them continue")
    await alice("/thief secret skill:Open Locks level:3", [57])
    await alice("/turn rest")
    await alice("/party show")
    await gm.press("GM view")


async def _play_a_firefight(game):
    thread = game.thread()
    gm, alice = game.gm.at(thread), game.alice.at(thread)
    await alice(
        "/character add sheet:Juno 9CF876 Gun Combat-1, Athletics (dexterity)-1, Armour 1, "
        "Reflec (+10 vs lasers), Laser Rifle 1D+1 AP 2 Auto 2, Magazine 27/30, Stunner 3D Stun"
    )
    await gm("/fight foes:thug x2 777777 Melee-4, Club 1D, Armour 3")
    await alice("/roll laser rifle burst at thug 1")
    await alice("/roll stunner at thug 2")
    await gm("/roll thug 1: club at juno", [4, 4, 1])
    await alice.press("Dodge")
    await gm("/character heal points:1 character:Juno")
    await gm("/timer add name:Pinned on:thug 1 rounds:3")
    await gm.press("Next")


async def _play_an_ambush(game):
    thread = game.thread()
    gm, bob = game.gm.at(thread), game.bob.at(thread)
    await bob(
        "/character add sheet:Hale, fighter 2, STR 13, HP 11, AC 4, Loyalty 8, sword +1 (1d8), "
        "bow 1d6, 6 torches, 20 arrows, Supplies: 12 spikes"
    )
    gnats = b"1-6 Gnats (2): AC 9, HD 1/2, ML 6, AB +12, sting (1 + poison)"
    await gm("/table add name:Swarm", file=("swarm.txt", gnats))
    await gm("/table wandering table:Swarm")
    await gm("/turn encounter", [4, 4, 4, 1])
    await gm.press("Fight")
    await bob("/roll bow +1 at gnat 1", [15, 6])
    await bob.press("Amend")
    await bob.fill(modifier="+2")
    await gm.press("Next round")
    await gm.press("Attack")
    await gm.fill(targets="Hale")
    await gm("/fight foes:Imp: AC 6, HD 1, NA 1d6")
    await gm("/timer add name:Poisoned on:hale turns:6")
    await gm("/roll hale: save poison blind # the sting")
    await bob("/light add kind:torch")


async def make(number):
    """Write the fixture's database, its buttons and the commands that it promises."""

    with tempfile.TemporaryDirectory() as folder:
        database, dice = Database(f"{folder}/fixture.db"), Loaded(then=4)
        await migrate.migrate(database)
        async with offline_server(offline_bot(database, dice)) as made:
            await fill(Game(made, database, dice))
            shown = {
                x.id: x for person in made.people.values() for x in made.screen.seen_by(person.id)
            }
            promised = interfaces(made.env.bot.described_commands)
        await database.close()
        with closing(sqlite3.connect(database.path)) as db:
            sql = "\n".join(db.iterdump())
    # The latest of each kind. Several kinds share a label, such as More.
    buttons = {
        f"{label} ({custom_id.partition(':')[0]})": custom_id
        for _, message in sorted(shown.items())
        for label, custom_id in message.buttons
    }
    (DATA / f"format-{number}.sql").write_text(f"{sql}\n", encoding="utf-8")
    for name, content in (("buttons", buttons), ("interfaces", promised)):
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(x)}" for key, x in content.items())
        (DATA / f"{name}-{number}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
