"""Starts a fight against the foes that the GM lists, or adds them to the one that is on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Tone
from bot.cards.markdown import clip, escape, short
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.models.entries import Kind
from bot.play import refused_forms
from bot.play.characters.actor import Actor
from bot.play.characters.actors import active_actor, own_actors
from bot.play.characters.foes import may_run, stored_fight
from bot.play.characters.party import muster
from bot.play.fight import clock, gm_view, turns
from bot.play.fight.actions import FightAction
from bot.play.fight.joining import Newcomer, admit, require_game
from bot.play.fight.roster import Roster, show, with_party
from bot.play.refused_forms import RefusedForm
from bot.play.rolls.publishing import hiding_options
from bot.readers.sheets.foes import Foes, read_foes, sheet_named, sheet_near
from bot.readers.sheets.typed_combat import read_foe
from bot.store.characters import cached_sheet
from rules.characters.sheets import Character, Monster, Traveller
from rules.errors import Refusal
from rules.fight.fights import Fight, Game
from rules.fight.wounds import game_of, unhurt
from rules.player import Player
from rules.text import folded


async def bring_in(ctx: Context, typed: str, is_sure: bool = False) -> Reply:
    """Start a fight with these foes, or add them. Unless `is_sure`, a near name is asked about."""
    ctx.require_gm("start a fight or add foes to one")
    listed, stored = read_foes(typed), await stored_fight(ctx)
    in_play = [x for x in stored.scene.slots if may_run(ctx, x)] if stored else []
    sheets = [cached_sheet(x.sheet) for x in in_play]
    sheets += [x.sheet for x in await own_actors(ctx) if x.sheet]
    if not is_sure and (question := await _ask_about_names(ctx, listed, sheets)):
        return question
    known = [_sheet_of(x, sheets) for x in listed]
    roster = await with_party(ctx, stored or await ctx.open_scene(Fight(Game.TRAVELLER)))
    game = roster.fight.game if stored else _game(roster, known)
    roster = roster.with_fight(replace(roster.fight, game=game))
    party, left_out = ([], []) if stored else _party(ctx, roster)
    newcomers = [Newcomer(x) for x in party]
    newcomers += _foes(ctx, roster, listed, known)
    if not stored and game is Game.OLD_SCHOOL:
        roster = roster.with_fight(turns.with_sides_dice(ctx, roster.fight))
    roster = await admit(ctx, roster, newcomers)
    _require_distinct_names(roster)
    if not stored and game is Game.OLD_SCHOOL:
        left_out += await clock.interrupt(ctx)
    who = ", ".join(f"{x.name} ×{x.count}" if x.count > 1 else x.name for x in listed)
    news = [f"{'More foes' if stored else 'A fight begins'}: {short(who, 300)}."]
    ctx.log(Kind.FIGHT, Card("A fight", news, ctx.player.name), ctx.player)
    first = hiding_options(gm_view.card(ctx, roster))
    return [first, show(ctx, roster, [*news, *left_out], new_turn=not stored)]


async def _ask_about_names(ctx: Context, listed: list[Foes], sheets: list[Character]) -> Reply:
    """A question, if a bare name is close to a sheet's."""
    bare = [x for x in listed if not x.numbers and not sheet_named(x.name, sheets)]
    near = {x.name: sheet.name for x in bare if (sheet := sheet_near(x.name, sheets))}
    if not near:
        return []
    mended = [replace(x, name=near.get(x.name, x.name)) if x in bare else x for x in listed]
    both = {"sheets": ", ".join(map(str, mended)), "bare": ", ".join(map(str, listed))}
    await refused_forms.forget(ctx)
    kept = await ctx.open_scene(RefusedForm(ctx.user.user_id, both))
    lines = [
        escape(f"By “{typed}”, do you mean your sheet {name}?") for typed, name in near.items()
    ]
    buttons = [
        Button(clip(f"Use {', '.join(near.values())}", 40), FightAction.CHOOSE_FOES.id(kept.id, 1)),
        Button("No sheet", FightAction.CHOOSE_FOES.id(kept.id, 0)),
    ]
    return [Whisper(Card(lines=lines, tone=Tone.WAITING, buttons=buttons))]


async def choose_foes(ctx: Context, kept_id: int, with_sheets: bool) -> Reply:
    """Go on with foes that were asked about."""
    answers = (await refused_forms.kept(ctx, kept_id)).answers
    await refused_forms.forget(ctx)
    return await bring_in(ctx, answers["sheets" if with_sheets else "bare"], is_sure=True)


def _sheet_of(foes: Foes, sheets: Sequence[Character]) -> Character | None:
    return read_foe(foes.name, foes.numbers) if foes.numbers else sheet_named(foes.name, sheets)


def _game(roster: Roster, foes: Sequence[Character | None]) -> Game:
    """The game of the foes' sheets, or else of most of the party."""
    games = [game_of(x) for x in foes if x][:1]
    games = games or [game_of(x.sheet) for x in roster.members.values()]
    return max(Game, key=games.count)


def _party(ctx: Context, roster: Roster) -> tuple[list[Actor], list[str]]:
    """The characters who are in a fight from its start, and a line on the rest of its game."""
    members = {n: x for n, x in roster.members.items() if game_of(x.sheet) is roster.fight.game}
    actors = muster(ctx, list(members.values())).actors if ctx.is_gm else [active_actor(ctx)]
    taken = [x for x in actors if x.character_id in members]
    rest = [x.sheet.name for n, x in members.items() if all(n != y.character_id for y in taken)]
    names = short(", ".join(rest), 300)
    return taken, [f"Not in it: {names}. Their players can press **Join**."] if rest else []


def _foes(
    ctx: Context, roster: Roster, listed: Sequence[Foes], known: Sequence[Character | None]
) -> list[Newcomer]:
    game, found = roster.fight.game, dict[Character, int]()
    for foes, sheet in zip(listed, known, strict=True):
        bare = Traveller(foes.name, (), ()) if game is Game.TRAVELLER else Monster(foes.name)
        sheet = unhurt(sheet or bare)
        require_game(sheet, game)
        found[sheet] = found.get(sheet, 0) + foes.count
    return [Newcomer(Actor(Player(ctx.user.user_id, x.name), x), n) for x, n in found.items()]


def _require_distinct_names(roster: Roster) -> None:
    """Refuse a foe that a line could not tell from someone else."""
    everyone = [folded(x.name) for x in roster.fighters]
    everyone += [folded(x.player.name) for x in roster.fight.slots if x.copies > 1]
    for each in (x for x in roster.fighters if x.slot.is_foe):
        for name in (each.name, each.slot.player.name):
            if everyone.count(folded(name)) > 1:
                raise Refusal(
                    f"Someone else in the fight is called {name}. Give the new foe another name "
                    "or, for more of the same, type just the name and a count."
                )
