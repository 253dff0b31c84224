"""What a URL asks for is enforced, by a real server on loopback with a certificate of its own."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url, text

from bot.store.engine import Database, StoreError
from tests import postgres
from tests.process import ROOT

pytestmark = pytest.mark.skipif(
    not (postgres.SERVER and Path("/usr/lib/postgresql").is_dir()),
    reason="set TEST_POSTGRES_URL, on a Debian with PostgreSQL, to test its TLS",
)

LOGINS = """\
hostssl all by_password 127.0.0.1/32 scram-sha-256
hostssl all by_certificate 127.0.0.1/32 cert
host all postgres 127.0.0.1/32 trust
"""


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def certify(stem, name):
    """Make a self-signed certificate and its key."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    run(*request.split(), "-subj", f"/CN={name}", "-keyout", f"{stem}.key", "-out", f"{stem}.crt")


@pytest.fixture
def server():
    """The server's port, and the folder that holds the certificates."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            url = run(ROOT / ".ci/postgres", "start", folder)
            data = folder / "postgres"
            certify(folder / "server", "127.0.0.1")
            certify(folder / "client", "by_certificate")
            for file in ("server.key", "server.crt", "client.crt"):
                os.chown(shutil.copy(folder / file, data), data.stat().st_uid, -1)
            (data / "pg_hba.conf").write_text(LOGINS)
            with psycopg.connect(url, autocommit=True) as db:
                db.execute("CREATE USER by_password PASSWORD 'word'; CREATE USER by_certificate")
                db.execute("ALTER SYSTEM SET ssl_ca_file = 'client.crt'")
                db.execute("ALTER SYSTEM SET ssl = on")
                db.execute("SELECT pg_reload_conf()")
                while db.execute("SHOW ssl").fetchone() != ("on",):
                    pass
            yield make_url(url).port, folder
        finally:
            run(ROOT / ".ci/postgres", "stop", folder)


async def test_each_security_parameter_is_enforced(server, monkeypatch):
    port, folder = server
    monkeypatch.setenv("SSL_CERT_FILE", f"{folder}/server.crt")

    async def outcome(user, query):
        database = Database(f"postgresql://{user}@127.0.0.1:{port}/postgres?{query}")
        try:
            async with database.read() as db:
                ours = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
                return "encrypted" if await db.scalar(ours) else "in the clear"
        except StoreError as error:
            return str(error)
        finally:
            await database.close()

    trusting = f"sslmode=verify-full&sslrootcert={folder}"
    client = f"sslcert={folder}/client.crt&sslkey={folder}/client.key"
    expected = {
        ("postgres", "sslmode=disable"): "in the clear",
        ("postgres", f"{trusting}/server.crt"): "encrypted",
        ("postgres", f"{trusting}/absent.crt"): "absent.crt",
        ("postgres", f"{trusting}/client.crt&ssl=true"): "certificate verify failed",
        ("by_password:word", "sslmode=require&channel_binding=require"): "encrypted",
        ("postgres", "channel_binding=require"): "without channel binding",
        ("postgres", "gssencmode=require"): "gss",
        ("by_certificate", f"sslmode=verify-full&sslrootcert=system&{client}"): "encrypted",
    }
    found = {login: await outcome(*login) for login in expected}
    assert {x: found[x] for x, words in expected.items() if words not in found[x].lower()} == {}
