"""Stores the characters that someone has typed, uploaded or edited."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.cards import exports
from bot.cards.markdown import dotted
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.options import read_in_thread
from bot.interactions.replies import Edit, Handler, Prepare, Reply, Whisper
from bot.play import refused_forms
from bot.play.characters import cards
from bot.play.characters.actions import SheetAction
from bot.play.characters.actor import Actor
from bot.play.characters.actors import join_party
from bot.play.refused_forms import RefusedForm
from bot.readers.sheets import typed, uploads
from bot.store import characters
from bot.store.engine import Database
from rules.characters.sheets import Adventurer, Character, Reading
from rules.errors import Refusal
from rules.fight.classes import following_level
from rules.player import Player
from rules.text import folded, one_line

MAX_CHARACTERS = 50
SHEET, NPC_SHEET, WORKBOOK = "sheet", "npc sheet", "workbook"
"""The names under which refused forms are kept."""


@dataclass(frozen=True)
class Submitted:
    """What was typed in a sheet's form, and either its characters or why it has none."""

    text: str
    outcome: list[Reading] | Refusal


def read_form(answers: Mapping[str, str]) -> Submitted:
    """Read a sheet's form. A refusal is returned, so that the text can be kept for Try again."""
    text = answers["sheet"]
    try:
        return Submitted(text, typed.read_all(text))
    except Refusal as error:
        return Submitted(text, error)


def fingerprint(character: Character) -> int:
    """A number for a form's id, which tells whether the sheet changed while the form was open."""
    return zlib.crc32(exports.json_file("", uploads.export(character)).data)


async def owned_sheet(ctx: Context, character_id: int) -> Character:
    """The caller's own character with this id, which a button names."""
    owned = await characters.nameable(ctx.db, ctx.user.user_id, ctx.guild_id)
    if character_id not in owned:
        raise Refusal("That character has been removed, or is not yours to edit.")
    return owned[character_id]


def _keeping_supplies(reading: Reading, old: Character | None) -> Reading:
    """A sheet with the supplies of the one that it replaces, if it counts none of its own."""
    if old is None or reading.character.supplies:
        return reading
    return replace(reading, character=replace(reading.character, supplies=old.supplies))


async def add_characters(ctx: Context, readings: list[Reading], npc: bool) -> Reply:
    """Add all the characters or none. Each replaces any that has its name; the first is played."""
    user_id = ctx.user.user_id
    owned = await characters.owned(ctx.db, user_id, ctx.guild_id)
    ids = {folded(sheet.name): number for number, sheet in owned.items()}
    readings = [
        _keeping_supplies(x, owned.get(ids.get(folded(x.character.name), 0))) for x in readings
    ]
    sheets = [reading.character for reading in readings]
    replaced = [owned[ids[folded(x.name)]] for x in sheets if folded(x.name) in ids]
    if len(owned) + len(sheets) - len(replaced) > MAX_CHARACTERS:
        raise Refusal(
            f"You can have {MAX_CHARACTERS} characters here, and have {len(owned)}, so nothing "
            "was added. Use /character remove first."
        )
    # Backwards, so that the first is the newest, which other channels fall back on.
    for sheet in reversed(sheets):
        if folded(sheet.name) in ids:
            number = ids[folded(sheet.name)]
            await characters.save(ctx.db, number, sheet)
            await characters.set_npc(ctx.db, number, npc)
        else:
            number = await characters.add(ctx.db, user_id, ctx.guild_id, sheet, npc)
        if not npc:
            await join_party(ctx, Actor(Player(user_id, sheet.name), sheet, number))
    if not npc:
        await characters.use(ctx.db, user_id, ctx.channel.id, number)
    card = cards.added(readings, replaced, npc)
    if len(readings) == 1:
        card = cards.with_buttons(card, readings[0], number)
    if replaced:
        before = [uploads.export(sheet) for sheet in replaced]
        card = replace(
            card, file=exports.json_file("before.json", before if before[1:] else before[0])
        )
    return [Whisper(card)]


