"""Running the bot against Discord: logging in, outlasting outages, and stopping cleanly."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

from bot import client
from bot.client import Stardelve
from bot.errors import SetupError
from bot.interactions import failures, install
from bot.interactions.discord_time import DiscordTime
from bot.store.engine import StoreError, cancel_and_wait

log = logging.getLogger(__name__)

TOKEN_HELP = """\
Stardelve needs a bot token from Discord:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Installation, tick both Guild Install and User Install.
  3. There, under Guild Install, add the scope bot, with the permissions View Channels,
     Send Messages, Send Messages in Threads, Embed Links and Attach Files. Save.
  4. Under Bot, press Reset Token and copy it.
Put it in config.toml as token = "...", or set STARDELVE_TOKEN.
To try the bot without one, run the demo command."""

_BAD_TOKEN = "Discord refused the token: copy a new one from the developer portal's Bot page."
_NO_CERTIFICATES = (
    "Python cannot verify Discord's certificate: with python.org's Python on macOS, run Install "
    "Certificates.command from its folder in Applications; elsewhere, install ca-certificates, "
    "and check the computer's date."
)
# The gateway's close codes that no reconnection can mend.
_FATAL_CLOSES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused the shard: check shard_count and shard_ids.",
    4011: "Discord needs more shards for this many servers: raise shard_count, or leave it out.",
}
_LONGEST_PAUSE = 120
# Of the day's logins, these are left for discord.py to reconnect with.
_SPARE_LOGINS = 20
# How long after the work in hand is given up the process may take to end by itself.
_EXIT_WITHIN = 5


class _Outage(SetupError):
    """Discord cannot be reached, or is failing. Waiting may be all that is needed."""


class _MistakeOrOutage(SetupError):
    """Trouble that is the host's to mend at start-up, and is waited out after that."""


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    """Turn the errors of logging in and connecting into a SetupError that names the cure."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_BAD_TOKEN) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise _MistakeOrOutage(_NO_CERTIFICATES) from error
    except discord.ConnectionClosed as error:
        if error.code in _FATAL_CLOSES:
            raise SetupError(_FATAL_CLOSES[error.code]) from None
        raise _Outage(f"Discord closed the connection (code {error.code}).") from error
    except ReconnectWebSocket as error:
        raise _Outage("Discord closed the connection before greeting the bot.") from error
    except discord.HTTPException as error:
        if failures.is_temporary(error) or error.status == 429:
            raise _Outage(f"Discord is failing (HTTP {error.status}).") from error
        raise SetupError(f"Discord refused a request ({error.status}: {error.text}).") from error
    except (aiohttp.ClientError, discord.GatewayNotFound, OSError) as error:
        raise _Outage(f"Discord cannot be reached ({error}): check the network.") from error
    except StoreError as error:
        advice = f"The database failed ({error}): run the doctor command."
        raise _MistakeOrOutage(advice) from error


def tune_garbage_collector() -> None:
    """Collect less often, and never look again at what has been imported.

    In a crowd nearly every new object is still in use, so the usual collections find nothing and
    take time that the deferrals need.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


async def serve(bot: Stardelve, token: str, tell: Callable[[str], None]) -> None:
    """Run until told to stop, then finish the work in hand."""
    stopping = asyncio.Event()

    def stop() -> None:
        stopping.set()
        _exit_after(client.STOP_PATIENCE + _EXIT_WITHIN)

    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # On Windows.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    pause, logged_in = 1, asyncio.Event()

    def greet_once() -> None:
        if not logged_in.is_set():
            logged_in.set()
            tell(_greeting(bot))

    while not stopping.is_set():
        started = loop.time()
        try:
            await _stay_connected(bot, token, stopping, greet_once)
        except SetupError as error:
            has_worked = isinstance(error, _MistakeOrOutage) and logged_in.is_set()
            if not (has_worked or isinstance(error, _Outage)):
                raise
            # Only a long, healthy run starts the pauses afresh, so that flapping stays slow.
            pause = 1 if loop.time() - started > 10 * _LONGEST_PAUSE else pause
            log.warning("%s Trying again in %d s.", error, pause)
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), pause)
            bot, pause = bot.renewed(), min(2 * pause, _LONGEST_PAUSE)


