"""The loopback Discord's HTTP API for messages, with the rules that Discord applies to them."""

import fnmatch
import itertools
import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from aiohttp import web

from bot.models.entries import first_id_at
from tests.loopback_objects import EPHEMERAL, Message, user

TOKEN = "loopback.token"
_EMBED_CONTENT = ("title", "description", "fields", "author", "footer", "image")


def reply(body, status=200, **headers):
    # discord.py wants exactly this content type, with no charset.
    headers = {"Content-Type": "application/json", **headers}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class Refused(Exception):
    """Becomes an error response with this HTTP status and Discord error code."""

    def __init__(self, status, code):
        self.status, self.code = status, code


class MessageApi:
    """Answers to interactions, posts and DMs.

    `violations` lists each use of what Discord has deprecated, or what reports disagree on.
    Its clock is `behind` the host's by that many seconds.
    """

    def __init__(self, behind=0):
        self.behind = behind
        self.interactions, self.posts, self.faults, self.violations = {}, [], [], []
        self.blocked_word = None
        self._ids, self._nonces, self._public = itertools.count(), {}, {}

    def message_routes(self):
        return [
            web.post("/api/v10/interactions/{_}/{token}/callback", self._callback),
            web.post("/api/v10/webhooks/{_}/{token}", self._follow_up),
            web.route("*", "/api/v10/webhooks/{_}/{token}/messages/@original", self._original),
            web.post("/api/v10/users/@me/channels", self._open_dm),
            web.post("/api/v10/channels/{id}/messages", self._post),
            web.patch("/api/v10/channels/{_}/messages/{id}", self._edit_by_id),
        ]

    def now(self):
        return datetime.now(UTC) - timedelta(seconds=self.behind)

    def new_id(self):
        return first_id_at(self.now()) + next(self._ids) % 2**22

    async def date(self, _request, response):
        response.headers["Date"] = format_datetime(self.now(), usegmt=True)

    @web.middleware
    async def misbehave(self, request, handler):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        path = request.path.removeprefix("/api/v10")
        try:
            for fault in self.faults:
                if fault.times and fnmatch.fnmatch(f"{request.method} {path}", fault.pattern):
                    fault.times -= 1
                    if fault.late:
                        await handler(request)
                    raise Refused(fault.status, fault.code)
            return await handler(request)
        except ConnectionResetError:
            # The bot was killed in the middle of its request.
            return web.Response(status=400)
        except Refused as refused:
            body = {"code": refused.code, "message": "Refused", "retry_after": 0.2}
            # Without Via, discord.py takes a 429 for a ban and does not retry.
            return reply(body, refused.status, Via="1.1 loopback")

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        parts = await request.post()
        body = json.loads(parts["payload_json"])
        files = [x.file.read() for x in parts.values() if isinstance(x, web.FileField)]
        body.get("data", body)["files"] = files
        return body

    def _check(self, body, private, interaction=None):
        """Refuse a message as Discord would."""
        for embed in body.get("embeds") or ():
            if not any(embed.get(part) for part in _EMBED_CONTENT):
                raise Refused(400, 50035)
        size = sum(map(len, body.get("files", ())))
        if interaction and size > interaction.payload["attachment_size_limit"]:
            raise Refused(413, 40005)
        if self.blocked_word and not private and self.blocked_word in str(body):
            raise Refused(400, 200000)

    def _create(self, interaction, body, loading=False):
        private = interaction.forced_private or bool(body.get("flags", 0) & EPHEMERAL)
        self._check(body, private, interaction)
        message = Message(self.new_id(), interaction.channel_id, body, private, loading)
        if not private:
            self._public[message.id] = message
        if not loading:
            interaction.show(message)
        return message

    def _edit(self, interaction, message, body):
        self._check(body, message.private, interaction)
        message.body, message.loading = message.body | body, False
        # An edit with no content only takes the buttons off, and is no answer.
        if "content" in body:
            interaction.show(message)
        return message

    async def _callback(self, request):
        interaction = self.interactions[request.match_info["token"]]
        body = await self._body(request)
        kind, data = body["type"], body.get("data") or {}
        interaction.callbacks.append(kind)
        waited = time.perf_counter() - interaction.sent
        if waited > 3:
            raise Refused(404, 10062)
        if interaction.acknowledged_after is not None:
            raise Refused(400, 40060)
        if kind in (4, 5):
            interaction.original = self._create(interaction, data, loading=kind == 5)
        elif kind == 6:
            interaction.original = interaction.source
        elif kind == 7:
            interaction.original = self._edit(interaction, interaction.source, data)
        else:
            menus = [x["component"] for x in data.get("components", ()) if "component" in x]
            if any(x["type"] == 3 and not x["required"] and x["min_values"] for x in menus):
                raise Refused(400, 50035)
            interaction.data = data
            interaction.answered.set()
        interaction.acknowledged_after = waited
        outcome = {"id": interaction.payload["id"], "type": interaction.payload["type"]}
        if original := interaction.original:
            outcome["response_message_id"] = str(original.id)
            outcome["response_message_ephemeral"] = original.private
        return reply({"interaction": outcome})

    def _acknowledged(self, request):
        interaction = self.interactions[request.match_info["token"]]
        if interaction.acknowledged_after is None or interaction.original is None:
            raise Refused(404, 10015)
        return interaction

    async def _follow_up(self, request):
        interaction, body = self._acknowledged(request), await self._body(request)
        if interaction.original.deleted:
            self.violations.append("a follow-up after the placeholder was deleted")
            raise Refused(404, 10015)
        if interaction.placeholder:
            # It takes the placeholder's privacy, whatever it asks for.
            self.violations.append("a placeholder filled by a follow-up")
            return reply(self._edit(interaction, interaction.placeholder, body).payload())
        return reply(self._create(interaction, body).payload())

    async def _original(self, request):
        interaction = self._acknowledged(request)
        original = interaction.original
        if original.deleted:
            raise Refused(404, 10008)
        if request.method == "DELETE":
            original.deleted = True
            return web.Response(status=204)
        if request.method == "PATCH":
            self._edit(interaction, original, await self._body(request))
        return reply(original.payload())

    async def _edit_by_id(self, request):
        if not (message := self._public.get(int(request.match_info["id"]))):
            raise Refused(404, 10008)
        message.body = message.body | await self._body(request)
        return reply(message.payload())

    async def _open_dm(self, request):
        recipient = int((await request.json())["recipient_id"])
        return reply({"id": str(recipient), "type": 1, "recipients": [user(recipient)]})

    async def _post(self, request):
        body = await self._body(request)
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            return reply(self._nonces[body["nonce"]].payload())
        if len(body.get("nonce", "")) > 25:
            raise Refused(400, 50035)
        message = Message(self.new_id(), int(request.match_info["id"]), body)
        self.posts.append(message)
        self._public[message.id] = message
        self._nonces[body.get("nonce")] = message
        return reply(message.payload())
