"""B/X attacks, of which format 3 kept only the totals, become rolls like any other."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.format_4 import fights
from migrations.rewriting import Row, document, value_of

_ASCENDING_BASE = 19
_ADD_SCENE = sa.text(
    "INSERT INTO scenes (id, channel_id, kind, revision, interaction_id, scene)"
    " VALUES (:id, :channel, 'old-school group', 0, :origin, :scene) ON CONFLICT (id) DO NOTHING"
).bindparams(*(sa.bindparam(x, type_=sa.BigInteger()) for x in ("id", "channel", "origin")))


def changes(row: Row) -> Row:
    """A lone attack stays in its entry. Several become a group, which the entry names."""
    present = {x.pop("place"): x for x in fights.combatants(row["channel_id"])}
    rolls = [_roll(row, present, *each) for each in value_of(row["again"])["each"]]
    if len(rolls) == 1:
        return {"again": document(4, rolls[0])}
    group = {
        "player": {"user_id": 0 if row["by_gm"] else row["user_id"], "name": "The GM"},
        "origin": row["interaction_id"],
        "rolls": rolls,
        "visibility": row["visibility"],
        "gm_id": row["gm_id"],
    }
    scene_id = row["interaction_id"]
    values = {"channel": row["channel_id"], "origin": scene_id, "scene": document(4, group)}
    while not op.get_bind().execute(_ADD_SCENE, values | {"id": scene_id}).rowcount:
        scene_id += 1
    return {"again": document(4, scene_id), "scene_id": scene_id}


def _roll(row: Row, present: dict[Any, Any], in_fight: Any, attack: Any) -> Any:
    """A roll that hits the same AC for the same damage, with its modifiers in its THAC0."""
    unknown = {"player": {"user_id": row["user_id"], "name": "Attacker"}}
    subject = present.get((in_fight["scene_id"], in_fight["attacker"]), unknown)
    is_foe = bool(subject.get("foe_id"))
    if not row["by_gm"]:
        subject = subject | {"player": subject["player"] | {"user_id": row["user_id"]}}
    faces, added = attack["damage_faces"], attack["damage"] - sum(attack["damage_faces"])
    throw = {
        "request": {"kind": "attack"},
        "number": _ASCENDING_BASE - (attack["total"] - attack["face"]),
        "damage": {"dice": len(faces), "sides": value_of(row["thrown"])[-1][0]},
        "to_damage": [{"name": "modifier", "value": added}] if added else [],
    }
    marks = {"skill": "Attack", "npc": is_foe, "by_gm": row["by_gm"], "from_seat": row["from_seat"]}
    task = {"subject": subject | marks, "throw": throw, "origin": row["interaction_id"]}
    return {"task": task | {"in_fight": in_fight}, "faces": [attack["face"]], "damage_faces": faces}
