"""Cards for a check, and the phrases that chains and opposed checks share with it."""

from dataclasses import replace

from bot.cards.card import BUTTONS_IN_A_ROW, Button, Card, Tone, gm_view, in_rows
from bot.cards.markdown import clip, dotted, short
from bot.play.rolls.attacks import attack_buttons
from bot.play.rolls.cards import BLIND, BY_GM, modifier_list, tone_of
from bot.play.rolls.subjects import RollSubject
from bot.play.traveller.actions import CheckAction, ContestAction
from bot.play.traveller.address import CheckAddress, RolledIn
from bot.play.traveller.stored_checks import PreparedCheck, RolledCheck
from rules.fight.blows import DESTRUCTIVE
from rules.text import counted, minus, percent, signed
from rules.traveller.amending import EDGE_VALUES
from rules.traveller.chains import ChainRule, retry
from rules.traveller.checks import Change, Check, Difficulty, Edge, Result, Term

DIFFICULTIES = {f"{each.title} {each.value}+": each for each in Difficulty}
EDGES = {Edge.PLAIN: "no boon or bane", Edge.BOON: "boon", Edge.BANE: "bane"}
_MOST_CHANGES = 12


def heading(subject: RollSubject, check: Check | None = None) -> str:
    """The top of a card: who is trying what and, given the check, how hard it is."""
    words = (clip(subject.player.name, 60), clip(subject.skill, 60), clip(subject.label, 80))
    return dotted(*words, difficulty(check) if check else None, BY_GM if subject.by_gm else None)


def who(subject: RollSubject) -> str:
    """A name and a skill, short enough for a line in a list."""
    name = f"**{short(subject.player.name, 24)}**"
    return dotted(
        name, short(subject.skill or subject.label, 30), "by the GM" if subject.by_gm else None
    )


def difficulty(check: Check) -> str:
    """As in "Average 8+", "9+" and "Routine, 2 tasks 8+"."""
    name = check.difficulty.title if check.unnamed_target is None else None
    tasks = f"{check.tasks} tasks" if check.tasks > 1 else None
    return f"{', '.join(filter(None, (name, tasks)))} {check.target}+".strip()


def outcome(result: Result) -> str:
    """As in "Average Success · Effect +2", with the damage if it is an attack that hit."""
    if result.automatic:
        return "Automatic success"
    damage = None if result.damage is None else f"{result.damage} damage"
    return dotted(result.degree.value, f"Effect {signed(result.effect)}", damage)


def damage_line(result: Result) -> str:
    """As in "💥 4 + 4 + 4 · Effect +2 · weapon −3 · AP 5"; empty unless an attack hit."""
    blow = result.check.blow
    if blow is None or result.damage is None:
        return ""
    return dotted(
        f"💥 {' + '.join(map(str, result.damage_faces))}",
        f"Effect {signed(result.effect)}",
        f"×{DESTRUCTIVE}" if blow.damage.destructive else None,
        f"weapon {signed(blow.damage.bonus)}" if blow.damage.bonus else None,
        f"STR {signed(blow.strength)}" if blow.strength else None,
        f"AP {blow.ap}" if blow.ap else None,
    )


def dice_line(result: Result) -> str:
    """As in "🎲 5 + 4 (boon: dropped 1)"."""
    check, dropped = result.check, result.dropped
    kept = " + ".join(str(face) for place, face in enumerate(result.faces) if place != dropped)
    remarks = ["entered"] if result.entered else []
    if dropped is not None:
        remarks.append(f"{check.edge.value}: dropped {result.faces[dropped]}")
    elif check.boons:
        remarks.append("boons and banes cancel")
    return f"🎲 {kept} ({', '.join(remarks)})" if remarks else f"🎲 {kept}"


def _change(change: Change) -> str:
    old, new = change.old, change.new
    if change.term is Term.EDGE:
        words = {value: EDGES[edge] for edge, value in EDGE_VALUES.items()}
        if old and new:
            return f"{words[old]} → {words[new]}"
        return f"{words[new]} added" if new else f"{words[old]} removed"
    if change.term is Term.TARGET:
        return f"target {old}+ → {new}+"
    if old == new:
        return f"another {change.term.value}"
    return f"{change.term.value} {signed(old)} → {signed(new)}"


def amended(result: Result) -> str:
    """As in "✏️ amended: modifier +0 → +1"; empty for a result that is as it was rolled."""
    shown = [_change(change) for change in result.changes[-_MOST_CHANGES:]]
    if earlier := len(result.changes) - len(shown):
        shown.insert(0, counted(earlier, "earlier change"))
    return f"✏️ amended: {', '.join(shown)}" if shown else ""


def working(task: PreparedCheck, result: Result, odds: str | None = None) -> str:
    """How the result came about: a line each for the dice, modifiers, total and time."""
    check = result.check
    if result.automatic:
        lines = ["No roll needed"]
    else:
        lacking = "no characteristic" if task.no_characteristic else None
        lines = [
            dice_line(result),
            dotted(modifier_list(check.all_modifiers), lacking),
            dotted(f"Total **{minus(result.total)}** against {check.target}+", odds),
        ]
    if time := check.time_taken(result.time_face):
        lines.append(f"Takes {time}")
    return "\n".join(filter(None, [*lines, damage_line(result), amended(result)]))


