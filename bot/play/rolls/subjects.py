"""Who a roll is for, and whose words describe it. These are stored."""

from dataclasses import dataclass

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
    """What one person typed for someone else's check."""

    skill: str
    label: str
