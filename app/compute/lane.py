"""Threads that serve addresses in turn, and the clients at each address in turn."""

import asyncio
import heapq
import itertools
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from app.compute.allowance import Client

T = TypeVar("T")


class FairQueue(Generic[T]):
    """A client's own items come out lowest rank first, and otherwise in order."""

    def __init__(self) -> None:
        # A dict keeps its order, so whoever is taken out and put back goes to the end.
        self._addresses: dict[str, dict[str, list[tuple[int, int, T]]]] = {}
        self._order = itertools.count()

    def put(self, client: Client, item: T, rank: int = 0) -> None:
        items = self._addresses.setdefault(client.address, {}).setdefault(client.name, [])
        heapq.heappush(items, (rank, next(self._order), item))

    def get(self) -> T:
        clients = self._addresses.pop(address := next(iter(self._addresses)))
        items = clients.pop(name := next(iter(clients)))
        *_, item = heapq.heappop(items)
        if items:
            clients[name] = items
        if clients:
            self._addresses[address] = clients
        return item


def _settle(future: asyncio.Future[T], settle: Callable[[Any], None], outcome: object) -> None:
    if not future.done():
        settle(outcome)


def _call(function: Callable[[], T], future: asyncio.Future[T]) -> None:
    if future.done():
        return
    outcome: tuple[Callable[[Any], None], object]
    try:
        outcome = future.set_result, function()
    except BaseException as error:
        outcome = future.set_exception, error
    with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
        future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._calls: FairQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = FairQueue()
        self._lock = threading.Lock()
        self._promised: WeakSet[asyncio.Future[Any]] = WeakSet()
        self._bell: SimpleQueue[bool] = SimpleQueue()
        """True for each call that is queued, and False for each thread that is to end."""
        self._threads = [
            threading.Thread(target=self._serve, name=name, daemon=True) for _ in range(threads)
        ]
        for thread in self._threads:
            thread.start()

    def run(self, client: Client, function: Callable[[], T], rank: int = 0) -> asyncio.Future[T]:
        """The function's result. If that is cancelled before its turn, it is never called."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        with self._lock:
            self._calls.put(client, (function, future), rank)
        self._promised.add(future)
        self._bell.put(True)
        return future

    def fail_all(self, error: type[Exception]) -> None:
        """Raise this in whoever waits for a result, even of a call that is under way."""
        for future in list(self._promised):
            if not future.done():
                future.set_exception(error)
                future.exception()  # So that nothing is logged where nobody waits.

    def _next(self) -> tuple[Callable[[], Any], asyncio.Future[Any]]:
        with self._lock:
            return self._calls.get()

    def _serve(self) -> None:
        while self._bell.get():
            _call(*self._next())

    def close(self) -> None:
        for _ in self._threads:
            self._bell.put(False)
        for thread in self._threads:
            thread.join()
