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
    levelled = r"(|.*?[^\d\s:+-])[ :+-]*(?:([0-9])|\bunskilled)"
    if plain_signs(options.skill).endswith(" -3"):
        options = replace(options, skill=options.skill[:-3], skill_level=UNSKILLED)
    elif skill := re.fullmatch(levelled, plain_signs(options.skill), re.I):
        if not skill[1] and skill[0].startswith("-"):
            raise Refusal("A skill's level is never negative. Type unskilled for −3.")
        options = replace(options, skill=skill[1], skill_level=int(skill[2] or UNSKILLED))
    return _with_modifier(options, box.get("modifier", ""))


def _with_modifier(options: CheckOptions, typed: str) -> CheckOptions:
    text = re.sub(r"(?<=[-+]) ", "", plain_signs(typed).lower().replace(",", " "))
    parts = re.findall(r"[-+]?[0-9]+|\+?[^\W\d]+|\S", text)
    words = [part.lstrip("+") for part in parts if not re.fullmatch(r"[-+]?[0-9]+", part)]
    total = sum(int(part) for part in parts if re.fullmatch(r"[-+]?[0-9]+", part))
    if set(words) - {"boon", "bane"} or abs(total) > MAX_MODIFIER:
        raise Refusal(
            f"I can't read “{typed}” as a modifier. Type a number from −{MAX_MODIFIER} to "
            f"+{MAX_MODIFIER}, with boon or bane after it if there is one."
        )
    return replace(options, modifier=total, boons=words.count("boon"), banes=words.count("bane"))
