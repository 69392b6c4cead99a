"""Real server processes, on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from app import SETTINGS_PREFIX

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """The condition's first true value. The time limit is only there to end a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def clean_environment(folder, **settings):
    """For a server that keeps its rooms in `folder`, whatever the user's system and settings."""
    settings = {"database_url": f"sqlite:///{Path(folder) / 'rooms.sqlite'}"} | settings
    kept = {k: v for k, v in os.environ.items() if not k.upper().startswith(SETTINGS_PREFIX)}
    kept.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every server would take seconds more to start.
    return kept | {SETTINGS_PREFIX + name.upper(): str(value) for name, value in settings.items()}


class Server:
    """`with Server(max_steps=10) as server`: keywords become ERROR_SURFACE_* settings."""

    in_use = set()

    def __init__(self, *arguments, command=(sys.executable, "-m", "app.cli"), cwd=ROOT, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command, self.cwd = [*command, "--port", str(self.port), *arguments], cwd
        self.folder = tempfile.TemporaryDirectory()
        self.log_file = Path(self.folder.name) / "log"
        self.environment = clean_environment(self.folder.name, **settings)

    @property
    def log(self):
        return self.log_file.read_text()

    def _ready(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False

    def start(self):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )
        wait_until(self._ready, seconds=300)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def __enter__(self):
        self.start()
        Server.in_use.add(self)
        return self

    def __exit__(self, failure, *_):
        Server.in_use.discard(self)
        self.stop()
        if failure:
            print(f"The log of {self.url}:\n{self.log}", file=sys.stderr)
        self.folder.cleanup()
