"""What a GM runs the clock with: the next turn's forecast, its buttons and its form."""

from collections.abc import Iterator

from bot.cards.card import Button, Form, FormField, Section
from bot.cards.markdown import dotted, short
from bot.play.delve.actions import OnPress, RefereeAction
from bot.play.delve.cards import clock as clock_cards
from bot.play.delve.cards import thief
from rules.dungeon import passage
from rules.dungeon.attempts import Attempt, Progress
from rules.dungeon.clock import Clock, Request, Wish

WORDS, SPENT_ON = "words", "turn"
_MAX_NARRATION = 1500


def forecast(clock: Clock, keeper_id: int) -> Section:
    """Who has asked for the next turn and what it will bring, less an earlier GM's secrets."""
    return Section(f"Turn {clock.turn + 1} will bring", list(_coming(clock, keeper_id)))


def _coming(clock: Clock, keeper_id: int) -> Iterator[str]:
    coming, ours = passage.forecast(clock), (None, keeper_id)
    yield from clock_cards.requests(clock.requests)
    for attempt in clock.release().attempts:
        if attempt.counts_turns:
            is_asked = Request(Wish.GO_ON, attempt.id) in clock.requests
            yield dotted(f"🗝️ {thief.who(attempt.seen())}", "asks to go on" if is_asked else None)
            known = attempt.gm_id in ours
            yield _progress(coming.attempt(attempt.id)) if known else "An earlier GM's secret"
    yield from (f"{clock_cards.whose(x)} **goes out**." for x in coming.lights_out)
    yield from clock_cards.burning_low(coming.clock.lights)
    if coming.clock.dark:
        yield clock_cards.IN_THE_DARK
    yield from (f"{short(x.label)} **ends**." for x in coming.timers_ended if x.gm_id in ours)


def _progress(attempt: Attempt) -> str:
    verdict = "success" if attempt.success else "failure"
    if attempt.progress is Progress.ENDED:
        return dotted(f"**Ends in {verdict}**", None if attempt.reveal else "the thief is not told")
    return f"Still working: turn {attempt.spent} of {attempt.ends_on}, then {verdict}"


def _is_rest_asked(clock: Clock) -> bool:
    return Request(Wish.REST) in clock.requests


def buttons(channel_id: int, clock: Clock, moved: int, on_press: OnPress) -> list[Button]:
    """The ways to pass the turn after `moved`, and no other."""
    numbers = (channel_id, moved, int(on_press))
    rest = [Button("Rest", RefereeAction.REST.id(*numbers))] if _is_rest_asked(clock) else []
    return [
        Button("Next turn", RefereeAction.NEXT_TURN.id(*numbers), primary=True),
        Button("Narrate", RefereeAction.NARRATE.id(*numbers)),
        *rest,
    ]


def form(channel_id: int, clock: Clock, moved: int, on_press: int, words: str = "") -> Form:
    """The form for the GM's account of the next turn."""
    hint = "Ten more minutes pass. The mechanism is more complex than most."
    fields = [FormField(WORDS, "What happens", hint, words, _MAX_NARRATION, required=True)]
    if _is_rest_asked(clock):
        ways = [("The party rests", Wish.REST.value), ("The party goes on", Wish.GO_ON.value)]
        fields.append(FormField(SPENT_ON, "This turn", default=Wish.REST.value, choices=ways))
    custom_id = RefereeAction.NARRATION.id(channel_id, moved, on_press)
    return Form(f"Narrate turn {clock.turn + 1}", custom_id, fields)
