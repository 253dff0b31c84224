"""The time by Discord's clock, since the host's may be wrong by seconds or by months."""

import time
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, cast

import aiohttp
import discord

# Slower than any host's timer is fast, so that the estimate never drifts ahead of Discord.
_RATE = 0.999


class DiscordTime:
    """The latest time that Discord is known to have reached.

    It is learnt from the date of each HTTP response, the login's first, and from interactions' ids.
    Since it can only lag, nothing is taken for older than it is.
    """

    def __init__(self) -> None:
        self._heard: tuple[datetime, float] | None = None

    def now(self) -> datetime:
        """Discord's time, or the host's until Discord has been heard from."""
        if self._heard is None:
            return discord.utils.utcnow()
        stamp, received = self._heard
        return stamp + timedelta(seconds=(time.monotonic() - received) * _RATE)

    def hear(self, stamp: datetime) -> float:
        """Learn from something that Discord has stamped, and return its age in seconds."""
        if self._heard and (age := (self.now() - stamp).total_seconds()) > 0:
            return age
        self._heard = stamp, time.monotonic()
        return 0

    def http_trace(self) -> aiohttp.TraceConfig:
        """A client's `http_trace`, through which the dates of its responses are heard."""

        async def on_response(
            _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
        ) -> None:
            if date := ended.response.headers.get("Date"):
                self.hear(parsedate_to_datetime(date))

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(on_response)
        return trace


def time_of_client(client: discord.Client) -> DiscordTime:
    return cast(DiscordTime, cast(Any, client).discord_time)
