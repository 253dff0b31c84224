"""The people, messages and interactions of the loopback Discord."""

import asyncio
import json
import re
from dataclasses import dataclass, field

from bot.cards import delivery

BOT, GM, ALICE, BOB = 10**17, 10**17 + 1, 10**17 + 2, 10**17 + 3
NAMES = {BOT: "Stardelve", GM: "GM", ALICE: "Alice", BOB: "Bob"}
EPHEMERAL, LOADING = 64, 128
STAND_INS = {*delivery.ANSWERED_BELOW.lines, *delivery.ANSWERED_IN_PRIVATE.lines}


def user(user_id):
    name = NAMES.get(user_id, "Guest")
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def kind_of(custom_id):
    """A button's or a form's id, without its numbers and text."""
    return re.split("[:|]", custom_id)[0]


@dataclass
class Message:
    """A message in a channel. `body` is as the bot sent it, with `files` holding their bytes."""

    id: int
    channel_id: int
    body: dict
    private: bool = False
    loading: bool = False
    deleted: bool = False

    @property
    def text(self):
        return json.dumps([self.body.get("content"), self.body.get("embeds")], ensure_ascii=False)

    @property
    def buttons(self):
        """The label of each, by its id."""
        rows = self.body.get("components") or ()
        return {x["custom_id"]: x["label"] for row in rows for x in row["components"]}

    def button(self, label):
        return next(key for key, shown in self.buttons.items() if shown.startswith(label))

    def payload(self):
        empty = {name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")}
        return empty | {
            **{key: self.body.get(key) or [] for key in ("embeds", "components")},
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": user(BOT),
            "content": self.body.get("content") or "",
            "flags": (EPHEMERAL if self.private else 0) | (LOADING if self.loading else 0),
            "type": 0,
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
            "edited_timestamp": None,
        }


@dataclass
class Interaction:
    """A command, press or request for suggestions, and all that the bot has done about it."""

    payload: dict
    channel_id: int
    source: Message | None = None
    """The message whose button was pressed."""
    sent: float = 0
    acknowledged_after: float | None = None
    callbacks: list = field(default_factory=list)
    original: Message | None = None
    """What Discord calls @original: the first answer, its placeholder, or the pressed message."""
    messages: list = field(default_factory=list)
    """The answers in order, edits of `source` included, less what a placeholder says."""
    data: dict | None = None
    """The form or the suggestions, if that was the answer."""
    forced_private: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def id(self):
        return int(self.payload["id"])

    @property
    def user_id(self):
        return int(self.payload.get("member", self.payload)["user"]["id"])

    @property
    def name(self):
        """The command's full name, or the kind of button or form."""
        data = self.payload["data"]
        if "custom_id" in data:
            return kind_of(data["custom_id"])
        return " ".join([data["name"], *(x["name"] for x in data["options"] if x["type"] == 1)])

    @property
    def placeholder(self):
        """The "thinking" message, while it shows."""
        original = self.original
        return original if original and original.loading and not original.deleted else None

    def show(self, message):
        if message.body.get("content") not in STAND_INS:
            self.messages.append(message)
            self.answered.set()

    async def answer(self, patience=30):
        """The first answer."""
        await asyncio.wait_for(self.answered.wait(), patience)
        return self.messages[0] if self.messages else self.data


@dataclass
class Fault:
    """Fail the next `times` requests like `METHOD /path`; if `late`, after carrying them out."""

    pattern: str
    status: int
    code: int = 0
    times: int = 1
    late: bool = False
