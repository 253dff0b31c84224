"""Connecting to PostgreSQL by a URL as a provider hands it out. libpq enforces what it asks for."""

import asyncio
import os
import ssl
from typing import Any, Self

import psycopg
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import SetupError

# Well within the 15 minutes for which a deferred interaction can be answered.
_STATEMENT_SECONDS = 60
# Providers add these for other clients and their pools. None bears on security.
_FOR_OTHER_CLIENTS = {
    *("pgbouncer", "pool_mode", "pool_timeout", "connection_limit", "supa", "workaround"),
    *("statement_cache_size", "prepared_statement_cache_size", "timeout", "command_timeout"),
}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}
_WEAKEST_FIRST = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


class _ImpatientCursor(psycopg.AsyncCursor[Any]):
    """Gives up on a statement. PgBouncer would refuse a `statement_timeout` at login."""

    async def execute(self, *arguments: Any, **keywords: Any) -> Self:
        async with asyncio.timeout(_STATEMENT_SECONDS):
            return await super().execute(*arguments, **keywords)


def postgres_engine(url: URL, patient: bool = False, **options: Any) -> AsyncEngine:
    """An engine whose statements may each take a minute, or any time if it is `patient`."""
    url = libpq_url(url)
    if url.query.get("sslrootcert") == "system":
        # The OpenSSL in psycopg's wheel would look for the system's certificates in its own folder.
        trusted = ssl.get_default_verify_paths()
        os.environ.setdefault("SSL_CERT_FILE", trusted.openssl_cafile)
        os.environ.setdefault("SSL_CERT_DIR", trusted.openssl_capath)
    arguments = {
        # Behind PgBouncer, the next transaction may get a connection that lacks the statement.
        "prepare_threshold": None,
        "cursor_factory": psycopg.AsyncCursor if patient else _ImpatientCursor,
        "client_encoding": "utf8",
    }
    return create_async_engine(url, connect_args=arguments, **options)


def libpq_url(url: URL) -> URL:
    """The URL with other clients' parameters dropped or respelt. An unknown one is refused."""
    given = {"connect_timeout": "10", **url.difference_update_query(_FOR_OTHER_CLIENTS).query}
    if given.get("schema") == "public":
        del given["schema"]
    if "database" in given:
        given["dbname"] = given.pop("database")
    if given.pop("direct_tls", "false") != "false":
        given["sslnegotiation"] = "direct"
    given.pop("ssl", None)
    if mode := _strictest_mode(url):
        given["sslmode"] = mode
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    # Not passed over, since a misspelt sslmode would quietly turn encryption off.
    if unknown := sorted(given.keys() - known):
        raise SetupError(
            f"database_url has a parameter that PostgreSQL does not know, {unknown[0]}: "
            "correct it, or take it out."
        )
    if not str(given["connect_timeout"]).isdecimal():
        raise SetupError("connect_timeout in database_url must be a whole number of seconds.")
    return url.set(query=given)


def _strictest_mode(url: URL) -> str | None:
    """The most that any of a URL's parameters asks of TLS."""
    query = url.normalized_query
    modes = [_SSL_MODES.get(x, x) for name in ("ssl", "sslmode") for x in query.get(name, ())]
    if set(modes) - set(_WEAKEST_FIRST):
        raise SetupError(f"sslmode in database_url must be one of {', '.join(_WEAKEST_FIRST)}.")
    if "system" in query.get("sslrootcert", ()):
        modes.append("verify-full")
    return max(modes, key=_WEAKEST_FIRST.index, default=None)
