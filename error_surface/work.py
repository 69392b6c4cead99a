"""Long work, in short slices, spread over the processor's cores. The kernels release the GIL."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from loky import cpu_count

T = TypeVar("T")
# Long work is a generator: it yields the share done after each short slice, and returns its
# result. Whoever drives it can report progress, take turns with other work, or give up.
Work = Generator[float, None, T]

CORES: int = cpu_count()  # No more than the process's affinity and its container's quota allow.
# Work is counted in multiply-adds, each worth at most a nanosecond. This many make one slice.
SLICE = 15_000_000

_helpers = ThreadPoolExecutor(max(1, CORES - 1), thread_name_prefix="core")


def in_parallel(function: Callable[[T], object], parts: Sequence[T]) -> None:
    """Call `function` on every part. Parts that no other core is free for are done here."""
    offered = [(_helpers.submit(function, part), part) for part in parts[1:]]
    for part in parts[:1]:
        function(part)
    for future, part in reversed(offered):
        if future.cancel():
            function(part)
        else:
            future.result()


def in_slices(function: Callable[[slice], object], count: int, cost: float) -> Work[None]:
    """Call `function` on slices that cover `count` items, each costing `cost`."""
    cores = CORES if count * cost > SLICE / 100 else 1
    size = max(1, min(int(SLICE / cost), -(-count // cores)))
    parts = [slice(first, first + size) for first in range(0, count, size)]
    for first in range(0, len(parts), cores):
        if first:
            yield first / len(parts)
        in_parallel(function, parts[first : first + cores])


def side_by_side(works: Sequence[Work[T]]) -> Work[list[T]]:
    """The results of several pieces of work, which take their slices at the same time."""
    results: dict[int, T] = {}

    def take_slice(n: int) -> None:
        try:
            next(works[n])
        except StopIteration as end:
            results[n] = end.value

    while unfinished := [n for n in range(len(works)) if n not in results]:
        in_parallel(take_slice, unfinished)
        yield len(results) / len(works)
    return [results[n] for n in range(len(works))]


def portion(work: Work[T], low: float, high: float) -> Work[T]:
    """Report `work` as the part from `low` to `high` of some larger work."""
    while True:
        try:
            done = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield low + done * (high - low)


def finish(work: Work[T]) -> T:
    """Do all of `work` now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


class SharedWork(Generic[T]):
    """Work that is done once, by whoever waits for it. If they all leave, it only pauses."""

    def __init__(self, begin: Callable[[], Work[T]]) -> None:
        self._begin, self._work, self._lock = begin, begin(), threading.Lock()
        self._result: list[T] = []

    def _advance(self) -> float:
        try:
            return next(self._work)
        except StopIteration as end:
            self._result.append(end.value)
            return 1.0
        except BaseException:  # Such as Ctrl+C, which ends a generator for good.
            self._work = self._begin()
            raise

    def result(self) -> Work[T]:
        while not self._result:
            with self._lock:
                done = 1.0 if self._result else self._advance()
            if not self._result:
                yield done
        return self._result[0]
