"""Chromium over bare DevTools. Playwright copies every request out, which would be timed too."""

import itertools
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tests.browser.lab import CHROMIUM, NO_CHROMIUM
from tests.serving import wait_until

QUIET = "--no-first-run --disable-background-networking --disable-component-update --disable-sync"


class Chromium:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.ids = socket, itertools.count()
        self.tab: dict[str, str] = {}

    def send(self, method: str, **params: object) -> int:
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params, **self.tab}))
        return number

    def call(self, method: str, **params: object) -> Any:
        number = self.send(method, **params)
        while (message := json.loads(self.socket.recv(120))).get("id") != number:
            pass
        assert "error" not in message, message
        return message["result"]

    def value(self, expression: str) -> Any:
        found = self.call(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def mouse(self, kind: str, x: float, y: float) -> None:
        """Like a real mouse, it does not wait for the page."""
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    @contextmanager
    def new_tab(self, script: str) -> Iterator[None]:
        """A blank tab with an empty cache, which runs `script` before each page's own."""
        context = self.call("Target.createBrowserContext")
        target = self.call("Target.createTarget", url="about:blank", **context)
        self.tab = self.call("Target.attachToTarget", flatten=True, **target)
        size = {"width": 1440, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Page.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)
        yield
        self.tab = {}
        self.call("Target.disposeBrowserContext", **context)


@contextmanager
def chromium() -> Iterator[Chromium]:
    if CHROMIUM is None:
        raise SystemExit(NO_CHROMIUM)
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={folder}"]
        command = [CHROMIUM, *options, *QUIET.split(), *as_root]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                note = Path(folder) / "DevToolsActivePort"
                port, path = wait_until(lambda: note.exists() and note.read_text().split())
                with connect(f"ws://127.0.0.1:{port}{path}", proxy=None, max_size=None) as socket:
                    browser = Chromium(socket)
                    try:
                        yield browser
                    finally:  # Debian's launcher is a script, which passes no signal on.
                        browser.tab = {}
                        browser.send("Browser.close")
                        process.wait(30)
            finally:
                process.terminate()
