"""Turning cards into discord.py's objects, always within Discord's limits."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.cards import delivery
from bot.cards.card import Button, Card, File, Form, FormField
from bot.cards.markdown import clip, escape, unescape
from bot.models.actions import opens_gm_view
from rules.text import undirected

_CONTENT = 2000
_DESCRIPTION = 4096
_FIELD = 1024
_FIELDS = 25
_EMBED = 6000
_FORM_PARTS = 5
_NOTE = 100
_CUT = "… (cut short)"


def message(card: Card, embeds: bool = True, files: bool = True) -> dict[str, Any]:
    """Keyword arguments for sending `card`. One that is too long comes whole as a file too."""
    mentions = " ".join(f"<@{user_id}>" for user_id in card.mention)
    parts: dict[str, Any] = {
        # Stated each time, since an edit does not inherit the client's setting.
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(each) for each in card.mention]
        )
    }
    if card.file and not files:
        card = delivery.without_file(card, delivery.NO_ATTACH_FILES)
    file, lines = card.file, _text_lines(card)
    # Discord refuses an embed with neither text nor a picture.
    if embeds and card.boxed and (lines or (file and file.alt)):
        parts["content"] = mentions or None
        parts["embed"], whole = _embed(card)
        if file and file.alt:
            parts["embed"].set_image(url=f"attachment://{file.name}")
    else:
        parts["content"], whole = _fitted([mentions if card.boxed else "", *lines], _CONTENT)
    if not whole and files and not file:
        file = File("card.txt", unescape("\n".join(lines)).encode())
    if file:
        alt = clip(file.alt, 1024) if file.alt else None
        parts["files"] = [discord.File(io.BytesIO(file.data), file.name, description=alt)]
    if card.silent:
        parts["silent"] = True
    if card.buttons:
        parts["view"] = _view(card.buttons)
    return parts


def edit(card: Card, embeds: bool, files: bool) -> dict[str, Any]:
    """Keyword arguments for putting `card` in place of all that a message holds."""
    parts = message(card, embeds, files)
    parts["attachments"] = parts.pop("files", [])
    return {"embed": None, "view": None, **parts}


def retired(pressed: discord.Message, overtaken: bool) -> dict[str, Any]:
    """Keyword arguments for leaving a message as a short record of what happened."""
    buttons = [
        Button(child.label or "", child.custom_id)
        for row in pressed.components
        if isinstance(row, discord.ActionRow)
        for child in row.children
        if isinstance(child, discord.Button) and child.custom_id
    ]
    embeds = [embed for embed in pressed.embeds if embed.type == "rich"]
    return {
        # A card that is nothing but its sections keeps them: Discord refuses an empty embed.
        "embeds": [x.clear_fields() if x.title or x.description else x for x in embeds],
        **withdrawn(buttons, overtaken and bool(embeds)),
    }


def without_button(pressed: discord.Message, custom_id: str) -> dict[str, Any]:
    """Keyword arguments for taking one button off a message."""
    view = discord.ui.View.from_message(pressed, timeout=None)
    for child in view.children:
        if isinstance(child, discord.ui.Button) and child.custom_id == custom_id:
            view.remove_item(child)
    view.stop()
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none()}


def withdrawn(buttons: Iterable[Button], says_so: bool) -> dict[str, Any]:
    """Keyword arguments for taking all buttons but GM view off a message.

    It `says_so` in its content, which must not be where the card itself is.
    """
    kept = [replace(button, row=0) for button in buttons if opens_gm_view(button.custom_id)]
    parts = {
        "view": _view(kept) if kept else None,
        "allowed_mentions": discord.AllowedMentions.none(),
    }
    return parts | {"content": delivery.OVERTAKEN} if says_so else parts


def modal(form: Form) -> discord.ui.Modal:
    """The form as a modal, already stopped so that discord.py does not keep it in memory."""
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.custom_id)
    # A placeholder goes as soon as a box has text in it, and a description stays.
    notes = [None if x.choices else _on_one_line(x.hint) for x in form.questions]
    if form.problem and len(form.questions) < _FORM_PARTS:
        shown.add_item(
            discord.ui.TextDisplay(f"**Not accepted:** {escape(clip(form.problem, 1500))}")
        )
    elif form.problem:
        notes[0] = clip(f"Not accepted: {undirected(form.problem)}", _NOTE)
    for question, said in zip(form.questions, notes, strict=True):
        label = clip(question.label, 45)
        shown.add_item(discord.ui.Label(text=label, description=said, component=_box(question)))
    shown.stop()
    return shown


def _on_one_line(hint: str) -> str | None:
    return clip(" / ".join(hint.splitlines()), _NOTE) or None


def _box(question: FormField) -> discord.ui.Item[discord.ui.Modal]:
    """A form field's menu or text box."""
    if question.choices:
        chosen = question.default.split(",") if question.several else [question.default]
        options = [
            discord.SelectOption(label=label, value=value, default=value in chosen)
            for label, value in question.choices
        ]
        return discord.ui.Select(
            custom_id=question.name,
            placeholder=question.hint or None,
            options=options,
            required=question.required,
            min_values=1 if question.required else 0,
            max_values=len(options) if question.several else 1,
        )
    return discord.ui.TextInput(
        custom_id=question.name,
        default=question.default or None,
        max_length=question.longest,
        required=question.required,
        style=discord.TextStyle.paragraph if question.longest > 200 else discord.TextStyle.short,
    )


