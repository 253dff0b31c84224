"""Starts a fight against the foes that the GM lists, or adds them to the one that is on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Section, in_rows, note
from bot.cards.markdown import clip, short
from bot.interactions.context import OUT_OF_DATE, Context
from bot.interactions.replies import Reply, Whisper
from bot.models.entries import Kind
from bot.play.characters.actor import Actor
from bot.play.characters.actors import active_actor, find_actor, own_actors
from bot.play.characters.cards import left_out
from bot.play.characters.foes import may_run, stored_fight
from bot.play.characters.party import muster
from bot.play.fight import clock, gm_view, turns
from bot.play.fight.actions import FightAction
from bot.play.fight.joining import Newcomer, admit, require_game, with_places
from bot.play.fight.roster import OVER, Roster, find_roster, show, with_party
from bot.play.rolls.publishing import hiding_options
from bot.readers.sheets.foes import Foes, read_foes, sheet_named
from bot.readers.sheets.stand_ins import stand_ins
from bot.store.characters import cached_sheet
from bot.store.scenes import Stored
from rules.characters.sheets import Character, Monster, Reading, Traveller
from rules.errors import Refusal
from rules.fight.fights import MAX_COMBATANTS, Fight, Game
from rules.fight.wounds import game_of, unhurt
from rules.player import Player
from rules.text import folded

_MOST_LISTS = 4


async def own_sheets(ctx: Context) -> list[Character]:
    """The sheets that a foe's name can mean: those in the fight, and then the caller's own."""
    stored = await stored_fight(ctx)
    in_play = (
        [cached_sheet(x.sheet) for x in stored.scene.slots if may_run(ctx, x)] if stored else []
    )
    return in_play + [x.sheet for x in await own_actors(ctx) if x.sheet]


async def bring_in(ctx: Context, listed: Sequence[Foes]) -> Reply:
    """Start a fight with these foes, or add them. Any refusal comes before anything is saved."""
    ctx.require_gm("start a fight or add foes to one")
    stored, sheets = await stored_fight(ctx), await own_sheets(ctx)
    known = [x.reading.character if x.reading else sheet_named(x.name, sheets) for x in listed]
    roster = await with_party(
        ctx, stored or Stored(ctx.interaction_id, 0, 0, Fight(Game.TRAVELLER))
    )
    game = roster.fight.game if stored else _game(roster, known)
    roster = roster.with_fight(replace(roster.fight, game=game))
    foes = _foes(ctx, roster, listed, known)
    room = MAX_COMBATANTS - sum(x.foes for x in foes)
    party, absent = ([], []) if stored else await _party(ctx, roster, room)
    newcomers = [*map(Newcomer, party), *foes]
    _require_distinct_names(roster.with_fight(with_places(ctx, roster.fight, newcomers)))
    if not stored:
        roster = replace(roster, stored=await ctx.open_scene(roster.fight))
    if not stored and game is Game.OLD_SCHOOL:
        fight = replace(roster.fight, surprised=await clock.surprised(ctx))
        roster = roster.with_fight(turns.with_sides_dice(ctx, fight))
    roster = await admit(ctx, roster, newcomers)
    if not stored and game is Game.OLD_SCHOOL:
        absent += await clock.interrupt(ctx)
    who = ", ".join(f"{x.name} ×{x.count}" if x.count > 1 else x.name for x in listed)
    news = [f"{'More foes' if stored else 'A fight begins'}: {short(who, 300)}."]
    ctx.log(Kind.FIGHT, Card("A fight", news, ctx.player.name), ctx.player)
    view = _with_left_out(gm_view.card(ctx, roster), roster, listed, known)
    first = hiding_options(replace(view, buttons=[]) if ctx.is_from_dm else view)
    return [first, show(ctx, roster, [*news, *absent], new_turn=not stored)]


def _with_left_out(
    view: Card, roster: Roster, listed: Sequence[Foes], known: Sequence[Character | None]
) -> Card:
    """GM view with what was left out, and a button for whatever of that could be a name."""
    sections = []
    for foes, sheet in [x for x in zip(listed, known, strict=True) if x[0].left_out][:_MOST_LISTS]:
        instead = stand_ins(Reading(sheet or _bare(foes.name, roster.fight.game), foes.left_out))
        sections += left_out(foes.left_out, instead, f"Left out of {foes.name}")
    if more := [x.name for x in listed if x.left_out][_MOST_LISTS:]:
        sections += left_out(more, title="Something was also left out of")
    if bare := [x.name for x, sheet in zip(listed, known, strict=True) if sheet is None]:
        attack = (
            "attacks unskilled, at −3"
            if roster.fight.game is Game.TRAVELLER
            else "cannot attack or save"
        )
        lines = [
            short(", ".join(bare), 200),
            f"You have no such sheet. Each has a tally of damage, and {attack}.",
        ]
        sections.append(Section("No numbers", lines))
    ids = {x: FightAction.ADD_LEFT_OUT.id_with_text(x) for foes in listed for x in foes.maybe_names}
    offers = [Button(clip(f"Add {name}", 30), x) for name, x in ids.items() if x][:_MOST_LISTS]
    buttons = in_rows([*offers, *view.buttons])
    return replace(view, sections=[*view.sections, *sections], buttons=buttons)


async def add_left_out(ctx: Context, text: str) -> Reply:
    """Bring in the foes that some left-out words name, unless they are in the fight by now."""
    ctx.require_gm("add foes to a fight")
    if (roster := await find_roster(ctx)) is None:
        raise Refusal(OVER)
    listed = read_foes(text)
    present = [cached_sheet(x.sheet) for x in roster.fight.slots if may_run(ctx, x)]
    if sheet_named(listed[0].name, present):
        raise Refusal(f"{listed[0].name} is in the fight. /fight with foes brings in more.")
    return await bring_in(ctx, listed)


async def roll_number(ctx: Context, roster: Roster, slot_number: int) -> Reply:
    """Roll how many of a lone monster appear, and bring in the rest, as far as there is room."""
    ctx.require_gm("add foes to a fight")
    slot = roster.fight.slot(slot_number)
    if not (slot and may_run(ctx, slot) and (dice := gm_view.number_to_roll(roster.fight, slot))):
        raise Refusal(OUT_OF_DATE)
    rolled = max(sum(ctx.dice(dice.sides) for _ in range(dice.dice)) + dice.bonus, 1)
    more = min(rolled - 1, MAX_COMBATANTS - len(roster.fighters))
    said = f"{dice.written(False)} came to {rolled}."
    said += (
        f" A fight holds {MAX_COMBATANTS}, so {more + 1} are in it." if more < rolled - 1 else ""
    )
    if not more:
        return [Whisper(note(said))]
    name = slot.player.name
    view, *rest = await bring_in(ctx, [Foes(name, more, Reading(cached_sheet(slot.sheet)))])
    assert isinstance(view, Whisper)
    return [Whisper(replace(view.card, lines=[said])), *rest]


def _bare(name: str, game: Game) -> Character:
    return Traveller(name, (), ()) if game is Game.TRAVELLER else Monster(name)


def _game(roster: Roster, foes: Sequence[Character | None]) -> Game:
    """The game of the foes' sheets, or else of most of the party."""
    games = [game_of(x) for x in foes if x][:1]
    games = games or [game_of(x.sheet) for x in roster.members.values()]
    return max(Game, key=games.count)


