"""One table of the browser demo: what the page can do to it, and what each person sees."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any, TypeVar

from discord import AppCommandOptionType as Type

from bot.demo import command_parser, ready_table, views
from bot.demo.command_parser import Mistyped
from bot.demo.console import Console
from bot.demo.markup import Markup
from bot.demo.server import GM, PLAYERS, NextDice, OfflineServer, Person, temporary_server

_T = TypeVar("_T")


class Session:
    """An offline server, with the page's own state: the dice lined up and the hidden messages."""

    def __init__(self, server: OfflineServer, dice: NextDice) -> None:
        self.server = server
        self.dice = dice
        self.is_ready = False
        self.hidden: set[int] = set()
        self._offered: set[tuple[int, str]] = set()
        self._markup = Markup(server.screen)
        self._hide_messages()

    async def set_table(self) -> None:
        """Add the ready table's characters and gear, leaving the channel clear."""
        await self.play(ready_table.SETUP)
        self._hide_messages()
        self.is_ready = True

    def _hide_messages(self) -> None:
        for person in self.server.people.values():
            self.hidden |= {shown.id for shown in self.server.screen.seen_by(person.id)}

    async def play(self, lines: Iterable[str]) -> None:
        """Carry out lines of the text demo."""
        console = Console(self.server, self.dice)
        for line in lines:
            await console.run(line)

    async def command(self, person: Person, line: str, upload: tuple[str, bytes] | None) -> None:
        """Send a typed command. A file comes only as an upload, never by its path on this disk."""
        if not line.lstrip().startswith("/"):
            raise Mistyped("The bot reads only commands, which start with a slash. Try /help.")
        server = self.server
        name, options, rest = command_parser.find_command(line, server.commands)
        typed = {x.name: x.text for x in command_parser.split_options(rest, options)}
        file = next((x for x in options if options[x]["type"] == Type.attachment.value), None)
        values: dict[str, Any] = {
            key: command_parser.option_value(options[key], text, server.people)
            for key, text in typed.items()
            if key != file
        }
        if upload and not file:
            raise Mistyped(f"/{name} takes no file. /character import and /table add do.")
        if upload and file:
            values[file] = upload
        elif file and (file in typed or options[file]["required"]):
            raise Mistyped("Attach the file with the + button first.")
        await server.send(person, name, values, line)

    async def press(self, person: Person, message_id: int, custom_id: str) -> None:
        """Press a button, if it is or was on a message that this person can see."""
        for shown in (x for x in self.server.screen.seen_by(person.id) if x.id == message_id):
            self._offered |= {(shown.id, x) for _, x in shown.buttons}
            if (message_id, custom_id) in self._offered:
                await self.server.click_late(person, custom_id, shown)
                return
        raise Mistyped("That button is gone.")

    def file(self, attachment_id: str) -> tuple[str, bytes] | None:
        """The name and contents of a file that the bot sent."""
        backend = self.server.env.backend
        messages = (x for channel in backend.messages.values() for x in channel.values())
        for attachment in (x for message in messages for x in message.attachments):
            if attachment["id"] == attachment_id:
                return attachment["filename"], backend.cdn.get(attachment["url"]) or b""
        return None

    def state(self) -> dict[str, Any]:
        """All that the page shows."""
        return {
            "isReady": self.is_ready,
            "dice": list(self.dice.faces),
            "examples": [asdict(x) for x in ready_table.EXAMPLES] if self.is_ready else [],
            "people": [self._seen_by(self.server.people[name]) for name in (*PLAYERS, GM)],
        }

    def _seen_by(self, person: Person) -> dict[str, Any]:
        server = self.server
        opened = server.forms.get(person.id)
        return {
            "name": person.name,
            "isGm": person.name == GM,
            "introduction": ready_table.INTRODUCTIONS[person.name] if self.is_ready else "",
            "hasClosedDms": server.has_closed_dms(person),
            "form": views.form(opened.modal) if opened and opened.modal else None,
            "messages": [
                views.message(server, self._markup, shown, person)
                for shown in server.screen.seen_by(person.id)
                if shown.id not in self.hidden
            ],
        }


class SessionHost:
    """Keeps a session running, lets one action at a time at it, and replaces it when asked."""

    session: Session

    def __init__(self, dice: Callable[[], NextDice] = NextDice) -> None:
        self._dice = dice
        self._lock = asyncio.Lock()
        self._closing = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def act(self, action: Callable[[Session], Awaitable[_T]]) -> _T:
        """Run an action once the one before is over, since simcord refuses two at once."""
        async with self._lock:
            return await action(self.session)

    async def start(self, ready: bool) -> None:
        """Start a new session, on the ready table or on an empty one."""
        async with self._lock:
            await self._stop()
            started: asyncio.Future[Session] = asyncio.Future()
            self._closing = asyncio.Event()
            self._task = asyncio.create_task(self._run(ready, started))
            either: list[asyncio.Future[Any]] = [started, self._task]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not started.done():
                # This raises whatever kept it from starting.
                await self._stop()
            self.session = started.result()

    @asynccontextmanager
    async def running(self, ready: bool = True) -> AsyncIterator[None]:
        """Start the first session, and stop whichever is running on leaving."""
        try:
            await self.start(ready)
            yield
        finally:
            await self._stop()

    async def _stop(self) -> None:
        task, self._task = self._task, None
        self._closing.set()
        if task:
            await task

    async def _run(self, ready: bool, started: asyncio.Future[Session]) -> None:
        # simcord sets context variables, so one task must both start and stop it.
        dice = self._dice()
        async with temporary_server(dice, seats_gm=ready, keeps_time=True) as server:
            session = Session(server, dice)
            if ready:
                await session.set_table()
            started.set_result(session)
            await self._closing.wait()
