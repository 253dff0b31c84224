"""Nothing that a player receives depends on a secret. `tests/twins.py` has the method."""

from dataclasses import replace

import pytest

from bot.demo import command_parser
from bot.interactions.context import Context
from bot.play.rolls.subjects import RollSubject
from bot.store import scenes
from tests import twins
from tests.twins import first_difference, play_twins


@pytest.mark.parametrize(("seed", "pause"), [(1, True), (2, False)])
async def test_a_player_receives_the_same_whatever_the_secrets(
    _empty_sqlite, tmp_path, seed, pause
):
    worlds = await play_twins(_empty_sqlite, tmp_path, seed, pause, steps=100)
    assert first_difference(worlds) is None
    assert len(worlds[0].received) > 100 and len(worlds[0].secret_ticks) > 10
    assert worlds[0].gm_saw != worlds[1].gm_saw
    assert worlds[0].from_seat != worlds[1].from_seat
    assert any(action.startswith("referee.") for action in worlds[0].pressed)


def with_labels(monkeypatch):
    monkeypatch.setattr(RollSubject, "seen", lambda subject, with_skill=False: subject)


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
    [(with_labels, 30), (with_serial_ids, 30), (with_a_co_gms_secrets_left_to_them, 8)],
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
