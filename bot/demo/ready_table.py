"""The table that the page opens on, and the things to try there."""

from dataclasses import dataclass

from bot.demo.server import GM


@dataclass(frozen=True)
class Example:
    """Something to try at one click: who types which command, and what to look for."""

    title: str
    person: str
    line: str
    note: str


_WANDERING_MONSTERS = """\
1 Lamp-eating moths (2d6), drawn to the torch
2 Goblin surveyors (1d4+1), arguing over a map
3 A cellar toad as big as a cart
4 Skeletons (1d6), still sweeping the halls
5 Rival delvers (1d3+1), lost and hungry
6 Rats (3d6), running from something"""

# Lines of the text demo. The page does not show their answers.
SETUP = (
    "as Alice",
    "/character add sheet:Orla Venn 7A8696 Pilot-2, Recon-1, Stealth-1, Gun Combat-1, "
    "Autopistol 3D-3, Cloth armour (+5)",
    "as Bob",
    "/character add sheet:Kesh Adair 868B97 Engineer-2, Medic-1, Recon-0",
    "/character add sheet:Wren, thief 3",
    "/supplies change:torches 2, rations 3",
    "/light add kind:torch",
    "as GM",
    "/character add sheet:Guard 877666 Recon-1, Melee-1, Club 2D, Armour 2",
    "/table add name:Old Keep",
    f"fill rows:{_WANDERING_MONSTERS}",
    "/table wandering table:Old Keep",
)

INTRODUCTIONS = {
    "Alice": "Alice plays Orla Venn, a Traveller who flies, scouts and sneaks.",
    "Bob": "Bob plays Wren, a level 3 thief with a torch. He also has a Traveller, Kesh Adair.",
    GM: "The GM has a Guard's sheet and a table of wandering monsters, and gets the secrets by DM.",
}

EXAMPLES = (
    Example(
        "Roll a check",
        "Alice",
        "/roll pilot +1 10+ boon",
        "Her sheet gives the skill and the characteristic. Type /roll to write your own.",
    ),
    Example(
        "Pick a lock",
        "Bob",
        "/roll open locks",
        "The GM's DM says how it will end. Bob must choose whether to keep trying.",
    ),
    Example(
        "Roll in secret",
        GM,
        "/roll party: recon blind",
        "The players see that something was rolled. Only the GM gets the results.",
    ),
    Example(
        "Pass a turn",
        GM,
        "/turn next",
        "Torches burn and monsters wander. From here on, the buttons do it all.",
    ),
    Example(
        "Meet a monster",
        GM,
        "/turn encounter",
        "The GM's own table says what has come, and how many.",
    ),
    Example(
        "Sneak past guards",
        GM,
        "/roll orla: stealth vs guard x4: recon",
        "Orla rolls once, and each guard rolls against her.",
    ),
    Example(
        "Start a fight",
        GM,
        "/fight foes:guard x4",
        "Alice types /roll autopistol at guard 2. On their turn, the GM presses Attack.",
    ),
    Example(
        "Paste a stat block",
        GM,
        "/character add npc:true sheet:Cellar Toad: AC 7 [12], HD 2+2, Att 1 × bite (1d4+1), "
        "Save F1, ML 6, MV 90'",
        "The card says what was understood and what was left out. /fight takes one too.",
    ),
    Example(
        "Light the last torch",
        "Bob",
        "/light add kind:torch",
        "It comes out of Wren's pack. /odds thief gives the chance that a lock outlasts the light.",
    ),
    Example(
        "See the odds",
        "Alice",
        "/odds check modifier:1",
        "These chances are exact, and only Alice sees them.",
    ),
    Example("Help", "Alice", "/help", "Click a command there to put it in the box."),
)
