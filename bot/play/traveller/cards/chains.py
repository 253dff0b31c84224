"""Cards for task chains."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Section, Tone, gm_view
from bot.cards.markdown import clip, dotted, escape
from bot.play.rolls.address import RollAddress, RolledIn
from bot.play.rolls.cards import BLIND, amend_button, heading, modifier_list
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.actions import ChainAction
from bot.play.traveller.cards import checks
from bot.play.traveller.stored_checks import PreparedCheck
from bot.play.traveller.stored_scenes import Chain, Outline
from rules.characters.skills import without_speciality
from rules.text import counted, signed
from rules.traveller.amending import total
from rules.traveller.chains import waiting
from rules.traveller.checks import Result
from rules.visibility import Visibility

_NO_LINKS = "No links yet."

_Steps = Sequence[tuple[RollSubject, bool]]
"""Who rolled each of a chain's checks, and whether as a helper."""


def _steps(chain: Chain) -> _Steps:
    return [(x.task.subject, x.link.helper) for x in chain.steps]


def _places(steps: _Steps) -> list[int | None]:
    """Each check's number as a link, or None for a helper's."""
    places: list[int | None] = []
    number = 0
    for _, helper in steps:
        if not helper:
            number += 1
        places.append(None if helper else number)
    return places


def _numbered(steps: _Steps) -> list[str]:
    """A line for each check. It has no speciality, so that a phone has room for the Effect."""
    return [
        dotted(str(place or "Help"), checks.who(replace(x, skill=without_speciality(x.skill))))
        for place, (x, _) in zip(_places(steps), steps, strict=True)
    ]


def next_modifier(chain: Chain) -> str:
    """The line that says what the next link will receive."""
    received = waiting(chain.links, chain.rule)
    parts = f" ({modifier_list(received)})" if len(received) > 1 else ""
    return f"**Next link takes {signed(total(received))}**{parts}" if received else _NO_LINKS


def title(label: str) -> str:
    """A chain's name, as the title of its part of a card."""
    return f"⛓️ {escape(label)}"


def buttons(chain_id: int) -> list[Button]:
    """The buttons of an open chain."""
    return [
        Button("Next link", ChainAction.NEXT_LINK.id(chain_id), primary=True),
        Button("Help", ChainAction.HELP_CHAIN.id(chain_id)),
        Button("More", ChainAction.CHAIN_MORE.id(chain_id)),
    ]


def end(chain_id: int, revision: int) -> Button:
    """The End chain button, which works until the chain changes."""
    return Button("End chain", ChainAction.END_CHAIN.id(chain_id, revision))


def amend(chain: Chain, chain_id: int, index: int) -> Button:
    """The Amend button for one of a chain's checks."""
    step, place = chain.steps[index], _places(_steps(chain))[index]
    address = RollAddress(RolledIn.CHAIN, chain_id, place=index, stamp=step.origin)
    return amend_button(address, dotted(str(place or "help"), step.task.subject.player.name))


def link(chain: Chain, index: int, task: PreparedCheck, result: Result) -> Card:
    """The card of a chain's check, headed by its place in the chain."""
    place, rolled = _places(_steps(chain))[index], checks.card(task, result)
    return replace(rolled, heading=dotted(f"Link {place}" if place else "Helping", rolled.heading))


def latest_roll(chain: Chain) -> Card:
    """The card of the newest check."""
    return link(chain, -1, chain.steps[-1].task, chain.steps[-1].link.result)


def rule(chain: Chain) -> str:
    """A footer that names the chain's rule."""
    return f"Chain rule: {chain.rule.value}"


def standing(chain: Chain, top: Card, ended: bool = False) -> Card:
    """`top`, over the links so far and the modifier that waits."""
    lines = [
        dotted(line, f"Effect {signed(x.result.effect)}", "amended" if x.result.changes else None)
        for line, x in zip(_numbered(_steps(chain)), chain.links, strict=True)
    ]
    if not ended:
        lines.append(next_modifier(chain))
    return replace(top, sections=[Section(title(chain.label), lines)])


def blind(outline: Outline, chain_id: int, top: Card) -> Card:
    """What the table sees of a blind chain, under `top`."""
    return replace(
        top,
        tone=Tone.SECRET,
        sections=[Section(title(outline.label), _numbered(outline.steps) or [_NO_LINKS])],
        footer=dotted(top.footer, "A blind chain: the GM has the results"),
        buttons=[gm_view(ChainAction.CHAIN_GM_VIEW, chain_id)],
    )


def blind_roll(subject: RollSubject) -> Card:
    """The top of a blind chain's card after a roll."""
    return Card(BLIND, heading=heading(subject))


def idle(doubt: str, pending_id: int) -> Card:
    """Asks whether a link belongs to a chain from which play may have moved on."""
    return Card(
        "Is this the same chain?",
        [f"{doubt} Nothing is rolled yet."],
        tone=Tone.WAITING,
        buttons=[
            Button("Start a new chain", ChainAction.START_NEW_CHAIN.id(pending_id), primary=True),
            Button("Add to it", ChainAction.ADD_TO_IDLE_CHAIN.id(pending_id)),
        ],
    )


def which(
    open_chains: Sequence[tuple[int, Chain]], pending_id: int, new: Visibility | None
) -> Card:
    """Asks which chain a link is for. `new` is the visibility of a new one, if that is offered."""
    choices = [
        Button(
            f"{clip(chain.label, 30)} ({chain.visibility.value})",
            ChainAction.ADD_TO_CHAIN.id(pending_id, chain_id),
        )
        for chain_id, chain in open_chains
    ]
    if new:
        choices.append(
            Button(f"Start a {new.value} chain", ChainAction.START_NEW_CHAIN.id(pending_id))
        )
    lines = ["You were in a secret chain, and another has been used since. Nothing is rolled yet."]
    return Card("Which chain?", lines, tone=Tone.WAITING, buttons=choices)


def suggestion(chain: Chain) -> str:
    """A chain as the `chain` option suggests it."""
    whose = None if chain.audience.is_known else f"private, {clip(chain.player.name, 16)}"
    return dotted(clip(chain.label, 60), whose, counted(len(chain.steps), "check"))


def key(chain_id: int) -> str:
    """The `Card.key` of an open chain's cards."""
    return f"chain {chain_id}"
