"""Slowing down guesses, by network address."""

import ipaddress
import time
from dataclasses import dataclass, field

from cachetools import TTLCache

# A hall's worth of slips at once, then one every two seconds: years to find one room.
BURST, SECONDS_EACH = 30, 2.0


def origin_of(host: str) -> str:
    """What counts as one address. Whoever has one IPv6 address has a whole /64 of them."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return host


@dataclass
class _Record:
    clear_at: float = 0.0
    """When all of its misses will have been forgiven."""
    recent: list[str] = field(default_factory=list)


class Throttle:
    def __init__(self) -> None:
        self._records: TTLCache[str, _Record] = TTLCache(20_000, (BURST + 1) * SECONDS_EACH)

    def is_spent(self, origin: str) -> bool:
        record = self._records.get(origin)
        return record is not None and record.clear_at - time.monotonic() > BURST * SECONDS_EACH

    def miss(self, origin: str, guess: str) -> None:
        """The same miss again is free: a class that copies a wrong code has guessed only once."""
        record = self._records.get(origin) or _Record()
        if guess not in record.recent:
            record.clear_at = max(record.clear_at, time.monotonic()) + SECONDS_EACH
            record.recent = [*record.recent[-BURST:], guess]
            self._records[origin] = record
