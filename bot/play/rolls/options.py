"""The options that every game's rolls share."""

from typing import Annotated

from bot.interactions.options import Option
from rules.visibility import Visibility

VISIBILITY = Option(
    "Who sees it: everyone (public), you and the GM (private), or the GM alone (blind)",
    private_if=lambda sent: sent not in (None, Visibility.PUBLIC.value),
)
VisibilityOption = Annotated[Visibility, VISIBILITY]
ShareOption = Annotated[
    bool, Option("Show the channel, not just you", private_if=lambda share: not share)
]
LabelOption = Annotated[str, Option("What is being tried")]