def _view(buttons: Iterable[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    styles = discord.ButtonStyle
    for button in buttons:
        style = styles.primary if button.primary else styles.secondary
        view.add_item(
            discord.ui.Button(
                label=clip(button.label, 80),
                custom_id=button.custom_id,
                style=styles.danger if button.danger else style,
                row=button.row,
            )
        )
    # discord.py does not keep a stopped view in memory. Presses are routed by id instead.
    view.stop()
    return view


def _embed(card: Card) -> tuple[discord.Embed, bool]:
    """The embed, and whether all of the card went in."""
    description, whole = _fitted(card.lines, _DESCRIPTION)
    title, heading, footer = clip(escape(card.title), 256), clip(card.heading, 256), card.footer
    embed = discord.Embed(title=title, description=description, colour=card.tone.value)
    if heading:
        embed.set_author(name=heading)
    room = _EMBED - _length(title + heading + footer + description + _CUT) - 1
    for number, (name, value) in enumerate(_fields(card), start=1):
        room -= _length(name + value)
        if room < 0 or number > _FIELDS:
            whole, footer = False, f"{footer} {_CUT}".strip()
            break
        embed.add_field(name=name, value=value, inline=False)
    if footer:
        embed.set_footer(text=footer)
    return embed, whole


def _fields(card: Card) -> Iterator[tuple[str, str]]:
    """The sections as embed fields' names and values. A long section takes several."""
    for section in card.sections:
        name, value = section.title, ""
        for line in section.lines:
            line = line if _length(line) <= _FIELD else clip(line, _FIELD // 2)
            if _length(f"{value}\n{line}") > _FIELD and value:
                yield name, value
                name, value = "\u200b", ""
            value = f"{value}\n{line}" if value else line
        if value:
            yield name, value


def _text_lines(card: Card) -> list[str]:
    """The card as lines of Markdown, for where there can be no embed."""
    title = f"**{escape(card.title)}**" if card.title else ""
    lines = [escape(card.heading), title, *card.lines]
    for section in card.sections:
        if section.lines:
            lines += [f"**{section.title}**", *section.lines]
    return [line for line in [*lines, escape(card.footer)] if line]


def _fitted(lines: Sequence[str], room: int) -> tuple[str, bool]:
    """As much of the lines as fits, and whether that is all."""
    text = "\n".join(lines).strip()
    if _length(text) <= room:
        return text, True
    text = text.encode("utf-16-le")[: (room - len(_CUT) - 1) * 2].decode("utf-16-le", "ignore")
    return f"{text.rpartition(chr(10))[0] or text}\n{_CUT}", False


def _length(text: str) -> int:
    """The length in UTF-16 units, the stricter of the ways that Discord may count."""
    return len(text.encode("utf-16-le")) // 2
