"""Enough of Discord's gateway and API, on loopback, for the real process to log in and play.

It keeps the rules that simcord does not: the 3 s deadline, and many interactions at once.
"""

import itertools
import time

from aiohttp import WSMsgType, web

from bot.demo import command_parser
from bot.interactions.install import PERMISSIONS
from tests.loopback_api import TOKEN, MessageApi, Refused, reply
from tests.loopback_objects import ALICE, BOB, BOT, GM, NAMES, Fault, Interaction, user

__all__ = ["ALICE", "BOB", "BOT", "CHANNEL", "GM", "GUILD", "TOKEN", "Fault", "Loopback", "user"]

# With two shards, this server is on shard 1, and DMs are on shard 0.
GUILD, CHANNEL = (2 * 10**10 + 1) << 22, 2 * 10**17
EVERY_PERMISSION = (1 << 50) - 1
_PEOPLE = {name: user_id for user_id, name in NAMES.items()}
_USER, _ATTACHMENT = 6, 11


def install_settings(scopes=("applications.commands", "bot"), permissions=PERMISSIONS.value):
    """An application's Installation page, with these defaults for a server."""
    server = {"scopes": list(scopes), "permissions": str(permissions)}
    return {"0": {"oauth2_install_params": server}, "1": {}}


def _text_channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0}


