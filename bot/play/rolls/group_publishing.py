"""Logs and shows a group's rolls, which make one card and one DM."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.cards.card import Button, Card
from bot.cards.markdown import dotted
from bot.interactions.context import Context
from bot.interactions.replies import Reply
from bot.play.rolls import group_cards as cards
from bot.play.rolls.attacks import is_own_turn, onward_buttons
from bot.play.rolls.groups import GroupRoll
from bot.play.rolls.publishing import LogItem, publish, typed_words
from bot.play.rolls.subjects import Words
from bot.store.scenes import Stored
from rules.dice import Thrown

_Group = TypeVar("_Group", bound=GroupRoll)


async def publish_new_group(
    ctx: Context, group: _Group, left_out: Sequence[str] = (), names_skill: bool = False
) -> tuple[Stored[_Group], Reply]:
    """Store and publish a group whose dice have just fallen."""
    stored = await ctx.open_scene(replace(group, gm_id=ctx.secret_owner(group.visibility)))
    thrown = {place: roll.thrown for place, roll in enumerate(group.rolls)}
    is_told = group.rolls[0].task.tells_outcome
    seen = None if is_told else cards.blind(group.seen(names_skill), stored.id)
    return stored, publish_group(ctx, stored, thrown, seen, left_out)


def publish_group(
    ctx: Context,
    stored: Stored[_Group],
    thrown: Mapping[int, Thrown],
    seen: Card | None = None,
    notes: Sequence[str] = (),
) -> Reply:
    """Show a group's roll, and log those at the places in `thrown`, which has their new dice."""
    group, card = stored.scene, group_card(ctx, stored)
    card = replace(card, lines=[*card.lines, *notes])
    for_gm = [*_onward(ctx, group), cards.amend(ctx.channel.id, stored.id)]
    records = _records(ctx, stored, thrown)
    return publish(ctx, group.audience, card, records, seen=seen, gm_buttons=for_gm)


def group_card(ctx: Context, stored: Stored[_Group]) -> Card:
    """The group's card, with its buttons."""
    buttons = group_buttons(ctx, stored)
    return replace(stored.scene.card(), buttons=buttons, key=f"group {stored.id}")


def group_buttons(ctx: Context, stored: Stored[_Group]) -> list[Button]:
    group = stored.scene
    again = [] if is_own_turn(group.rolls[0].task.in_fight) else [cards.again(group.origin)]
    return [*_onward(ctx, group), *again, cards.amend(ctx.channel.id, stored.id)]


def _onward(ctx: Context, group: GroupRoll) -> list[Button]:
    may_hit = any(x.may_hit for x in group.rolls)
    return onward_buttons(ctx, group.rolls[0].task.in_fight, may_hit, group.origin)


def _records(ctx: Context, stored: Stored[_Group], thrown: Mapping[int, Thrown]) -> list[LogItem]:
    """An entry of each player's that the GM rolled for, and one of the typist's for the rest."""
    group, is_typist = stored.scene, stored.scene.player.user_id == ctx.user.user_id
    bare = replace(group, rolls=tuple(x.own_words_only() for x in group.rolls))
    members, records = [x for x in bare.members() if x.place in thrown], []
    if own := [x for x in members if not x.subject.by_gm]:
        heading = dotted(group.player.name, own[0].subject.skill, group.label)
        rest = LogItem(
            group.kind,
            Card("A group's roll", cards.lines(own), heading),
            group.player,
            thrown=tuple(die for x in own for die in thrown[x.place]),
            again=stored.id,
            by_gm=ctx.is_gm and is_typist,
            scene_id=stored.id,
        )
        records.append(group.typists_entry(ctx, rest, [x.place for x in own]))
    elif is_typist:
        words = typed_words(ctx.user.user_id, Words("", group.label), stored.id)
        records.append(group.typists_entry(ctx, words, []))
    return records + [
        LogItem(
            group.kind,
            cards.own_entry(each),
            each.subject.player,
            thrown=thrown[each.place],
            by_gm=True,
            scene_id=stored.id,
            effect=each.effect,
        )
        for each in members
        if each.subject.by_gm
    ]
