"""The life of one server, whose ports, pid, log and data share a folder."""

import json
import random
import secrets
import signal
import socket
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from http.client import HTTPException
from pathlib import Path
from typing import Any, ClassVar

from deploy.loopback.processes import Process, ServerError, locked

HOST = "127.0.0.1"
# Below the ports of outgoing connections, one of which could take a stopped server's port.
PORTS = range(20_000, 32_000)
START_SECONDS = 180


class Server(ABC):
    name: ClassVar[str]
    port_names: ClassVar[tuple[str, ...]]
    stop_signal: ClassVar[signal.Signals] = signal.SIGTERM

    def __init__(self, directory: Path) -> None:
        self.home = directory.resolve() / self.name
        self.data = self.home / "data"
        self.log = self.home / "server.log"
        self._lock = self.home / "lock"
        self._pid_file = self.home / "pid.json"
        self._identity_file = self.home / "identity.json"

    @abstractmethod
    def install(self) -> Path:
        """Return the server's program, installing it if need be."""

    @abstractmethod
    def settings(self) -> dict[str, str]:
        """The environment variables that point a client at the server."""

    @abstractmethod
    def _spawn(self, program: Path) -> Process: ...

    @abstractmethod
    def _probe(self) -> bool:
        """Whether a request in the server's own protocol succeeds."""

    def start(self) -> None:
        """Start the server unless it runs, and return once it answers."""
        program = self.install()
        with locked(self._lock):
            process = self.process()
            if process is None:
                self._prepare_home()
                process = self._spawn(program)
                _write_json(self._pid_file, asdict(process))
            self._wait_for(process)

    def reserve(self) -> None:
        """Choose its ports and secret now, for a client that starts before it does."""
        with locked(self._lock):
            self._prepare_home()

    def stop(self, *, kill: bool = False) -> None:
        """Stop the server if it runs. With `kill`, it gets no chance to tidy up."""
        if not self.home.exists():
            return
        with locked(self._lock):
            if process := self.process():
                process.end(signal.SIGKILL if kill else self.stop_signal)
            self._pid_file.unlink(missing_ok=True)

    def restart(self, *, kill: bool = False) -> None:
        self.stop(kill=kill)
        self.start()

    def process(self) -> Process | None:
        try:
            process = Process(**json.loads(self._pid_file.read_text()))
        except FileNotFoundError:
            return None
        return process if process.is_alive() else None

    def answers(self) -> bool:
        with suppress(OSError, HTTPException):
            return self._probe()
        return False

    @property
    def ports(self) -> dict[str, int]:
        return dict(self._identity["ports"])

    @property
    def secret(self) -> str:
        return str(self._identity["secret"])

    def address(self, port_name: str) -> str:
        return f"{HOST}:{self.ports[port_name]}"

    @cached_property
    def _identity(self) -> Any:
        if not self._identity_file.exists():
            raise ServerError(f"{self.name} was never started in {self.home.parent}.")
        return json.loads(self._identity_file.read_text())

    def _prepare_home(self) -> None:
        self.home.chmod(0o700)
        self.data.mkdir(exist_ok=True)
        if not self._identity_file.exists():
            free = filter(_is_free, random.SystemRandom().sample(PORTS, len(PORTS)))
            ports = dict(zip(self.port_names, free, strict=False))
            _write_json(self._identity_file, {"ports": ports, "secret": secrets.token_hex(16)})
        for port in self.ports.values():
            if not _is_free(port):
                raise ServerError(f"{self.name} needs port {port}, which another program holds.")

    def _wait_for(self, process: Process) -> None:
        deadline = time.monotonic() + START_SECONDS
        while process.is_alive() and time.monotonic() < deadline:
            if self.answers():
                return
            time.sleep(0.1)
        process.end(signal.SIGKILL)
        last_words = self.log.read_text(errors="replace")[-2000:]
        raise ServerError(f"{self.name} did not start. The end of {self.log}:\n{last_words}")


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server((HOST, port)):
        return True
    return False


def _write_json(path: Path, value: object) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(json.dumps(value))
    draft.replace(path)