async def ask_which_sheet(ctx: Context, sheets: Mapping[str, str], npc: bool) -> Reply:
    """Keep a workbook's sheets, each as CSV under its name, until one is chosen."""
    await refused_forms.forget(ctx, WORKBOOK)
    texts = {one_line(name): refused_forms.storable(text) for name, text in sheets.items()}
    kept = await ctx.open_scene(RefusedForm(ctx.user.user_id, texts, WORKBOOK))
    return [Whisper(cards.which_sheet(kept.id, list(texts), npc))]


async def add_from_workbook(ctx: Context, kept_id: int, place: int, npc: bool) -> Reply:
    """Add the characters on one of a workbook's sheets. The others can still be chosen."""
    text = list((await refused_forms.kept(ctx, kept_id)).answers.values())[place]

    async def prepare(_database: Database) -> Handler:
        readings = await read_in_thread(uploads.read_text, text)
        return partial(add_characters, readings=readings, npc=npc)

    return [Prepare(prepare)]


async def set_armour_class(ctx: Context, character_id: int, seen: int, armour_class: int) -> Reply:
    """Answer the question about an AC. `seen` is the AC that the sheet had when it was asked."""
    sheet = await owned_sheet(ctx, character_id)
    if not isinstance(sheet, Adventurer) or sheet.armour_class != seen:
        raise Refusal(OUT_OF_DATE)
    sheet = replace(sheet, armour_class=armour_class)
    await characters.save(ctx.db, character_id, sheet)
    return [Edit(cards.with_edit(cards.sheet(sheet, "Saved"), character_id))]


async def add_from_form(ctx: Context, submitted: Submitted, npc: bool) -> Reply:
    """`add_characters` for a form, with Try again if it is refused."""
    form = NPC_SHEET if npc else SHEET
    await refused_forms.forget(ctx, form)
    try:
        return await add_characters(ctx, _readings(submitted), npc)
    except Refusal as error:
        return await _offer_again(ctx, error, submitted.text, form)


async def edit_from_form(ctx: Context, submitted: Submitted, character_id: int, seen: int) -> Reply:
    """Replace a sheet with its edited text. `seen` is its `fingerprint` when the form opened."""
    before = await owned_sheet(ctx, character_id)
    await refused_forms.forget(ctx, SHEET)
    try:
        reading = typed.only_one(_readings(submitted))
        await _refuse_taken_name(ctx, character_id, reading.character.name)
        if fingerprint(before) != seen:
            raise Refusal(
                f"{before.name}'s sheet changed while you were editing it, so your edit is not "
                "saved. See /character show; Try again will write over that change."
            )
    except Refusal as error:
        return await _offer_again(ctx, error, submitted.text, SHEET, character_id)
    sheet = reading.character
    if isinstance(before, Adventurer) and isinstance(sheet, Adventurer):
        sheet = following_level(before, sheet)
    await characters.save(ctx.db, character_id, sheet)
    card = cards.as_read(
        replace(reading, character=sheet), dotted("Saved", cards.level_note(before, sheet))
    )
    return [Whisper(cards.with_buttons(card, reading, character_id))]


def _readings(submitted: Submitted) -> list[Reading]:
    if isinstance(submitted.outcome, Refusal):
        raise submitted.outcome
    return submitted.outcome


async def _refuse_taken_name(ctx: Context, character_id: int, name: str) -> None:
    owned = await characters.owned(ctx.db, ctx.user.user_id, ctx.guild_id)
    if any(folded(x.name) == folded(name) for n, x in owned.items() if n != character_id):
        raise Refusal(f"You have another character called {name}. Give this one another name.")


async def _offer_again(
    ctx: Context, error: Refusal, text: str, form: str, character_id: int | None = None
) -> Reply:
    refused = RefusedForm(
        ctx.user.user_id, {"sheet": refused_forms.storable(text)}, form, character_id
    )
    return await refused_forms.offer_retry(ctx, error, refused, SheetAction.RETYPE_SHEET.id)
