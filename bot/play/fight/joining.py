"""Starts a fight, and brings foes and characters into it with their initiative."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Button, Card, Tone
from bot.cards.markdown import clip, escape, short
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Whisper
from bot.models.check_address import CheckAddress, RolledIn
from bot.models.entries import Kind
from bot.models.fights import FightAction
from bot.models.groups import GroupRoll
from bot.models.scenes import RefusedForm
from bot.play import retrying
from bot.play.characters.actors import Actor, active_actor, join_party, own_actors
from bot.play.characters.party import muster
from bot.play.fight import clock, gm_view, turns
from bot.play.fight.roster import Roster, find_roster, may_run, save, show, stored_fight, with_party
from bot.play.publishing import hiding_options
from bot.play.traveller.groups import roll_tasks
from bot.play.traveller.tasks import task_for
from bot.store import scenes
from bot.store.characters import dump_sheet, load_sheet
from rules.characters.sheets import Character, Monster, Traveller
from rules.characters.typed_combat import read_foe
from rules.errors import Refusal
from rules.fight.classes import roll_hit_points
from rules.fight.fights import Fight, Game, Slot
from rules.fight.foes import Foes, read_foes, sheet_named, sheet_near
from rules.fight.wounds import game_of, unhurt
from rules.player import Player
from rules.text import folded
from rules.traveller.requests import CheckRequest
from rules.visibility import Visibility

_GAMES = {Game.TRAVELLER: "a Traveller", Game.OLD_SCHOOL: "an old-school"}


@dataclass(frozen=True)
class _Newcomer:
    """A character, or some copies of a foe, about to be given a slot."""

    actor: Actor
    foes: int = 0


async def bring_in(ctx: Context, typed: str, is_sure: bool = False) -> Reply:
    """Start a fight with these foes, or add them. Unless `is_sure`, a near name is asked about."""
    ctx.require_gm("start a fight or add foes to one")
    listed, stored = read_foes(typed), await stored_fight(ctx)
    in_play = [x for x in stored.scene.slots if may_run(ctx, x)] if stored else []
    sheets = [load_sheet(x.sheet) for x in in_play]
    sheets += [x.sheet for x in await own_actors(ctx) if x.sheet]
    if not is_sure and (question := await _ask_about_names(ctx, listed, sheets)):
        return question
    known = [_sheet_of(x, sheets) for x in listed]
    roster = await with_party(ctx, stored or await ctx.open_scene(Fight(Game.TRAVELLER)))
    game = roster.fight.game if stored else _game(ctx, roster, known)
    roster = roster.with_fight(replace(roster.fight, game=game))
    party, left_out = ([], []) if stored else _party(ctx, roster)
    newcomers = [_Newcomer(x) for x in party]
    newcomers += _foes(ctx, roster, listed, known)
    if not stored and game is Game.OLD_SCHOOL:
        roster = roster.with_fight(turns.with_sides_dice(ctx, roster.fight))
    roster = await _admit(ctx, roster, newcomers)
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
    await retrying.forget(ctx, RefusedForm)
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
    answers = (await retrying.kept(ctx, RefusedForm, kept_id)).answers
    await retrying.forget(ctx, RefusedForm)
    return await bring_in(ctx, answers["sheets" if with_sheets else "bare"], is_sure=True)


def _sheet_of(foes: Foes, sheets: Sequence[Character]) -> Character | None:
    return read_foe(foes.name, foes.numbers) if foes.numbers else sheet_named(foes.name, sheets)


def _game(ctx: Context, roster: Roster, foes: Sequence[Character | None]) -> Game:
    """The game of the foes' sheets, or else of most of the party."""
    games = [game_of(x) for x in foes if x][:1]
    games = games or [game_of(x.sheet) for x in roster.members.values()]
    return max(Game, key=games.count)


