"""A PostgreSQL database of each test worker's own, on the server that TEST_POSTGRES_URL names."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import psycopg
from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES_URL")
NAME = f"stardelve_test_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"
URL = SERVER and make_url(SERVER).set(database=NAME).render_as_string(hide_password=False)
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


async def administer(*statements):
    async with await psycopg.AsyncConnection.connect(SERVER, autocommit=True) as connection:
        for statement in statements:
            await connection.execute(statement)


async def emptied():
    await administer(f"DROP DATABASE IF EXISTS {NAME} WITH (FORCE)", f"CREATE DATABASE {NAME}")
    return URL


@asynccontextmanager
async def pgbouncer(address):
    """The URL of a PgBouncer on loopback, in transaction mode, with three server connections."""
    url = make_url(address)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        password = f" password={url.password}" if url.password else ""
        settings = Path(folder) / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host={url.host} port={url.port or 5432} user={url.username}"
            f"{password}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
            "default_pool_size = 3\nserver_round_robin = 1\n"
        )
        # It will not run as root.
        user = ["--user", "nobody"] if os.getuid() == 0 else []
        with subprocess.Popen([PGBOUNCER, "--quiet", *user, settings]) as process:
            try:
                await _listening(port, process)
                yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
            finally:
                process.kill()


async def _listening(port, process):
    while process.poll() is None:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            await asyncio.sleep(0.02)
    raise AssertionError(f"PgBouncer ended with status {process.returncode}")
