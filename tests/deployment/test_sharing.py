import asyncio
import time

import pytest

from app.compute.cache import Cache
from app.compute.pool import Pool
from app.compute.sharing import Sharing


class Counted:
    """Jobs that record how much of them was done."""

    def __init__(self):
        self.done = []

    def job(self, name, slices):
        for _ in range(slices):
            time.sleep(0.01)
            self.done.append(name)
            yield name.encode()


async def collect(turns):
    return b"".join([part async for part in turns])


@pytest.fixture
def pool():
    pool = Pool()
    yield pool
    pool.close()


def test_identical_requests_are_computed_once(pool):
    async def scenario():
        sharing, counted = Sharing(pool), Counted()
        together = await asyncio.gather(
            *(collect(sharing.turns("key", counted.job("a", 5))) for _ in range(20))
        )
        later = await collect(sharing.turns("key", counted.job("a", 5)))
        assert {*together, later} == {b"aaaaa"}
        assert len(counted.done) == 5

    asyncio.run(scenario())


def test_shared_work_goes_on_until_its_last_client_leaves(pool):
    async def scenario():
        sharing, counted = Sharing(pool), Counted()
        first, second = (sharing.turns("key", counted.job("a", 1000)) for _ in range(2))
        await anext(first), await anext(second)
        await first.aclose()
        assert [await anext(second) for _ in range(5)] == [b"a"] * 5
        await second.aclose()
        await asyncio.sleep(0.05)
        done = len(counted.done)
        assert await collect(sharing.turns("key", counted.job("b", 9))) == b"b" * 9
        assert counted.done.count("a") == done

    asyncio.run(scenario())


def test_heavy_jobs_take_turns(pool):
    async def scenario():
        counted, names = Counted(), "abcdefgh"
        await asyncio.gather(*(collect(pool.turns(counted.job(name, 10))) for name in names))
        assert set(counted.done[: len(counted.done) // 2]) == set(names)

    asyncio.run(scenario())


def test_the_cache_is_bounded_in_bytes():
    cache = Cache(10, len)
    for key in "abc":
        cache.keep(key, b"1234")
    cache.keep("huge", b"x" * 11)
    assert [key for key in ("a", "b", "c", "huge") if cache.get(key)] == ["b", "c"]
