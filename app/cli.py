"""The `error-surface` command."""

import argparse
import difflib
import importlib
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
import webbrowser

import uvicorn
from pydantic import ValidationError

from app import __version__

PREFIX = "ERROR_SURFACE_"
# At SIGTERM, uvicorn would otherwise wait for ever on open streams.
GRACE_SECONDS = 3
# Longer than a proxy keeps a connection, so that no request meets one that is just closing.
KEEP_ALIVE_SECONDS = 75


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="error-surface",
        description="Train one neuron and see the ground that it walks on.",
        epilog="Other settings are ERROR_SURFACE_* environment variables.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="server processes")
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    arguments = parser.parse_args()
    if not 0 < arguments.port < 2**16:
        parser.error("--port takes a number from 1 to 65535")
    if arguments.workers < 1:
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


def _expect_good_settings() -> None:
    try:
        fields = importlib.import_module("app.settings").Settings.model_fields
    except ValidationError as error:
        faults = (f"{PREFIX}{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        sys.exit("\n".join(faults))
    # Only near misses: Kubernetes, for one, makes up variables after the name of a service.
    for name in (name for name in os.environ if name.upper().startswith(PREFIX)):
        field = name[len(PREFIX) :].lower()
        if field not in fields and (meant := difflib.get_close_matches(field, fields, 1, 0.75)):
            sys.exit(f"{name} is not a setting. Did you mean {PREFIX}{meant[0].upper()}?")


def _load_kernels() -> None:
    importlib.import_module("app.main").load_kernels()


def main() -> None:
    arguments = _arguments()
    _expect_free(arguments.host, arguments.port)
    os.environ["ERROR_SURFACE_LISTENING_ON"] = arguments.host
    _expect_good_settings()
    if arguments.workers > 1:
        # Once, rather than in every worker at the same time; and apart, to give the memory back.
        compiling = multiprocessing.get_context("spawn").Process(target=_load_kernels)
        compiling.start()
        compiling.join()
    where = arguments.host, arguments.port, arguments.open
    threading.Thread(target=_announce, args=where, daemon=True).start()
    # uvicorn raises the signal again once it has stopped cleanly; that is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    uvicorn.run(
        "app.main:app",
        host=arguments.host,
        port=arguments.port,
        workers=arguments.workers,
        log_level="warning",
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
    )


if __name__ == "__main__":
    main()
