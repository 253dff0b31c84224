"""The modifiers that a skill and a characteristic give, from a sheet or as typed."""

import re

from rules.characters.sheets import Score, Traveller, characteristic
from rules.errors import Refusal
from rules.text import plain_signs
from rules.traveller.checks import Modifier, characteristic_modifier, unskilled_modifier

_CHARACTERISTIC = re.compile(
    r"(?P<name>[^\W\d][^\d+:=·-]*)?[ :=·]*"
    r"(?:(?P<modifier>[-+] ?[0-9]{1,2})|(?P<score>[0-9]{1,2})(?: ?\([-+]?[0-9]\))?)?"
)


def for_skill(name: str, level: int | None, sheet: Traveller | None) -> Modifier:
    """`level` is None if unskilled."""
    if level is not None:
        return Modifier(name or "skill", level)
    jack = sheet.jack_of_all_trades if sheet else 0
    eased = f" (Jack-of-All-Trades {jack})" if jack else ""
    return Modifier(f"unskilled{eased}", unskilled_modifier(jack))


def for_characteristic(typed: str, sheet: Traveller | None) -> Modifier:
    how = f"Type {'DEX (from your sheet), ' * bool(sheet)}DEX 9 (a score) or +1 (a modifier)."
    match = _CHARACTERISTIC.fullmatch(plain_signs(typed))
    name = characteristic(match["name"] or "") if match else None
    if not match or (match["name"] and not name) or not any(match.groups()):
        raise Refusal(f"“{typed}” is not a characteristic. {how}")
    if match["modifier"]:
        value = int(match["modifier"].replace(" ", ""))
        if abs(value) > 3:
            raise Refusal(f"A characteristic's modifier runs from −3 to +3. {how}")
        return Modifier(name or "characteristic", value)
    if not name:
        doubt = "could be a score or a modifier" if int(match["score"]) <= 3 else "needs its name"
        raise Refusal(f"{typed} {doubt}. {how}")
    if match["score"]:
        score: Score | None = Score(name, int(match["score"]), int(match["score"]))
    else:
        score = sheet.score(name) if sheet else None
    if score is None:
        lack = f"{sheet.name}'s sheet has no {name}" if sheet else "You have no Traveller here"
        raise Refusal(f"{lack}. Give the score, as in {name} 9, or see /help topic:Characters.")
    return Modifier(name, characteristic_modifier(score.current))
