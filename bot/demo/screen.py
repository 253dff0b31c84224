"""What the offline Discord is showing, as text."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any

import simcord
from simcord.backend.models import Message

from bot.cards.markdown import unescape

# A person, a channel or a time: `<@12>`, `<#34>` or `<t:1767225600:R>`.
TAG = re.compile(r"<(?P<kind>[@#]|t:)(?P<number>[0-9]+)(?::\w)?>")
# A command: `</turn next:56>`.
COMMAND = re.compile(r"(?<!\\)<(?P<name>/[a-z ]+):[0-9]+>")


@dataclass(frozen=True)
class Shown:
    """One message. `only_for` is set on a private answer and on a DM."""

    id: int
    channel_id: int
    only_for: int | None
    is_dm: bool
    markdown: str
    buttons: tuple[tuple[str, str], ...]
    files: tuple[tuple[str, bytes], ...]
    pings: tuple[int, ...]
    is_new: bool = True

    @property
    def text(self) -> str:
        """The message without its Markdown."""
        return unescape(COMMAND.sub(r"\g<name>", self.markdown)).replace("\xa0", " ")

    @property
    def labels(self) -> list[str]:
        return [label for label, _ in self.buttons]

    def button(self, typed: str) -> str | None:
        """The id of the button whose label is this, or else starts with it."""
        wanted = typed.casefold()
        exact = [x for label, x in self.buttons if label.casefold() == wanted]
        found = exact or [x for label, x in self.buttons if label.casefold().startswith(wanted)]
        return found[0] if found else None


class Screen:
    """The bot's messages on an offline Discord, and which of them have changed."""

    def __init__(self, env: simcord.Env) -> None:
        self._backend = env.backend
        self.zone: tzinfo | None = UTC
        """The zone in which times are shown, or None for this computer's."""
        self._drawn: dict[int, tuple[Any, ...]] = {}

    def changes(self) -> list[Shown]:
        """The messages that are new or edited since the last call."""
        changed = []
        for message in self._messages():
            state = (message.content, message.embeds, message.components)
            if self._drawn.get(message.id) != state:
                changed.append(self._shown(message, is_new=message.id not in self._drawn))
                self._drawn[message.id] = state
        return changed

    def seen_by(self, user_id: int) -> list[Shown]:
        """Every message that this user can see, DMs included, oldest first."""
        every = (self._shown(message) for message in self._messages())
        return [shown for shown in every if shown.only_for in (None, user_id)]

    def printed(self, shown: Shown) -> str:
        """The message for a terminal, under a line that says who can see it."""
        if shown.only_for is None:
            audience = "everyone"
        else:
            audience = f"{'DM to' if shown.is_dm else 'only'} {self._name(shown.only_for)}"
        lines = TAG.sub(self.spelt_out, shown.text).splitlines()
        lines += [f"(file: {name}, {len(data):,} bytes)" for name, data in shown.files]
        if shown.buttons:
            lines.append(" ".join(f"[{label}]" for label in shown.labels))
        top = f"┌ {audience}{'' if shown.is_new else ', edited'}"
        return "\n".join([top, *(f"│ {line}".rstrip() for line in lines if line != "```")])

    def spelt_out(self, tag: re.Match[str]) -> str:
        """The name or the time that Discord shows in place of a match of `TAG`."""
        number = int(tag["number"])
        if tag["kind"] == "t:":
            return f"{datetime.fromtimestamp(number, self.zone):%Y-%m-%d %H:%M}"
        if tag["kind"] == "@":
            return f"@{self._name(number)}" if number in self._backend.users else tag[0]
        channel = self._backend.channels.get(number)
        return f"#{channel.name}" if channel else tag[0]

    def _name(self, user_id: int) -> str:
        return self._backend.get_user(user_id).name

    def _messages(self) -> list[Message]:
        every = (x for channel in self._backend.messages.values() for x in channel.values())
        ours = (x for x in every if x.author_id == self._backend.bot_user.id)
        return sorted(ours, key=lambda message: message.id)

    def _shown(self, message: Message, is_new: bool = True) -> Shown:
        backend = self._backend
        dms = {channel_id: user_id for user_id, channel_id in backend.dm_channels.items()}
        only_for = dms.get(message.channel_id)
        if message.is_ephemeral and message.interaction_metadata:
            only_for = int(message.interaction_metadata["user"]["id"])
        parts = [message.content]
        for embed in message.embeds:
            parts += [_as_typed(embed.get("author", {}).get("name"))]
            parts += [embed.get("title", ""), embed.get("description", "")]
            for field in embed.get("fields", ()):
                parts += [field["name"].strip("\u200b"), field["value"]]
            parts += [_as_typed(embed.get("footer", {}).get("text"))]
        buttons = (x for row in message.components for x in row["components"])
        return Shown(
            message.id,
            message.channel_id,
            only_for,
            message.channel_id in dms,
            "\n".join(filter(None, parts)),
            tuple((x["label"], x["custom_id"]) for x in buttons),
            tuple((x["filename"], backend.cdn.get(x["url"]) or b"") for x in message.attachments),
            tuple(message.ping_user_ids),
            is_new,
        )


def _as_typed(text: str | None) -> str:
    """Escape an embed's author or footer, in which Discord reads no Markdown."""
    return re.sub(r"[\\*~]", r"\\\g<0>", text or "")
