"""The manual's steps for running as a service."""

import re
import shlex

from tests.loopback import ALICE, TOKEN
from tests.process import ROOT

MANUAL = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
UNIT = (ROOT / "docs/stardelve.service").read_text(encoding="utf-8")


async def test_the_hosts_commands_find_the_units_token_and_database(discord, processes, tmp_path):
    def moved(text):
        return re.sub(r"/(?:etc|var/lib)/", f"{tmp_path}/", text)

    user, *typed, _ = shlex.split(re.search(r"sudo -u (.*)", MANUAL)[1])
    assert f"\nUser={user}\n" in UNIT and f"\nExecStart={' '.join(typed)} run\n" in UNIT
    settings = "\n".join(re.findall(r"(?m)^# +(\w+ = .*)", UNIT)).replace("...", TOKEN)
    (tmp_path / "stardelve.toml").write_text(moved(settings))
    options = [moved(x) for x in typed[1:]]
    for command in (["sync"], ["backup", "copy.db"], ["erase-user", "--yes", ALICE]):
        status, output = await processes.run(*options, *command, token="", database_url="")
        assert status == 0, output
    assert discord.syncs == 1 and (tmp_path / "stardelve/stardelve.db").exists()


def test_the_container_has_a_policy_that_docker_applies_after_a_reboot():
    assert re.search(r"docker run .*--restart (\S+)", MANUAL)[1] in ("always", "unless-stopped")
