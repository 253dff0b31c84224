"""The fights that `tests/twin_tour.py` plays, against foes who share only a name and a number.

Their numbers and dice are chosen to come to the same in all that the table is meant to see: the
initiative, a hit or a miss, the damage that a character takes, and "hurt" or "down".
"""

from tests.twin_tour import alice, bob, either, gm, only_in, refused

TRAVELLER_FOES = (
    "Brute FAF999 Melee (bludgeon)-1, Club 1D+1, Armour 1, 2 rations",
    "Brute, Hits 90, Gun Combat (energy)-4, Stunner 3D AP 1 Stun Auto 2, Magazine 7/9, Armour 4, "
    "Reflec (+10 vs lasers), 7 torches",
)
OLD_SCHOOL_FOES = (
    "Brute: STR 9, INT 4, WIS 5, DEX 6, CON 7, CHA 8, AC 7, HD 3+1, hp 60, THAC0 5, Save F1, ML 9, "
    "Loyalty 8, NA 1d6, Att claw (1d6 + poison), Listen 2 in 6, 6 torches",
    "Brute, dwarf fighter 5, STR 13, INT 14, WIS 15, DEX 11, CON 16, CHA 17, AC 4, HP 90, "
    "THAC0 2, Save D9, ML 5, Loyalty 4, crossbow +1 (1d4), 9 bolts",
)
# The foes' dice. Their modifiers make up the difference.
FOES = (4, 3)
OPEN = (4, 4)

TRAVELLER_FIGHT = (
    gm("/gm claim"),
    alice(
        "/character add sheet:Orla FAF696 Gun Combat-1, Medic-3, Rifle 1D+4, Magazine 2, Armour 8"
    ),
    gm(f"/character add npc:true sheet:{either(*TRAVELLER_FOES)}"),
    gm("/fight foes:brut x2"),
    gm("fight.foes", "Use", faces=OPEN, first=([5, 5, 3, 4], [5, 5, 4, 4])),
    alice("/roll rifle at brute 1", faces=OPEN),
    refused(alice("fight.dodge")),
    alice("amend.open"),
    alice("amend.form", modifier="+1"),
    *only_in(1, gm("/roll orla: rifle private")),
    alice("/roll rifle", faces=OPEN),
    alice("fight.aim", "Brute 2"),
    refused(alice("/roll rifle")),
    alice("fight.reload"),
    gm("/character hurt points:{n} character:brute 1"),
    alice("fight.next"),
    gm("fight.strike", faces=FOES),
    gm("group.gm"),
    alice("fight.dodge"),
    gm("fight.which"),
    gm("fight.back"),
    alice("/roll rifle blind", faces=(4, 6)),
    gm("fight.apply"),
    gm("fight.targets"),
    gm("fight.cover"),
    gm("fight.coverform", number="1"),
    gm("fight.hit", "Brute 1"),
    alice("/roll medic on orla", faces=OPEN),
    alice("fight.heal"),
    bob("/character add sheet:Kesh 777777 Recon-0"),
    # A tie with the foes would go to the higher DEX, which the order then shows.
    bob("fight.join", faces=(3, 3)),
    gm("fight.gm"),
    gm("fight.whom"),
    gm("fight.remove", "Brute 2"),
    *(alice("/fight"), alice("/party show"), refused(alice("/character show character:brute"))),
    gm("fight.gm"),
    gm("fight.end"),
    gm("fight.resume"),
)

OLD_SCHOOL_FIGHT = (
    gm("/gm claim"),
    alice("/character add sheet:Wren, fighter 3, HP 30, AC 9, AB +15, sword 1d8"),
    bob("/character add sheet:Hale, fighter 2, HP 30, AC 9"),
    gm(f"/character add npc:true sheet:{either(*OLD_SCHOOL_FOES)}"),
    gm("/table add name:Vermin"),
    gm("table.form", rows="{row} with {label}\n" * 2),
    gm("/table wandering table:Vermin"),
    gm("/turn encounter", faces=(3, 6)),
    gm("turn.start"),
    gm("fight.addform", foes="brut x2"),
    gm("fight.foesin", "Use"),
    alice("/roll sword at brute 1", faces=OPEN),
    gm("fight.strike"),
    gm("fight.strikeform", targets="Wren", faces=(4, 3)),
    gm("/roll brute 1: save wands +20", faces=FOES),
    gm("fight.gm"),
    gm("fight.morale", faces=(2, 5)),
    alice("/roll 1d6+1 at brute 2"),
    alice("fight.hurt"),
    gm("fight.add"),
    gm("fight.addform", foes="Imp: HD {n}, NA <1d6|1d4+1>, {label}, Stranger"),
    gm("fight.leftout", "Add Stranger"),
    gm("fight.gm"),
    gm("fight.number", faces=(3, 2)),
    alice("/roll sword at stranger", faces=OPEN),
    gm("fight.apply"),
    gm("fight.defence", number="{n}"),
    gm("/timer add name:Held on:brute 1 turns:{target} secret:true"),
    gm("fight.next"),
    alice("/fight"),
)
