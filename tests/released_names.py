"""Pins the names that each `__all__` lists: `python -m tests.released_names NUMBER`.

Each is `module:name`, with its parameters if it has any. `=` marks a keyword-only one, and `?` a
default. Never remake an earlier release's file.
"""

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil
import sys
from enum import Enum
from pathlib import Path

import bot
import rules
from bot.demo import command_parser
from bot.models.actions import ButtonId

DATA = Path(__file__).parent / "data"


def parameters(value):
    is_call = inspect.isfunction(inspect.unwrap(value)) or inspect.ismethod(value)
    if not (is_call or (inspect.isclass(value) and "__init__" in vars(value))):
        return None
    if inspect.isclass(value) and issubclass(value, Enum):
        return None
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "="}
    return [
        f"{marks.get(x.kind.name, '')}{x.name}{'' if x.default is x.empty else '?'}"
        for x in inspect.signature(value).parameters.values()
    ]


def defined(body):
    """The public names that these statements of a module or a class define."""
    for node in body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        for target in targets:
            name = getattr(target, "id", None) or getattr(target, "name", "_")
            if not name.startswith("_"):
                yield name, node


def names_in(module_name):
    module = importlib.import_module(module_name)
    for name, node in defined(ast.parse(Path(module.__file__).read_bytes()).body):
        if name not in getattr(module, "__all__", ()):
            continue
        value = getattr(module, name)
        is_definition = isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
        yield f"{module_name}:{name}", parameters(value) if is_definition else None
        for member, part in defined(node.body) if isinstance(node, ast.ClassDef) else ():
            is_field = isinstance(part, ast.AnnAssign) and dataclasses.is_dataclass(value)
            found = None if is_field else getattr(value, member, None)
            yield f"{module_name}:{name}.{member}", parameters(found) if callable(found) else None


def supported():
    modules = [
        x.name for p in (bot, rules) for x in pkgutil.walk_packages(p.__path__, f"{p.__name__}.")
    ]
    return {path: found for module in modules for path, found in names_in(module)}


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


if __name__ == "__main__":
    lines = ",\n".join(f" {json.dumps(path)}: {json.dumps(x)}" for path, x in supported().items())
    (DATA / f"python-names-{sys.argv[1]}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