async def _stay_connected(
    bot: Stardelve, token: str, stopping: asyncio.Event, on_login: Callable[[], None]
) -> None:
    """Run one client until `stopping` is set. Raises SetupError if it ends sooner."""

    async def log_in_and_connect() -> None:
        await bot.login(token)
        on_login()
        await _pace_logins(bot)
        await bot.connect()

    async with _explained(), bot:
        connection = asyncio.create_task(log_in_and_connect())
        stop_asked = asyncio.create_task(stopping.wait())
        try:
            await asyncio.wait((connection, stop_asked), return_when=asyncio.FIRST_COMPLETED)
            if not stopping.is_set():
                connection.result()
                raise _Outage("Discord ended the connection.")
        finally:
            await bot.close()
            await cancel_and_wait(stop_asked, connection)


async def _pace_logins(bot: Stardelve) -> None:
    """Wait if the day's logins are running out, since Discord resets a token that uses them up.

    Discord keeps the count, so this also slows a process that is restarted after every crash.
    """
    advised, _, limit = await bot.http.get_bot_gateway()
    shards, seconds_left = bot.shard_count or advised, limit["reset_after"] / 1000
    if pause := login_pause(limit["remaining"], limit["total"], seconds_left, shards):
        left = limit["remaining"]
        log.warning("Discord allows only %d more logins today. Waiting %d s.", left, pause)
        await asyncio.sleep(pause)


def login_pause(remaining: int, total: int, seconds_left: float, shards: int) -> float:
    """No wait for the first half of the day's logins; then one that makes the rest last the day."""
    if remaining - shards >= total / 2:
        return 0
    starts = (remaining - _SPARE_LOGINS) // shards
    return seconds_left / (max(starts, 0) + 1)


def _greeting(bot: Stardelve) -> str:
    """The bot's name and its install links, and any portal settings that need changing."""
    assert bot.application
    lines = [
        f"Logged in as {bot.user}. Invite it with {bot.invite_link}",
        f"To use it anywhere, add it to your account: {install.account_link(bot.application.id)}",
    ]
    lines += [f"In the developer portal: {cure}" for cure in install.cures(bot.application)]
    return "\n".join(lines)


def _exit_after(seconds: float) -> None:
    """End the process by then, come what may.

    A thread that waits for SQLite's lock cannot be interrupted, and Python would wait for it.
    Every answered change is already committed, so nothing is lost.
    """
    timer = threading.Timer(seconds, os._exit, [0])
    timer.daemon = True
    timer.start()


async def sync(bot: Stardelve, token: str) -> None:
    """Send Discord the commands, without joining the gateway."""
    bot.always_sync = True
    async with _explained(), bot:
        await bot.login(token)


async def look_up(token: str) -> tuple[str, discord.AppInfo]:
    """The bot's name and its application's settings, asked without joining the gateway."""
    async with _explained(), discord.Client(intents=discord.Intents.none()) as asking:
        await asking.login(token)
        assert asking.application
        return str(asking.user), asking.application


async def clock_skew(token: str) -> float:
    """The seconds by which the host's clock is ahead of Discord's, to within about a half."""
    theirs = DiscordTime()
    asking = discord.Client(intents=discord.Intents.none(), http_trace=theirs.http_trace())
    async with _explained(), asking:
        await asking.login(token)
        # A date is in whole seconds, so one must be caught just after it changes.
        for _ in range(4):
            await asyncio.sleep(0.2)
            await asking.application_info()
        return (discord.utils.utcnow() - theirs.now()).total_seconds()


async def whose_token(token: str) -> str:
    """The name of the bot that a token belongs to."""
    name, _ = await look_up(token)
    return name
