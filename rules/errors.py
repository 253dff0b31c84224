"""The errors that a user is meant to read."""


class Refusal(Exception):
    """What was asked cannot be done. The message is plain text: the cause, then what to do."""


class Unreadable(Refusal):
    """A refusal that can point at the character where reading `text` went wrong."""

    def __init__(self, message: str, text: str, position: int) -> None:
        super().__init__(message)
        self.text = text
        self.position = position
