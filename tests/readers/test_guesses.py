"""The guesses that a refused line is offered."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.readers.line.guesses import fits_its_sheets, guesses
from bot.readers.line.reading import read_line
from bot.readers.line.values import AttemptLine, Names
from bot.readers.sheets import typed
from rules.visibility import Visibility
from tests import newcomers

NAMES = {
    **newcomers.NAMES,
    "pilots": Names(
        party=[
            newcomers.ORLA,
            typed.read("Kit 777777 Pilot (small craft)-1, Pilot (spacecraft)-2").character,
        ]
    ),
    "ibo": Names(typed.read("Ibo 777777 Melee (blade)-2, Melee (unarmed)-1").character),
    "armed": Names(typed.read("Bo, fighter 2, sword 1d8").character),
    "horde": Names(None, [typed.read("Goblins: AC 6, HD 1-1, ML 7").character]),
    "shooting": replace(newcomers.NAMES["orla"], combatants=["Orla", "Ogre", "Thug 2", "Thug 3"]),
    "delving": replace(newcomers.NAMES["wren"], combatants=["Wren", "Ogre", "Orc 1", "Orc 2"]),
    "running": replace(newcomers.NAMES["gm"], combatants=["Orla", "Guard"]),
    "both": Names(newcomers.WREN, [newcomers.WREN, newcomers.ORLA], saved={"blaster": "3D"}),
}


@pytest.mark.parametrize(
    ("who", "text", "offered"),
    [
        ("orla", "stelth +1 10+ blind # the dock", ["Stealth +1 10+ blind # the dock"]),
        ("orla", "gun", ["autopistol", "Gun Combat"]),
        ("orla", "perception", ["Recon"]),
        ("orla", "recon blnd", ["recon blind"]),
        ("orla", "stelth privte +1", ["Stealth +1 private"]),
        ("orla", "2d6 blnd", ["2d6 blind"]),
        ("orla", "d20+1 listen pirvate", ["1d20+1 private # listen"]),
        ("orla", "sneak", ["Stealth"]),
        ("orla", "shoot boon", ["autopistol boon", "Gun Combat boon"]),
        ("orla", "first aid", ["Medic"]),
        ("orla", "stealth to sneak past the guard", ["Stealth # to sneak past the guard"]),
        ("orla", "stealth to the end private +1", ["Stealth +1 private # to the end"]),
        ("orla", "recon # the dock blind", ["recon blind # the dock"]),
        ("orla", "secret recon", ["recon private", "recon blind"]),
        ("orla", "2d6 gm only", ["2d6 private", "2d6 blind"]),
        ("orla", "blind 2d6+1", ["2d6+1 blind"]),
        ("orla", "pilot-2", ["pilot 2", "pilot -2"]),
        ("orla", "pilot 10", ["pilot 10+", "pilot +10", "pilot -10"]),
        ("orla", "pilot 2d6+1", ["pilot +1", "2d6+1 # pilot"]),
        ("orla", "stelth vs ogre +1", ["Stealth vs ogre: +1"]),
        ("orla", "xyzzy", []),
        ("ibo", "melee", ["Melee (blade)", "Melee (unarmed)"]),
        ("wren", "traps", ["Find Traps", "Remove Traps"]),
        ("wren", "find or remove treasure traps", ["Find Traps", "Remove Traps"]),
        ("both", "recon +1", ["Orla: recon +1"]),
        ("both", "blastr +2", ["blaster +2"]),
        ("armed", "swrod +1", ["sword +1"]),
        ("armed", "attack swrod", ["attack sword"]),
        ("armed", "save poisen", ["save poison"]),
        ("wren", "shoot the orc", ["bow # shoot the orc"]),
        ("gm", "wren save vs poison", ["Wren: save vs poison"]),
        ("orla", "shoot thug 1", ["autopistol # shoot thug 1", "Gun Combat # shoot thug 1"]),
        ("wren", "sword goblin 2 +1", ["sword +1 # goblin 2"]),
        ("horde", "goblin morale", ["Goblins: morale"]),
        ("gm", "olra: recon", ["Orla: recon"]),
        ("gm", "rumors", ["Rumours"]),
        ("orla", "gun combt", ["Gun Combat"]),
        ("wren", "open loks", ["Open Locks"]),
        ("orla", "stelth past guard 2", ["Stealth # past guard 2"]),
        ("orla", "privte 2d6", ["2d6 private"]),
        ("orla", "6x d20", ["6#d20", "6×d20"]),
        ("orla", "3d6 x6 blind # stats", ["6#3d6 blind # stats", "3d6×6 blind # stats"]),
        ("orla", "3d6x6", ["6#3d6", "3d6×6", "3d6!"]),
        ("orla", "d4, -d20", ["1d4, 1d20 dis", "1d4, -1d20"]),
        ("orla", "+d20", ["1d20 adv", "1d20"]),
        ("orla", "1d20/1d6", ["1d20, 1d6", "1d20//1d6"]),
        ("orla", "6d10>7", ["6#d10 > 7", "6d10 > 7"]),
        ("orla", "3d6 six times", ["6#3d6", "3d6 # six times"]),
        ("orla", "d20 under 14", ["1d20 <= 14", "1d20 # under 14"]),
        ("orla", "2d6 difficult", ["2d6 10+", "2d6 # difficult"]),
        ("gm", "d6 rumours", ["rumours", "1d6 # rumours"]),
        ("orla", "2d6+1 boon plus my pilot", ["pilot +1 boon", "3d6kh2+1 # plus my pilot"]),
        ("orla", "recon, only gm", ["recon, private", "recon, blind"]),
        ("orla", "str to lift the hatch", ["Athletics str # lift the hatch"]),
        ("gm", "3 goblins attack d20", ["3#d20 # 3 goblins attack"]),
        ("nobody", "flip a coin", ["1d2 # flip a coin"]),
        ("nobody", "save vs poison +1", ["d20 +1 # save poison"]),
        ("nobody", "help", []),
        ("nobody", "2d20 take highest", ["2d20 keep highest", "2d20 # take highest"]),
        ("nobody", "privte: 2d6", ["2d6 private"]),
        ("nobody", "2s6", ["2d6"]),
        ("nobody", "open locks 15%", ["d100 <= 15 # open locks", "open locks # 15%"]),
        ("orla", "mechanic, need a 9", ["mechanic, tn 9"]),
        ("wren", "d20+2 and d6 dmg", ["d20+2, d6 dmg"]),
        ("gm", "@Orla pilot 10+", ["Orla: pilot 10+"]),
        ("gm", "d6 no peeking", [f"1d6 {x}# no peeking" for x in ("private ", "blind ", "")]),
        ("orla", "recon dont show", [f"Recon {x}# dont show" for x in ("private ", "blind ", "")]),
        ("orla", "pilot dex 8 boon", ["pilot dex 8+ boon", "pilot dex score 8 boon"]),
        ("orla", "medic 6", ["medic 6+", "medic level 6"]),
        ("nobody", "1-100", ["1d100"]),
        ("nobody", "/gr d20", ["1d20 private", "1d20 blind"]),
        ("orla", "3d6 dmg +effect", ["3d6+effect # dmg", "3d6 # dmg +effect"]),
        ("wren", "save vs poisn", ["save poison"]),
        ("wren", "backstab the orc", ["backstab # backstab the orc"]),
        ("wren", "sneak attack +1", ["backstab +1"]),
        ("orla", "int to remember", ["int # to remember"]),
        ("armed", "sword damage +1", ["1d8+1 # sword damage"]),
        ("wren", "4d6 drop lowest 6 times", ["6#4d6 drop lowest"]),
        ("gm", "goblin morale 7", ["morale 7 # goblin"]),
        ("nobody", "pilot 1 dex +1", ["pilot 1 +1"]),
        ("orla", "goblin 2 damage 1d6+1", ["1d6+1 # goblin 2 damage"]),
        ("nobody", "stelth +1", ["Stealth 0 +1", "Stealth 1 +1", "Stealth unskilled +1"]),
        ("nobody", "opn locks", ["Open Locks"]),
        ("gm", "captain shoots Orla +1", []),
        ("gm", "guard shoots Orla +1", ["Guard: Gun Combat +1 # shoots Orla"]),
        ("shooting", "attack ogre", ["attack at ogre"]),
        ("shooting", "gun combat at thug 3", ["autopistol at thug 3"]),
        ("shooting", "gun combat slug thug 3 10+", ["autopistol 10+ at thug 3"]),
        ("shooting", "I shoot the ogre +1 blind # hip", ["autopistol +1 at ogre blind # hip"]),
        ("shooting", "pistol thug 2 dex", ["pistol dex at thug 2"]),
        ("shooting", "recon ogre", ["Recon # ogre"]),
        ("delving", "shoot the rope", ["bow # shoot the rope"]),
        ("delving", "attack ogre with my bow", ["attack bow at ogre"]),
        ("delving", "swrod orc 2 +1", ["sword +1 at orc 2"]),
        ("delving", "backstab the ogre", ["backstab at ogre"]),
        ("delving", "hit orcs", ["attack at orc"]),
        ("running", "guard attacks orla", ["Guard: attack at orla"]),
        ("orla", "jump +1 # gap", ["Athletics +1 # gap", "Engineer (J-drive) +1 # gap"]),
        ("orla", "jump it", ["Athletics # it", "Engineer (J-drive) # it"]),
        ("orla", "manoeuvre", ["Pilot", "Engineer (M-drive)"]),
        ("orla", "stealth vs track 1", ["stealth vs Survival 1", "stealth vs Drive (track) 1"]),
        ("pilots", "party: pilot", ["party: Pilot (small craft)", "party: Pilot (spacecraft)"]),
    ],
)
def test_what_is_offered(who, text, offered):
    assert guesses(text, NAMES[who]) == offered


@pytest.mark.parametrize(
    ("skills", "text"),
    [
        *(("Recon-1", x) for x in ("jump drive", "engineer jump", "j-drive # jump", "drive track")),
        ("Skills: Recon-1, Track-2", "track"),
    ],
)
def test_an_everyday_word_is_not_asked_about_where_it_can_mean_one_skill(skills, text):
    assert read_line(text, Names(typed.read(f"Ibo 777777 {skills}").character)).side.request.skill


def test_new_users_lines_are_understood_or_cured():
    verdicts = {row[1]: newcomers.verdict(*row) for row in newcomers.lines()}
    assert len(verdicts) >= 60 and Counter(verdicts.values())["uncured"] <= 3
    assert [text for text, verdict in verdicts.items() if verdict == "misread"] == []


@pytest.mark.parametrize(
    ("who", "text", "meant"),
    [
        ("wren", "roll initiative", "init"),
        ("wren", "a dex check", "dex"),
        ("wren", "make a save vs spells", "save spells"),
        ("wren", "poison save -1", "save poison -1"),
        ("wren", "use my bow", "short bow"),
        ("wren", "sword attack", "sword"),
        ("wren", "bow -1 at long range", "short bow -1"),
        ("orla", "pistol +1", "autopistol +1"),
    ],
)
def test_a_fights_lines_are_read_as_they_are_spoken(who, text, meant):
    assert newcomers.verdict(who, text, meant) == "understood"


WORDS = st.sampled_from(
    [
        *("stelth", "recon", "sneak", "to", "the", "guard", "orla", "vs", "for", "hard", "2d6"),
        *("+1", "10", "-2", "traps", "party", ":", "rumors", "(", "İ", "x4", "blastr", "end", "."),
    ]
)


@settings(max_examples=250)
@given(
    st.lists(WORDS, max_size=6),
    st.sampled_from(sorted(NAMES)),
    st.sampled_from([Visibility.PRIVATE, Visibility.BLIND]),
    st.integers(0, 7),
)
def test_every_guess_can_be_rolled_and_keeps_its_secrecy(words, who, secrecy, place):
    names = replace(NAMES[who], saved={"blaster": "3D"})
    if place == 7:
        offered = guesses(" ".join(words), names, secrecy)
    else:
        offered = guesses(" ".join([*words[:place], secrecy.value, *words[place:]]), names)
    assert len(offered) <= 3
    for line in (read_line(guess, names) for guess in offered):
        asks_level = isinstance(line, AttemptLine) and not names.active
        assert (asks_level or fits_its_sheets(line, names)) and line.visibility is secrecy
