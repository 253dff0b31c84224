"""Running the bot against Discord: logging in, staying up, and stopping cleanly."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord

from bot.client import Stardelve
from bot.errors import SetupError
from bot.store.engine import StoreError

TOKEN_HELP = """\
Stardelve needs a bot token from Discord:
  1. Open https://discord.com/developers/applications and press New Application.
  2. Under Installation, tick both Guild Install and User Install.
  3. Under Bot, press Reset Token and copy it.
Put it in config.toml as token = "...", or set STARDELVE_TOKEN.
To try the bot without one, run the demo command."""


@asynccontextmanager
async def _explained() -> AsyncIterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(
            "Discord refused the token: copy a new one from the developer portal's Bot page."
        ) from None
    except discord.HTTPException as error:
        raise SetupError(f"Discord refused a request ({error.status}: {error.text}).") from error
    except (
        aiohttp.ClientError,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
        OSError,
    ) as error:
        raise SetupError(f"Discord cannot be reached ({error}): check the network.") from error
    except StoreError as error:
        raise SetupError(f"The database failed ({error}): run the doctor command.") from error


async def serve(bot: Stardelve, token: str, tell: Callable[[str], None]) -> None:
    """Run until told to stop, then finish the work in hand."""
    stopping = asyncio.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        # Windows has no such handlers. There Ctrl-C cancels this task, and `bot` closes on exit.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop, stopping.set)
    async with _explained(), bot:
        await bot.login(token)
        tell(f"Logged in as {bot.user}. Invite it with {bot.invite_link}")
        connection = asyncio.create_task(bot.connect())
        stop_asked = asyncio.create_task(stopping.wait())
        try:
            await asyncio.wait((connection, stop_asked), return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                connection.result()
        finally:
            await bot.close()
            stop_asked.cancel()
            connection.cancel()


async def sync(bot: Stardelve, token: str) -> None:
    bot.always_sync = True
    async with _explained(), bot:
        await bot.login(token)


async def whose_token(token: str) -> str:
    """The bot's name, asked without joining the gateway."""
    async with _explained(), discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        return str(client.user)
