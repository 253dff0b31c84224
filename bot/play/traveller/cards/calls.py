"""The card that collects a called check's results."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import Button, Card, Section, Tone, gm_view, in_rows
from bot.cards.markdown import dotted, escape, short
from bot.play.rolls.cards import BY_GM, modifier_list
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.actions import CallAction
from bot.play.traveller.cards import chains, checks
from bot.play.traveller.stored_scenes import Call, Chain, Outline, SeenCall
from rules.text import folded
from rules.traveller.checks import Check, Edge
from rules.traveller.requests import NONE


def _title(call: Call | SeenCall) -> str:
    named = [x for x in (call.skill, call.characteristic) if x and x != NONE]
    return f"Roll {' + '.join(named) or 'a check'}"


def _terms(check: Check) -> str:
    return dotted(
        checks.difficulty(check),
        modifier_list(check.all_modifiers),
        None if check.edge is Edge.PLAIN else f"with a {check.edge.value}",
        check.timeframe.value if check.timeframe else None,
    )


def _who(call: Call, subject: RollSubject) -> str:
    """The character, with their skill if it says more than the call does."""
    skill = None if folded(subject.skill) == folded(call.skill) else short(subject.skill)
    return dotted(f"**{escape(subject.name(40))}**", skill)


def _results(call: Call) -> list[str]:
    lines = []
    for answer in call.answers:
        subject = answer.task.subject
        by_gm = BY_GM if subject.by_gm else None
        lines.append(dotted(_who(call, subject), checks.outcome(answer.result), by_gm))
        lines.append(checks.working(answer.task, answer.result))
    return lines


def _chain(chain: Chain | Outline | None) -> list[Section]:
    if chain is None:
        return []
    line = (
        chains.next_modifier(chain)
        if isinstance(chain, Chain) and chain.steps
        else "Your roll joins this chain."
    )
    return [Section(chains.title(chain.label), [line])]


def whole(call: Call, chain: Chain | None = None) -> Card:
    """The call with its terms and every result, for the GM."""
    lines = [dotted(escape(call.label), _terms(call.check)), *_results(call)]
    return Card(_title(call), lines, tone=Tone.SECRET, sections=_chain(chain))


def card(call: Call, call_id: int, chain: Chain | None = None) -> Card:
    """What the channel sees. `chain` is the one that the answers join, while it is open."""
    shown = _without_results(call.seen(), call_id, chain.outline() if chain else None)
    if not call.audience.is_open:
        return shown
    buttons = [] if call.closed and not call.answers else shown.buttons
    lines = [shown.lines[0], *_results(call)]
    return replace(shown, lines=lines, sections=_chain(chain), buttons=buttons)


def _without_results(call: SeenCall, call_id: int, chain: Outline | None) -> Card:
    terms = _terms(call.check) if call.check else "Blind: the GM has the results"
    answered = [
        dotted(f"**{short(x.player.name)}**", BY_GM if x.by_gm else "rolled") for x in call.answered
    ]
    # The player may answer with another character than the one who was active.
    asked = call.answered[0].player if call.player and call.answered else call.player
    buttons = []
    if not call.closed and not (call.player and answered):
        buttons.append(Button("Roll", CallAction.ROLL_CALLED.id(call_id), primary=True))
        if chain:
            buttons.append(Button("Help", CallAction.HELP_CALLED.id(call_id)))
    if not call.closed:
        buttons.append(Button("Close", CallAction.CLOSE_CALL.id(call_id)))
    return Card(
        _title(call),
        [dotted(escape(call.label), terms), *answered],
        f"The GM asks {asked.name if asked else 'everyone'}",
        Tone.PLAIN if call.closed else Tone.WAITING,
        sections=_chain(chain),
        footer="Closed" if call.closed else "",
        buttons=[*buttons, gm_view(CallAction.CALL_GM_VIEW, call_id)],
        key=f"call {call_id}",
    )


def logged(call: Call) -> Card:
    """The call as the log keeps it, under the GM's name. It holds nothing secret."""
    return Card(_title(call), heading=dotted("The GM asks", call.label))


def roll_for_the_rest(call_id: int, helper: bool) -> Button:
    """The GM's button that answers for the party's other characters, as links or as helpers."""
    label = "The rest help" if helper else "Roll for the rest"
    return Button(label, CallAction.ROLL_FOR_THE_REST.id(call_id, int(helper)), primary=True)


def not_rolled(choices: Iterable[tuple[str, str]]) -> Card:
    """Offers the characters whose sheets left a question, each as a name and a button's id."""
    buttons = in_rows(Button(name, custom_id) for name, custom_id in choices)
    words = (
        "These sheets do not settle the skill or the characteristic. Press a name to fill it in."
    )
    return Card("Not rolled yet", [words], tone=Tone.WAITING, buttons=buttons)
