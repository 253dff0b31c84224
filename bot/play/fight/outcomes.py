"""The cards of a roll in a fight: its outcomes, and the buttons for what is left to do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Button, Card, gm_view, in_rows
from bot.cards.markdown import clip, dotted, escape
from bot.interactions.context import Context
from bot.play.fight import hits
from bot.play.fight.actions import FightAction
from bot.play.fight.cards import attacks as cards
from bot.play.fight.hits import Logged
from bot.play.fight.roster import Fighter, Roster
from bot.play.fight.wounding import Dealt, take_back_button, target_in
from bot.play.old_school import cards as old_school
from bot.play.old_school.stored import RolledThrow
from bot.play.rolls import group_cards
from bot.play.rolls.actions import RollAction
from bot.play.rolls.attacks import apply_button, next_button

# Discord takes 25 buttons, and the rest of the targets are behind Apply.
_MOST_TARGETS = 15
_MOST_DODGES = 3


@dataclass(frozen=True)
class Outcome:
    """A logged roll, the wounds that it has dealt, and everyone as they now stand."""

    logged: Logged
    roster: Roster
    dealt: Sequence[Dealt]

    @property
    def waiting(self) -> list[int]:
        """The places of the attacks in this fight that may have hit, and have dealt nothing."""
        done = {x.wound.place for x in self.dealt}
        return [
            place
            for place, x in enumerate(self.logged.rolls)
            if x.task.in_fight and x.task.in_fight.scene_id == self.roster.id
            if x.may_hit and place not in done
        ]

    @property
    def targeted(self) -> list[tuple[Dealt, Fighter]]:
        """Each wound with its target, unless they have gone."""
        return [(x, found) for x in self.dealt if (found := target_in(self.roster, x.wound))]

    @property
    def dodgeable(self) -> list[tuple[Dealt, Fighter]]:
        """The hits on Travellers in this fight that have not been dodged."""
        return [
            (x, target)
            for x, target in self.targeted
            if x.wound.harm and not x.wound.is_dodged and x.wound.scene_id == self.roster.id
            if hits.blow_of(self.logged.rolls[x.wound.place])
        ]

    def own_card(self, ctx: Context, card: Card | None = None) -> Card:
        """The card of those who may read the roll. `card` is the one that was just drawn for it."""
        card, apply = card or self.logged.card(ctx), apply_button(ctx, self.logged.logged_at)
        aims, usual = self._aims(ctx), [x for x in card.buttons if x.custom_id != apply.custom_id]
        waits = [replace(apply, primary=not aims)] if self.waiting else []
        dodges = self._dodges(ctx) if self.logged.audience.is_open else []
        buttons = in_rows([*aims, *waits, *usual, *dodges, *self._take_back(ctx)])
        card = cards.with_outcomes(card, self.seen, len(self.logged.rolls), len(self.waiting))
        if len(self.logged.rolls) == 1 and (target := self._awaited):
            card = replace(card, lines=[cards.awaiting(target.name), *card.lines])
        return replace(card, buttons=buttons)

    def public_card(self, ctx: Context) -> Card | None:
        """The table's card, if it has one. A foe's has the outcome alone."""
        logged, first = self.logged, self.logged.rolls[0].task
        if logged.audience.is_open:
            return self.own_card(ctx)
        if not first.tells_outcome or (first.attack_in and not self.dealt):
            return None
        view = gm_view(RollAction.LONE_GM_VIEW, logged.logged_at)
        view = gm_view(RollAction.GROUP_GM_VIEW, logged.group.id) if logged.group else view
        in_fight, name = first.in_fight, group_cards.name_of([x.task.subject for x in logged.rolls])
        onward = (
            [next_button(in_fight.scene_id, in_fight.turn)] if in_fight and in_fight.turn else []
        )
        card = Card(
            heading=dotted(clip(name, 60), "Attack" if first.attack_in else first.subject.skill),
            buttons=in_rows([*onward, *self._dodges(ctx), view, *self._take_back(ctx)]),
            key=logged.key,
        )
        if first.attack_in:
            return cards.with_outcomes(card, self.seen, len(logged.rolls), len(self.waiting))
        saves = [x for x in logged.rolls if isinstance(x, RolledThrow)]
        if len(saves) == 1:
            return replace(card, title=hits.title(saves[0]))
        lines = [dotted(f"**{escape(x.task.subject.name(30))}**", hits.title(x)) for x in saves]
        return replace(card, title=old_school.summary([x.result for x in saves]), lines=lines)

    @property
    def seen(self) -> list[cards.SeenHit]:
        found = []
        for dealt, target in self.targeted:
            wound, roll = dealt.wound, self.logged.rolls[dealt.wound.place]
            is_stunned = any(x.is_stun for x in target.combatant.statuses)
            found.append(
                cards.SeenHit(
                    attacker=roll.task.subject.player.name,
                    target=target.name,
                    is_hit=wound.harm is not None,
                    damage=wound.harm.points if wound.harm and not target.slot.is_foe else None,
                    condition=dotted(target.condition, "stunned" * is_stunned),
                    is_dodged=wound.is_dodged,
                )
            )
        return found

    @property
    def _awaited(self) -> Fighter | None:
        """The target of the first attack that waits, if it names one who is standing."""
        in_fight = self.logged.rolls[self.waiting[0]].task.in_fight if self.waiting else None
        named = self.roster.fighter(in_fight.target) if in_fight else None
        return None if named is None or named.is_beyond_harm else named

    def _aims(self, ctx: Context) -> list[Button]:
        """A button for each standing opponent, while the attack has no target who is standing."""
        in_fight = self.logged.rolls[self.waiting[0]].task.in_fight if self.waiting else None
        if in_fight is None or self._awaited or not self.logged.is_told:
            return []
        numbers = ctx.channel.id, self.logged.logged_at
        return [
            Button(x.label(20), FightAction.AIM.id(*numbers, x.combatant.number), primary=True)
            for x in self.roster.opponents(in_fight.attacker)[:_MOST_TARGETS]
        ]

    def _dodges(self, ctx: Context) -> list[Button]:
        targets = {x.combatant.number: x.label(12) for _, x in self.dodgeable}
        numbers = ctx.channel.id, self.logged.logged_at
        if not 1 < len(targets) <= _MOST_DODGES:
            return [Button("Dodge", FightAction.DODGE.id(*numbers, 0))] if targets else []
        return [
            Button(f"Dodge: {name}", FightAction.DODGE.id(*numbers, number))
            for number, name in targets.items()
        ]

    def _take_back(self, ctx: Context) -> list[Button]:
        if len(self.dealt) > 1:
            return [
                Button("Take back", FightAction.WHICH_WOUND.id(ctx.channel.id, self.logged.origin))
            ]
        return [take_back_button(ctx, x) for x in self.dealt]