async def _party(ctx: Context, roster: Roster, room: int) -> tuple[list[Actor], list[str]]:
    """The characters who are in a fight from its start, and a line on the rest of its game.

    If there is no `room` for them all, each player has just their active one.
    """
    members = {n: x for n, x in roster.members.items() if game_of(x.sheet) is roster.fight.game}
    actors = muster(ctx, list(members.values())).actors if ctx.is_gm else [active_actor(ctx)]
    taken = [x for x in actors if x.character_id in members]
    if len(taken) > room:
        users = {x.player.user_id: x.player for x in taken}.values()
        playing = {(await find_actor(ctx, None, x)).character_id for x in users}
        taken = [x for x in taken if x.character_id in playing][: max(room, 0)]
    rest = [x.sheet.name for n, x in members.items() if all(n != y.character_id for y in taken)]
    names = short(", ".join(rest), 300)
    return taken, [f"Not in it: {names}. Their players can press **Join**."] if rest else []


def _foes(
    ctx: Context, roster: Roster, listed: Sequence[Foes], known: Sequence[Character | None]
) -> list[Newcomer]:
    game, found = roster.fight.game, dict[Character, int]()
    for foes, sheet in zip(listed, known, strict=True):
        sheet = unhurt(sheet or _bare(foes.name, game))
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
