"""The pages of /help."""

import math
from dataclasses import replace
from enum import Enum

from bot.cards.card import TAKE_SEAT, Button, Card
from bot.models.actions import ButtonId


class HelpAction(ButtonId):
    """The button that turns to a page."""

    HELP = "help.page"


class Topic(Enum):
    """A page of /help. Buttons carry a topic's place in this list, so a new one goes at the end."""

    START = "Start"
    CHECKS = "Checks"
    CHAINS = "Chains"
    OPPOSED = "Opposed"
    THIEF = "Thief"
    CLOCK = "Clock"
    ODDS = "Odds"
    CHARACTERS = "Characters"
    DICE = "Dice"
    GM = "GM"
    LOG = "Log"
    TABLES = "Tables"
    FIGHTS = "Fights"


# A title, then paragraphs. Whatever is in backticks and starts with a slash is run by a test.
PAGES = {
    Topic.START: (
        "Two games, one line each",
        "**Traveller**\n`/roll pilot 2 dex 9 10+`\nA check. With a sheet, the skill is enough:\n"
        "`/character add sheet:Orla 7A8696 Pilot-1, Recon-1, Stealth-2, Medic-0`\n`/roll pilot`",
        "**Old-school dungeons**\n`/roll listen`\nListen at a door. `/turn next` starts the clock, "
        "and its buttons run the rest of the delve.",
        "`/roll 2d6+1` rolls any dice. `/gm claim` takes the GM's seat, where the secrets go.",
    ),
    Topic.CHECKS: (
        "Traveller checks",
        "`/roll pilot` uses your sheet and the skill's usual characteristic. `/roll pilot int` "
        "names another.",
        "`/roll medic +1 difficult bane` takes its words in any order.\n"
        "`/roll medic 1d6 hours slower # the wound` takes its time, and has a label.\n"
        "`/roll pilot 2 dex 9` needs no sheet.",
        "`/roll recon private` is for you and the GM. With **blind**, only the GM sees it.",
        "**Again** repeats a check, and **Amend** corrects it with the same dice. After a failure, "
        "**Push** rolls once more at the risk of worse.",
        "`/roll 3D+effect private` adds the Effect of your latest check.\n"
        "`/check modifier:2 rolled:6 4` takes real dice.",
    ),
    Topic.CHAINS: (
        "Task chains",
        "`/roll pilot chain` rolls a link, which takes a modifier from the link before it. "
        "`/roll recon help` adds to what the next link gets. Anyone can press **Next link** or "
        "**Help** instead. `/roll recon new chain` starts another.",
        "`/chain undo` takes the last check back, and `/chain end` closes the chain.",
        "`/chain start name:Jump to Regina` names a chain, and can make it private or blind.",
    ),
    Topic.OPPOSED: (
        "Opposed checks",
        "`/roll stealth vs +1` is settled at once. The higher Effect wins.",
        "`/roll stealth vs guard x4: +1` rolls once against each of four.",
        "`/character add sheet:Guard 777777 Recon-1 npc:true` keeps a sheet, so that "
        "`/roll stealth vs guard: recon` can use it.",
        "**Oppose**, behind More, rolls against anyone's check. /opposed player challenges "
        "someone, and **Again** rolls the next round of a grapple.",
    ),
    Topic.THIEF: (
        "The Time Tax Thief",
        "Your chance is multiplied by your level, and the d100 sets the time: at 30% and level 3, "
        "1–30 takes one turn, 31–60 two and 61–90 three.",
        "`/character add sheet:Wren, thief 3`\n`/roll open locks` shows the GM alone. Each turn "
        "you press **Continue** or **Stop**, never knowing if it can be done. Stopping keeps "
        "your roll.",
        "`/roll climb -10 public` is rolled in the open. **Explore**, on the clock, offers all "
        "your skills, and `/thief table` lists your chances.",
    ),
    Topic.CLOCK: (
        "The dungeon clock",
        "`/light add kind:torch` burns for 6 turns, and a lantern for 24.\n"
        "`/timer add name:Potion turns:1d6+6 secret:true` tells only the GM how long.",
        "`/turn next` passes ten minutes. Lights burn, timers run, thieves work and monsters "
        "wander. After that, press **Next turn**.",
        "**Explore** has Listen, Search, Force a door and Rest, and so has the line: "
        "`/roll listen`. Rest one turn in six.",
    ),
    Topic.ODDS: (
        "Exact odds",
        "`/odds check modifier:1` shows what a boon, more time, a push or a retry would do.",
        "`/odds chain links:+1 8, 0 10 boon` takes each link's modifier and target.",
        "`/odds opposed modifier:1`, `/odds thief skill:Open Locks level:3` and `/odds table` do "
        "the rest. Only you see them, unless you add **share**.",
    ),
    Topic.CHARACTERS: (
        "Characters",
        "`/character add sheet:Durgan, dwarf 3, STR 16`\n"
        "`/character add sheet:Ibo 967C77 Gun Combat (slug)-2`",
        "Leave the sheet out to paste several lines. /character import reads Foundry exports and "
        "spreadsheets. If anything is misread, press **Edit**.",
        "`/character hurt points:5` and `/character heal points:5` track wounds. "
        "`/supplies change:torches +6` counts what you carry, and light and bows spend it.",
        "Your newest is active, and `/character use character:Durgan` picks another. "
        "`/party show` says where the game stands.",
    ),
    Topic.DICE: (
        "Any dice, with /roll",
        "`2d6+1` · `3D` · `2DD` · `d%` · `d66` · `1D x 10` · `(2d6+1)/2` · `2 in 6`",
        "Keep or drop: `4d6 drop lowest` · `3d6kl2`\nOne more die: `2d6 boon` · `d20+3 dis`",
        "Explode or reroll: `3d6!` · `2d8r1`\nAgainst a target: `2d6+1 8+` · `d20 <= 12`\n"
        "Several: `6#4d6kh3` · `1d20+2, 1d6`",
        "With a label: `fireball 6d6` · `2d6 # reaction +1`\nIn secret: `2d6 private`",
        "`/saved add name:pistol expression:3D-3` names any line, for `/roll pistol+4`.",
    ),
    Topic.GM: (
        "For the GM",
        "`/gm claim` takes this channel's seat, and its threads' too. Secrets come by DM, and "
        "wait behind **GM view** on the card, with **Undo** and **Fight**.",
        "Once your players have rolled here, you can roll for them: `/roll party: recon blind`, "
        "`/roll party: initiative`, `/roll party: search`, or one by name. With **private**, "
        "nobody sees a sign.",
        "`/ask skill:Recon` calls for a check from everyone.\n"
        "`/timer add name:The guard changes turns:4 hidden:true` plans an event.\n"
        "`/turn set time:9pm` and `/turn camp` keep the hour.\n"
        "`/settings set clock:gm` leaves each turn for you to pass or **Narrate**.",
        "`/settings show` lists the house rules. /gm add shares the seat, and /gm transfer hands "
        "it over.",
    ),
    Topic.LOG: (
        "The log and your data",
        "`/log note text:Jumped to Regina` adds a note. `/log show` has this channel's rolls, "
        "even one that Discord failed to show. `/log export` saves them, and `/log stats` judges "
        "the dice.",
        "`/privacy export` gives you what is stored about you, and `/privacy delete` removes it.",
    ),
    Topic.TABLES: (
        "Your random tables",
        "`/table add name:Cellars` opens a form. Paste a list, a Markdown table or spreadsheet "
        "cells as they are, or attach a file instead.",
        "`/roll cellars` rolls a row, with any dice in it. A row that says [[Treasure]] rolls "
        "that table too.",
        "`/table wandering table:Cellars` makes each encounter's DM say what has come, and "
        "`/turn encounter` brings one now.",
    ),
    Topic.FIGHTS: (
        "Fights",
        "`/fight foes:wolf x2, Hits 9, Armour 2, Melee-1, Bite 2D` starts one, and rolls "
        "initiative. The GM's sheets go by name, as in thug x3, boss. For B/X, give numbers as in "
        "goblin x7, AC 6, HD 1-1, ML 7.",
        "`/roll attack at wolf 2` attacks and wounds, and **Next** ends the turn. The GM presses "
        "**Attack** for the foes. **GM view** has their numbers and **End fight**.",
        "`/character add sheet:Bo, fighter 2, HP 11, AC 4, STR 13, sword 1d8`\n"
        "`/roll sword`, `/roll save poison`, `/roll str`, `/roll morale 8` and `/roll reaction +1` "
        "are B/X's rolls, in a fight or not.",
        "`/roll 1d6+1 at wolf 1` offers to wound, and `/roll 1d6+1 on bo` to heal. "
        "`/timer add name:Held on:wolf 1 rounds:3` marks a condition.",
    ),
}


def page(topic: Topic, offers_seat: bool = False) -> Card:
    """One topic, with a button for each of the others."""
    title, *paragraphs = PAGES[topic]
    others = [(number, each) for number, each in enumerate(Topic) if each is not topic]
    seat = [replace(TAKE_SEAT, primary=True)] if offers_seat and topic is Topic.START else []
    # Discord allows five rows, one of which may be the seat's.
    across = math.ceil(len(others) / 4)
    buttons = seat + [
        Button(each.value, HelpAction.HELP.id(number), row=len(seat) + place // across)
        for place, (number, each) in enumerate(others)
    ]
    return Card(title, ["\n\n".join(paragraphs)], buttons=buttons)
