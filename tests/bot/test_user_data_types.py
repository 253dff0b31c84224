"""Each stored type erases, exports and hands over its user data, whatever fields it gains."""

from dataclasses import dataclass, replace

import pytest

from bot.play.fight.stored import Wounds
from bot.store import codec
from bot.store.scenes import KINDS
from rules.dungeon.clock import Clock
from rules.player import ERASED_PLAYER, Player
from rules.settings import Settings
from tests.filled import MARK, Filler, leaves

USER, OTHER = 10**17 + 1, 10**17 + 2
# The ends of the paths of texts that the bot chooses, and nobody types.
NOT_TYPED = (
    ".characteristic",
    ".form",
    ".harm.named",
    ".from_sheet.name",
    ".to_damage.name",
    ".party_request.about",
)
# A modifier is named by the bot or after the skill, and a weapon is in the skill or the label.
NOT_EXPORTED = (*NOT_TYPED, ".modifiers.name", ".request.about", ".blow.weapon")

every_type = pytest.mark.parametrize("kind", [Clock, *KINDS], ids=lambda kind: kind.__name__)


def samples(kind):
    return [Filler(USER, variant).build(kind) for variant in range(6)]


def traces(value):
    """The paths of the fields that hold the user's id or text."""
    return {
        path
        for path, leaf in leaves(value)
        if leaf == USER or (MARK in str(leaf) and not path.endswith(NOT_TYPED))
    }


def left_by_erasure(kind):
    return {path for value in samples(kind) for path in traces(value.without_user(USER))}


def left_out_of_export(kind):
    held = {x for value in samples(kind) for _, x in leaves(value) if isinstance(x, str)}
    exported = {x for value in samples(kind) for _, x in leaves(value.user_data(USER))}
    return {x.removeprefix(MARK) for x in held - exported if not x.endswith(NOT_EXPORTED)}


@every_type
def test_erasure_leaves_no_id_and_no_text(kind):
    assert all(traces(value) for value in samples(kind)) or kind is Wounds
    assert left_by_erasure(kind) == set()


@every_type
def test_what_erasure_leaves_can_be_stored(kind):
    for value in samples(kind):
        erased = value.without_user(USER) or value
        assert codec.load(kind, codec.dump(erased)) == erased


@every_type
def test_the_export_has_every_text(kind):
    assert left_out_of_export(kind) == set()


@every_type
def test_another_user_can_neither_erase_nor_export_any_of_it(kind):
    for value in samples(kind):
        assert value.without_user(OTHER) == value
        assert value.user_data(OTHER) == []


@every_type
def test_a_transfer_moves_every_secret_and_nothing_else(kind):
    for value in samples(kind):
        expected = [(path, OTHER if path.endswith(".gm_id") else x) for path, x in leaves(value)]
        assert list(leaves(value.handed_over(USER, OTHER))) == expected
        assert value.handed_over(OTHER, OTHER + 1) == value


def test_settings_hold_nobodys_data():
    assert {path for value in samples(Settings) for path in traces(value)} == set()


def test_a_forgotten_field_is_caught():
    @dataclass(frozen=True)
    class Careless:
        player: Player
        mottoes: tuple[str, ...] = ()
        witness_id: int | None = None

        def without_user(self, user_id):
            return replace(self, player=ERASED_PLAYER)

        def user_data(self, user_id):
            return [{"name": self.player.name}]

    assert left_by_erasure(Careless) == {".mottoes", ".witness_id"}
    assert left_out_of_export(Careless) == {".mottoes"}
