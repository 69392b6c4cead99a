"""Where the machine code is kept, and telling the user when some has to be made."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from llvmlite import binding
from numba.core import caching, codegen
from platformdirs import user_cache_path

# The parts of the library that hold compiled code, or constants that it uses.
COMPILED = "compiled", "models", "training", "minima/refine.py", "schemas/problem.py"
# How long to wait for another process that is compiling the same kernel. It may be suspended.
PATIENCE_SECONDS = 60


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _machine() -> str:
    """All that the machine code depends on, besides the sources."""
    name = numba.config.CPU_NAME or binding.get_host_cpu_name()
    features = numba.config.CPU_FEATURES, codegen.get_host_cpu_features()
    return repr((numba.__version__, sys.version, binding.get_process_triple(), name, features))


@cache
def folder() -> Path:
    """numba notices an edit only in a kernel's own file, so this is named after all of them."""
    parts = (Path(__file__).parents[1] / name for name in COMPILED)
    files = (file for part in parts for file in sorted(part.rglob("*.py")) or [part])
    compiled = b"".join(file.read_bytes() for file in files)
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("error-surface", appauthor=False)
    return Path(base) / _digest(compiled + _machine().encode())


def is_writable() -> bool:
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
    return os.access(folder(), os.W_OK)


@cache
def _announce() -> None:
    notice = "Compiling what this needs for this machine. It takes a few seconds, and is kept."
    print(notice, file=sys.stderr, flush=True)


class _Locator(caching.UserWideCacheLocator):
    """Every copy of the same kernels shares one cache, wherever it is installed."""

    def get_cache_path(self) -> str:
        return str(folder())

    def get_source_stamp(self) -> int:
        return 0  # The folder's name has seen to that.

    def ensure_cache_path(self) -> None:
        with suppress(OSError):  # numba would not even read a folder that it cannot write.
            super().ensure_cache_path()


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Files(caching.IndexDataCacheFile):
    """A file to a signature, and no index. numba numbers its files, so two processes that save at
    once can leave one signature's code under the other's name."""

    def __init__(self, kernel: str) -> None:
        super().__init__(str(folder()), kernel, 0)
        self._kernel = kernel

    def path(self, signature: Any) -> Path:
        return folder() / f"{self._kernel}.{_digest(repr(signature).encode())}.nbc"

    def load(self, key: Any) -> Any:
        return self._load_data(self.path(key[0]).name)

    def save(self, key: Any, data: Any) -> None:
        self._save_data(self.path(key[0]).name, data)


class KernelCache(caching.FunctionCache):
    """A kernel that cannot be read is compiled, and one that cannot be written is only used."""

    _impl_class = _Storage

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _Files(self._impl.filename_base)

    @contextmanager
    def claim(self, signature: Any) -> Iterator[None]:
        """Of the processes that lack the same code, one compiles it and the others wait for it."""
        path = self._cache_file.path(signature)
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # Without a lock, work is only repeated.
                if not path.exists():
                    _announce()
                    held.enter_context(FileLock(path.with_suffix(".lock"), PATIENCE_SECONDS))
            yield

    def _guard_against_spurious_io_errors(self) -> AbstractContextManager[None]:
        return suppress(OSError)

    def load_overload(self, signature: Any, context: Any) -> Callable[..., Any] | None:
        if (found := super().load_overload(signature, context)) is None:
            _announce()
        return found
