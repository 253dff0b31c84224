"""Traveller's core skills, and the names that people call them by."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from rules.errors import Refusal
from rules.text import folded

JACK_OF_ALL_TRADES = "Jack-of-All-Trades"
PROFESSION = "Profession"

_CORE = {
    "Admin": "",
    "Advocate": "",
    "Animals": "handling, training, veterinary",
    "Art": "performer, holography, instrument, visual media, write",
    "Astrogation": "",
    "Athletics": "dexterity, endurance, strength",
    "Broker": "",
    "Carouse": "",
    "Deception": "",
    "Diplomat": "",
    "Drive": "hovercraft, mole, track, walker, wheel",
    "Electronics": "comms, computers, remote ops, sensors",
    "Engineer": "M-drive, J-drive, life support, power",
    "Explosives": "",
    "Flyer": "airship, grav, ornithopter, rotor, wing",
    "Gambler": "",
    "Gunner": "turret, ortillery, screen, capital",
    "Gun Combat": "archaic, energy, slug",
    "Heavy Weapons": "artillery, portable, vehicle",
    "Investigate": "",
    "Jack-of-All-Trades": "",
    "Language": "Galanglic, Vilani, Zdetl, Oynprith, Trokh, Gvegh",
    "Leadership": "",
    "Mechanic": "",
    "Medic": "",
    "Melee": "unarmed, blade, bludgeon, natural",
    "Navigation": "",
    "Persuade": "",
    "Pilot": "small craft, spacecraft, capital ships",
    "Profession": ("belter, biologicals, civil engineering, construction, hydroponics, polymers"),
    "Recon": "",
    "Science": (
        "archaeology, astronomy, biology, chemistry, cosmology, cybernetics, economics, "
        "genetics, history, linguistics, philosophy, physics, planetology, psionicology, "
        "psychology, robotics, sophontology, xenology"
    ),
    "Seafarer": "ocean ships, personal, sail, submarine",
    "Stealth": "",
    "Steward": "",
    "Streetwise": "",
    "Survival": "",
    "Tactics": "military, naval",
    "Vacc Suit": "",
}
_SKILL_ALIASES = {
    "Admin": "administration",
    "Astrogation": "astro astrogator",
    "Carouse": "carousing",
    "Diplomat": "diplomacy",
    "Electronics": "elec electronic",
    "Engineer": "eng engineering",
    "Gambler": "gambling",
    "Gun Combat": "guncbt guncmbt",
    "Gunner": "gunnery",
    "Heavy Weapons": "hvywpns heavywpns hvyweapons heavyweapon",
    "Investigate": "investigation",
    JACK_OF_ALL_TRADES: "jot joat jackot jackoftrades jackoalltrades",
    "Leadership": "leader",
    "Mechanic": "mech mechanical mechanics",
    "Medic": "med medical medicine",
    "Melee": "meleecombat",
    "Navigation": "nav",
    "Persuade": "persuasion",
    "Pilot": "piloting",
    "Recon": "reconnaissance",
    "Vacc Suit": "vacc vacsuit vacuumsuit",
}
# The misspellings are ids in Foundry's mgt2e system.
_SPECIALITY_ALIASES = {
    "capital ships": "capitalship",
    "comms": "comm communications",
    "computers": "computer",
    "dexterity": "dex",
    "endurance": "end",
    "J-drive": "jumpdrive jump",
    "M-drive": "manoeuvredrive maneuverdrive manoeuvre maneuver",
    "linguistics": "linquistics",
    "psychology": "psycology",
    "portable": "manportable",
    "remote ops": "remoteoperations",
    "sensors": "sensor",
    "strength": "str",
    "track": "tracked",
    "veterinary": "vetinary",
    "wheel": "wheeled",
}


@lru_cache(maxsize=2048)
def key(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(character for character in folded(name) if character.isalnum())


@dataclass(frozen=True)
class SkillName:
    skill: str
    speciality: str = ""

    def __str__(self) -> str:
        return f"{self.skill} ({self.speciality})" if self.speciality else self.skill

    @property
    def keys(self) -> set[str]:
        """Every way to write the name in full."""
        skills = {key(self.skill), *_SKILL_ALIASES.get(self.skill, "").split()}
        return {skill + speciality for skill in skills for speciality in self.speciality_keys}

    @property
    def speciality_keys(self) -> set[str]:
        return {key(self.speciality), *_SPECIALITY_ALIASES.get(self.speciality, "").split()}

    def has_speciality_like(self, core: "SkillName") -> bool:
        """As "slug rifle" is like "slug", and "hover" like "hovercraft"."""
        own = key(self.speciality)
        pairs = (sorted((own, other), key=len) for other in core.speciality_keys)
        return self not in CORE and any(len(part) >= 4 and part in whole for part, whole in pairs)


CORE = tuple(
    SkillName(skill, speciality)
    for skill, specialities in _CORE.items()
    for speciality in dict.fromkeys(["", *specialities.split(", ")])
)
CORE_BY_KEY = {each: name for name in CORE for each in name.keys}


def understood(skill: str, speciality: str = "") -> SkillName:
    """The core spelling of a name. Whatever is not core stays as it was typed.

    The speciality may also come with the skill, in brackets or after a colon.
    """
    if not speciality and (both := re.fullmatch(r"([^(:]+)[(:]([^()]*)\)?", skill)):
        skill, speciality = both[1].strip(), both[2].strip()
    if whole := CORE_BY_KEY.get(key(skill + speciality)):
        return whole
    core = CORE_BY_KEY.get(key(skill))
    if core and core == CORE_BY_KEY.get(key(speciality)):  # As in Reconnaissance (Recon).
        return core
    return SkillName(core.skill if core and not core.speciality else skill, speciality)


def without_speciality(printed: str) -> str:
    return printed.partition(" (")[0]


def refuse_near_miss(typed: str) -> None:
    """A name may be a table's own skill, but not if it is a slip of the finger from a core one."""
    known = {x for name in CORE for x in name.speciality_keys} | CORE_BY_KEY.keys()
    near = get_close_matches(key(typed), CORE_BY_KEY, n=1, cutoff=0.8)
    if near and key(typed) not in known:
        raise Refusal(f"“{typed}” is not a core skill. Did you mean {CORE_BY_KEY[near[0]]}?")
