"""A PostgreSQL database of each test worker's own, on the server that TEST_POSTGRES_URL names."""

import os

import asyncpg
from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES_URL")
NAME = f"stardelve_test_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}"


async def administer(*statements):
    connection = await asyncpg.connect(SERVER)
    try:
        for statement in statements:
            await connection.execute(statement)
    finally:
        await connection.close()


async def emptied():
    await administer(f"DROP DATABASE IF EXISTS {NAME} WITH (FORCE)", f"CREATE DATABASE {NAME}")
    return make_url(SERVER).set(database=NAME).render_as_string(hide_password=False)
