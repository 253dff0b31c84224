"""Starting and stopping real bot processes against the loopback Discord."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.loopback import TOKEN

ROOT = Path(__file__).parents[1]


async def until(condition, patience=30):
    """What `condition` returns, once that is true."""
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.01)
    return found


def address(database):
    return str(database.path or database.url.render_as_string(hide_password=False))


class Processes:
    """Every process is started in `folder`, which is also its home, so no real config is read."""

    def __init__(self, discord, folder, database_url):
        self.discord, self.folder, self.database_url = discord, folder, database_url
        self.started, self._readers, self.output = [], [], ""

    def environment(self, **keys):
        keys = {"token": TOKEN, "database_url": self.database_url, "commands_per_minute": 0} | keys
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("STARDELVE_", "XDG_"))}
        ours = {f"STARDELVE_{key.upper()}": str(value) for key, value in keys.items()}
        port, home = str(self.discord.port), str(self.folder)
        return kept | ours | {"LOOPBACK_PORT": port, "PYTHONPATH": str(ROOT), "HOME": home}

    async def spawn(
        self, *arguments, module="tests.launch", stdin=asyncio.subprocess.DEVNULL, **keys
    ):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *map(str, arguments)),
            cwd=self.folder,
            env=self.environment(**keys),
            stdin=stdin,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self.started.append(process)
        return process

    async def run(self, *arguments, **keys):
        """Run a command to its end, and return its exit status and output."""
        process = await self.spawn(*arguments, **keys)
        output, _ = await asyncio.wait_for(process.communicate(), 120)
        return process.returncode, output.decode()

    async def start(self, **keys):
        """Start a bot, and wait until it has joined the gateway."""
        before = self.discord.identifies
        process = await self.spawn(**keys)
        self._readers.append(asyncio.create_task(self._read(process)))
        await until(lambda: self.discord.identifies > before or process.returncode is not None, 120)
        assert process.returncode is None, self.output
        return process

    async def _read(self, process):
        while chunk := await process.stdout.read(4096):
            self.output += chunk.decode(errors="replace")

    async def stop(self):
        for process in self.started:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        await asyncio.wait_for(asyncio.gather(*self._readers), 30)
