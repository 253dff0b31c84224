"""The host's configuration: a TOML file, and environment variables that win over it."""

import json
import os
import re
import tomllib
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import SetupError
from bot.readers.files import decode
from bot.store.engine import Database
from rules.errors import Refusal

PREFIX = "STARDELVE_"
FILE_NAME = "config.toml"


class Config(BaseSettings):
    """The host's settings. config.example.toml says what each key means."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    token: SecretStr = SecretStr("")
    database_url: str = Field(default="", repr=False)
    log_days: int = Field(default=90, ge=1, le=36500)
    commands_per_minute: int = Field(default=120, ge=0)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = Field(default=None, min_length=1)

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        """Let the environment win over the file, whose values arrive as arguments."""
        return sources["env_settings"], sources["init_settings"]

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: object) -> object:
        return bare_token(token) if isinstance(token, str) else token

    @field_validator("log_days", "commands_per_minute", "shard_count", mode="before")
    @classmethod
    def _not_a_switch(cls, number: object) -> object:
        if isinstance(number, bool):
            raise ValueError("it takes a number, not true or false")
        return number

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _as_list(cls, ids: object) -> object:
        return re.findall(r"[^\s,\[\]]+", ids) if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids or []
        if len(set(ids) & set(range(self.shard_count or 0))) != len(ids):
            raise ValueError("shard_ids must be different numbers below shard_count")
        return self


def bare_token(pasted: str) -> str:
    """The token without the quotes, spaces or "Bot " that may have been copied with it."""
    token = pasted.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]*", token):
        raise SetupError("The token holds a space or an odd character: copy it again.")
    return token


def locate(given: Path | None) -> Path:
    """The file in use, or the place for a new one: beside the example, or in the user's folder."""
    if given:
        return given
    here = Path(FILE_NAME).absolute()
    users = platformdirs.user_config_path("stardelve", appauthor=False) / FILE_NAME
    if here.exists() or (here.with_name("config.example.toml").exists() and not users.exists()):
        return here
    return users


def load(path: Path) -> Config:
    """The settings in the file, if it exists, and the environment. A mistake is a `SetupError`."""
    values = _read_file(path) if path.exists() else {}
    keys = list(Config.model_fields)
    for name in values.keys() - keys:
        near = get_close_matches(name.lower(), keys, n=1)
        hint = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(keys)}."
        raise SetupError(f"{path} has an unknown key, {name}: {hint}")
    # Only near misses, since a container's host may set other names with our prefix.
    for variable in os.environ:
        name = variable.removeprefix(PREFIX).lower()
        misspelt = variable.startswith(PREFIX) and name not in keys
        if misspelt and (near := get_close_matches(name, keys, n=1, cutoff=0.75)):
            raise SetupError(
                f"{variable} is not a setting: did you mean {PREFIX}{near[0].upper()}?"
            )
    try:
        return Config(**values)
    except ValidationError as error:
        # Never the error's own text, which quotes the value, and that may be the token.
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        where = f"{first['loc'][0]} is wrong" if first["loc"] else "The configuration is wrong"
        raise SetupError(f"{where}: {problem[0].lower()}{problem[1:]}.") from None


def database(config: Config, path: Path) -> Database:
    """The database that the configuration at `path` names."""
    default = platformdirs.user_data_path("stardelve", appauthor=False) / "stardelve.db"
    return Database(config.database_url or str(default), path.parent if path.exists() else None)


def save_token(path: Path, token: str) -> None:
    """Put the token in the file, keeping the other keys, and let only its owner read it."""
    try:
        kept = re.sub(r"(?m)^\s*token\s*=.*\n?", "", _text(path)) if path.exists() else ""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        path.write_text(f"token = {json.dumps(token)}\n{kept}", encoding="utf-8")
    except OSError as error:
        raise SetupError(f"The token cannot be saved in {path}: {error.strerror}.") from error


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from error
    except Refusal as error:
        raise SetupError(f"{path}: {error}") from error


def _read_file(path: Path) -> dict[str, Any]:
    text = _text(path)
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # A web page or a word processor leaves these, and no editor shows them.
        if odd := re.search(r"(?m)^[^#\n]*?([^\S \t\n]|\u200b)", text):
            name = unicodedata.name(odd[1], "control character").lower()
            line = text.count("\n", 0, odd.end()) + 1
            raise SetupError(f"{path} has a {name} on line {line}: type that line again.") from None
        raise SetupError(
            f"{path} is not valid TOML, {error}: text goes in straight quotes, "
            "and a Windows path in 'single' ones."
        ) from None
    # In double quotes, TOML reads the \t of C:\temp as a tab.
    if re.search(r"[\x00-\x1f]", str(values.get("database_url", ""))):
        raise SetupError(f"database_url in {path} has a backslash: put it in 'single' quotes.")
    return values
