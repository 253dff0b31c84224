"""Run a bot as a real process, pointed at the loopback Discord: `-m tests.launch ARGUMENTS`."""

import asyncio
import gc
import os
import signal

import discord
import yarl


def point_at_loopback(port=None, patch=setattr):
    """Replace both of Discord's addresses. The port is LOOPBACK_PORT unless it is given."""
    port = port or int(os.environ["LOOPBACK_PORT"])
    patch(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api/v10")
    gateway = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    patch(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


if __name__ == "__main__":
    # As the bot does once it has started. Collecting less often makes a start a quarter quicker.
    gc.set_threshold(50_000)
    from bot import client
    from bot.cli import main
    from bot.store import engine

    # So that a test of stopping need not sit through the whole wait.
    client.STOP_PATIENCE = float(os.environ.get("LOOPBACK_STOP_PATIENCE", client.STOP_PATIENCE))
    engine.LOCK_PATIENCE = float(os.environ.get("LOOPBACK_LOCK_PATIENCE", engine.LOCK_PATIENCE))
    # As at a terminal. A shell's background job, such as a test run, hands down an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if "LOOPBACK_WINDOWS_SIGNALS" in os.environ:
        unsupported = asyncio.AbstractEventLoop.add_signal_handler
        asyncio.SelectorEventLoop.add_signal_handler = unsupported
    point_at_loopback()
    main(prog_name="stardelve")
