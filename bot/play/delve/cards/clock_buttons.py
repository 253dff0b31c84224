"""The buttons on cards that show the clock.

A phone's row holds three, and the third is whatever is most pressing, or else GM view. If that
gives way it has a row of its own, or with the seat empty is behind Explore.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Button, gm_view
from bot.cards.markdown import clip
from bot.models.actions import ButtonId
from bot.play.delve.actions import AttemptAction, ClockAction, ExploreAction, OnPress
from rules.dungeon.attempts import Attempt, Progress, SeenAttempt
from rules.dungeon.clock import Fatigue, SeenClock
from rules.dungeon.lights import Light, LightKind

# Beside Next turn and Explore, a phone has room for about 15 letters.
_NAME_ON_A_CARD = 8


@dataclass(frozen=True)
class ClockView:
    """The clock as players may see it, with the numbers that tie a card's buttons to it."""

    clock: SeenClock
    revision: int
    moved: int
    interaction_id: int
    rest_reminder: bool
    has_gm: bool
    on_press: OnPress = OnPress.EDIT
    is_refereed: bool = False
    """Whether only the GM passes time."""
    has_news: bool = False
    """Whether the card tells what a turn brought, which only the next turn may edit away."""

    @property
    def awaits_gm(self) -> bool:
        """Whether the card says "Waiting for the GM"."""
        is_held = any(x.progress is Progress.HELD for x in self.clock.attempts)
        return self.has_gm and (self.clock.waiting or is_held)

    def attempt(self, attempt: Attempt) -> SeenAttempt:
        """An attempt as this view shows it, where a hold that has lapsed is over."""
        return next((x for x in self.clock.attempts if x.id == attempt.id), attempt.seen())

    def button(self, label: str, action: ButtonId, *numbers: int, primary: bool = False) -> Button:
        """A button that changes the clock."""
        ending = [] if self.on_press is OnPress.EDIT else [int(self.on_press)]
        return Button(label, action.id(*numbers, *ending), primary)

    def timeless_button(self, label: str, action: ButtonId, *numbers: int) -> Button:
        """A button that changes the clock within the turn."""
        view = replace(self, on_press=OnPress.KEEP) if self.has_news else self
        return view.button(label, action, *numbers)


def for_clock(view: ClockView) -> list[Button]:
    """The clock card's buttons."""
    return _clock_row(view, _pressing(view), view.interaction_id)


def for_attempt(attempt: SeenAttempt, view: ClockView) -> list[Button]:
    """An attempt card's buttons. Once it has stopped or ended they are the clock's."""
    origins = (view.interaction_id, attempt.origin)
    for_gm = gm_view(ClockAction.CLOCK_GM_VIEW, *origins)
    if attempt.progress is Progress.ENDED:
        return _clock_row(view, _pressing(view), *origins) if attempt.moves_clock else [for_gm]
    is_stopped = attempt.progress is Progress.STOPPED
    go_on = carry_on("Continue", attempt, view, primary=not is_stopped)
    if not attempt.moves_clock:
        leave = give_up("Give up", attempt, view) if is_stopped else stop("Stop", attempt, view)
        return [go_on, leave, for_gm]
    if is_stopped:
        return _clock_row(view, go_on, *origins)
    return _row(view, go_on, stop("Stop", attempt, view), None, for_gm)


def carry_on(label: str, attempt: SeenAttempt, view: ClockView, primary: bool = False) -> Button:
    """The button that spends more time on an attempt, resuming it if it was stopped."""
    numbers = (attempt.id, attempt.spent, view.moved)
    return view.button(label, AttemptAction.CONTINUE, *numbers, primary=primary)


def stop(label: str, attempt: SeenAttempt, view: ClockView) -> Button:
    return view.timeless_button(label, AttemptAction.STOP, attempt.id)


def give_up(label: str, attempt: SeenAttempt, view: ClockView) -> Button:
    return view.timeless_button(label, AttemptAction.GIVE_UP, attempt.id)


def rest(view: ClockView) -> Button:
    return view.button("Rest", ClockAction.REST, view.moved)


def named(verb: str, attempt: SeenAttempt, among: Sequence[SeenAttempt], longest: int = 14) -> str:
    """A label that tells this attempt from the others."""
    if sum(other.player.name == attempt.player.name for other in among) == 1:
        return f"{verb}: {clip(attempt.player.name, longest)}"
    return f"{verb}: {clip(attempt.label or attempt.skill_title, longest)}"


def _clock_row(view: ClockView, pressing: Button | None, *origins: int) -> list[Button]:
    """Next turn, Explore and a third. If GM view gives way, Explore's id carries its numbers."""
    next_turn = view.button("Next turn", ClockAction.NEXT_TURN, view.moved, primary=True)
    for_gm = gm_view(ClockAction.CLOCK_GM_VIEW, *origins)
    first, explore, third, *more = _row(
        view, next_turn, Button("Explore", ExploreAction.EXPLORE.id()), pressing, for_gm
    )
    if third != for_gm and not more:
        explore = replace(explore, custom_id=ExploreAction.EXPLORE.id(*origins))
    return [first, explore, third, *more]


def _row(
    view: ClockView, go_on: Button, second: Button, pressing: Button | None, for_gm: Button
) -> list[Button]:
    """A row of three buttons, of which one is for light whenever a light needs it."""
    light = _light(view)
    # A GM with closed DMs answers through GM view, so the button that passes time gives way.
    if view.awaits_gm:
        return [light or go_on, second, for_gm]
    if third := light or pressing:
        return [go_on, second, third, *([replace(for_gm, row=1)] if view.has_gm else [])]
    return [go_on, second, for_gm]


def _pressing(view: ClockView) -> Button | None:
    """The button for work in hand, or else for a rest that is due, or for stopped work."""
    # A card that is kept for its result stays short, unless its thieves must ask for each turn.
    if view.has_gm and view.on_press is OnPress.KEEP and not view.is_refereed:
        return None
    attempts = view.clock.current_attempts
    if in_hand := [x for x in attempts if x.progress is not Progress.STOPPED]:
        return _go_on("Continue", in_hand[-1], view)
    if view.rest_reminder and view.clock.fatigue is not Fatigue.FRESH:
        return rest(view)
    return _go_on("Resume", attempts[-1], view) if attempts else None


def _go_on(verb: str, attempt: SeenAttempt, view: ClockView) -> Button:
    attempts = view.clock.current_attempts
    label = verb if len(attempts) == 1 else named("Go on", attempt, attempts, _NAME_ON_A_CARD)
    return carry_on(label, attempt, view)


def _light(view: ClockView) -> Button | None:
    """The button to renew the first light that needs it, or to end the dark."""
    clock = view.clock
    if clock.to_relight:
        light = clock.to_relight[0]
        return view.timeless_button(_relight_label(light, clock), ClockAction.RELIGHT, light.id)
    return (
        view.timeless_button("Light a torch", ClockAction.NEW_TORCH, view.revision)
        if clock.dark
        else None
    )


def _relight_label(light: Light, clock: SeenClock) -> str:
    if len(clock.to_relight) > 1:
        return f"Light: {clip(light.player.name, _NAME_ON_A_CARD)}"
    if not light.lit:
        return f"Relight {light.kind.value}"
    return "Light a torch" if light.kind is LightKind.TORCH else "Refill lantern"
