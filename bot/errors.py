"""Trouble that is for whoever hosts the bot, not for a player."""


class SetupError(Exception):
    """The bot cannot run as it is set up. The message says why, and what to do."""

    @classmethod
    def missing_extra(cls, feature: str, extra: str) -> "SetupError":
        return cls(
            f"{feature} needs the {extra} extra: in Stardelve's folder, run "
            f'pip install ".[{extra}]", or uv tool install --force ".[{extra}]" '
            f"(or scripts/setup {extra}, if you use scripts/run)."
        )
