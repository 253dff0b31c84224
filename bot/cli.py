"""The stardelve command."""

import asyncio
import importlib.util
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import click
import discord

# By their full names, since several of the commands are named after the functions they call.
import bot.store.backup
import bot.store.migrate
import bot.store.user_data
from bot import config, hosting, logs
from bot.client import Stardelve
from bot.errors import SetupError
from bot.interactions import install
from bot.store.engine import Database
from cogs import COGS

_T = TypeVar("_T")


@dataclass
class Host:
    """The configuration, read only by the commands that need it."""

    path: Path

    @cached_property
    def config(self) -> config.Config:
        return config.load(self.path)

    @cached_property
    def database(self) -> Database:
        return config.database(self.config, self.path)

    @property
    def token(self) -> str:
        if token := self.config.token.get_secret_value():
            return token
        raise SetupError(hosting.TOKEN_HELP)

    def bot(self) -> Stardelve:
        return Stardelve(self.config, self.database, COGS)

    def run(self, work: Callable[[], Awaitable[_T]], uses_postgres: bool = False) -> _T:
        """Run `work` on a new event loop, and close the database afterwards."""

        async def then_close() -> _T:
            database = self.database
            try:
                return await work()
            finally:
                await database.close()

        # psycopg cannot use the loop that is usual on Windows.
        uses_postgres |= self.database.path is None
        new_loop = asyncio.SelectorEventLoop if uses_postgres else None
        with asyncio.Runner(loop_factory=new_loop) as runner:
            return runner.run(then_close())

    async def migrate(self) -> None:
        if backup := await bot.store.migrate.migrate(self.database):
            click.echo(f"Upgraded the database. The old one is kept for 30 days as {backup}")
        click.echo(f"Database: {self.database}")


