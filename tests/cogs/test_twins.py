"""Nothing that a player receives depends on a secret. `tests/twins.py` has the method."""

from dataclasses import replace
from functools import partial
from itertools import product

import pytest

from bot.demo import command_parser
from bot.interactions.context import Context
from bot.store import scenes
from tests import twins
from tests.twins import first_difference, play_twins


@pytest.mark.parametrize(("seed", "pause"), [(1, True), (2, False)])
async def test_a_player_receives_the_same_whatever_the_secrets(
    _empty_sqlite, tmp_path, seed, pause
):
    worlds = await play_twins(_empty_sqlite, tmp_path, seed, pause, steps=70)
    assert first_difference(worlds) is None
    assert len(worlds[0].received) > 100 and len(worlds[0].secret_ticks) > 10
    assert worlds[0].gm_saw != worlds[1].gm_saw
    assert worlds[0].from_seat != worlds[1].from_seat
    assert any(action.startswith("referee.") for action in worlds[0].pressed)


def with_serial_ids(monkeypatch):
    add = scenes.add

    async def numbered(db, channel_id, _interaction_id, scene):
        return await add(db, channel_id, 1, scene)

    monkeypatch.setattr(scenes, "add", numbered)


def with_a_co_gms_secrets_left_to_them(monkeypatch):
    monkeypatch.setattr(Context, "log", _unmarked(Context.log))


def _unmarked(log):
    def logged(ctx, *arguments, **more):
        log(ctx, *arguments, **more)
        ctx.entries[-1] = replace(ctx.entries[-1], from_seat=False)

    return logged


@pytest.mark.parametrize(
    ("plant", "steps"),
    [(with_serial_ids, 30), (with_a_co_gms_secrets_left_to_them, 8)],
)
async def test_a_planted_leak_is_found(_empty_sqlite, tmp_path, monkeypatch, plant, steps):
    plant(monkeypatch)
    assert first_difference(await play_twins(_empty_sqlite, tmp_path, 1, True, steps))


def test_the_script_has_every_command(game):
    lines = [line for _, line in twins.SETUP]
    lines += [*twins.BY_THE_GM, *twins.BY_A_PLAYER, *twins.SLOW]
    lines += [*twins.BY_ALICE_NOW_AND_THEN, *twins.SHARING_THE_SEAT]
    commands = game.server.commands
    played = {command_parser.find_command(line, commands)[0] for line in lines}
    assert {name for name, _ in command_parser.leaves(commands)} - played == set(twins.NOT_PLAYED)


SECRET_ROLLS = (
    *("orla: recon +{n}", "{npc} x2: {skill}", "wren: attack +{n}", "wren: save wands -{n}"),
    *("wren: str {target}", "morale {target}", "loyalty {target}", "reaction +{n}"),
    *("wren: initiative +{n}", "rat x2: attack +{n}", "rat x2: save breath"),
)


class EveryKindOfRoll(twins.World):
    """The GM rolls each kind in secret, amends it in one world only, and rolls it again."""

    async def play(self, steps, slow):
        game, gm = self.game, self.game.gm
        for name, line in twins.SETUP:
            await self.type(getattr(game, name), line)
        await self.type(gm, "/character add npc:true sheet:Rat: AC {n}, HD {n}, bite 1d4")
        await self.type(game.alice, "/roll recon new chain")
        for step, (roll, secrecy) in enumerate(product(SECRET_ROLLS, ("blind", "private")), 2):
            self.wait_until(step * 12)
            card = (await self.type(gm, f"/roll {roll} {secrecy} # {{label}}"))[0]
            if self.number:
                card = await self.amend(card)
            self.wait_until(step * 12 + 8)
            again = card.button("Again") or card.button("More").replace("more", "again")
            await self.act(gm, "again", partial(gm.press_id, again, card))
        await self.look_around()

    async def amend(self, card):
        seen = await self.press(self.game.gm, card, card.button("Amend"))
        if seen[-1].text == "Whose roll?":
            seen = await self.press(self.game.gm, seen[-1], seen[-1].buttons[0][1])
        (amended,) = (x for x in seen if x.is_new and not x.is_dm)
        assert "amended" in amended.text
        return amended


async def test_a_secret_roll_of_each_kind_shows_nothing_through_again_and_amend(
    _empty_sqlite, tmp_path
):
    worlds = await play_twins(_empty_sqlite, tmp_path, 1, True, 0, world=EveryKindOfRoll)
    assert first_difference(worlds) is None
    assert len(worlds[0].secret_ticks) >= 4 * len(SECRET_ROLLS)
    assert worlds[0].gm_saw != worlds[1].gm_saw
