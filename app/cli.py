"""The `error-surface` command."""

import argparse
import difflib
import importlib
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import uvicorn
from pydantic import ValidationError

from app import SETTINGS_PREFIX, machine
from app.workers import run_workers

if TYPE_CHECKING:
    from app.settings import Settings

# At SIGTERM, uvicorn would otherwise wait for ever on open streams.
GRACE_SECONDS = 3
# Longer than a proxy keeps a connection, so that no request meets one that is just closing.
KEEP_ALIVE_SECONDS = 75


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="error-surface",
        description="Train a neuron or a small network, and see its error surface.",
        epilog=f"Other settings are {SETTINGS_PREFIX}* environment variables.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--workers",
        type=int,
        metavar="N",
        help="server processes; default: 1, or one to a core on a network",
    )
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('error-surface')}"
    )
    arguments = parser.parse_args()
    if not 0 < arguments.port < 2**16:
        parser.error("--port takes a number from 1 to 65535")
    if arguments.workers is not None and arguments.workers < 1:
        parser.error("--workers takes a number from 1 up")
    return arguments


def _announce(host: str, port: int, open_page: bool) -> None:
    """Say where the page is, once the server answers."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.02)
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    print(f"Error Surface is ready at {address} (Ctrl+C stops it)", flush=True)
    if open_page:
        webbrowser.open(address)


def _expect_free(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        sys.exit(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host.")


def _variable(setting: object) -> str:
    return f"{SETTINGS_PREFIX}{str(setting).upper()}"


def _good_settings() -> "Settings":
    try:
        settings: Settings = importlib.import_module("app.settings").settings
    except ValidationError as error:
        sys.exit("\n".join(f"{_variable(e['loc'][0])}: {e['msg']}" for e in error.errors()))
    fields = type(settings).model_fields
    # Only near misses: Kubernetes, for one, makes up variables after the name of a service.
    for name in (name for name in os.environ if name.upper().startswith(SETTINGS_PREFIX)):
        field = name[len(SETTINGS_PREFIX) :].lower()
        if field not in fields and (meant := difflib.get_close_matches(field, fields, 1, 0.75)):
            sys.exit(f"{name} is not a setting. Did you mean {_variable(meant[0])}?")
    return settings


def _set(settings: "Settings", **values: object) -> None:
    """Change settings, for this process and for those that it starts."""
    for name, value in values.items():
        setattr(settings, name, value)
        os.environ[_variable(name)] = str(value)


def main() -> None:
    arguments = _arguments()
    host, port = arguments.host, arguments.port
    _expect_free(host, port)
    settings = _good_settings()
    workers = arguments.workers or settings.workers or machine.workers_for(host)
    _set(settings, listening_on=host, workers=workers)
    if workers == 1:
        importlib.import_module("app.compute.kernels").compile_on_another_core()
    # uvicorn raises the signal again once it has stopped cleanly; that is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    threading.Thread(target=_announce, args=(host, port, arguments.open), daemon=True).start()

    options: dict[str, Any] = {
        "host": host,
        "port": port,
        "workers": workers,
        "log_level": "warning",
        "timeout_graceful_shutdown": GRACE_SECONDS,
        "timeout_keep_alive": KEEP_ALIVE_SECONDS,
    }
    if workers == 1:
        uvicorn.run("app.main:app", **options)
        return
    with suppress(KeyboardInterrupt), machine.private_folder() as folder:
        if folder and not settings.tables_folder:
            _set(settings, tables_folder=folder)
        run_workers(options, folder)


if __name__ == "__main__":
    main()
