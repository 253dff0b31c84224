"""The prompts behind Next link and Help, Answer, Oppose, and a call's Roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.cards.card import Form, in_rows
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Retire, Whisper
from bot.play.characters.actor import Actor
from bot.play.refused_forms import tidied
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller import calls, chains, contests, rollers
from bot.play.traveller.actions import CallAction, ChainAction, ContestAction
from bot.play.traveller.calls import CallInPlay
from bot.play.traveller.cards import calls as call_cards
from bot.play.traveller.cards import forms
from bot.play.traveller.checks import LoggedCheck, standing_check
from bot.play.traveller.forms import Prompt, from_form, read_form
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Chain, Contest
from bot.readers.line.called import written
from bot.store.scenes import Stored
from rules.player import Player
from rules.visibility import Visibility

NPC = "NPC"


@dataclass(frozen=True)
class LinkPrompt(Prompt):
    """Asks for a chain's next link, or for a helper's check."""

    stored: Stored[Chain]
    helper: int

    @classmethod
    async def load(cls, ctx: Context, chain_id: int, helper: int) -> Self:
        stored = await chains.with_id(ctx, chain_id)
        return cls(ctx, await rollers.playable(ctx), stored, helper)

    def button_id(self, *numbers: int) -> str:
        return ChainAction.LINK_AS.id(self.stored.id, self.helper, *numbers)

    def form(self, actor: Actor) -> Form:
        chain = self.stored.scene
        return self.check_form(
            actor,
            f"{'Help' if self.helper else 'Next link'}: {chain.label}",
            ChainAction.LINK_AS_FORM.id(self.stored.id, self.helper, rollers.id_of(actor)),
            asks_difficulty=True,
            visibility=chain.visibility,
        )

    async def read(self, actor: Actor, answers: Mapping[str, str]) -> PreparedCheck:
        return await read_form(self.ctx, answers, self.stored.scene.visibility, actor)

    async def roll(self, task: PreparedCheck) -> Reply:
        return [Retire(), *await chains.add_link(self.ctx, self.stored, task, bool(self.helper))]


@dataclass(frozen=True)
class AnswerPrompt(Prompt):
    """Asks for the answer to a challenge."""

    stored: Stored[Contest]

    @classmethod
    async def load(cls, ctx: Context, contest_id: int) -> Self:
        stored = await contests.at_round(ctx, contest_id, contests.UNANSWERED)
        subject = stored.scene.opponent.subject
        challenged = subject.player
        ctx.require_player("answer this", challenged)
        theirs = [x for x in await rollers.playable(ctx) if x.player.user_id == challenged.user_id]
        named = [x for x in theirs if subject.id and x.id == subject.id]
        return cls(ctx, named or theirs or [Actor(challenged, by_gm=ctx.is_gm)], stored)

    def button_id(self, *numbers: int) -> str:
        return ContestAction.ANSWER_AS.id(self.stored.id, *numbers)

    def form(self, actor: Actor) -> Form:
        asked = self.stored.scene.asked
        form = self.check_form(
            actor,
            f"Answer {self.stored.scene.challenger.subject.player.name}",
            ContestAction.ANSWER_AS_FORM.id(self.stored.id, rollers.id_of(actor)),
            visibility=Visibility.PUBLIC,
        )
        return form.filled({"skill": written(asked)}) if asked else form

    async def read(self, actor: Actor, answers: Mapping[str, str]) -> PreparedCheck:
        return await read_form(self.ctx, answers, Visibility.PUBLIC, actor)

    async def roll(self, task: PreparedCheck) -> Reply:
        challenger = await rollers.after_waiting(self.ctx, self.stored.scene.challenger)
        contest = replace(self.stored.scene, challenger=challenger, opponent=task, asked=None)
        return [Retire(), *await contests.roll_round(self.ctx, self.stored, contest)]


@dataclass(frozen=True)
class OpposePrompt(Prompt):
    """Asks for a check against one that is already rolled."""

    check: LoggedCheck

    @classmethod
    async def load(cls, ctx: Context, origin: int) -> Self:
        check = await standing_check(ctx, origin)
        theirs = check.roll.task.subject.id
        actors = [x for x in await rollers.playable(ctx) if not x.sheet or x.id != theirs]
        if check.entry.user_id == ctx.user.user_id and all(x.sheet for x in actors):
            actors.append(Actor(ctx.user))
        return cls(ctx, actors, check)

    def _is_npc(self, actor: Actor) -> bool:
        """Whether a roll with no sheet is an NPC's, as it is for the GM and the check's player."""
        ctx = self.ctx
        return not actor.sheet and (ctx.is_gm or self.check.entry.user_id == ctx.user.user_id)

    def button_id(self, *numbers: int) -> str:
        return ContestAction.OPPOSE_AS.id(self.check.entry.interaction_id, *numbers)

    def form(self, actor: Actor) -> Form:
        entry = self.check.entry
        if not self._is_npc(actor):
            opponent = RollSubject(
                actor.player, character_id=actor.character_id, foe_id=actor.foe_id
            )
            contests.check_second_try(self.ctx, self.check, opponent)
        return self.check_form(
            actor,
            f"Oppose {self.check.roll.task.subject.player.name}",
            ContestAction.OPPOSE_FORM.id(entry.interaction_id, rollers.id_of(actor)),
            visibility=entry.visibility,
            asks_name=self._is_npc(actor),
        )

    async def read(self, actor: Actor, answers: Mapping[str, str]) -> PreparedCheck:
        ctx = self.ctx
        if is_npc := self._is_npc(actor):
            actor = Actor(Player(ctx.user.user_id, tidied(answers).get("name") or NPC))
        return await read_form(ctx, answers, self.check.audience.visibility, actor, is_npc)

    async def roll(self, task: PreparedCheck) -> Reply:
        return await contests.roll_against(self.ctx, self.check, task)


@dataclass(frozen=True)
class CallPrompt(Prompt):
    """Answers a call from a sheet, and asks only for what the sheet leaves open."""

    play: CallInPlay
    helper: int
    on_card: int
    """Whether the press was on the call's own card."""

    @classmethod
    async def load(cls, ctx: Context, call_id: int, helper: int, on_card: int) -> Self:
        play = await calls.load_open(ctx, call_id)
        return cls(ctx, await calls.answerers(ctx, play.call), play, helper, on_card)

    async def start(self) -> Reply:
        """Answer at once if there is no doubt who rolls. The GM is asked before a player's roll."""
        if len(self.actors) == 1 and not self.actors[0].by_gm:
            return await self.open_as(rollers.id_of(self.actors[0]), refused_id=0)
        card = forms.who_rolls(rollers.choices(self.actors, self.button_id))
        if sum(x.by_gm for x in self.actors) > 1:
            rest = call_cards.roll_for_the_rest(self.play.id, bool(self.helper))
            card = replace(card, buttons=in_rows([rest, *card.buttons]))
        return [Whisper(card)]

    async def open_as(self, character_id: int, refused_id: int) -> Reply:
        actor = rollers.chosen(self.actors, character_id)
        if not refused_id and (task := await calls.from_sheet(self.ctx, self.play.call, actor)):
            return await self.roll(task)
        return await super().open_as(character_id, refused_id)

    def button_id(self, *numbers: int) -> str:
        return CallAction.CALLED_AS.id(self.play.id, self.helper, *numbers)

    def form(self, actor: Actor) -> Form:
        call = self.play.call
        return self.check_form(
            actor,
            f"Roll {call.skill or 'the check'}",
            CallAction.CALLED_AS_FORM.id(
                self.play.id, self.helper, rollers.id_of(actor), self.on_card
            ),
            called=(call.skill, call.characteristic),
            visibility=call.visibility,
        )

    async def read(self, actor: Actor, answers: Mapping[str, str]) -> PreparedCheck:
        call = self.play.call
        return await calls.from_options(
            self.ctx, call, actor, *from_form(self.ctx, answers, call.characteristic)
        )

    async def roll(self, task: PreparedCheck) -> Reply:
        return await calls.answer(
            self.ctx, self.play, [task], bool(self.helper), bool(self.on_card)
        )