def card(task: PreparedCheck, result: Result, *notes: str) -> Card:
    """A check's card, with no buttons."""
    chance = result.check.chance
    certain = "" if 0 < chance < 1 else f": it could not {'fail' if chance else 'succeed'}"
    lines = [working(task, result, f"chance was {percent(chance)}{certain}"), *notes]
    return Card(
        outcome(result), lines, heading(task.subject, result.check), tone_of(result.success)
    )


def pushed(task: PreparedCheck, result: Result) -> Card:
    """The card of a check that was pushed."""
    worse = "" if result.success else " The GM makes this failure worse."
    return card(task, result, f"Pushed.{worse}")


def latest_try(rolled: RolledCheck) -> Card:
    """The card of a lone check as it stands."""
    is_push = rolled.pushed and rolled.result.check == rolled.task.check
    return (pushed if is_push else card)(rolled.task, rolled.result)


def amend(address: CheckAddress, whose: str = "") -> Button:
    """An Amend button. `whose` tells it from others on the same card."""
    return Button(f"Amend {clip(whose, 20)}".strip(), CheckAction.AMEND.id(*address.numbers))


def amend_in_channel(label: str, channel_id: int, address: CheckAddress) -> Button:
    """An Amend button that names the check's channel, so that it also works in the GM's DMs."""
    return Button(label, CheckAction.AMEND_IN_CHANNEL.id(channel_id, *address.numbers))


def _retries(rolled: RolledCheck, rule: ChainRule, push_id: str, retry_id: str) -> list[Button]:
    if rolled.result.success or rolled.task.check.blow:
        return []
    check = rolled.task.check
    tries = [] if rolled.pushed else [("Push", check.chance, push_id)]
    tries.append(("Retry as chain", retry(check, rolled.result.effect, rule).chance, retry_id))
    return [Button(f"{name} ({percent(chance)})", x) for name, chance, x in tries if chance]


def add_characteristic(task: PreparedCheck, address: CheckAddress) -> list[Button]:
    """The button that adds the characteristic which a long command left out, if it left one out."""
    label = f"Add {task.usual_characteristic}"
    button = Button(label, CheckAction.ADD_CHARACTERISTIC.id(*address.numbers), primary=True)
    return [button] if task.usual_characteristic else []


def with_buttons(
    shown: Card,
    rolled: RolledCheck,
    origin: int,
    rule: ChainRule,
    retries: bool,
    chains: bool,
    expanded: bool = False,
) -> Card:
    """A lone check's card with one row of buttons or, if `expanded`, with all of them.

    `origin` is the interaction that logged the roll, and `chains` whether scenes can be kept here.
    """
    ids = CheckAction.PUSH.id(origin), CheckAction.RETRY.id(origin)
    second_tries = _retries(rolled, rule, *ids) if retries else []
    address, again = (
        CheckAddress(RolledIn.ALONE, origin),
        Button("Again", CheckAction.CHECK_AGAIN.id(origin)),
    )
    likeliest, *others = *second_tries, again
    buttons = [likeliest, amend(address), *others]
    if chains and not (rolled.result.automatic or rolled.task.check.blow):
        buttons.append(Button("Oppose", ContestAction.OPPOSE.id(origin)))
        buttons.append(Button("Chain", CheckAction.CHAIN_FROM_CHECK.id(origin)))
    if len(buttons) > BUTTONS_IN_A_ROW and not expanded:
        buttons[BUTTONS_IN_A_ROW - 1 :] = [Button("More", CheckAction.CHECK_MORE.id(origin))]
    buttons = [*add_characteristic(rolled.task, address), *buttons]
    return replace(shown, buttons=in_rows(buttons) if expanded else buttons)


def attack_in_fight(rolled: RolledCheck, channel_id: int, origin: int) -> list[Button]:
    """Apply and Next, if the check is an attack that was made in a fight."""
    in_fight = rolled.task.in_fight
    return attack_buttons(in_fight, channel_id, origin, rolled.result.success) if in_fight else []


def gm_buttons(
    rolled: RolledCheck, channel_id: int, origin: int, rule: ChainRule, retries: bool
) -> list[Button]:
    """The GM's buttons for a player's private check. They name the channel, to work in a DM."""
    push_id = CheckAction.PUSH_FOR_PLAYER.id(channel_id, origin)
    retry_id = CheckAction.RETRY_FOR_PLAYER.id(channel_id, origin)
    amending = amend_in_channel("Amend", channel_id, CheckAddress(RolledIn.ALONE, origin))
    second_tries = _retries(rolled, rule, push_id, retry_id) if retries else []
    return [*attack_in_fight(rolled, channel_id, origin), *second_tries, amending]


def blind(subject: RollSubject, origin: int) -> Card:
    """What the table sees of a blind check, given its `RollSubject.seen`."""
    buttons = [
        Button("Again", CheckAction.CHECK_AGAIN.id(origin)),
        gm_view(CheckAction.CHECK_GM_VIEW, origin),
    ]
    return Card(BLIND, ["The GM has the result."], heading(subject), Tone.SECRET, buttons=buttons)
