"""Lines, dice and ways of looking that several tests of play share."""

import gzip
import json
import re

TRAP = "/thief secret skill:Remove Traps level:3"


AN_ENCOUNTER = [1, 3, 4, 1, 5, 3, 3]


ORLA = "/character add sheet:Orla 7A8696 Recon-1, Stealth-1"


def document(name, data):
    return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)


async def export(seat):
    return document(*(await seat("/privacy export")).whisper.files[0])


def as_players_see(game, shown):
    """A message as Discord holds it. Discord's ids, and row ids in buttons, differ by run."""
    stored = game.env.backend.get_message(shown.channel_id, shown.id)
    whole = repr((stored.content, stored.embeds, stored.components, shown.files, shown.pings))
    whole = re.sub(r"(?<![@\d])[0-9]{17,}", "ID", whole)
    return re.sub(r"((?:chain|opposed|ask)\.\w+):[0-9]+", r"\1", whole)


def view(game, seen):
    return [as_players_see(game, x) for x in seen if x.only_for != game.gm.id]


def forget_messages(game):
    """Keeps a hundred runs from slowing each other."""
    for messages in game.env.backend.messages.values():
        messages.clear()


async def secrets_of_every_kind(gm, alice):
    await alice("/check label:sneak visibility:blind")
    await alice("/timer add name:Potion turns:77 secret:true")
    await alice(TRAP, dice=[57])


def said(seen):
    """The text of every public message that an action made or changed."""
    return "\n".join(x.text for x in seen.publics)