def _party(ctx: Context, roster: Roster) -> tuple[list[Actor], list[str]]:
    """The characters who are in a fight from its start, and a line on the rest."""
    members = list(roster.members.values())
    actors = muster(ctx, members).actors if ctx.is_gm else [active_actor(ctx)]
    taken = [
        x
        for x in actors
        if x.sheet and game_of(x.sheet) is roster.fight.game and x.character_id in roster.members
    ]
    rest = [x.sheet.name for x in members if all(x.character_id != y.character_id for y in taken)]
    names = short(", ".join(rest), 300)
    return taken, [f"Not in it: {names}. Their players can press **Join**."] if rest else []


def _foes(
    ctx: Context, roster: Roster, listed: Sequence[Foes], known: Sequence[Character | None]
) -> list[_Newcomer]:
    game, found = roster.fight.game, dict[Character, int]()
    for foes, sheet in zip(listed, known, strict=True):
        bare = Traveller(foes.name, (), ()) if game is Game.TRAVELLER else Monster(foes.name)
        sheet = unhurt(sheet or bare)
        _require_game(sheet, game)
        found[sheet] = found.get(sheet, 0) + foes.count
    return [_Newcomer(Actor(Player(ctx.user.user_id, x.name), x), n) for x, n in found.items()]


def _require_game(sheet: Character, game: Game) -> None:
    if game_of(sheet) is not game:
        raise Refusal(
            f"This is {_GAMES[game]} fight, and {sheet.name} has {_GAMES[game_of(sheet)]} sheet. "
            "Bring in someone of the same game."
        )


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


def _slot_of(ctx: Context, fight: Fight, newcomer: _Newcomer) -> Slot | None:
    """The slot that a character already has, or that other copies of a foe have."""
    actor = newcomer.actor
    if newcomer.foes:
        runs = (x for x in fight.slots if may_run(ctx, x))
        return next((x for x in runs if load_sheet(x.sheet) == actor.sheet), None)
    wanted = actor.character_id, actor.player.user_id
    party = (x for x in fight.slots if not x.is_foe)
    return next((x for x in party if (x.character_id, x.player.user_id) == wanted), None)


async def _admit(
    ctx: Context, roster: Roster, newcomers: Sequence[_Newcomer], rolled: Sequence[int] = ()
) -> Roster:
    """Give each their slot, and save. Initiative is rolled unless it has been `rolled`."""
    fight = roster.fight
    fight.require_room(sum(x.foes or 1 for x in newcomers))
    new = [x for x in newcomers if not _slot_of(ctx, fight, x)]
    if new and not rolled and fight.game is Game.TRAVELLER:
        fight, rolled = await _roll_initiative(ctx, fight, new)
    initiatives = dict(zip(new, rolled, strict=False))
    for newcomer in newcomers:
        slot = _slot_of(ctx, fight, newcomer) or _new_slot(ctx, newcomer, initiatives)
        each = [_hit_points(ctx, newcomer.actor.sheet) for _ in range(newcomer.foes)]
        fight = fight.joined_by(slot, each or [None])
    if fight.game is Game.TRAVELLER and not fight.up:
        fight = fight.from_the_top(roster.with_fight(fight).standing)
    return await save(ctx, roster, fight)


async def _roll_initiative(
    ctx: Context, fight: Fight, newcomers: Sequence[_Newcomer]
) -> tuple[Fight, list[int]]:
    """Roll and log an ordinary initiative, whose results the fight's own card shows."""
    public = Visibility.PUBLIC
    tasks = [
        await task_for(ctx, CheckRequest(), x.actor, public, is_initiative=True, is_npc=x.foes > 0)
        for x in newcomers
    ]
    group = GroupRoll(ctx.player, ctx.interaction_id, (), is_initiative=True)
    stored, _ = await roll_tasks(ctx, group, [tasks])
    if any(x.foes for x in newcomers):
        fight = replace(fight, scene_id=stored.id)
    return fight, [x.result.effect for x in stored.scene.rolls]


