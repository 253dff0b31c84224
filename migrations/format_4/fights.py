"""Fights, and who in one made a roll."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.format_4 import sheets
from migrations.rewriting import value_of

_FIGHT = sa.text(
    "SELECT id, scene FROM scenes WHERE channel_id = :channel AND kind = 'fight'"
).bindparams(sa.bindparam("channel", type_=sa.BigInteger()))


def fight(data: Any) -> Any:
    """Each combatant kept the round in which it fell. The fight now lists who fell before this."""
    data["fallen"] = []
    for slot in data["slots"]:
        slot["sheet"] = slot["sheet"] and sheets.sheet(slot["sheet"])
        for each in slot["combatants"]:
            if each.pop("fell_in") != data["round"] and each["state"] == "down":
                data["fallen"].append(each["number"])
    return data


def wounds(data: Any) -> Any:
    """A row held one wound, and only what it took. That is taken to have been its damage."""
    origin = data.pop("origin")
    return {"origin": origin, "wounds": [data | {"harm": {"points": sum(data["lost"].values())}}]}


def combatants(channel_id: int) -> list[dict[str, Any]]:
    """Each combatant in a channel's fight: its `place` there, and its fields as a subject."""
    row = op.get_bind().execute(_FIGHT, {"channel": channel_id}).first()
    if row is None:
        return []
    return [
        {
            "place": (row.id, each["number"]),
            "player": slot["player"] | {"name": slot["player"]["name"] + copy},
            "character_id": slot["character_id"],
            "foe_id": row.id + (each["number"] << 22) if slot["sheet"] else None,
        }
        for slot in value_of(row.scene)["slots"]
        for each in slot["combatants"]
        for copy in [f" {each['copy']}" if slot["copies"] > 1 else ""]
    ]


def foe_id(channel_id: int, name: str) -> int | None:
    """The id of the foe with a name, by which format 3 knew it. A shared one is the first's."""
    foes = {x["player"]["name"]: x["foe_id"] for x in combatants(channel_id) if x["foe_id"]}
    found: int | None = foes.get(name) or foes.get(f"{name} 1")
    return found
