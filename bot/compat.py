"""Keeps every released Python name working after it has moved or been renamed.

Nothing else in the bot uses an old name. An import hook adds them to each module as it loads, so
no module is imported early for their sake.
"""

import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

MOVED_MODULES = {
    "bot.actions": "bot.models.actions",
    "bot.charts.studio": "bot.charts.worker",
    "bot.demo.stage": "bot.demo.server",
    "bot.demo.typing_in": "bot.demo.command_parser",
    "bot.entries": "bot.models.entries",
    "bot.flood": "bot.interactions.rate_limit",
    "bot.handlers": "bot.interactions.decorators",
    "bot.messages": "bot.interactions.replies",
    "bot.options": "bot.interactions.options",
    "bot.render": "bot.interactions.render",
    "bot.reply": "bot.interactions.responder",
    "bot.road": "bot.interactions.dispatch",
    "bot.scenes": "bot.models.scenes",
    "bot.settings": "bot.models.settings",
    "bot.store.copies": "bot.store.backup",
    "bot.store.people": "bot.store.user_data",
    "bot.store.schema": "bot.store.migrate",
    "bot.table": "bot.interactions.context",
}

# The modules that were broken up: the names in each new home. `old=new` is renamed.
SPLIT_MODULES = {
    "cogs.common": {},
    "cogs.common.chains": {
        "bot.play.traveller.chains": "MAX_CHAINS OPENED suggest_chains find open_chain show"
    },
    "cogs.common.check_options": {
        "bot.play.options": "LabelOption",
        "bot.play.traveller.options": "MAX_MODIFIER SKILL_LEVELS suggest_core_skills "
        "suggest_skills suggest_characteristics ModifierOption DifficultyOption BoonsOption "
        "BanesOption NpcModifierOption NpcBoonsOption NpcBanesOption TimeframeOption "
        "MethodOption Situation CheckOptions",
        "bot.play.traveller.tasks": "read_task read_rolled roll_lone",
        "rules.traveller.requests": "lump=flat_modifier",
    },
    "cogs.common.forms": {"bot.play.traveller.forms": "LEVEL_WANTED asks_dice from_form"},
    "cogs.common.picking": {"bot.play.picking": "Named=Candidate suggestions pick"},
    "cogs.common.secrecy": {
        "bot.play.options": "VisibilityOption ShareOption",
        "bot.play.publishing": "shown=deliver hiding_options gm_first=answer_gm_privately "
        "require_entered_dice not_theirs=gm_view_refusal view",
    },
    "cogs.common.sheets": {
        "bot.play.characters.actors": "owned suggest_characters CharacterOption acting "
        "drawn_in=register_player"
    },
    "cogs.common.thief_options": {
        "bot.play.delve.options": "LevelOption JobOptions ThiefOptions read_job read_attempt"
    },
    "cogs.common.timekeeping": {
        "bot.play.delve.timekeeping": "HOLD_LAPSES_AFTER STALE ATTEMPT_BEGUN dungeon save "
        "log_change announce stale save_passage log_ending news freed "
        "ready_to_move=release_holds moment=clock_view acts_next=users_to_mention"
    },
}

# By today's module: each old name, and its new one. `module:name` is one that now lives elsewhere.
RENAMED: dict[str, dict[str, str]] = {
    "bot.cards.card": {"Question": "FormField"},
    "bot.cards.clock": {"Moment": "ClockView"},
    "bot.cards.log": {
        "dm": "bot.cards.secrets:dm",
        "secrets": "bot.cards.secrets:secrets",
        "stats": "bot.cards.stats:stats",
        "verdict": "bot.cards.stats:verdict",
    },
    "bot.cards.settings": {
        "confirm_deletion": "bot.cards.privacy:confirm_deletion",
        "dms_closed": "bot.cards.seat:dms_closed",
        "seat": "bot.cards.seat:seat",
        "welcome": "bot.cards.seat:welcome",
    },
    "bot.charts.worker": {"Studio": "ChartWorker"},
    "bot.demo.server": {
        "Stage": "OfflineServer",
        "stage": "offline_server",
        "throwaway": "temporary_server",
    },
    "bot.interactions.context": {"Table": "Context"},
    "bot.interactions.decorators": {"Buttons": "ButtonRouter"},
    "bot.interactions.dispatch": {"Manner": "HandlerPolicy", "Road": "Dispatcher"},
    "bot.interactions.options": {"Declared": "DeclaredOption", "Signature": "HandlerOptions"},
    "bot.interactions.rate_limit": {"FloodGate": "RateLimiter"},
    "bot.interactions.responder": {"Answer": "Responder"},
    "bot.models.scenes": {"ThiefTask": "bot.models.thief_task:ThiefTask"},
    "bot.store.user_data": {
        "FORMER_PLAYER": "rules.player:FORMER_PLAYER",
        "NOBODY": "rules.player:NOBODY",
    },
}