def _new_slot(ctx: Context, newcomer: _Newcomer, initiatives: dict[_Newcomer, int]) -> Slot:
    actor = newcomer.actor
    dexterity = actor.traveller.score("DEX") if actor.traveller else None
    slot = Slot(0, actor.player, (), actor.character_id, initiative=initiatives.get(newcomer, 0))
    slot = replace(slot, dexterity=dexterity.current if dexterity else 0)
    if not (newcomer.foes and actor.sheet):
        return slot
    return replace(slot, sheet=dump_sheet(actor.sheet), gm_id=ctx.gm_id)


def _hit_points(ctx: Context, sheet: Character | None) -> int | None:
    if isinstance(sheet, Monster) and sheet.hit_dice and not sheet.hit_points:
        return roll_hit_points(sheet.hit_dice, ctx.dice)
    return None


async def join(ctx: Context, roster: Roster) -> Reply:
    """Put the caller's active character in the fight."""
    if ctx.is_gm:
        raise Refusal("Join is for the players. Use /fight with foes to bring in someone of yours.")
    actor = active_actor(ctx)
    if actor.sheet:
        _require_game(actor.sheet, roster.fight.game)
    await join_party(ctx, actor)
    if _slot_of(ctx, roster.fight, _Newcomer(actor)):
        raise Refusal(f"{actor.player.name} is in the fight. /character use chooses another.")
    return await _welcome(ctx, await with_party(ctx, roster.stored), [actor])


async def after_initiative(ctx: Context, actors: Sequence[Actor]) -> Reply:
    """Put into any fight those of the party who have just rolled initiative in public."""
    roster = await find_roster(ctx)
    if roster is None:
        return []
    group = await scenes.find(ctx.db, ctx.channel.id, GroupRoll, ctx.interaction_id)
    effects = [x.result.effect for x in group[0].scene.rolls] if group else [0] * len(actors)
    late = [
        (actor, effect)
        for actor, effect in zip(actors, effects, strict=True)
        if (actor.character_id in roster.members or not (actor.sheet or ctx.is_gm))
        and (actor.sheet is None or game_of(actor.sheet) is roster.fight.game)
        and not _slot_of(ctx, roster.fight, _Newcomer(actor))
    ]
    return await _welcome(ctx, roster, *zip(*late, strict=True)) if late else []


async def _welcome(
    ctx: Context, roster: Roster, actors: Sequence[Actor], rolled: Sequence[int] = ()
) -> Reply:
    roster = await _admit(ctx, roster, [_Newcomer(x) for x in actors], rolled)
    return [show(ctx, roster, [f"{short(x.player.name)} joins the fight." for x in actors])]


async def after_amendment(ctx: Context, address: CheckAddress) -> Reply:
    """Move whoever's public initiative has just been amended, if it was rolled in this fight."""
    roster = await find_roster(ctx) if address.setting is RolledIn.GROUP else None
    if roster is None or address.row < roster.id or roster.fight.game is not Game.TRAVELLER:
        return []
    group = (await ctx.scene(GroupRoll, address.row)).scene
    tried, fight = group.rolls[address.place], roster.fight
    doing = tried.task.doing
    if doing.npc:
        foes = (x for x in roster.fighters if may_run(ctx, x.slot))
        slot = next(
            (x.slot for x in foes if doing.player.name in (x.name, x.slot.player.name)), None
        )
    else:
        slot = _slot_of(ctx, fight, _Newcomer(Actor(doing.player, None, doing.character_id)))
    if not (slot and group.is_initiative and group.audience.is_open):
        return []
    fight = fight.with_slot(replace(slot, initiative=tried.result.effect))
    if not fight.acted:
        fight = fight.from_the_top(roster.standing)
    is_new_turn = fight.up != roster.fight.up
    fight = replace(fight, turn=fight.turn + is_new_turn)
    return [show(ctx, await save(ctx, roster, fight), new_turn=is_new_turn)]
