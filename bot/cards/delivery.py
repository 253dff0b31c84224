"""What the bot says when an answer is slow, or cannot be given or shown."""

from dataclasses import replace

from bot.cards.card import Card, advice, note

# Each stands in place of "thinking" for as long as it takes to send the real answer.
ANSWERED_BELOW = Card(lines=["Answered below."], boxed=False)
ANSWERED_IN_PRIVATE = Card(lines=["Answered in private."], boxed=False)

OVERTAKEN = "-# There is a newer card below."

RESTARTING = note("I am restarting, so nothing was changed. Try again in a moment.")
RESTARTING_WHILE_SAVING = advice(
    "I had to restart while saving that. See /log show before you try again."
)
DATABASE_LOST = advice("I lost the database while saving that. See /log show before you try again.")
DATABASE_DOWN = note("I can't use my database just now, so nothing was changed. Try again soon.")
FAULT = note("That hit a fault in me, and nothing was changed. Please tell the bot's host.")
UNFINISHED = note("That is saved, but I could not finish the rest. Please tell the bot's host.")
FORM_TOO_LATE = note("I was too slow to open the form. Please try again.")
FORCED_PRIVATE = note(
    "Discord showed that to you alone, so the others have not seen it. "
    "It does so where you lack the Use External Apps or Send Messages permission."
)

NO_ATTACH_FILES = "I lack the Attach Files permission here, so there is no chart or file."
FILE_REFUSED = "Discord would not take the chart or file that goes with this."

_WHERE_TO_LOOK = (
    "Do not do it again; /log show has the result. "
    "Bring a card back with /turn show, or with /thief resume."
)


def without_file(card: Card, why: str) -> Card:
    """The card with a line of explanation in place of its file."""
    return replace(card, file=None, lines=[*card.lines, why])


def not_shown(saved: bool) -> Card:
    """Says that Discord refused an answer."""
    if saved:
        return advice(f"That is saved, but Discord would not show it. {_WHERE_TO_LOOK}")
    return note("Discord would not show my answer. Nothing was changed, so try again.")


def blocked(saved: bool) -> Card:
    """Says that AutoMod blocked an answer. It quotes nothing, or it would be blocked too."""
    why = "This server's AutoMod blocked my answer, most likely for a word in a name or a label."
    return advice(f"{why} It is saved even so. {_WHERE_TO_LOOK}" if saved else why)


def too_late(card: Card) -> Card:
    """A private answer, for the DM that brings it when Discord has said that the command failed."""
    saved = "Discord said that this failed, but it is saved. Do not do it again."
    return replace(card, lines=[*card.lines, saved], buttons=())
