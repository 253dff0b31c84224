"""The GM's private cards in a fight: the foes' numbers, choosing someone, and a hit's result."""

from collections.abc import Callable, Sequence

from bot.cards.card import Button, Card, Form, FormField, Section, Tone, in_rows
from bot.cards.markdown import dotted, short
from bot.play.old_school.cards import armour_class
from rules.characters.damage import PHYSICAL, can_be_hurt
from rules.characters.sheets import Adventurer, Character, Monster, Traveller
from rules.fight.fights import Game, Points

_A_PAGE = 21


def health(sheet: Character | None, lost: Points, only_wounds: bool = False) -> str:
    """As in "END 5/8", "hp 4/9" or, where there is nothing to lose, "7 damage taken"."""
    if sheet is None or not can_be_hurt(sheet):
        return f"{lost.total} damage taken" if lost.total else ""
    if hits := sheet.hit_points:
        each = [("Hits" if isinstance(sheet, Traveller) else "hp", hits.current, hits.full)]
    else:
        scores = sheet.scores if isinstance(sheet, Traveller) else ()
        each = [(x.name, x.current, x.full) for x in scores if x.name in PHYSICAL]
    return " ".join(
        f"{name}\xa0{now}/{full}" if now < full else f"{name}\xa0{full}"
        for name, now, full in each
        if now < full or not only_wounds
    )


def defence(game: Game, number: int) -> str:
    """As in "armour 8" and "AC 6 [13]"."""
    return f"armour {number}" if game is Game.TRAVELLER else armour_class(number)


def numbers(sheet: Character, guard: str | None) -> str:
    """What all the copies of a foe share. `guard` is its `defence`, if that is known."""
    hit_dice = sheet.hit_dice if isinstance(sheet, Monster) else None
    morale = sheet.morale if isinstance(sheet, Adventurer) else None
    return dotted(guard, f"HD {hit_dice}" if hit_dice else None, f"ML {morale}" if morale else None)


def foe_lines(name: str, shared: str, copies: Sequence[tuple[int, str]]) -> list[str]:
    """A foe's numbers, with each copy's health. A lone one's number is 0."""
    top = dotted(f"**{short(name, 30)}**", shared)
    if not copies[0][0]:
        return [dotted(top, copies[0][1])]
    return [top, *(f"`{copy}` {state}" for copy, state in copies if state)]


def view(title: str, foes: Sequence[str], buttons: Sequence[Button]) -> Card:
    """GM view."""
    sections = [Section("The foes", foes or ["None. `/fight` brings more in."])]
    return Card(title, [], "For the GM", Tone.SECRET, sections, buttons=in_rows(buttons))


def paged(
    likeliest: Sequence[Button], others: Sequence[Button], page: int, page_id: Callable[[int], str]
) -> list[Button]:
    """One page of choices, the likeliest having pages to themselves, and a way to the next."""
    pages = [x[n : n + _A_PAGE] for x in (likeliest, others) for n in range(0, len(x), _A_PAGE)]
    onward = [Button("Someone else", page_id(page + 1))] if len(pages) > 1 else []
    return [*pages[page % len(pages)], *onward] if pages else []


def question(title: str, lines: Sequence[str], buttons: Sequence[Button]) -> Card:
    return Card(title, lines, tone=Tone.WAITING, buttons=in_rows(buttons))


def defence_form(custom_id: str, game: Game, name: str) -> Form:
    """Asks for the armour or the AC that a sheet lacks."""
    label, hint = ("Armour", "0 for none") if game is Game.TRAVELLER else ("AC", "6, or 13")
    box = FormField("number", f"{label}, for the rest of this fight", hint, "", 12, True)
    return Form(name, custom_id, [box])


def cover_form(custom_id: str) -> Form:
    box = FormField("number", "Taken off the attack roll", "2", longest=4, required=True)
    return Form("Dodge or cover", custom_id, [box])
