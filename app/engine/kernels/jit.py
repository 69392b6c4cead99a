"""How the kernels are compiled, and where the machine code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., Any])
# Wraps a literal argument, for which numba would otherwise compile a copy of the function.
variable = cast(Callable[[int], int], np.int64)


def _cache_folder() -> Path:
    # numba notices an edit only in a kernel's own file, so the folder is named after all of them.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("error-surface", appauthor=False)
    return Path(base) / hashlib.sha256(sources).hexdigest()[:16]


CACHE = _cache_folder()

# No fastmath: every operation rounds as written, so a run gives the same bits alone or in a map.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    config: Any = numba.config
    previous, config.CACHE_DIR = config.CACHE_DIR, str(CACHE)
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = previous


def routine(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Compile a function into its callers. It cannot allocate, so it counts no references."""
    options = {"no_cpython_wrapper": True, "forceinline": True, "_nrt": False, **_OPTIONS}
    return cast(F, numba.njit(**options)(function))
