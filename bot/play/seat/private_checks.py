"""The buttons in /gm secrets that lead to players' private checks, should the GM miss a DM."""

from collections.abc import Sequence

from bot.cards.card import Button
from bot.cards.markdown import clip
from bot.models.entries import Entry, Kind
from bot.play.rolls.actions import RollAction
from bot.play.rolls.roll import ROLL_TYPES
from bot.play.traveller.actions import ContestAction
from rules.audience import Level

_MOST = 3


def buttons(newest_first: Sequence[Entry], reader_id: int) -> list[Button]:
    """A second row, with a button for the GM view of each of the latest few in these entries."""
    followed = {entry.follows for entry in newest_first}
    labels: dict[str, str] = {}
    for entry in reversed(newest_first):
        is_players = entry.audience.level is Level.SHARED and entry.user_id != reader_id
        if is_players and entry.interaction_id not in followed and (view := _gm_view_id(entry)):
            labels.setdefault(view, clip(entry.heading, 24))
    return [Button(label, view, row=1) for view, label in list(labels.items())[-_MOST:]]


def _gm_view_id(entry: Entry) -> str | None:
    if entry.kind not in (*ROLL_TYPES, Kind.OPPOSED):
        return None
    if not entry.scene_id:
        return RollAction.LONE_GM_VIEW.id(entry.interaction_id) if entry.again else None
    if entry.again:
        return RollAction.GROUP_GM_VIEW.id(entry.scene_id)
    return ContestAction.CONTEST_GM_VIEW.id(entry.scene_id) if entry.kind is Kind.OPPOSED else None
