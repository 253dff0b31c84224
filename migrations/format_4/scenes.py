"""Chains, contests, calls, fights and unanswered questions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations.format_4 import checks, fights
from migrations.rewriting import Row, document, value_of

_SCENE = sa.text("SELECT scene FROM scenes WHERE id = :id").bindparams(
    sa.bindparam("id", type_=sa.BigInteger())
)


def changes(row: Row) -> Row:
    data = value_of(row["scene"])
    match row["kind"]:
        case "chain":
            data = _chain(data, row["interaction_id"])
        case "pending link":
            data = _pending_link(data)
        case "fight":
            data = fights.fight(data)
        case "wound":
            data = fights.wounds(data)
        case "refused sheet":
            answers = {"sheet": data.pop("text")}
            data |= {"answers": answers, "form": "npc sheet" if data.pop("npc") else "sheet"}
        case "refused table":
            answers = {
                "name": data.pop("name"),
                "rows": data.pop("text"),
                "column": data.pop("column"),
            }
            data |= {"answers": answers, "form": "table"}
    kind = "refused form" if row["kind"].startswith("refused") else row["kind"]
    return {"kind": kind, "scene": document(4, checks.upgraded(data, row["channel_id"]))}


def _chain(data: Any, last_used: int) -> Any:
    """Format 1's links had no origin. They take the numbers just under the first that is known."""
    steps = data["steps"]
    known = [step["origin"] for step in steps if step.get("origin")]
    first = min(known, default=last_used) - (len(steps) - len(known))
    for place, step in enumerate(steps):
        step["origin"] = step.get("origin") or first + place
        step["task"]["origin"] = step["task"].get("origin") or step["origin"]
    return data


def _pending_link(data: Any) -> Any:
    """Until format 3, a new chain for the link was as secret as the one that it might join."""
    if not data.get("visibility"):
        chain = op.get_bind().scalar(_SCENE, {"id": data["chain_id"]})
        data["visibility"] = value_of(chain)["visibility"] if chain else "private"
    return data