class Loopback(MessageApi):
    """The server, and the means to act as its users.

    `gateway_faults` says what to do to each of the next connections: answer with an HTTP status,
    or "hang up" before HELLO.
    """

    def __init__(self, behind=0):
        super().__init__(behind)
        self.servers = []
        self.commands, self.syncs, self.identifies, self.resumes = [], 0, 0, 0
        self.shards, self.shard_count, self.gateway_faults = {}, 1, []
        self.token_is_revoked = False
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.application = {
            **{"id": str(BOT), "name": "Stardelve", "description": "", "icon": None},
            **{"bot_public": True, "bot_require_code_grant": False, "verify_key": ""},
            **{"owner": user(GM), "integration_types_config": install_settings()},
            "privacy_policy_url": "https://example.invalid/privacy_(en)",
        }
        self._sequence, self._uploads = itertools.count(1), {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self.misbehave], client_max_size=2**25)
        app.on_response_prepare.append(self.date)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/uploads/{id}", self._upload),
                web.get("/api/v10/users/@me", self._always(user(BOT))),
                web.get("/api/v10/users/@me/guilds", self._always(self.servers)),
                web.get("/api/v10/oauth2/applications/@me", self._always(self.application)),
                web.get("/api/v10/gateway/bot", self._gateway_address),
                web.put("/api/v10/applications/{_}/commands", self._sync),
                web.get("/api/v10/applications/{_}/commands", self._synced),
                *self.message_routes(),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def command(self, line, by=ALICE, channel_id=CHANNEL, **overrides):
        """A command, ready to send. Each keyword replaces a key of its payload.

        One whose value is bytes is instead the file for the option of that name.
        """
        files = {key: overrides.pop(key) for key, x in list(overrides.items()) if type(x) is bytes}
        name, values = command_parser.command(line, self.commands, _PEOPLE)
        declared = dict(command_parser.leaves(self.commands))[name]["options"]
        types = {x["name"]: x["type"] for x in declared}
        options, resolved = [], {}
        for key, value in (values | files).items():
            if types[key] == _USER:
                resolved.setdefault("users", {})[str(value)] = user(value)
                value = str(value)
            elif types[key] == _ATTACHMENT:
                attachment = self._attachment(value)
                value = attachment["id"]
                resolved.setdefault("attachments", {})[value] = attachment
            options.append({"name": key, "type": types[key], "value": value})
        root, *leaf = name.split()
        if leaf:
            options = [{"name": leaf[0], "type": 1, "options": options}]
        data = {"id": "1", "name": root, "type": 1, "options": options, "resolved": resolved}
        return self._interaction(2, data, by, channel_id, None, overrides)

    def typing(self, line, by=ALICE, channel_id=CHANNEL):
        """A request for suggestions for the line's last option."""
        asking = self.command(line, by, channel_id, type=4)
        options = asking.payload["data"]["options"]
        options[-1].get("options", options)[-1]["focused"] = True
        return asking

    def press(self, message, label, by=ALICE):
        return self.press_id(message, message.button(label), by)

    def press_id(self, message, custom_id, by):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interaction(
            3, data, by, message.channel_id, message, {"message": message.payload()}
        )

    def submit(self, opened, answers):
        """The form that an interaction opened, with these values in place of its own."""
        values = command_parser.form({}, opened.data) | answers
        parts = [
            {"type": 3, "custom_id": name, "values": value}
            if isinstance(value, list)
            else {"type": 4, "custom_id": name, "value": value}
            for name, value in values.items()
        ]
        data = {"custom_id": opened.data["custom_id"]}
        data["components"] = [{"type": 18, "component": part} for part in parts]
        source = {"message": opened.source.payload()} if opened.source else {}
        return self._interaction(5, data, opened.user_id, opened.channel_id, opened.source, source)

    async def send(self, interaction, age=0):
        """Deliver an interaction, as if it had been made `age` seconds ago."""
        if age:
            interaction.payload["id"] = str(
                int(interaction.payload["id"]) - (int(age * 1000) << 22)
            )
        self.interactions[interaction.payload["token"]] = interaction
        shard = (int(interaction.payload.get("guild_id", 0)) >> 22) % self.shard_count
        interaction.sent = time.perf_counter() - age
        await self._dispatch(self.shards[shard], "INTERACTION_CREATE", interaction.payload)
        return interaction

    async def ask(self, line, by=ALICE, channel_id=CHANNEL, **overrides):
        return await (await self.send(self.command(line, by, channel_id, **overrides))).answer()

    async def add_bot_to_server(self, channel_ids=(CHANNEL,)):
        """Until this is called, the server has only the bot's commands."""
        server = {"id": str(GUILD), "name": "The Old Keep", "member_count": 4}
        server["channels"] = [_text_channel(each) for each in channel_ids]
        self.servers[:] = [server]
        await self._dispatch(self.shards[(GUILD >> 22) % self.shard_count], "GUILD_CREATE", server)

    def _attachment(self, data):
        number = str(self.new_id())
        self._uploads[number] = data
        url = f"http://127.0.0.1:{self.port}/uploads/{number}"
        return {"id": number, "filename": "x.txt", "size": len(data), "url": url, "proxy_url": url}

    def _interaction(self, kind, data, by, channel_id, source, overrides):
        number = self.new_id()
        payload = {"id": str(number), "application_id": str(BOT), "type": kind, "data": data}
        payload |= {"token": f"t{number}", "version": 1, "attachment_size_limit": 10 * 2**20}
        payload["app_permissions"] = str(EVERY_PERMISSION)
        # A DM channel here has its owner's id.
        if channel_id == by:
            payload |= {
                "user": user(by),
                "channel": {"id": str(by), "type": 1, "recipients": [user(by)]},
            }
        else:
            payload["guild_id"] = str(GUILD)
            payload["member"] = {"user": user(by), "roles": [], "flags": 0, "permissions": "0"}
            payload["channel"] = _text_channel(channel_id)
        return Interaction(payload | overrides, channel_id, source)

    def _always(self, body):
        async def handler(_request):
            return reply(body)

        return handler

    async def _upload(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _synced(self, _request):
        return reply([])

    async def _sync(self, request):
        commands = await request.json()
        named = {str(kind) for x in commands for kind in x.get("integration_types") or ()}
        if named - set(self.application["integration_types_config"]):
            raise Refused(400, 50035)
        self.commands, self.syncs = commands, self.syncs + 1
        return reply([])

    async def _gateway_address(self, _request):
        url = f"ws://127.0.0.1:{self.port}/gateway"
        return reply({"url": url, "shards": 1, "session_start_limit": self.logins})

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        fault = self.gateway_faults.pop(0) if self.gateway_faults else None
        if isinstance(fault, int):
            return web.Response(status=fault)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if fault == "hang up":
            await socket.close(code=1001)
            return socket
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] in (2, 6) and self.token_is_revoked:
                await socket.close(code=4004)
            elif packet["op"] == 2:
                shard, self.shard_count = packet["d"].get("shard", (0, 1))
                ready = {
                    "user": user(BOT),
                    "guilds": [],
                    "session_id": str(shard),
                    "shard": [shard, 1],
                }
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                await self._dispatch(
                    socket, "READY", ready | {"application": {"id": str(BOT), "flags": 0}}
                )
                self.shards[shard] = socket
                self.identifies += 1
            elif packet["op"] == 6:
                await self._dispatch(socket, "RESUMED", {})
                self.shards[int(packet["d"]["session_id"])] = socket
                self.resumes += 1
        return socket
