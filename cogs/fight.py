"""/fight, and the buttons of a fight and of the attacks made in one."""

from collections.abc import Mapping
from typing import Annotated

from discord.ext import commands

from bot.interactions.context import Context
from bot.interactions.decorators import button, command
from bot.interactions.options import Option
from bot.interactions.replies import Edit, Reply, Whisper
from bot.play.delve.actions import ClockAction
from bot.play.fight import (
    ammunition,
    applying,
    encounters,
    foes,
    gm_view,
    joining,
    listing,
    offers,
    resolving,
    starting,
    taking_back,
    turns,
)
from bot.play.fight.actions import FightAction
from bot.play.fight.applying import Aiming
from bot.play.fight.cards import fight_gm
from bot.play.fight.roster import find_roster, roster_for, show
from bot.play.rolls.actions import RollAction
from bot.readers.sheets.foes import MAX_LENGTH
from rules.errors import Refusal
from rules.fight.wounds import HarmKind

FoesOption = Annotated[
    str,
    Option(
        "Your sheets, as in thug x3, boss; or a stat block. Leave it out for a bigger box (GM)",
        high=MAX_LENGTH,
        suggest=listing.suggest,
        multiline=True,
    ),
]


class Fights(commands.Cog):
    """The /fight command, its card's buttons, GM view, Apply and Take back."""

    @command("Start a fight, add foes to it, or show it", changes=False, private=True)
    async def fight(self, ctx: Context, foes: FoesOption = "") -> Reply:
        if foes.strip():
            return await listing.bring_in(ctx, foes)
        if roster := await find_roster(ctx):
            return [show(ctx, roster)]
        if ctx.may_act_as_gm:
            return [await listing.form(ctx)]
        raise Refusal("No fight is on here. The GM starts one with foes, as in thug x3.")

    @button(FightAction.ADD_FOES, changes=False, names_channel=True)
    async def add_foes(self, ctx: Context, refused_id: int) -> Reply:
        return [await listing.form(ctx, refused_id)]

    @button(FightAction.FOES_FORM, changes=False, names_channel=True)
    async def foes_form(self, ctx: Context, answers: Mapping[str, str]) -> Reply:
        return await listing.bring_in(ctx, answers["foes"], from_form=True)

    @button(FightAction.CHOOSE_FOES_IN_CHANNEL, changes=False, names_channel=True)
    @button(FightAction.CHOOSE_FOES, changes=False)
    async def choose_foes(self, ctx: Context, kept_id: int, with_sheets: int) -> Reply:
        return await listing.choose_foes(ctx, kept_id, bool(with_sheets))

    @button(FightAction.ADD_LEFT_OUT)
    async def add_left_out(self, ctx: Context, text: str) -> Reply:
        return await starting.add_left_out(ctx, text)

    @button(FightAction.ROLL_NUMBER)
    async def roll_number(self, ctx: Context, fight_id: int, slot: int) -> Reply:
        return await starting.roll_number(ctx, await roster_for(ctx, fight_id), slot)

    @button(FightAction.JOIN)
    async def join(self, ctx: Context, fight_id: int) -> Reply:
        return await joining.join(ctx, await roster_for(ctx, fight_id))

    @button(RollAction.NEXT_IN_FIGHT)
    async def next(self, ctx: Context, fight_id: int, turn: int) -> Reply:
        return await turns.end_turn(ctx, await roster_for(ctx, fight_id), turn)

    @button(FightAction.GM_VIEW, changes=False)
    async def gm_view(self, ctx: Context, fight_id: int) -> Reply:
        return [Whisper(gm_view.card(ctx, await roster_for(ctx, fight_id)))]

    @button(FightAction.FOES_ATTACK)
    async def attack(self, ctx: Context, fight_id: int, turn: int) -> Reply:
        return await foes.attack(ctx, await roster_for(ctx, fight_id), turn)

    @button(FightAction.FOES_ATTACK_FORM)
    async def attack_form(
        self, ctx: Context, fight_id: int, turn: int, answers: Mapping[str, str]
    ) -> Reply:
        return await foes.attack(ctx, await roster_for(ctx, fight_id), turn, answers)

    @button(FightAction.MORALE)
    async def morale(self, ctx: Context, fight_id: int) -> Reply:
        return await foes.check_morale(ctx, await roster_for(ctx, fight_id))

    @button(FightAction.REMOVE_WHOM, changes=False)
    async def remove_whom(self, ctx: Context, fight_id: int, page: int) -> Reply:
        card = gm_view.whom_to_remove(ctx, await roster_for(ctx, fight_id), page)
        return [Edit(card) if page else Whisper(card)]

    @button(FightAction.REMOVE)
    async def remove(self, ctx: Context, fight_id: int, slot: int, number: int) -> Reply:
        return await turns.remove(ctx, await roster_for(ctx, fight_id), slot, number)

    @button(FightAction.END)
    async def end(self, ctx: Context, fight_id: int) -> Reply:
        return await turns.end(ctx, await roster_for(ctx, fight_id))

    @button(FightAction.RESUME)
    async def resume(self, ctx: Context, kept_id: int) -> Reply:
        return await turns.resume(ctx, kept_id)

    @button(ClockAction.START_FIGHT, changes=False, names_channel=True)
    async def from_encounter(self, ctx: Context, moved: int, held_at: int) -> Reply:
        return await encounters.start(ctx, moved, held_at)

    @button(FightAction.AIM, names_channel=True)
    async def aim(self, ctx: Context, logged_at: int, target: int) -> Reply:
        return await applying.aim(ctx, logged_at, target)

    @button(FightAction.DODGE, names_channel=True)
    async def dodge(self, ctx: Context, logged_at: int, target: int) -> Reply:
        return await resolving.dodge(ctx, logged_at, target)

    @button(FightAction.HURT, names_channel=True)
    async def hurt(self, ctx: Context, at: int, points: int, target: int, character: int) -> Reply:
        return await offers.accept(ctx, HarmKind.HIT, at, points, target, character)

    @button(FightAction.HEAL, names_channel=True)
    async def heal(self, ctx: Context, at: int, points: int, target: int, character: int) -> Reply:
        return await offers.accept(ctx, HarmKind.HEAL, at, points, target, character)

    @button(FightAction.RELOAD, anywhere=True)
    async def reload(self, ctx: Context, character_id: int, name_key: int) -> Reply:
        return await ammunition.reload(ctx, character_id, name_key)

    @button(RollAction.APPLY, names_channel=True)
    async def apply(self, ctx: Context, logged_at: int) -> Reply:
        return await applying.begin(ctx, logged_at)

    @button(FightAction.TARGETS, changes=False, names_channel=True)
    async def targets(self, ctx: Context, at: int, place: int, cover: int, page: int) -> Reply:
        return await applying.ask(ctx, Aiming(at, place, cover), page)

    @button(FightAction.COVER, changes=False, names_channel=True)
    async def cover(self, ctx: Context, at: int, place: int, _cover: int) -> Reply:
        return [fight_gm.cover_form(FightAction.COVER_FORM.id(ctx.channel.id, at, place))]

    @button(FightAction.COVER_FORM, changes=False, names_channel=True)
    async def cover_form(
        self, ctx: Context, at: int, place: int, answers: Mapping[str, str]
    ) -> Reply:
        return await applying.ask(ctx, Aiming(at, place, applying.read_cover(answers["number"])))

    @button(FightAction.HIT, names_channel=True)
    async def hit(self, ctx: Context, at: int, place: int, cover: int, target: int) -> Reply:
        return await applying.hit(ctx, Aiming(at, place, cover), target)

    @button(FightAction.DEFENCE_FORM, names_channel=True)
    async def defence_form(
        self, ctx: Context, at: int, place: int, cover: int, target: int, answers: Mapping[str, str]
    ) -> Reply:
        return await applying.hit(ctx, Aiming(at, place, cover), target, answers["number"])

    @button(FightAction.WHICH_WOUND, changes=False, names_channel=True)
    async def which_wound(self, ctx: Context, origin: int) -> Reply:
        return await taking_back.ask_which(ctx, origin)

    @button(FightAction.TAKE_BACK, names_channel=True, anywhere=True)
    async def take_back(self, ctx: Context, scene_id: int, place: int | None = None) -> Reply:
        return await taking_back.take_back(ctx, scene_id, place)
