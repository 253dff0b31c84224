"""Words for a thief's roll, and cards that do not show the clock."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.card import Button, Card, Tone, gm_view
from bot.cards.markdown import clip, dotted, short
from bot.charts.labels import plain_chance
from bot.play.delve.actions import AttemptAction
from bot.play.rolls.actions import RollAction
from bot.play.rolls.cards import BLIND, GM_FOOTER
from bot.play.rolls.subjects import THE_GM
from rules.dungeon.attempts import Attempt, Progress, SeenAttempt
from rules.dungeon.thief import Band, Job, Outcome, Unit
from rules.text import counted, percent
from rules.visibility import Visibility

_MOST_BANDS = 7


def heading(attempt: SeenAttempt) -> str:
    """The thief, the skill and the label, as plain text."""
    return dotted(attempt.player.name, attempt.skill_title, clip(attempt.label, 100))


def logged_heading(attempt: SeenAttempt) -> str:
    """The heading for the thief's own log entry, which must not hold a label that the GM typed."""
    return heading(replace(attempt, label="") if attempt.by_gm else attempt)


def who(attempt: SeenAttempt) -> str:
    """The thief, the skill and the label, for a line in a list."""
    name = f"**{short(attempt.player.name, 24)}**"
    return dotted(name, short(attempt.skill_title, 24), short(attempt.label, 24))


def standing(attempt: SeenAttempt) -> str:
    """As in "Success · 3 turns" or "Still working · 1 turn so far"."""
    spent = counted(attempt.spent, attempt.unit.noun) if attempt.takes_time else "no time"
    match attempt.progress:
        case Progress.ENDED:
            word = {True: "Success", False: "Failure", None: "Done"}[attempt.success]
            return f"{word} · {spent}"
        case Progress.STOPPED:
            return f"Stopped · {spent} spent"
        case _:
            return f"Still working · {spent} so far"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def bands(job: Job, unit: Unit, total: int | None = None) -> str:
    """What each roll would cost, with the one that came up in bold."""

    def bold(text: str, hit: bool) -> str:
        return f"**{text}**" if hit else text

    def holds(band: Band) -> bool:
        return total is not None and band.low <= total <= band.high

    parts: list[str] = []
    for band in job.bands:
        if job.most_turns <= _MOST_BANDS or band.turns in (1, 2, job.most_turns) or holds(band):
            words = f"{_span(band.low, band.high)}: {counted(band.turns, unit.noun)}"
            parts.append(bold(words, holds(band)))
        elif parts[-1] != "…":
            parts.append("…")
    first_failure = job.highest_success + 1
    if job.exploding or first_failure <= job.sides:
        failing = f"{first_failure}+" if job.exploding else _span(first_failure, job.sides)
        parts.append(bold(f"{failing}: fails", total is not None and total >= first_failure))
    # Two to a line, or a phone breaks a band at its dash.
    return "\n".join(dotted(*parts[n : n + 2]) for n in range(0, len(parts), 2))


def _dice(outcome: Outcome) -> str:
    job = outcome.job
    faces = " + ".join(map(str, outcome.faces)) + " = " if len(outcome.faces) > 1 else ""
    entered = " (entered)" if outcome.entered else ""
    taxed = f" × level {job.multiple}" if job.multiple > 1 else ""
    return f"🎲 {faces}**{outcome.total}**{entered} against {plain_chance(job)}{taxed}"


def _victim(outcome: Outcome) -> str | None:
    if outcome.noticed is None:
        return None
    return "the victim **notices**" if outcome.noticed else "the victim does not notice"


def working(outcome: Outcome, unit: Unit) -> list[str]:
    """An open roll's die, its chance, and what other rolls would have cost."""
    job = outcome.job
    line = dotted(_dice(outcome), f"chance was {percent(job.net_chance)}", _victim(outcome))
    return [line, bands(job, unit, outcome.total)] if job.most_turns > 1 else [line]