class _Group(click.Group):
    """Prints a SetupError as its sentence, and exits 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            click.echo(error, err=True)
            ctx.exit(2)


@click.group(cls=_Group, invoke_without_command=True)
@click.version_option(package_name="stardelve", prog_name="stardelve")
@click.option(
    "--config",
    "path",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="STARDELVE_CONFIG",
    help="The configuration file, if not config.toml here or in your user folder.",
)
@click.pass_context
def main(context: click.Context, path: Path | None) -> None:
    """A Discord bot for Traveller checks and the Time Tax Thief. With no command, it runs."""
    logs.configure()
    # Redirected output on Windows cannot hold a card's symbols unless it is UTF-8.
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    context.obj = Host(config.locate(path))
    if context.invoked_subcommand is None:
        context.invoke(run)


@main.command()
@click.pass_context
def run(context: click.Context) -> None:
    """Migrate the database, log in to Discord, and play."""
    host: Host = context.obj
    if not host.config.token.get_secret_value() and sys.stdin.isatty():
        click.echo(hosting.TOKEN_HELP)
        question = "\nPaste the token (it will not show), or press Enter for the demo"
        pasted = click.prompt(question, default="", show_default=False, hide_input=True).strip()
        if not pasted:
            context.invoke(demo)
            return
        token = config.bare_token(pasted)
        # Tried first, so that a wrong one is not saved and the question is asked again.
        asyncio.run(hosting.whose_token(token))
        config.save_token(host.path, token)
        click.echo(f"Saved in {host.path}")
        host = Host(host.path)
    token = host.token

    async def migrate_and_serve() -> None:
        await host.migrate()
        hosting.tune_garbage_collector()
        await hosting.serve(host.bot(), token, click.echo)

    host.run(migrate_and_serve)


@main.command()
@click.option("--text", is_flag=True, help="Play in the terminal instead of the browser.")
def demo(text: bool) -> None:
    """Try the real bot on an offline Discord. Needs no token."""
    if not importlib.util.find_spec("simcord"):
        raise SetupError.missing_extra("The demo", "demo")
    from bot.demo import browser, console

    if text:
        console.play()
    else:
        browser.play()


@main.command()
@click.pass_obj
def migrate(host: Host) -> None:
    """Create or upgrade the database."""
    host.run(host.migrate)


@main.command()
@click.pass_obj
def sync(host: Host) -> None:
    """Send Discord the commands, even if they seem unchanged."""
    token = host.token

    async def migrate_and_sync() -> None:
        await host.migrate()
        await hosting.sync(host.bot(), token)

    host.run(migrate_and_sync)
    click.echo("The commands are synced.")


@main.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def backup(host: Host, path: Path) -> None:
    """Copy the SQLite database to PATH. Safe while the bot runs."""
    click.echo(f"Backed up to {bot.store.backup.backup(host.database, path)}")


@main.command()
@click.argument("url")
@click.pass_obj
def copy_to_postgres(host: Host, url: str) -> None:
    """Copy the SQLite database into the empty PostgreSQL at URL. Stop the bot first."""
    source, target = host.database, Database(url)
    if source.path is None or not source.path.exists() or target.path is not None:
        raise SetupError("database_url must name an existing SQLite file, and URL a PostgreSQL.")

    async def copy() -> int:
        try:
            await bot.store.migrate.migrate(source)
            await bot.store.migrate.migrate(target)
            with bot.store.migrate.explained(target):
                return await bot.store.backup.copy_to_postgres(source, target)
        finally:
            await target.close()

    copied = host.run(copy, uses_postgres=True)
    click.echo(f"Copied {copied:,} rows. Now set database_url to {target}")


@main.command()
@click.argument("user_id", type=click.IntRange(1, 2**63 - 1))
@click.confirmation_option(prompt="Erase everything stored about that user? It cannot be undone.")
@click.pass_obj
def erase_user(host: Host, user_id: int) -> None:
    """Erase all that is stored about the Discord user USER_ID. Safe while the bot runs."""
    database = host.database
    if database.path and not database.path.exists():
        raise SetupError(f"There is no database at {database}: check database_url.")

    async def migrate_and_erase() -> None:
        await host.migrate()
        with bot.store.migrate.explained(database):
            await bot.store.user_data.erase_user(database, user_id)

    host.run(migrate_and_erase)
    click.echo(f"Nothing is stored about user {user_id}. Backups are yours to clear.")


@main.command()
@click.pass_obj
def doctor(host: Host) -> None:
    """Check the configuration, the database, the token, the install settings and the clock."""

    @cache
    def identity() -> tuple[str, discord.AppInfo]:
        return asyncio.run(hosting.look_up(host.token))

    def configuration() -> str:
        config.load(host.path)
        return str(host.path) if host.path.exists() else "no file, so defaults and the environment"

    def database() -> str:
        state = host.run(lambda: bot.store.migrate.examine(host.database))
        return f"{host.database}, {state}"

    def token() -> str:
        name, _ = identity()
        return f"belongs to {name}"

    def installation() -> str:
        _, application = identity()
        if cures := install.cures(application):
            raise SetupError(" ".join(cures))
        return (
            f"on a server, {install.server_link(application.id)}"
            f" ; on an account, {install.account_link(application.id)}"
        )

    def clock() -> str:
        return _skew_in_words(asyncio.run(hosting.clock_skew(host.token)))

    # A check is skipped if one that it depends on has failed.
    if not _passes(configuration):
        sys.exit(1)
    passed = [_passes(database), _passes(token)]
    if passed[-1]:
        passed += [_passes(installation), _passes(clock)]
    if not all(passed):
        sys.exit(1)


def _skew_in_words(seconds: float) -> str:
    if abs(seconds) < 1:
        return "within a second of Discord's"
    size = timedelta(seconds=round(abs(seconds)))
    side = "ahead of" if seconds > 0 else "behind"
    return f"{size} {side} Discord's, which the bot goes by instead"


def _passes(check: Callable[[], str]) -> bool:
    """Run one of the doctor's checks, and print how it went under its function's name."""
    try:
        click.echo(f"ok       {check.__name__}: {check()}")
    except SetupError as error:
        click.echo(f"PROBLEM  {check.__name__}: {error}")
        return False
    return True
