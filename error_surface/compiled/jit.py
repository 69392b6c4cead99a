"""The decorators that compile a function, by who calls it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import overload

from error_surface.compiled.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])
# Wraps a literal argument, for which numba would otherwise compile a copy of the function.
variable = cast(Callable[[int], int], np.int64)


class _Unoptimised(JITCodeLibrary):
    """Code that is only linked into kernels, and optimised there. Doing it twice is slow."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        return

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class _PartCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _Unoptimised(self.state.targetctx.codegen(), "part")
        return super().define_pipelines()


# No fastmath: every operation rounds as written, so a run gives the same bits alone or in a map.
_KERNEL: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_ROUTINE = _KERNEL | {
    "no_cpython_wrapper": True,
    "_nrt": True,
    "forceinline": False,
    "pipeline_class": _PartCompiler,
}
_LEAF = _ROUTINE | {"_nrt": False}
_INLINE = _LEAF | {"forceinline": True}


@contextmanager
def _without_collecting() -> Iterator[None]:
    """The compiler makes millions of objects, and looking for garbage among them is slow."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


class _Kernel(CPUDispatcher):
    """Any number of threads and processes may make their first calls at once."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, targetoptions={"nopython": True, "nogil": True, **_KERNEL})
        self._cache = KernelCache(function)

    def typeof_pyval(self, value: object) -> Any:
        # numba does this outside its lock, reading tables that loading any kernel may add to.
        with global_compiler_lock:
            return super().typeof_pyval(value)

    def compile(self, signature: Any) -> Any:
        with self._cache.claim(signature), global_compiler_lock, _without_collecting():
            return super().compile(signature)


def kernel(function: F) -> F:
    """For a function that Python calls. It releases the GIL, and is cached on disk."""
    return cast(F, _Kernel(function))


def routine(function: F) -> F:
    """For a function that only compiled code calls."""
    return cast(F, numba.njit(**_ROUTINE)(function))


def leaf(function: F) -> F:
    """As `routine`, for a function that allocates nothing, and so need count no references."""
    return cast(F, numba.njit(**_LEAF)(function))


def inline(function: F) -> F:
    """As `leaf`, but compiled into its callers."""
    return cast(F, numba.njit(**_INLINE)(function))


def everywhere(function: F) -> F:
    """As `inline`, for plain arithmetic that Python calls too, on arrays."""
    overload(function, jit_options=_INLINE, strict=False)(lambda *_: function)
    return function


_implementations: dict[object, dict[type, Any]] = {}


def abstract(declaration: F) -> F:
    """As `functools.singledispatch`: the class of the first argument picks the function."""
    by_class = _implementations[declaration] = {}

    overload(declaration, jit_options=_INLINE, strict=False)(
        lambda first, *_: by_class[first.instance_class]
    )
    return declaration


def implements(declaration: Callable[..., Any], kind: type) -> Callable[[F], F]:
    """Make a function the one that an `abstract` declaration stands for, compiled as `inline`."""

    def register(function: F) -> F:
        _implementations[declaration][kind] = function
        return function

    return register