def _secret_working(attempt: Attempt) -> list[str]:
    """The working for the GM. A DM has only the first line, so that says all that they need."""
    outcome = attempt.outcome
    job = outcome.job
    told = None if attempt.reveal else "the thief is not told"
    lines = [
        dotted(_dice(outcome), _victim(outcome), told),
        f"Chance was {percent(job.net_chance)}",
    ]
    return [*lines, bands(job, attempt.unit, outcome.total)] if job.most_turns > 1 else lines


def fate(attempt: Attempt) -> str:
    """How it will end, and when."""
    word = "Success" if attempt.success else "Failure"
    return dotted(
        word, counted(attempt.ends_on, attempt.unit.noun) if attempt.ends_on else "no time"
    )


def odds(skill_title: str, job: Job) -> str:
    """As in "Open Locks 25% · 75.0% within 3 turns"."""
    if not job.takes_time:
        return dotted(f"{skill_title} {plain_chance(job)}", "no time")
    within = f"{percent(job.net_chance)} within {counted(job.most_turns, 'turn')}"
    return dotted(f"{skill_title} {plain_chance(job)}", within)


def beginning(alongside_for: int | None) -> list[str]:
    """The public line for an attempt begun alongside, whose turns the clock does not show."""
    if alongside_for is None:
        return []
    return [f"Begun alongside the latest attempt, {counted(alongside_for, 'turn')} ago."]


def rolled(attempt: Attempt, notes: list[str]) -> Card:
    """The roll in full: for everyone if it is open, and for the GM alone if it is secret."""
    if attempt.gm_id is None:
        lines = working(attempt.outcome, attempt.unit) + notes
    else:
        lines = _secret_working(attempt) + notes
    return Card(
        fate(attempt),
        lines,
        heading(attempt.seen()),
        Tone.SUCCESS if attempt.success else Tone.FAILURE,
        footer="" if attempt.starter_id is None else GM_FOOTER,
    )


def warnings(afresh: bool, failed_before: bool) -> list[str]:
    """What the GM should know of a thief's earlier tries."""
    lines = ["**A new roll:** an earlier attempt at this skill was unfinished."] if afresh else []
    if failed_before:
        lines.append("**A second try:** this thief has already failed that job.")
    return lines


def offer_to_resume(attempt: SeenAttempt, pending_id: int, other_job: bool, resume: Button) -> Card:
    """The question put before a second roll. For `other_job`, both attempts may be kept."""
    lines = [
        dotted(who(attempt), standing(attempt)),
        "Resuming keeps its roll and the time spent. A fresh roll replaces it, and the GM is told.",
    ]
    buttons = [
        resume,
        Button("Roll afresh", AttemptAction.ROLL_AFRESH.id(pending_id, attempt.id)),
    ]
    if other_job:
        lines.append("If this is another job, keep both.")
        buttons.append(Button("Keep both", AttemptAction.KEEP_BOTH.id(pending_id)))
    return Card("There is an unfinished attempt", lines, tone=Tone.WAITING, buttons=buttons)


def chances(title: str, jobs: Mapping[str, Job]) -> Card:
    """Each named skill's chance before and after the tax, with its bands."""
    lines = []
    for name, job in jobs.items():
        cost = bands(job, Unit.TURNS) if job.takes_time else "Untaxed, and takes no time"
        lines.append(f"**{short(name)}** {plain_chance(job)} → {percent(job.net_chance)}\n{cost}")
    footer = "The plain chance → the chance with the time tax"
    return Card(title, lines or ["No skill has any chance."], footer=footer)


def off_the_clock(visibility: Visibility) -> str:
    return f"It was {visibility.value}, so the clock did not move."


def blind(origin: int) -> Card:
    """What the table sees of an NPC's blind attempt."""
    buttons = [gm_view(RollAction.GM_VIEW, origin)]
    return Card(BLIND, ["The GM has the result."], THE_GM, Tone.SECRET, buttons=buttons)
