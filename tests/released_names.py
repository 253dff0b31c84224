"""Pins the Python names that a release supports: `python -m tests.released_names NUMBER`.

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

import rules

DATA = Path(__file__).parent / "data"
FOR_A_COG = (
    *("bot.cards.card", "bot.models.actions", "bot.models.entries", "bot.store.scenes"),
    *(f"bot.interactions.{x}" for x in ("context", "decorators", "options", "replies")),
)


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


def names_in(module_name, only=None):
    module = importlib.import_module(module_name)
    for name, node in defined(ast.parse(Path(module.__file__).read_bytes()).body):
        if only is not None and name not in only:
            continue
        value = getattr(module, name)
        is_definition = isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)
        yield f"{module_name}:{name}", parameters(value) if is_definition else None
        for member, part in defined(node.body) if isinstance(node, ast.ClassDef) else ():
            is_field = isinstance(part, ast.AnnAssign) and dataclasses.is_dataclass(value)
            found = None if is_field else getattr(value, member, None)
            yield f"{module_name}:{name}.{member}", parameters(found) if callable(found) else None


def supported():
    in_rules = [x.name for x in pkgutil.walk_packages(rules.__path__, "rules.")]
    found = {path: x for module in (*in_rules, *FOR_A_COG) for path, x in names_in(module)}
    return found | dict(names_in("bot.client", only=["Stardelve"]))


if __name__ == "__main__":
    lines = ",\n".join(f" {json.dumps(path)}: {json.dumps(x)}" for path, x in supported().items())
    (DATA / f"python-names-{sys.argv[1]}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
