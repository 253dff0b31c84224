"""The demo in a browser, on simcord's page. It shows one channel, so DMs go to the terminal."""

import asyncio
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import click

from bot.demo.stage import GM, PLAYERS, throwaway


async def _play() -> None:
    async with throwaway() as stage:

        def print_dms(event: str, _payload: Mapping[str, Any]) -> None:
            if event == "MESSAGE_CREATE":
                for shown in stage.screen.changes():
                    if shown.is_dm:
                        click.echo(stage.screen.printed(shown))

        stage.env.backend.subscribers.append(print_dms)
        viewers = [stage.people[name] for name in (*PLAYERS, GM)]
        async with stage.env.preview(stage.channel, viewers=viewers, layout="channel") as page:
            click.echo(f"The demo is at {page.url}")
            click.echo("Type /help there, and switch viewer to be Alice, Bob or the GM.")
            click.echo("The GM's DMs appear here. Ctrl-C stops it, and nothing is kept.")
            # In a thread, since a text browser would keep the page from being served to it.
            await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()


def play() -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(_play())
