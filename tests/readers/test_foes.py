"""How a list of foes is split into creatures, and what is kept from becoming a name."""

import pytest

from bot.readers.sheets.foes import read_foes
from rules.errors import Refusal

HOUND = (
    "Mire Hound: AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), MV 120' (40'), ML 8, AL Neutral, "
    "XP 20, NA 1d6 (2d6), TT C"
)
PAGE = """# Toad, Cinder

Squat, sooty, patient things that sit in cold hearths.

| Armour Class | -1 [20] |
| --- | --- |
| Hit Dice | 3* (13hp) |
| Attacks | 1 × bite (1d8) |
| Morale | 8 (10 at home) |

- **Gulp:** Whoever is swallowed takes 2d6 damage.
- **Mother:** One in ten is huge (AC 2, HD 6, 30 hit points).
"""


def read(text):
    return read_foes(text, ["Thug", "Sword Master", "Sentry", "Valkyrie", "Twins"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thug x3, boss", "Thug 3, Boss 1"),
        ("3 thugs; 2x dog, rat ×4, bat*2, imps (3),", "Thug 3, Dog 2, Rat 4, Bat 2, Imp 3"),
        ("captain, medic, pilot", "Captain 1, Medic 1, Pilot 1"),
        ("seven goblins", "Goblin 7"),
        ("1 goblins, orcs x2, 3 Lizard Men", "Goblin 1, Orc 2, Lizard Man 3"),
        ("2 knights of chaos, Cyclops x2, Jones", "Knight of chaos 2, Cyclops 2, Jones 1"),
        ("2 valkyries, twins x2, s x2", "Valkyrie 2, Twins 2, S 2"),
        ("One Eye, AC 5", "One Eye 1"),
        ("orc 1, orc 2", "Orc 1 1, Orc 2 1"),
        ("Dust Sentry x2, AC 5, HD 3, MV 90' (30'), ML 11", "Dust Sentry 2"),
        ("thug x3, STR 9, DEX 8, END 7", "Thug 3"),
        ("boss 9A8777, aide 777777", "Boss 1, Aide 1"),
        ("ogre, AC 5, 19 hit points", "Ogre 1"),
        ("wolf x2, 9 Hits, Armour 2", "Wolf 2"),
        ("goblin x7, spear, AC 6, HD 1-1, 2 daggers, chaotic, ML 7", "Goblin 7"),
        ("orc x2 club 1d6", "Orc 2"),
        ("orc x2 AC 6, ogre: HD 4+1", "Orc 2, Ogre 1"),
        ("orc, HD 1, ogre, AC 5, HD 4, 2 wolves", "Orc 1, Ogre 1, Wolf 2"),
        ("orc, HD 1, sword master, 2 sentries", "Orc 1, Sword master 1, Sentry 2"),
        ("orc, HD 1, Att 1 × club (1d6), 1 × sneer, ML 7, Gear: 3 ropes, 2 hats", "Orc 1"),
        ("thug x3, boss, they have the key to the vault", "Thug 3, Boss 1"),
        ("Bo, fighter 3, AC 5, hp 12", "Bo 1"),
        ("6 kobolds (AC 7, HD 1/2, hp 3, #AT 1, D 1-4, MV (40'), Save NM, ML 6)", "Kobold 6"),
        ("Orc: AC 6, HD 1.\nOgre: AC 5, HD 4.", "Orc 1, Ogre 1"),
        ("Name,AC,HD\nOrc,6,1\nOgre,5,4", "Orc 1, Ogre 1"),
        ("Dust Devil\nWhirling clouds of grit\nAC 2\nHD 4\nTHAC0 By HD", "Dust Devil 1"),
        ("Robber Fly: AC 6, HD 2", "Robber Fly 1"),
        ("Slug, Hit Dice: 9, 12 gp each, 2 rounds away", "Slug 1"),
        ("3 orcs with the stolen key", "Orc 3"),
        ("imp, AC 5; Animated Sword, AC 2", "Imp 1, Animated Sword 1"),
        (HOUND, "Mire Hound 1"),
        (PAGE, "Toad, Cinder 1"),
        (f"{PAGE}\n{HOUND}", "Toad, Cinder 1, Mire Hound 1"),
    ],
)
def test_who_is_listed(text, expected):
    assert ", ".join(f"{x.name} {x.count}" for x in read(text)) == expected


def test_a_pages_description_gives_the_creature_nothing():
    toad = read(PAGE)[0].reading.character
    assert (toad.armour_class, toad.hit_points, toad.morale) == (-1, None, 8)
    assert [x.name for x in toad.weapons] == ["bite"]


def test_what_is_left_out_is_offered_only_if_it_could_be_a_name():
    (goblins,) = read("goblin x7, AC 6, spear, ML 15, ogre, MV 60'")
    assert set(goblins.left_out) == {"spear", "ML 15", "ogre", "MV 60'"}
    assert goblins.maybe_names == ("ogre",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",", "no foes"),
        ("AC 6", "A name comes first"),
        ("thug x0", "1 to 40"),
        ("thug x41", "1 to 40"),
        ("x3", "can't read"),
        ("2d6 rats", "can't read"),
        ("ogre regenerates 3, AC 5", "can't read"),
        ("a" * 80, "56 characters"),
        ("rat, " * 900, "4,000 characters"),
        ("lurker (hidden), AC 6, HD 2", "when it shows itself"),
        ("thug, lurker, invisible", "when it shows itself"),
        ("lurker hiding above, AC 6", "when it shows itself"),
        (
            "Imp Small, red, nasty things that crave the flesh of cats. AC 6 HD 2",
            "from the description",
        ),
    ],
)
def test_a_list_that_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
