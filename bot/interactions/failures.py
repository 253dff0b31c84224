"""Telling apart the ways in which a request to Discord fails."""

from http import HTTPStatus

import aiohttp
import discord

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord's JSON error codes.
UNKNOWN_MESSAGE = 10008
UNKNOWN_INTERACTION = 10062
DMS_OPENED_TOO_FAST = 40003
TOO_LARGE = 40005
ALREADY_ACKNOWLEDGED = 40060
MISSING_PERMISSIONS = 50013
AUTOMOD = (200000, 200001)
# discord.py makes five tries of its own before it raises one of these statuses.
_RETRIED_STATUSES = (500, 502, 504, 524)


def code(error: BaseException) -> int:
    """Discord's error code, or 0 if it gave none."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_temporary(error: BaseException) -> bool:
    """Whether the same request may work soon. Discord may also have carried this one out."""
    if isinstance(error, discord.HTTPException):
        is_ours = error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        return not is_ours or error.code == DMS_OPENED_TOO_FAST
    return isinstance(error, UNDELIVERED)


def is_worth_retrying(error: BaseException) -> bool:
    """Whether the error is temporary, and discord.py has not already tried again."""
    was_retried = isinstance(error, discord.HTTPException) and error.status in _RETRIED_STATUSES
    return is_temporary(error) and not was_retried


def is_too_large(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and (
        error.code == TOO_LARGE or error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    )


def cause(error: BaseException) -> str:
    """A few words for the log. The error's own text can quote the message or a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
