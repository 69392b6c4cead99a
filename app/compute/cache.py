"""A cache bounded in bytes, which threads can share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

V = TypeVar("V")


class Cache(Generic[V]):
    """Forgets what was used longest ago. A value too large for it is simply not kept."""

    def __init__(self, size: int, size_of: Callable[[V], int]) -> None:
        self._values: LRUCache[Hashable, V] = LRUCache(size, size_of)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            return self._values.get(key)

    def keep(self, key: Hashable, value: V) -> V:
        """Returns the value now under `key`, which is the earlier one if two threads raced."""
        if self._values.getsizeof(value) > self._values.maxsize:
            return value
        with self._lock:
            return self._values.setdefault(key, value)
