"""The largest sheets and the most awkward lines that the limits allow."""

from itertools import product
from string import ascii_lowercase

from rules.characters.combat import MAX_WEAPONS
from rules.characters.sheets import MAX_SKILLS

# Names that are nearly alike are the slowest to tell apart.
ENDINGS = ["".join(x) for x in product(ascii_lowercase, repeat=3)]
PROSE = "we all creep along the ridge and watch for any sign of patrols near the old relay tower "
LINES = [
    line[:200]
    for start in ("party: ", "", "party: recon vs stelth ")
    for line in (
        start + PROSE * 3,
        start + "stelth, hard (dex, 10+) 10 blnd for olra " + PROSE,
        *(start + word * 200 for word in ("a:", "q ", "sealthaa ", "gun ")),
        *(start + word for word in ("sealthzzz", "stealth", "s", "science (sealthzzz)")),
    )
]


def name(number):
    return f"Crew{ENDINGS[number]}"


def sheet(number):
    """A Traveller with every skill and weapon that a sheet holds, none of them anyone else's."""
    own = ENDINGS[number * MAX_SKILLS :]
    skills = ", ".join(f"Sealth{x}-1" for x in own[:MAX_SKILLS])
    weapons = ", ".join(f"Rifle {x} 3D" for x in own[:MAX_WEAPONS])
    return f"Name: {name(number)}\n777777\nSkills: {skills}\nWeapons: {weapons}"
