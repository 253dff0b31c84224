"""Cards for opposed checks."""

from fractions import Fraction

from bot.cards.card import Button, Card, Tone, gm_view
from bot.cards.markdown import clip, dotted, short
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.cards import BLIND, amend_in_channel, heading
from bot.play.rolls.subjects import THE_GM, RollSubject
from bot.play.traveller.actions import ContestAction
from bot.play.traveller.cards import checks
from bot.play.traveller.rolled_check import RolledCheck
from bot.play.traveller.stored_scenes import Contest
from bot.readers.line.called import written
from rules.text import percent, signed
from rules.traveller.opposed import Method, Opposed, Verdict


def _heading(challenger: RollSubject, opponent: RollSubject) -> str:
    sides = f"{challenger.player.name} against {opponent.player.name}"
    return dotted(sides, clip(challenger.label or opponent.label, 100))


def again(contest_id: int, rounds: int) -> Button:
    """The button that rolls the round after round number `rounds`."""
    return Button("Again", ContestAction.OPPOSE_AGAIN.id(contest_id, rounds))


def amend(contest_id: int, rounds: int) -> Button:
    """The Amend button of a round, which asks whose side if the presser may amend both."""
    return Button("Amend", ContestAction.AMEND_CONTEST.id(contest_id, rounds))


def amend_sides(contest: Contest, channel_id: int, contest_id: int) -> list[Button]:
    """An Amend button for each side of the latest round."""
    return [
        amend_in_channel(
            f"Amend {clip(task.subject.player.name, 20)}",
            channel_id,
            RollAddress(RolledIn.CONTEST, contest_id, place=place, stamp=contest.rounds),
        )
        for place, task in enumerate(contest.tasks)
    ]


def challenge(contest: Contest, contest_id: int) -> Card:
    """A challenge that waits for its answer. It hides the challenger's dice, even entered ones."""
    challenger, opponent = contest.challenger.subject, contest.opponent.subject
    terms = written(contest.asked) if contest.asked else ""
    theirs = [dotted(checks.who(opponent), short(terms, 100))] if terms else []
    method = "negative chain" if contest.method is Method.NEGATIVE_CHAIN else "higher Effect wins"
    return Card(
        f"A challenge to {opponent.player.name}",
        [
            checks.who(challenger),
            *theirs,
            dotted(checks.difficulty(contest.challenger.check), method),
        ],
        _heading(challenger, opponent),
        Tone.WAITING,
        buttons=[
            Button("Answer", ContestAction.ANSWER.id(contest_id), primary=True),
            Button("Call it off", ContestAction.CALL_OFF.id(contest_id)),
        ],
        mention=[opponent.player.user_id],
        key=key(contest_id),
    )


def called_off(contest: Contest, by: str) -> Card:
    """What a challenge becomes when it is called off."""
    heading = _heading(contest.challenger.subject, contest.opponent.subject)
    return Card("Called off", [f"By {short(by)}. Nothing was rolled."], heading)


def result(contest: Contest, opposed: Opposed, chance: Fraction) -> Card:
    """The card of a round. `chance` is the challenger's, of winning."""
    challenger, opponent = contest.challenger, contest.opponent
    sides = [(challenger, opposed.challenger), (opponent, opposed.opponent)]
    lines = [
        f"{checks.who(task.subject)} · Effect {signed(x.effect)}\n{checks.working(task, x)}"
        for task, x in sides
    ]
    if opposed.method is Method.NEGATIVE_CHAIN:
        lines = [*lines[::-1], f"{short(challenger.subject.player.name)} needed Effect 0 or more."]
    if contest.is_second_try and contest.rounds == 1:
        lines.insert(0, "**A second try** against the same dice.")
    winner = challenger if opposed.verdict is Verdict.WIN else opponent
    title = f"{winner.subject.player.name} wins · margin {opposed.margin}"
    tones = {Verdict.WIN: Tone.SUCCESS, Verdict.TIE: Tone.PLAIN, Verdict.LOSE: Tone.FAILURE}
    return Card(
        "Tie · a standstill" if opposed.verdict is Verdict.TIE else title,
        lines,
        _heading(challenger.subject, opponent.subject),
        tones[opposed.verdict],
        footer=dotted(
            f"Round {contest.rounds}" if contest.rounds > 1 else None,
            f"{challenger.subject.player.name}'s chance was {percent(chance)}",
        ),
    )


def side(own: RolledCheck, opposed: Opposed, is_challenger: bool) -> Card:
    """One side's card, for the log. It names nobody else, so each can delete their own."""
    task, rolled = own.task, own.result
    won = (opposed.verdict is Verdict.WIN) == is_challenger
    fate = f"{task.subject.player.name} {'wins' if won else 'loses'} · margin {opposed.margin}"
    title = f"{'Tie' if opposed.verdict is Verdict.TIE else fate} · Effect {signed(rolled.effect)}"
    return Card(
        title,
        [checks.working(task, rolled)],
        heading(task.subject, checks.difficulty(rolled.check)),
    )


def blind(challenger: RollSubject, opponent: RollSubject, contest_id: int, rounds: int) -> Card:
    """What the table sees of a blind round, given each side's `RollSubject.seen`."""
    shown = [x for x in (challenger, opponent) if not x.npc]
    names = " against ".join(x.player.name for x in shown) or THE_GM
    return Card(
        BLIND,
        [*map(checks.who, shown), "The GM has the result."],
        dotted(names, clip(challenger.label, 100)),
        Tone.SECRET,
        buttons=[again(contest_id, rounds), gm_view(ContestAction.CONTEST_GM_VIEW, contest_id)],
    )


def sheet_unused(name: str, line: str) -> Card:
    """Tells someone who named a stored character in `npc` how to roll with its sheet."""
    words = f"{short(name, 60)}'s sheet was not used: `npc` is only a name. To roll with it, type:"
    return Card(lines=[words, f"`{line.replace('`', '')}`"])


def key(contest_id: int) -> str:
    """The `Card.key` of a challenge and of its rounds."""
    return f"contest {contest_id}"
