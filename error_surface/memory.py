"""Refusing a call whose result cannot fit in memory, before the system ends the process for it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from error_surface.schemas.base import InputError

# What a process can address, for a system that does not say how much memory it has.
_ADDRESSABLE = 2**47


def physical_memory() -> int:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):
        return _ADDRESSABLE


@contextmanager
def room_for(size: int, field: str, cure: str) -> Iterator[None]:
    """Around work that needs about `size` bytes, because of the value of `field`."""
    message = f"this needs about {size / 1e9:,.1f} GB, more memory than there is; {cure}"
    if size > physical_memory():
        raise InputError(field, message)
    try:
        yield
    except MemoryError:
        raise InputError(field, message) from None
