"""Messages and forms as the JSON that the page draws. Only keys that end in `html` hold markup."""

import struct
from typing import Any

from bot.demo import command_parser
from bot.demo.command_parser import Json
from bot.demo.markup import Markup
from bot.demo.screen import Shown
from bot.demo.server import OfflineServer, Person

_PNG = b"\x89PNG"
_PARAGRAPH = 2


def message(server: OfflineServer, markup: Markup, shown: Shown, viewer: Person) -> dict[str, Any]:
    """One message, as this person sees it."""
    stored = server.env.backend.get_message(shown.channel_id, shown.id)
    used = None
    if typed := server.typed.get(shown.id):
        # A line can hold a secret, so the others see only the command's name.
        line = typed.line if typed.person == viewer.name else f"/{typed.command}"
        used = {"person": typed.person, "line": line}
    return {
        "id": str(shown.id),
        "used": used,
        "isDm": shown.is_dm,
        "isEphemeral": stored.is_ephemeral,
        "isEdited": stored.edited_timestamp is not None,
        "pingsViewer": viewer.id in shown.pings,
        "html": markup.html(stored.content),
        "embeds": [_embed(markup, embed) for embed in stored.embeds],
        "files": [
            _file(attachment, data)
            for attachment, (_, data) in zip(stored.attachments, shown.files, strict=True)
        ],
        "rows": [
            [{"label": x["label"], "id": x["custom_id"], "style": x["style"]} for x in buttons]
            for buttons in (row["components"] for row in stored.components)
        ],
    }


def _embed(markup: Markup, embed: Json) -> dict[str, Any]:
    return {
        "colour": f"#{embed.get('color', 0):06x}",
        "author": embed.get("author", {}).get("name"),
        "title_html": markup.html(embed.get("title", "")),
        "html": markup.html(embed.get("description", "")),
        "fields": [
            {"name_html": markup.html(field["name"]), "html": markup.html(field["value"])}
            for field in embed.get("fields", ())
        ],
        "hasImage": "image" in embed,
        "footer": embed.get("footer", {}).get("text"),
    }


def _file(attachment: Json, data: bytes) -> dict[str, Any]:
    return {
        "name": attachment["filename"],
        "url": f"/files/{attachment['id']}",
        "bytes": len(data),
        "alt": attachment["description"],
        # With its size known, a picture does not push the view about as it loads.
        "size": struct.unpack(">II", data[16:24]) if data.startswith(_PNG) else None,
    }


def form(modal: Json) -> dict[str, Any]:
    """A form's title, and each of its text boxes and menus."""
    parts = [
        {
            "name": name,
            "label": box["label"],
            "description": box.get("description") or "",
            "hint": box.get("placeholder") or "",
            "value": box.get("value") or "",
            "isRequired": box.get("required", True),
            "isLong": box.get("style") == _PARAGRAPH,
            "longest": box.get("max_length"),
            "options": box.get("options"),
            "several": box.get("max_values", 1) > 1,
        }
        for name, box in command_parser.boxes(modal).items()
    ]
    return {"title": modal["title"], "notice": command_parser.notice(modal), "parts": parts}
