"""Reading a check from a form, whose five boxes stand for the check options."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.entries import Visibility
from bot.settings import Allowed
from bot.table import Table
from cogs.common.check_options import MAX_MODIFIER, CheckOptions
from rules.errors import Refusal
from rules.text import one_line, plain_signs
from rules.traveller.checks import UNSKILLED, Difficulty


def asks_dice(table: Table, visibility: Visibility) -> bool:
    allowed = table.settings.entered_dice
    anyone = allowed is Allowed.EVERYONE and visibility is not Visibility.BLIND
    return allowed is not Allowed.OFF and (anyone or table.may_act_as_gm)


def from_form(answers: Mapping[str, str], called_characteristic: str = "") -> CheckOptions:
    """The check options that a form's boxes stand for."""
    box = {name: one_line(answer) for name, answer in answers.items()}
    # Under "Your DEX", 9 is a score and +1 a modifier, but 0 to 3 could still be either.
    if re.fullmatch(r"[-+].*|[4-9]|[0-9]{2}", plain_signs(box.get("characteristic", ""))):
        box["characteristic"] = f"{called_characteristic} {box['characteristic']}".strip()
    options = CheckOptions(
        difficulty=Difficulty(int(box.get("difficulty") or Difficulty.AVERAGE)),
        skill=box.get("skill", ""),
        characteristic=box.get("characteristic", ""),
        rolled=box.get("rolled", ""),
    )
    return _with_modifier(_with_level(options), box.get("modifier", ""))


def _with_level(options: CheckOptions) -> CheckOptions:
    """`Pilot 2`, `Pilot-2` and a menu's `Pilot · 2` give a level, and so does `unskilled`."""
    if picked := re.fullmatch(r"(.+) · ([0-9])", options.skill):
        return replace(options, skill=picked[1], skill_level=int(picked[2]))
    levelled = r"(|.*?[^\d\s:+-])([ :+-]*)([0-9]+|\bunskilled)"
    match = re.fullmatch(levelled, plain_signs(options.skill), re.I)
    if not match:
        return options
    skill, between, level = match.groups()
    if not level.isdigit():
        return replace(options, skill=skill, skill_level=UNSKILLED)
    if len(level) > 1 or (between.endswith("-") and (between != "-" or not skill)):
        raise Refusal("Type a skill's level as 0 to 9, as in Pilot 2, or type unskilled for −3.")
    return replace(options, skill=skill, skill_level=int(level))


def _with_modifier(options: CheckOptions, typed: str) -> CheckOptions:
    text = plain_signs(typed).lower()
    sums = re.sub(r"\+? ?\b(boon|bane)\b|,", " ", text).strip()
    readable = re.fullmatch(r"(?:[0-9]+)?(?: *[-+] ?[0-9]+)*", sums)
    total = sum(map(int, re.findall(r"[-+]?[0-9]+", sums.replace(" ", ""))))
    if not readable or abs(total) > MAX_MODIFIER:
        raise Refusal(
            f"I can't read “{typed}” as a modifier. Type a number from −{MAX_MODIFIER} to "
            f"+{MAX_MODIFIER}, with boon or bane after it if there is one."
        )
    return replace(options, modifier=total, boons=text.count("boon"), banes=text.count("bane"))