# By today's module and class: each old method or attribute, and its new name.
RENAMED_MEMBERS: dict[str, dict[str, dict[str, str]]] = {
    "bot.client": {"Stardelve": {"road": "dispatcher"}},
    "bot.interactions.context": {
        "Context": {
            "away": "outside_server",
            "has_same_keeper": "has_same_gm",
            "keeper": "secret_owner",
            "require_same_keeper": "require_same_gm",
            "studio": "charts",
        }
    },
    "bot.interactions.dispatch": {
        "Dispatcher": {"studio": "charts", "table": "open_context", "travel": "dispatch"}
    },
}

# Each of today's parameters that had another name.
OLD_ARGUMENTS = {
    "ctx": "table",
    "_ctx": "_table",
    "view": "moment",
    "outside_server": "away",
    "charts": "studio",
    "policy": "manner",
}

# By today's module: the released functions that have one of those parameters.
TAKE_OLD_ARGUMENTS = {
    "bot.cards.clock": "card attempt_card",
    "bot.interactions.context": "Context.__init__",
    "bot.interactions.dispatch": "Dispatcher.dispatch",
    "cogs.ask": "Ask.roll Ask.roll_form Ask.close Ask.gm_view",
    "cogs.chain": "Chains.next_link Chains.link_form Chains.end_chain "
    "Chains.add_to_idle Chains.start_new Chains.gm_view",
    "cogs.character": "Characters.sheet_form",
    "cogs.check": "Checks.push Checks.retry Checks.chain Checks.gm_view",
    "cogs.gm": "Gm.older_secrets Gm.gm_view",
    "cogs.help": "Help.turn_page",
    "cogs.light": "Lights.new_torch",
    "cogs.log": "Log.older",
    "cogs.opposed": "Opposed.answer Opposed.answer_form Opposed.call_off Opposed.again",
    "cogs.privacy": "Privacy.forget Privacy.keep",
    "cogs.roll": "Roll.roll_again",
    "cogs.thief": "Thieves.carry_on Thieves.stop Thieves.resume_offered Thieves.roll_afresh",
    "cogs.turn": "Turns.next_turn Turns.rest_turn Turns.undo_change "
    "Turns.gm_view Turns.let_them_continue",
}


def install() -> None:
    """Make the old names importable."""
    sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    """Finds a moved module under its old path, and has old names added to the others."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED_MODULES:
            return ModuleSpec(name, _MovedModuleLoader())
        if name in SPLIT_MODULES:
            return ModuleSpec(name, _SplitModuleLoader(), is_package=not SPLIT_MODULES[name])
        if not any(name in each for each in (RENAMED, RENAMED_MEMBERS, TAKE_OLD_ARGUMENTS)):
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin)
        return spec


class _MovedModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(MOVED_MODULES[module.__name__])


class _SplitModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        for home, names in SPLIT_MODULES[module.__name__].items():
            for old, _, new in (name.partition("=") for name in names.split()):
                value = pkgutil.resolve_name(f"{home}:{new or old}")
                is_function = inspect.isfunction(value)
                setattr(module, old, _with_old_arguments(value) if is_function else value)


class _OldNamesLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for path in TAKE_OLD_ARGUMENTS.get(module.__name__, "").split():
            class_name, _, name = path.rpartition(".")
            owner = getattr(module, class_name) if class_name else module
            setattr(owner, name, _with_old_arguments(getattr(owner, name)))
        _add_old_names(module, RENAMED.get(module.__name__, {}))
        for class_name, members in RENAMED_MEMBERS.get(module.__name__, {}).items():
            for old, new in members.items():
                _add_old_member(getattr(module, class_name), old, new)


def _add_old_names(module: ModuleType, renamed: Mapping[str, str]) -> None:
    def look_up(name: str) -> Any:
        if name not in renamed:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        new = renamed[name]
        return pkgutil.resolve_name(new) if ":" in new else getattr(module, new)

    vars(module)["__getattr__"] = look_up


def _add_old_member(owner: type, old: str, new: str) -> None:
    forwarded = property(
        lambda self: getattr(self, new), lambda self, value: setattr(self, new, value)
    )
    setattr(owner, old, vars(owner).get(new, forwarded))


def _with_old_arguments(function: Callable[..., Any]) -> Any:
    signature = inspect.signature(function)
    old_names = {new: old for new, old in OLD_ARGUMENTS.items() if new in signature.parameters}
    new_names = {old: new for new, old in old_names.items()}

    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{new_names.get(name, name): x for name, x in kwargs.items()})

    async def call_and_await(*args: Any, **kwargs: Any) -> Any:
        return await call(*args, **kwargs)

    wrapper: Any = call_and_await if inspect.iscoroutinefunction(function) else call
    functools.update_wrapper(wrapper, function)
    wrapper.__signature__ = signature.replace(
        parameters=[
            x.replace(name=old_names.get(x.name, x.name)) for x in signature.parameters.values()
        ]
    )
    return wrapper
