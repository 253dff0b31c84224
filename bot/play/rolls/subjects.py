"""Who a roll is for, and whose words describe it. These are stored."""

from dataclasses import dataclass, replace
from typing import Self

from bot.cards.markdown import clip
from bot.interactions.context import Context
from bot.play.characters.actor import Actor
from rules.characters.damage import Condition
from rules.player import Player

THE_GM = "The GM"


@dataclass(frozen=True)
class RollSubject:
    """Who is trying what."""

    player: Player
    skill: str = ""
    label: str = ""
    character_id: int | None = None
    by_gm: bool = False
    """Whether the GM is rolling for a player."""
    skill_author_id: int | None = None
    """Who typed the skill, if it is in their own words and they are not the player."""
    label_author_id: int | None = None
    """Who typed the label, if they are not the player."""
    npc: bool = False
    """Whether it is one of the GM's own, or an opponent whom its challenger plays."""
    from_seat: bool = False
    """Whether it is one of a co-GM's own."""
    foe_id: int | None = None
    condition: Condition | None = None
    """What damage had done to them when they rolled."""

    @classmethod
    def of(cls, ctx: Context, actor: Actor, is_npc: bool = False) -> Self:
        """An actor for whom the caller rolls."""
        return cls(
            actor.player,
            character_id=actor.character_id,
            by_gm=actor.by_gm,
            npc=(ctx.is_gm or is_npc) and not actor.by_gm,
            from_seat=ctx.is_co_gm and not actor.by_gm,
            foe_id=actor.foe_id,
            condition=actor.condition,
        )

    def labelled(self, ctx: Context, label: str) -> Self:
        """The subject with a label that the caller typed."""
        is_anothers = label and self.player.user_id != ctx.user.user_id
        return replace(self, label=label, label_author_id=ctx.user.user_id if is_anothers else None)

    def with_skill(self, ctx: Context, skill: str, is_listed: bool) -> Self:
        """The subject with a skill that the caller typed, in their own words unless listed."""
        is_anothers = skill and not is_listed and self.player.user_id != ctx.user.user_id
        return replace(self, skill=skill, skill_author_id=ctx.user.user_id if is_anothers else None)

    @property
    def id(self) -> int | None:
        """`Actor.id`."""
        return self.character_id or self.foe_id

    def name(self, longest: int) -> str:
        """Their name, which says so if they are unconscious, dead or down."""
        name = clip(self.player.name, longest)
        return f"{name} ({self.condition.value})" if self.condition else name

    def seen(self, with_skill: bool = False) -> "RollSubject":
        """What the table may see of a blind roll: no NPC, and no label of the GM's.

        The skill is for a roll that has just been typed, since it may be amended in secret later.
        """
        if self.npc:
            return RollSubject(Player(self.player.user_id, THE_GM), npc=True)
        label = self.label if self.label_author_id is None else ""
        return RollSubject(self.player, self.skill if with_skill else "", label, by_gm=self.by_gm)

    @property
    def authors(self) -> list[int]:
        """The other people whose words are here."""
        return sorted({x for x in (self.skill_author_id, self.label_author_id) if x is not None})

    def words_of(self, author: int) -> "Words":
        """The skill and the label, as far as this other person typed them."""
        return Words(
            self.skill if self.skill_author_id == author else "",
            self.label if self.label_author_id == author else "",
        )


@dataclass(frozen=True)
class Words:
    """What one person typed for someone else's roll."""

    skill: str
    label: str
