"""Taking turns on the cores, off the event loop.

A job is a generator. It yields bytes for the client, or anything else to mark a place where it can
pause. Its first turn is taken in the quick lane. If that does not finish it, it is heavy: its
other turns go round with those of the other heavy jobs, so nothing small ever waits behind it.
Turns, places and memory are shared among clients, so sending more requests gains nobody more.
"""

import asyncio
import threading
import time
from collections.abc import AsyncGenerator, Generator
from contextlib import ExitStack

from app.compute.allowance import Allowance, Client
from app.compute.lane import Lane
from app.compute.memory import Memory
from app.settings import settings
from error_surface.work import CORES

Job = Generator[object, None, None]

TURN_SECONDS = 0.008
# For this many turns, a job goes before its own client's older ones: it may well be short.
EARLY_TURNS = 32
# What the jobs under way may hold between them. Smaller needs than FREE_BYTES are not counted.
WORKING_BYTES = 256 * 2**20
FREE_BYTES = 2 * 2**20
# Once the server is stopping, a turn that takes longer, as one that compiles does, is given up.
LAST_TURN_SECONDS = 2


class OverloadedError(Exception):
    """The client has its share of the heavy jobs, or the server is stopping."""


class _Running:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._lock = threading.Lock()
        self.done = False

    def take_turn(self) -> bytes:
        """The job's output in one turn."""
        output, deadline = [], time.perf_counter() + TURN_SECONDS
        with self._lock:
            for item in self._job:
                if isinstance(item, bytes):
                    output.append(item)
                if time.perf_counter() > deadline:
                    break
            else:
                self.done = True
        return b"".join(output)

    def give_up(self) -> None:
        """Free what the job holds, without waiting for the garbage collector to find it."""
        with self._lock:
            self._job.close()


class Pool:
    def __init__(self) -> None:
        self._quick = Lane("quick", CORES + 2)
        self._heavy = Lane("heavy", -(-CORES // (settings.workers or 1)))
        self._places = Allowance(settings.max_waiting)
        self._memory = Memory(WORKING_BYTES)
        self.stopping = False

    def stop(self) -> None:
        self.stopping = True
        for lane in (self._quick, self._heavy):
            asyncio.get_running_loop().call_later(LAST_TURN_SECONDS, lane.fail_all, OverloadedError)

    def close(self) -> None:
        self._quick.close()
        self._heavy.close()

    def _admit(self, client: Client, held: ExitStack) -> None:
        if not self._places.take(client):
            raise OverloadedError
        held.callback(self._places.give_back, client)

    def _end(self, client: Client, running: _Running) -> None:
        if not running.done:
            self._heavy.run(client, running.give_up)

    async def turns(self, client: Client, job: Job, memory: int = 0) -> AsyncGenerator[bytes, None]:
        """The job's output, turn by turn. It does no more work than is asked for.

        Bad input and overload are raised before the first turn's output, which may be empty.
        """
        running, large = _Running(job), memory > FREE_BYTES
        with ExitStack() as held:
            if large:
                self._admit(client, held)
                await held.enter_context(self._memory.claim(client, memory)).wait()
            held.callback(self._end, client, running)
            output = await self._quick.run(client, running.take_turn)
            if not (running.done or large):
                self._admit(client, held)
            yield output
            age = 0
            while not running.done:
                if self.stopping:
                    raise OverloadedError
                age = min(age + 1, EARLY_TURNS)
                yield await self._heavy.run(client, running.take_turn, rank=age)
