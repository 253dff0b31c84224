import re
from pathlib import Path

import pytest

from bot import config
from bot.errors import SetupError
from bot.store.engine import Database

EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


def test_the_example_names_every_key_and_each_of_its_lines_works(path):
    lines = re.findall(r"(?m)^(?:# )?(\w+ = .*)", EXAMPLE)
    by_key = {line.split()[0]: line for line in lines}
    assert set(by_key) == set(config.Config.model_fields)
    path.write_text("\n".join(by_key.values()))
    assert config.load(path).shard_ids == [0, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad(path, encoding):
    path.write_bytes("token = \" abc \"\r\ndatabase_url = 'café.db'\r\n".encode(encoding))
    loaded = config.load(path)
    assert loaded.token.get_secret_value() == "abc"
    assert config.database(loaded, path).path == path.parent / "café.db"


def test_the_environment_wins(path, monkeypatch):
    path.write_text("log_days = 5\ncommands_per_minute = 7")
    for key, value in {
        "LOG_DAYS": "9",
        "SHARD_COUNT": "4",
        "SHARD_IDS": "[2, 3]",
        "PORT": "80",
    }.items():
        monkeypatch.setenv(f"STARDELVE_{key}", value)
    loaded = config.load(path)
    assert (loaded.log_days, loaded.commands_per_minute, loaded.shard_ids) == (9, 7, [2, 3])
    monkeypatch.setenv("STARDELVE_TOKN", "x")
    with pytest.raises(SetupError, match="did you mean STARDELVE_TOKEN"):
        config.load(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Token = "s3cret"', "did you mean token"),
        ("[discord]\nx = 1", "the keys are"),
        ("token = s3cret", "straight quotes"),
        ('# a\xa0note\ntoken\xa0= "s3cret"', "a no-break space on line 2"),
        ("log_days = 5\u200b", "a zero width space on line 1"),
        ("token = “s3cret”", "straight quotes"),
        ('token = "s3cret s3cret"', "copy it again"),
        ('token = ["s3cret"]', "token is wrong"),
        ('database_url = "C:\\temp\\new.db"', "'single' quotes"),
        ('database_url = "C:\\Users\\x.db"', "'single' ones"),
        ("log_days = true", "not true or false"),
        ("log_days = 0", "log_days is wrong"),
        ("shard_ids = [0]", "below shard_count"),
        ("shard_count = 2\nshard_ids = [1, 1]", "different numbers"),
        ("{\\rtf1 token}", "rich text"),
    ],
)
def test_a_mistake_is_named_and_the_token_is_not(path, text, cause):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(SetupError, match=cause) as error:
        config.load(path)
    assert "s3cret" not in str(error.value) and "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://x/y", "SQLite or PostgreSQL"),
        ("sqlite://", "name a file"),
        ("a b://", "not a URL"),
    ],
)
def test_a_database_that_cannot_be_used(url, cause):
    with pytest.raises(SetupError, match=cause):
        Database(url)


def test_a_postgres_url_as_hosts_give_it_out_never_shows_its_password():
    database = Database("postgres://me:s3cret@localhost/games?sslmode=require")
    assert (str(database), database.url.query) == (
        "postgresql://me:***@localhost/games",
        {"sslmode": "require"},
    )
