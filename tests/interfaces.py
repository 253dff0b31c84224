"""The commands, options and buttons that the bot offers."""

from bot.demo import command_parser
from bot.models.actions import ButtonId


def button_ids():
    """Every button and form of the bot's own, in whichever enum."""
    ours = [x for x in ButtonId.__subclasses__() if x.__module__.startswith("bot.")]
    return {action for kind in ours for action in kind}


def interfaces(commands):
    """What a release promises: each option's type and choices, and each button's id."""
    options = {
        f"/{name} {x['name']}": [x["type"], *(choice["value"] for choice in x.get("choices", ()))]
        for name, leaf in command_parser.leaves(commands)
        for x in leaf["options"]
    }
    names = [f"/{name}" for name, _ in command_parser.leaves(commands)]
    return {
        name: [] for name in (*names, *(action.value for action in sorted(button_ids(), key=str)))
    } | options
