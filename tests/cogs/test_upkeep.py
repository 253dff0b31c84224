"""Undo snapshots expire with the log."""

from bot.store import upkeep

DAY = 24 * 3600


async def pass_days(game, days):
    game.env.backend.advance_clock(days * DAY)
    await upkeep.expire(game.database, game.env.now(), 90)
    return len((await game.rows("snapshots"))["snapshots"])


async def test_old_changes_expire_and_newer_ones_can_be_undone(game, gm):
    await gm("/turn next")
    assert await pass_days(game, 60) == 1
    await gm("/turn next")
    assert await pass_days(game, 31) == 1
    assert (await gm("/turn undo")).card.text.startswith("Turn 1")
    assert "nothing to undo" in (await gm("/turn undo")).private
    assert "Undo" not in (await gm.press("GM view")).whisper.labels
    await gm("/turn next")
    assert (await gm("/turn undo")).card.text.startswith("Turn 1")
