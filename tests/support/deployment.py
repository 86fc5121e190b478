"""The deployment files, as the tools that read them see them."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from deploy.loopback.processes import ServerError
from deploy.loopback.programs import conda_program
from tests.support.servers import require

ROOT = Path(__file__).parents[2]
FULL = ROOT / "docker-compose.yml"
SINGLE = ROOT / "deploy/single-server/compose.yml"


@dataclass(frozen=True)
class Tool:
    name: str
    conda_package: tuple[str, str] | None = None

    def install(self):
        if self.conda_package:
            return conda_program(*self.conda_package, self.name)
        if found := shutil.which(self.name):
            return Path(found)
        raise ServerError("it is not on PATH.")

    def path(self):
        return require(self).install()

    def run(self, *arguments, environment=None, succeeds=True):
        # Only the given variables, so that a developer's own cannot fill a gap.
        environment = {"PATH": os.environ["PATH"], **(environment or {})}
        command = [self.path(), *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done


CADDY = Tool("caddy", ("caddy", "2.11.2"))
COMPOSE = Tool("docker-compose", ("docker-compose", "5.5.1"))
KUBECTL = Tool("kubectl", ("kubernetes-client", "1.34.3"))
PROMTOOL = Tool("promtool")


def compose(file, folder, variables, succeeds=True):
    """Run `config` as in a fresh checkout, whose `.env` is the example with these filled in."""
    lines = [(file.parent / ".env.example").read_text(), *map("=".join, variables.items())]
    (folder / ".env").write_text("\n".join(lines))
    arguments = ("--file", file, "--project-directory", folder, "config", "--format", "json")
    return COMPOSE.run(*arguments, environment={"HOME": str(folder)}, succeeds=succeeds)


def containers_of(file, folder, variables):
    return json.loads(compose(file, folder, variables).stdout)["services"]
