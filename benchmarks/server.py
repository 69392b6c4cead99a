"""A server that has finished loading its kernels, which it does while it already answers."""

from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from app.compute.kernels import load_kernels
from tests.serving import Server, wait_until


@contextmanager
def idle_server() -> Iterator[Server]:
    load_kernels()  # So that it only has to read them.
    with Server() as server:
        process = psutil.Process(server.process.pid)
        wait_until(lambda: process.cpu_percent(0.3) < 5, 300)
        yield server
