"""Taking turns on the cores, off the event loop.

A job is a generator. It yields bytes for the client, or anything else to mark a place where it can
pause. Its first turn is taken in the quick lane. If that does not finish it, it is heavy: its
other turns go round with those of the other heavy jobs, so nothing small ever waits behind it.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager

from app.engine.cores import CORES
from app.settings import settings

Job = Iterator[object]

TURN_SECONDS = 0.008
# What the jobs under way may hold between them. Smaller needs than FREE_BYTES are not counted.
WORKING_BYTES = 256 * 2**20
FREE_BYTES = 4 * 2**20


class OverloadedError(Exception):
    """Too many heavy jobs are waiting."""


def _take_turn(job: Job) -> tuple[bytes, bool]:
    """The job's output in one turn, and whether it is finished."""
    output, deadline = [], time.perf_counter() + TURN_SECONDS
    for item in job:
        if isinstance(item, bytes):
            output.append(item)
        if time.perf_counter() > deadline:
            return b"".join(output), False
    return b"".join(output), True


class Pool:
    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(CORES + 2, thread_name_prefix="quick")
        self._heavy = ThreadPoolExecutor(CORES, thread_name_prefix="heavy")
        self._held_bytes = 0
        self._memory_freed = asyncio.Condition()
        self.heavy_jobs = 0

    def close(self) -> None:
        for lane in (self._quick, self._heavy):
            lane.shutdown(cancel_futures=True)

    @asynccontextmanager
    async def _heavy_place(self) -> AsyncIterator[None]:
        if self.heavy_jobs >= settings.max_waiting:
            raise OverloadedError
        self.heavy_jobs += 1
        try:
            yield
        finally:
            self.heavy_jobs -= 1

    @asynccontextmanager
    async def _room_for(self, size: int) -> AsyncIterator[None]:
        async with self._memory_freed:
            await self._memory_freed.wait_for(
                lambda: not self._held_bytes or self._held_bytes + size <= WORKING_BYTES
            )
            self._held_bytes += size
        try:
            yield
        finally:
            self._held_bytes -= size
            async with self._memory_freed:
                self._memory_freed.notify_all()

    async def turns(self, job: Job, memory: int = 0) -> AsyncGenerator[bytes, None]:
        """The job's output, turn by turn. It does no more work than is asked for.

        Bad input and overload are raised before the first turn's output, which may be empty.
        """
        loop = asyncio.get_running_loop()
        async with AsyncExitStack() as claims:
            large = memory > FREE_BYTES
            if large:
                await claims.enter_async_context(self._heavy_place())
                await claims.enter_async_context(self._room_for(memory))
            output, done = await loop.run_in_executor(self._quick, _take_turn, job)
            if not (done or large):
                await claims.enter_async_context(self._heavy_place())
            yield output
            while not done:
                output, done = await loop.run_in_executor(self._heavy, _take_turn, job)
                yield output

    async def output(self, job: Job) -> bytes:
        return b"".join([part async for part in self.turns(job)])
