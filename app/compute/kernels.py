"""Loading every kernel before a request needs it, compiling those that are not cached."""

import io
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, suppress
from multiprocessing.process import BaseProcess
from typing import Any

import error_surface as es
from error_surface.compiled.cache import folder, is_writable
from error_surface.work import CORES

Use = Callable[[es.Problem], object]

_ROWS = {"inputs": [[1], [2], [4]], "targets": [0.2, 0.9, 0.6], "activation": "logistic"}
_NEURON = es.Problem(**_ROWS, bias=True)
_NETWORK = es.Problem(**_ROWS, bias=False, hidden=[{"units": 1, "activation": "tanh"}])
# What the first screen shows, in two halves that take about as long to compile.
_SURFACE: list[Use] = [
    lambda problem: es.surface(problem, window=[[0, 1], [0, 1]], resolution=2),
    es.critical_points,
]
_PATH: list[Use] = [lambda problem: es.train(problem, learning_rate=1), es.train]
_OTHERS: list[Use] = [
    lambda problem: es.explain(problem, [0, 0]),
    lambda problem: es.basins(problem, steps=8, resolution=8),
    lambda problem: es.train(problem, optimizer="newton", steps=1),
]
_ALL_COMPILED = folder() / "complete"
_compilers: list[BaseProcess] = []
_all_loaded = threading.Event()


def is_compiling() -> bool:
    return not (_all_loaded.is_set() or _ALL_COMPILED.exists())


def _every_use() -> Iterator[object]:
    for problem in (_NEURON, _NETWORK):
        yield from (use(problem) for use in (*_PATH, *_SURFACE, *_OTHERS))
    _all_loaded.set()
    with suppress(OSError):
        _ALL_COMPILED.touch()


def load_kernels() -> None:
    for _ in _every_use():
        continue


def _compile_for_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parent = multiprocessing.parent_process()
    with redirect_stderr(io.StringIO()):  # The parent says that it is compiling.
        for _ in _every_use():
            if parent and not parent.is_alive():
                return


def compile_on_another_core() -> None:
    """numba compiles on one core to a process. Call this before any thread is started."""
    if CORES > 1 and not _ALL_COMPILED.exists() and is_writable():
        # A fork has the library imported already, but is only safe on Linux.
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        _compilers.append(context.Process(target=_compile_for_parent, daemon=True))
        _compilers[-1].start()


def loading() -> Iterator[object]:
    """For a server that already answers, in steps between which it can stop.

    It shares the first screen's kernels with the other core's process, and leaves the rest to it,
    since compiling here would slow every request.
    """
    for compiler in _compilers:
        yield from (use(_NEURON) for use in _SURFACE)
        while compiler.is_alive():
            compiler.join(0.1)
            yield None
    yield from _every_use()
