"""The command line, as a host meets it."""

import asyncio
import os
import pty
import re
import signal
import stat
import termios
from importlib.metadata import version
from pathlib import Path

import aiohttp
import pytest

from tests.e2e.helpers import turn_on
from tests.loopback import ALICE, BOB, BOT, TOKEN, install_settings
from tests.process import Processes, address, until


@pytest.fixture
async def database(sqlite):
    return sqlite


def one_sentence(result, *words):
    status, output = result
    complaint = output.splitlines()[-1]
    assert status == 2 and "Traceback" not in output, output
    assert all(word in complaint for word in words), output


async def test_it_starts_with_an_invite_link_and_the_databases_place(processes, database, bot):
    await until(lambda: "integration_type=1" in processes.output)
    assert f"client_id={BOT}" in processes.output and str(database.path) in processes.output
    assert TOKEN not in processes.output and "WARNING" not in processes.output
    assert "developer portal" not in processes.output


async def test_version_migrate_and_sync(discord, processes, tmp_path):
    assert await processes.run("--version") == (0, f"stardelve, version {version('stardelve')}\n")
    status, output = await processes.run("migrate", database_url="")
    assert status == 0 and Path(output.removeprefix("Database: ").strip()).is_file()
    assert str(tmp_path) in output
    assert [(await processes.run("sync"))[0] for _ in range(2)] == [0, 0]
    assert (discord.syncs, discord.identifies) == (2, 0)


async def test_each_mistake_gets_one_sentence(processes, tmp_path):
    one_sentence(await processes.run(token="wrong"), "refused the token")
    (tmp_path / "file").touch()
    one_sentence(await processes.run(database_url="file/x.db"), "cannot be used", "not a folder")
    (tmp_path / "config.toml").write_text('tokn = "x"')
    one_sentence(await processes.run("--config", "config.toml"), "did you mean token")


async def test_with_no_token_and_no_terminal_it_explains_and_exits_2(processes):
    status, output = await processes.run(token="")
    assert status == 2 and "Reset Token" in output


async def at_a_terminal(processes, typed):
    keyboard, terminal = pty.openpty()
    process = await processes.spawn(stdin=terminal, token="")
    await asyncio.wait_for(process.stdout.readuntil(b"Enter for the demo"), 60)
    # A hidden prompt throws away whatever was typed before it turned the echo off.
    await until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO)
    os.write(keyboard, typed)
    return process


async def test_at_a_terminal_it_asks_for_the_token_and_keeps_it_private(
    discord, processes, tmp_path
):
    (tmp_path / "config.toml").write_text('token = ""\nlog_days = 5\n')
    await at_a_terminal(processes, f" {TOKEN}\n".encode())
    await until(lambda: discord.identifies)
    assert (tmp_path / "config.toml").read_text() == f'token = "{TOKEN}"\nlog_days = 5\n'
    assert stat.S_IMODE((tmp_path / "config.toml").stat().st_mode) == 0o600


async def test_at_a_terminal_enter_opens_the_browser_demo(processes, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    process = await at_a_terminal(processes, b"\n")
    output = await asyncio.wait_for(process.stdout.readuntil(b"Ctrl-C"), 60)
    async with aiohttp.request(
        "GET", re.search(r"http://127\.0\.0\.1:\d+", output.decode())[0]
    ) as page:
        assert page.status == 200
    process.send_signal(signal.SIGINT)
    assert await asyncio.wait_for(process.wait(), 30) == 0


async def test_doctor(discord, processes, database):
    status, output = await processes.run("doctor")
    assert status == 0 and "up to date" in output and "belongs to Stardelve" in output
    assert "scope=applications.commands&integration_type=1" in output
    assert "ok       clock: " in output
    discord.behind = 91 * 24 * 3600
    discord.application["integration_types_config"] = install_settings(["applications.commands"])
    status, output = await processes.run("doctor")
    assert status == 1 and "PROBLEM  installation: Under Installation, add the scope bot" in output
    assert re.search(r"clock: 91 days, 0:00:0\d ahead of Discord's", output)
    database.path.write_bytes(b"not a database" * 100)
    status, output = await processes.run("doctor", token="wrong")
    assert status == 1 and output.count("PROBLEM") == 2 and "not a database" in output
    status, output = await processes.run("doctor", log_days="soon")
    assert status == 1 and output.startswith("PROBLEM  configuration: log_days")


async def test_the_host_erases_a_user_while_the_bot_runs(discord, processes, client):
    for who in (ALICE, BOB):
        await discord.ask("/character add sheet:Wren, thief 3", who)
        await discord.ask(f"/check label:mark{who}", who)
    status, output = await processes.run("erase-user", ALICE)
    assert status == 1 and "Aborted" in output
    assert f"mark{ALICE}" in (await discord.ask("/log show", BOB)).text
    assert (await processes.run("erase-user", "--yes", ALICE))[0] == 0
    log = (await discord.ask("/log show", BOB)).text
    assert f"mark{ALICE}" not in log and f"mark{BOB}" in log
    assert "Wren" not in (await discord.ask("/character list", ALICE)).text
    one_sentence(
        await processes.run("erase-user", "--yes", BOB, database_url="no.db"), "There is no"
    )


async def test_a_backup_made_under_load_restores(discord, processes, bot, tmp_path):
    await discord.ask("/light add kind:torch turns:9000")
    await discord.ask("/turn next")
    backing_up = asyncio.create_task(processes.run("backup", "copy.db"))
    while not backing_up.done():
        await discord.ask("/turn next")
    assert backing_up.result()[0] == 0
    one_sentence(await processes.run("backup", "copy.db"), "never overwrites")
    bot.kill()
    await processes.start(database_url=tmp_path / "copy.db")
    card = await discord.ask("/turn show")
    assert turn_on(card) >= 1 and f"{9000 - turn_on(card):,} turns" in card.text


async def test_moving_to_postgres(discord, processes, bot, database, empty_postgres, tmp_path):
    ended = await discord.ask("/chain start")
    next_link = ended.button("Next link")
    await discord.ask("/chain end")
    await discord.ask("/character add sheet:Wren, thief 3")
    card = await discord.ask("/turn next")
    bot.kill()
    assert (await processes.run("copy-to-postgres", empty_postgres))[0] == 0
    one_sentence(await processes.run("copy-to-postgres", empty_postgres), "already in use")
    await processes.start(database_url=empty_postgres)
    assert turn_on(await (await discord.send(discord.press(card, "Next turn"))).answer()) == 2
    assert "Wren" in (await discord.ask("/chain roll")).text
    assert "Added" in (await discord.ask("/character add sheet:Pip, thief 1")).text
    stale = await discord.send(discord.press_id(ended, next_link, ALICE))
    assert "has ended" in (await stale.answer()).text


async def test_the_text_demo(discord, sqlite, tmp_path):
    script = tmp_path / "script"
    script.write_text(
        '/check modifier:2 rolled:"4 4"\n/chek\nas gm\n/turn next turns:0\n'
        "as alice\npress More\npress Chain\n"
    )
    with script.open() as lines:
        status, output = await Processes(discord, tmp_path, address(sqlite)).run(
            "demo", "--text", stdin=lines
        )
    assert status == 0 and "Effect +2" in output and "Next link takes +1" in output
    assert output.count("Not sent") == 2 and "WARNING" not in output
