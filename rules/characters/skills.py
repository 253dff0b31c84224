"""Traveller's core skills, and the names that people call them by."""

from dataclasses import dataclass
from functools import lru_cache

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
    "Vacc Suit": "vacc vacsuit vacuumsuit",
}
_SPECIALITY_ALIASES = {
    "capital ships": "capitalship",
    "comms": "comm communications",
    "computers": "computer",
    "dexterity": "dex",
    "endurance": "end",
    "J-drive": "jumpdrive",
    "M-drive": "manoeuvredrive maneuverdrive",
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


CORE = tuple(
    SkillName(skill, speciality)
    for skill, specialities in _CORE.items()
    for speciality in dict.fromkeys(["", *specialities.split(", ")])
)
CORE_BY_KEY = {each: name for name in CORE for each in name.keys}


def understood(skill: str, speciality: str = "") -> SkillName:
    """The core spelling of a name. Whatever is not core stays as it was typed."""
    if whole := CORE_BY_KEY.get(key(skill + speciality)):
        return whole
    core = CORE_BY_KEY.get(key(skill))
    return SkillName(core.skill if core and not core.speciality else skill, speciality)
