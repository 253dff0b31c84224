"""The public cards that show the clock. They are drawn only from what players may see."""

import math
from collections.abc import Iterable, Mapping, Sequence

from bot.cards.card import Card, Section, Tone
from bot.cards.markdown import dotted, short
from bot.play.delve.cards import clock_buttons, encounters, thief
from bot.play.delve.cards.clock_buttons import ClockView
from bot.play.rolls.cards import GM_FOOTER
from rules.dungeon.attempts import Progress, SeenAttempt
from rules.dungeon.clock import MINUTES_PER_TURN, Fatigue, Request, SeenClock, Wish
from rules.dungeon.lights import Light, LightKind
from rules.dungeon.passage import SeenPassage
from rules.dungeon.time_of_day import day_and_hour
from rules.dungeon.timers import SeenTimer
from rules.text import counted

_GAUGE = 6
_ICONS = {LightKind.TORCH: "🔥", LightKind.LANTERN: "🏮", LightKind.MAGIC: "✨"}
WAITING = "Waiting for the GM"
IN_THE_DARK = "**The party is in the dark.**"


def turn(number: int, time: int | None = None) -> str:
    """The turn with the day and hour, or else with the time that the turns come to."""
    if time is not None:
        return dotted(f"Turn {number}", day_and_hour(time))
    return dotted(f"Turn {number}", duration(number))


def duration(turns: int) -> str:
    """As in "6 h 50 min"."""
    hours, minutes = divmod(turns * MINUTES_PER_TURN, 60)
    days, hours = divmod(hours, 24)
    parts = ((days, counted(days, "day")), (hours, f"{hours} h"), (minutes, f"{minutes} min"))
    return " ".join(words for amount, words in parts if amount)


def noun(kind: LightKind) -> str:
    """What a light of this kind is called in a sentence."""
    return kind.value if kind.burns else "magic light"


def whose(light: Light) -> str:
    """As in "Wren's torch"."""
    return f"{short(light.player.name, 24)}'s {noun(light.kind)}"


def icon(light: Light) -> str:
    return _ICONS[light.kind] if light.lit else "💨"


def lasts(light: Light) -> str:
    """How long a light has left."""
    return "for good" if light.endless else counted(light.left, "turn")


def _left(turns: int) -> str:
    return "**last turn**" if turns == 1 else counted(turns, "turn")


def _light(light: Light) -> str:
    cells = math.ceil(_GAUGE * light.left / light.full)
    gauge = "▰" * cells + "▱" * (_GAUGE - cells)
    if light.lit:
        state = lasts(light) if light.endless else _left(light.left)
    else:
        state = "doused" if light.endless else f"doused, {light.left} left"
    # The words come first, so that a screen reader can skip the rest.
    return f"{whose(light)} · {state} {icon(light)} {gauge}"


def _timer(timer: SeenTimer) -> str:
    return f"⏳ {short(timer.label)} · {_left(timer.left) if timer.left else 'the GM knows'}"


def _attempt(attempt: SeenAttempt, view: ClockView) -> str:
    held = WAITING if view.has_gm and not view.clock.waiting else "interrupted"
    line = dotted(f"🗝️ {thief.who(attempt)}", thief.standing(attempt))
    if attempt.progress is Progress.HELD:
        return dotted(line, held)
    return dotted(line, "asks to go on") if _asks(attempt, view.clock) else line


def requests(asked: Iterable[Request]) -> list[str]:
    """A line for what the party has asked of the GM, apart from attempts."""
    wishes = [request.wish.value for request in asked if not request.attempt_id]
    return [f"🙋 The party asks to {', and to '.join(wishes)}"] if wishes else []


def _asks(attempt: SeenAttempt, clock: SeenClock) -> bool:
    is_asked = Request(Wish.GO_ON, attempt.id) in clock.requests
    return is_asked and attempt.progress is Progress.RUNNING


def _fatigue(clock: SeenClock) -> str:
    if clock.fatigue is Fatigue.WEARY:
        return "😩 **Weary:** −1 to attack and damage until the party rests"
    if clock.fatigue is Fatigue.REST_DUE:
        return "💤 **Rest is due** this turn"
    return f"🥾 Rest in {counted(clock.turns_until_rest, 'turn')}"


def _status(view: ClockView, shown_above: SeenAttempt | None = None) -> list[str]:
    clock, lines = view.clock, []
    is_held = shown_above is not None and shown_above.progress is Progress.HELD
    if view.has_gm and (clock.waiting or is_held):
        lines.append(f"✋ **{WAITING}**")
    elif is_held:
        lines.append("✋ Interrupted. Continue when ready.")
    elif shown_above and _asks(shown_above, clock):
        lines.append("🙋 Asks the GM for the next turn")
    lines += requests(clock.requests)
    if clock.camp_left:
        lines.append(f"⛺ The camp is interrupted · {duration(clock.camp_left)} left")
    if clock.dark:
        lines.append(f"⚠️ {IN_THE_DARK}")
    lines += [*map(_light, clock.lights), *map(_timer, clock.timers)]
    lines += [_attempt(x, view) for x in clock.current_attempts if x != shown_above]
    return [*lines, _fatigue(clock)] if view.rest_reminder else lines


