"""The demo on standard input and output."""

import asyncio
import sys
from collections import deque
from contextlib import suppress

import click
import simcord

from bot.cards.markdown import dotted
from bot.demo import command_parser, suggestions
from bot.demo.command_parser import Json, Mistyped
from bot.demo.screen import Shown
from bot.demo.server import GM, PLAYERS, NextDice, OfflineServer, find_person, temporary_server
from bot.models.actions import opens_gm_view

GUIDE = f"""\
Stardelve's offline demo. You are {PLAYERS[0]}; {PLAYERS[1]} and the {GM} are here too.
  /roll pilot 2 +1 10+             any command, as in Discord (/help lists them)
  suggest /roll pil                what Discord would offer while you type that
  press Push                       the newest button with that label
  fill modifier:+1                 send the open form; a menu takes the start of a choice,
                                   \\n is a line break, and the rest stays as prefilled
  as gm                            become someone else
  dice 67 3                        choose the faces of the next dice
  dms closed                       close your DMs, or reopen them with: dms open
  quit"""


class Console:
    """Carries out the lines that someone types in the text demo."""

    def __init__(self, server: OfflineServer, dice: NextDice, name: str = PLAYERS[0]) -> None:
        self._server = server
        self._dice = dice
        self.person = server.people[name]

    async def obey(self, line: str) -> str:
        """What to print in answer to one line."""
        try:
            return await self.run(line.strip().lstrip("\ufeff"))
        except (Mistyped, simcord.SetupError) as error:
            return f"Not sent: {error}"

    def arrange(self, line: str) -> bool:
        """Line up dice or close DMs, if that is what the line asks."""
        match line.lower().split():
            case ["dice", *faces] if all(face.isdecimal() and int(face) for face in faces):
                self._dice.faces = deque(map(int, faces))
            case ["dms", "open" | "closed" as state]:
                self._server.set_dms(self.person, closed=state == "closed")
            case _:
                return False
        return True

    async def run(self, line: str) -> str:
        """Carry out one line and return what to print, or raise if it cannot be sent."""
        server, person = self._server, self.person
        verb, _, rest = line.partition(" ")
        rest = rest.strip()
        form_before, before = server.forms.get(person.id), server.screen.seen_by(person.id)
        match verb.lower():
            case _ if not line or line.startswith("#") or self.arrange(line):
                return ""
            case "as":
                self.person = find_person(server.people, rest)
                return ""
            case "press":
                changes = await server.press(person, rest.strip('"'))
            case "suggest":
                # The line's last space is gone, and a whole command's name needs one.
                is_command = rest.lstrip("/") in dict(command_parser.leaves(server.commands))
                typed = f"{rest} " if is_command else rest
                offered = await suggestions.suggest(server, person, typed)
                return "\n".join(dotted(x.label, x.detail) for x in offered) or "No suggestions."
            case "fill":
                names = command_parser.boxes(form_before.modal or {}) if form_before else {}
                answers = command_parser.pairs(rest.replace("\\n", "\n"), names) if names else {}
                changes = await server.fill(person, answers)
            case _ if line.startswith("/"):
                changes = await server.command(person, line)
            case _:
                return GUIDE
        opened = server.forms.get(person.id)
        if opened and opened.modal and opened is not form_before:
            return _printed_form(opened.modal)
        return "\n".join(map(server.screen.printed, _worth_printing(changes, before)))


def _printed_form(modal: Json) -> str:
    """A form's parts, each with its menu or its prefilled text."""
    lines = command_parser.notice(modal).splitlines()
    for name, box in command_parser.boxes(modal).items():
        lines.append(dotted(f"{name}: {box['label']}", box.get("description")))
        if menu := [
            f"[{x['label']}]" if x.get("default") else x["label"] for x in box.get("options", ())
        ]:
            lines.append(f"    {' | '.join(menu)}")
        lines += [f"    {line}" for line in (box.get("value") or "").splitlines()]
    top = f"┌ form: {modal['title']} (answer with fill)"
    return "\n".join([top, *(f"│ {line}".rstrip() for line in lines)])


def _worth_printing(changes: list[Shown], before: list[Shown]) -> list[Shown]:
    """The changes, less any card that only lost its buttons and sections to a newer one."""
    old_lines = {shown.id: set(shown.markdown.splitlines()) for shown in before}

    def is_retired(shown: Shown) -> bool:
        says_nothing_new = set(shown.markdown.splitlines()) <= old_lines.get(shown.id, set())
        return says_nothing_new and all(opens_gm_view(x) for _, x in shown.buttons)

    replaced = any(shown.is_new and not shown.is_dm for shown in changes)
    return [x for x in changes if x.is_new or not (replaced and is_retired(x))]


async def _play() -> None:
    dice = NextDice()
    async with temporary_server(dice, keeps_time=True) as server:
        console = Console(server, dice)
        click.echo(GUIDE)
        while True:
            # Waiting here blocks the loop, which is harmless: the bot acts only when asked.
            click.echo(f"\n{console.person.name}> ", nl=False)
            line = sys.stdin.readline()
            if not sys.stdin.isatty():
                click.echo(line.strip())
            if not line or line.strip().lower() in ("quit", "exit"):
                return
            if answer := await console.obey(line):
                click.echo(answer)


def play() -> None:
    """Run the text demo until its input ends."""
    # Not asyncio.run, whose handler would hold Ctrl-C back until the next line is read.
    loop = asyncio.new_event_loop()
    with suppress(KeyboardInterrupt):
        loop.run_until_complete(_play())
    loop.close()
