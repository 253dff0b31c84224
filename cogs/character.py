"""/character: sheets that spare a player from typing modifiers."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from discord.ext import commands

from bot.cards import exports
from bot.cards.card import Card, note
from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option, Suggestions, read_in_thread
from bot.interactions.replies import Reply, Say, Whisper
from bot.play import refused_forms
from bot.play.characters import adding, cards
from bot.play.characters.actions import SheetAction
from bot.play.characters.actor import Actor
from bot.play.characters.actors import (
    CharacterOption,
    find_actor,
    join_party,
    no_character,
    own_actors,
    suggest_characters,
)
from bot.play.characters.adding import Submitted
from bot.play.characters.cards import with_edit
from bot.play.fight.by_hand import by_hand
from bot.play.rolls.options import ShareOption
from bot.play.traveller.options import suggest_skills
from bot.readers.sheets import typed, uploads, writing
from bot.store import characters
from rules.characters import damage, editing
from rules.characters.combat import MAX_POINTS
from rules.characters.sheets import (
    ABILITIES,
    ALL_CHARACTERISTICS,
    MAX_SCORE,
    MAX_THIEF_LEVEL,
    Character,
    Reading,
)
from rules.characters.skills import JACK_OF_ALL_TRADES
from rules.errors import Refusal
from rules.fight.wounds import Harm, HarmKind
from rules.text import folded

NameOption = Annotated[str, Option("Which of your characters", suggest=suggest_characters)]
NpcOption = Annotated[bool, Option("Keep the sheet without playing it or joining the party")]
_PHYSICAL = {name: name for name in damage.PHYSICAL}


async def _suggest_any_skill(ctx: Context, filled: Mapping[str, Any]) -> Suggestions:
    return [*await suggest_skills(ctx, filled), (JACK_OF_ALL_TRADES, JACK_OF_ALL_TRADES)]


class Characters(commands.GroupCog, name="character", description="Your characters"):
    """The /character commands, and the buttons and forms on their cards."""

    @command("Add a Traveller or an old-school character by typing", private=True, anywhere=True)
    async def add(
        self,
        ctx: Context,
        sheet: Annotated[
            list[Reading] | None,
            Option(
                "As in Orla 7A8696 Pilot-2, or Wren, thief 3. Leave it out for a bigger box",
                high=typed.MAX_LENGTH,
                multiline=True,
                read=typed.read_all,
            ),
        ] = None,
        npc: NpcOption = False,
    ) -> Reply:
        if not sheet:
            return [cards.form(npc=npc)]
        return await adding.add_characters(ctx, sheet, npc)

    @button(SheetAction.SHEET_FORM, anywhere=True, read=adding.read_form)
    async def sheet_form(self, ctx: Context, answers: Submitted) -> Reply:
        """Add the characters that were typed in the form."""
        return await adding.add_from_form(ctx, answers, npc=False)

    @button(SheetAction.NPC_SHEET_FORM, anywhere=True, read=adding.read_form)
    async def npc_sheet_form(self, ctx: Context, answers: Submitted) -> Reply:
        """Add the NPCs that were typed in the form."""
        return await adding.add_from_form(ctx, answers, npc=True)

    @button(SheetAction.EDIT_SHEET, changes=False, anywhere=True)
    async def edit(self, ctx: Context, character_id: int) -> Reply:
        """Open the presser's own sheet as text in a form."""
        sheet = await adding.owned_sheet(ctx, character_id)
        text = await read_in_thread(writing.as_text, sheet)
        return [cards.edit_form(character_id, adding.fingerprint(sheet), text)]

    @button(SheetAction.EDIT_SHEET_FORM, anywhere=True, read=adding.read_form)
    async def edit_form(
        self, ctx: Context, character_id: int, fingerprint: int, answers: Submitted
    ) -> Reply:
        """Save an edited sheet."""
        return await adding.edit_from_form(ctx, answers, character_id, fingerprint)

    @button(SheetAction.ARMOUR_CLASS, anywhere=True)
    async def choose_armour_class(
        self, ctx: Context, character_id: int, seen: int, chosen: int
    ) -> Reply:
        return await adding.set_armour_class(ctx, character_id, seen, chosen)

    @button(SheetAction.RETYPE_SHEET, changes=False, anywhere=True)
    async def try_again(self, ctx: Context, scene_id: int) -> Reply:
        """Reopen a refused form with what was typed in it."""
        refused = await refused_forms.kept(ctx, scene_id)
        if refused.character_id is None:
            form = cards.form(npc=refused.form == adding.NPC_SHEET)
        else:
            sheet = await adding.owned_sheet(ctx, refused.character_id)
            form = cards.edit_form(refused.character_id, adding.fingerprint(sheet), "")
        return [refused.refill(form)]

    @command("Add characters from a file", name="import", private=True, anywhere=True)
    async def upload(
        self,
        ctx: Context,
        file: Annotated[
            list[Reading] | dict[str, str],
            Option(
                "A Foundry actor, text, CSV, an Excel workbook, or our export",
                read=uploads.read_file,
            ),
        ],
        npc: NpcOption = False,
    ) -> Reply:
        if isinstance(file, dict):
            return await adding.ask_which_sheet(ctx, file, npc)
        return await adding.add_characters(ctx, file, npc)

    @button(SheetAction.WORKBOOK_SHEET, changes=False, anywhere=True)
    async def choose_sheet(self, ctx: Context, kept_id: int, place: int, npc: int) -> Reply:
        return await adding.add_from_workbook(ctx, kept_id, place, bool(npc))

    @command("Choose your active character in this channel", private=True, anywhere=True)
    async def use(
        self,
        ctx: Context,
        character: NameOption = "",
        none: Annotated[bool, Option("Play as yourself here, with no sheet")] = False,
    ) -> Reply:
        if bool(character) == none:
            raise Refusal("Give either a character, or none to play as yourself.")
        if none or await _means_nobody(ctx, character):
            await characters.use(ctx.db, ctx.user.user_id, ctx.channel.id, characters.NO_CHARACTER)
            return [Whisper(note("You play as yourself in this channel, with no sheet."))]
        actor, number, sheet = await _find_own(ctx, character)
        await characters.use(ctx.db, ctx.user.user_id, ctx.channel.id, number)
        await join_party(ctx, actor, chosen=True)
        return [Whisper(with_edit(cards.sheet(sheet, "Active in this channel"), number))]

    @command("Show a character's sheet", changes=False, anywhere=True)
    async def show(
        self, ctx: Context, character: CharacterOption = None, share: ShareOption = False
    ) -> Reply:
        if (foe := await find_actor(ctx, character)).foe_id and foe.sheet:
            return [(Say if share else Whisper)(cards.sheet(foe.sheet))]
        actor, number, sheet = await _find(ctx, character)
        if share and actor.by_gm:
            raise Refusal(f"Only {sheet.name}'s player can share that sheet. Leave share out.")
        card = cards.sheet(sheet)
        return [Say(card) if share else Whisper(card if actor.by_gm else with_edit(card, number))]

    @command(
        "Take damage: off hit points, or off END and then STR or DEX", private=True, anywhere=True
    )
    async def hurt(
        self,
        ctx: Context,
        points: Annotated[int, Option("The damage, after armour", 1, MAX_POINTS)],
        character: CharacterOption = None,
        characteristic: Annotated[
            str, Option("What takes the rest after END; the higher if left out", choices=_PHYSICAL)
        ] = "",
    ) -> Reply:
        return await by_hand(ctx, character, Harm(points, HarmKind.HIT, characteristic))

    @command("Heal damage: hit points, or STR and DEX and then END", private=True, anywhere=True)
    async def heal(
        self,
        ctx: Context,
        points: Annotated[int, Option("How many points come back", 1, MAX_POINTS)],
        character: CharacterOption = None,
        characteristic: Annotated[str, Option("Heal only this one", choices=_PHYSICAL)] = "",
    ) -> Reply:
        return await by_hand(ctx, character, Harm(points, HarmKind.HEAL, characteristic))

    @command("List your characters", name="list", changes=False, private=True, anywhere=True)
    async def roster(self, ctx: Context) -> Reply:
        sheets = [actor.sheet for actor in await own_actors(ctx) if actor.sheet]
        return [Whisper(cards.roster(sheets, ctx.channel.character))]

    @command("Change a skill, a level or a score", private=True, anywhere=True)
    async def set(
        self,
        ctx: Context,
        skill: Annotated[
            str, Option("The skill to change; give level too", high=80, suggest=_suggest_any_skill)
        ] = "",
        level: Annotated[
            int | None,
            Option(
                "The skill's new level (-3 is unskilled), or an old-school character's",
                -3,
                MAX_THIEF_LEVEL,
            ),
        ] = None,
        characteristic: Annotated[
            str,
            Option("The score to change", choices={x: x for x in ALL_CHARACTERISTICS | ABILITIES}),
        ] = "",
        score: Annotated[
            int | None, Option("Its score now, after damage or healing", 0, MAX_SCORE)
        ] = None,
        full_score: Annotated[int | None, Option("Its score when unhurt", 0, MAX_SCORE)] = None,
        character: NameOption = "",
    ) -> Reply:
        _, number, before = await _find_own(ctx, character)
        sheet = before
        scoring = bool(characteristic) or score is not None or full_score is not None
        if not scoring or skill or level is not None:
            sheet = editing.with_level(sheet, skill, level)
        if scoring:
            sheet = editing.with_score(sheet, characteristic, score, full_score)
        await characters.save(ctx.db, number, sheet)
        return [Whisper(with_edit(cards.sheet(sheet, cards.what_changed(before, sheet)), number))]

    @command("Save a character as a file", changes=False, private=True, anywhere=True)
    async def export(self, ctx: Context, character: NameOption = "") -> Reply:
        _, _, sheet = await _find_own(ctx, character)
        ctx.require_uploads()
        return [Whisper(_with_file(sheet, "/character import reads this back"))]

    @command("Delete one of your characters", private=True, anywhere=True)
    async def remove(self, ctx: Context, character: NameOption) -> Reply:
        _, number, sheet = await _find_own(ctx, character)
        await characters.remove(ctx.db, number)
        return [
            Whisper(_with_file(sheet, "Removed. If that was a mistake, add or import it again"))
        ]


async def _find(ctx: Context, name: str | None) -> tuple[Actor, int, Character]:
    """The character named or active, with its id and sheet. The GM may name one of the party."""
    actor = await find_actor(ctx, name, with_foes=False)
    if actor.character_id and actor.sheet:
        return actor, actor.character_id, actor.sheet
    raise await no_character(ctx)


async def _find_own(ctx: Context, name: str) -> tuple[Actor, int, Character]:
    """`_find`, for what only a character's owner may do."""
    actor, number, sheet = await _find(ctx, name)
    if actor.by_gm:
        raise Refusal(
            f"Only {sheet.name}'s player can do that. "
            "The GM can roll for, show, hurt and heal a character in the party."
        )
    return actor, number, sheet


async def _means_nobody(ctx: Context, name: str) -> bool:
    """Whether "none" was typed as a name, by someone who has no character called that."""
    return folded(name) == "none" and all(
        folded(actor.player.name) != "none" for actor in await own_actors(ctx)
    )


def _with_file(sheet: Character, footer: str) -> Card:
    file = exports.json_file("character.json", uploads.export(sheet))
    return replace(cards.sheet(sheet, footer), file=file)