def news(
    passage: SeenPassage,
    clock: SeenClock,
    leaving_out: int | None = None,
    monsters: Mapping[int, Sequence[str]] | None = None,
) -> list[str]:
    """What just happened, in order. `monsters` says what came on each turn with an encounter."""
    lines = []
    if passage.passed < passage.asked:
        lines.append(f"The clock stopped after {passage.passed} of {passage.asked} turns.")
    elif passage.passed > 1:
        lines.append(f"{passage.passed} turns pass.")
    if quiet := [check for check in passage.checks if not check.encounter]:
        lines += encounters.quiet(quiet).lines
    happenings = _endings(passage, clock, leaving_out)
    for check in passage.checks:
        if check.encounter:
            came = (monsters or {}).get(check.turn, ())
            found = encounters.card(check.turn, check.face, check.encounter, came)
            happenings.append((check.turn, "\n".join(encounters.in_public(found))))
    lines += [line for _, line in sorted(happenings, key=lambda happening: happening[0])]
    if passage.passed:
        lines += burning_low(clock.lights)
        lines += [f"{short(x.label)} is about to end." for x in clock.timers if x.left == 1]
    return lines


def burning_low(lights: Iterable[Light]) -> list[str]:
    """A line for each light that is on its last turn."""
    return [f"{whose(x)} burns low." for x in lights if x.on_last_turn]


def _endings(
    passage: SeenPassage, clock: SeenClock, leaving_out: int | None
) -> list[tuple[int, str]]:
    """A line for each light, timer and attempt that ended, after the turn on which it did."""
    said = {x.id: f"{whose(x)} **goes out**" for x in passage.lights_out}
    said |= {x.id: f"{short(x.label)} **ends**" for x in passage.timers_ended}
    said |= {x.id: f"{thief.who(x)}: **{thief.standing(x)}**" for x in passage.attempts_ended}
    endings = []
    for item_id, words in said.items():
        if item_id != leaving_out:
            ended_on = passage.ended_on.get(item_id, clock.turn)
            when = f" on turn {ended_on}" if passage.passed > 1 else ""
            endings.append((ended_on, f"{words}{when}."))
    return endings


def idle(attempts: Iterable[SeenAttempt]) -> list[str]:
    """A line for each held attempt, which gained nothing from the time that passed."""
    held = (attempt for attempt in attempts if attempt.progress is Progress.HELD)
    return [f"{thief.who(attempt)} is held, so that time did not count." for attempt in held]


def logged(passage: SeenPassage, clock: SeenClock) -> list[str]:
    """The news without people's names, which would outlive a request to be forgotten."""
    sentences = [f"{counted(passage.passed, 'turn').capitalize()} passed."]
    for light in passage.lights_out:
        out_on = passage.ended_on.get(light.id, clock.turn)
        sentences.append(f"A {noun(light.kind)} went out on turn {out_on}.")
    if clock.dark:
        sentences.append("The party is in the dark.")
    return [" ".join(sentences)]


def section(view: ClockView) -> Section:
    """The clock, as a part of another card."""
    return Section(
        turn(view.clock.turn, view.clock.time), _status(view) or ["No lights or timers."]
    )


def one_line(line: str) -> Card:
    """A small change, told with no box and no buttons."""
    return Card(lines=[line], boxed=False)


def card(view: ClockView, lines: Sequence[str] = (), mention: Sequence[int] = ()) -> Card:
    """The clock, under some lines of news."""
    clock = view.clock
    return Card(
        turn(clock.turn, clock.time),
        lines,
        tone=Tone.WAITING if clock.dark or clock.waiting else Tone.PLAIN,
        sections=[Section("The party", _status(view))],
        buttons=clock_buttons.for_clock(view),
        mention=mention,
    )


def attempt_card(
    attempt: SeenAttempt, view: ClockView, lines: Sequence[str] = (), mention: Sequence[int] = ()
) -> Card:
    """An attempt over the clock that it moves, with the buttons for whatever comes next."""
    own = thief.working(attempt.open_roll, attempt.unit) if attempt.open_roll else []
    if attempt.progress is Progress.ENDED and attempt.success is None:
        own.append("Only the GM knows how it went.")
    tones = {True: Tone.SUCCESS, False: Tone.FAILURE, None: Tone.SECRET}
    status = _status(view, attempt) or ["No lights or timers."]
    shows_clock = attempt.moves_clock or attempt.progress is Progress.HELD
    return Card(
        thief.standing(attempt),
        [*own, *lines],
        thief.heading(attempt),
        tones[attempt.success] if attempt.progress is Progress.ENDED else Tone.WAITING,
        sections=[Section(turn(view.clock.turn, view.clock.time), status)] if shows_clock else [],
        footer=GM_FOOTER if attempt.by_gm else "",
        buttons=clock_buttons.for_attempt(attempt, view),
        mention=mention,
    )
