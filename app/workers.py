"""Several server processes on one port, which end when the command does, however it ends."""

import importlib
import multiprocessing
import os
import shutil
import signal
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

# uvicorn replaces a worker that is silent for this long, as one may be on a laptop that swaps.
SILENT_SECONDS = 60


def _stop_with_parent(folder: Path | None) -> None:
    """A command that is killed would otherwise leave its port taken, and users' tables on disk."""
    if parent := multiprocessing.parent_process():
        parent.join()
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
        os.kill(os.getpid(), signal.SIGTERM)


def _load(folder: Path | None) -> Any:
    threading.Thread(target=_stop_with_parent, args=[folder], daemon=True).start()
    return importlib.import_module("app.main")


def _application(folder: Path | None) -> Any:
    return _load(folder).app


def _compile(folder: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _load(folder)
    importlib.import_module("app.compute.kernels").load_kernels()


def run_workers(options: dict[str, Any], folder: Path | None) -> None:
    """Serve until stopped. `options` are uvicorn's, and `folder` goes when the server does."""
    # Once, rather than in every worker at the same time; and apart, to give the memory back.
    spawning = multiprocessing.get_context("spawn")
    compiling = spawning.Process(target=_compile, args=[folder], daemon=True)
    compiling.start()
    compiling.join()
    if compiling.exitcode:  # It has said why, and each worker would only fail in the same way.
        sys.exit(STARTUP_FAILURE)

    config = uvicorn.Config(
        partial(_application, folder),
        factory=True,
        timeout_worker_healthcheck=SILENT_SECONDS,
        **options,
    )
    hang_up = getattr(signal, "SIGHUP", None)
    under_nohup = hang_up and signal.getsignal(hang_up) == signal.SIG_IGN
    supervisor = Multiprocess(config, [config.bind_socket()])
    if hang_up:  # uvicorn would take a terminal that closes as an order to restart its workers.
        signal.signal(
            hang_up, signal.SIG_IGN if under_nohup else lambda *_: supervisor.should_exit.set()
        )
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        sys.exit(STARTUP_FAILURE)
