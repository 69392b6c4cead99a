"""The API through real servers on loopback. No two requests are alike, so no reply is cached."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import aiohttp
import httpx
import numpy as np
import orjson

from benchmarks.inputs import as_request, noisy_problem
from benchmarks.measure import best_times, duration, ratio, table
from benchmarks.server import idle_server
from tests.serving import Server

JSON = {"Content-Type": "application/json"}
PLAIN = (sys.executable, "-m", "uvicorn", "benchmarks.plain:app", "--log-level", "warning")


def _experiment(
    random: np.random.Generator, problem: dict[str, Any], steps: int = 1000
) -> dict[str, Any]:
    start = random.uniform(-1, 1, len(problem["inputs"][0]) + problem["bias"]).tolist()
    return {
        "problem": problem,
        "start": start,
        "optimizer": {"learning_rate": 0.05},
        "steps": steps,
        "stop_early": False,
    }


async def _requests_a_second(url: str, bodies: Iterator[bytes], seconds: float = 2) -> float:
    async with aiohttp.ClientSession(headers=JSON) as session:
        began = time.perf_counter()

        async def client() -> int:
            count = 0
            while time.perf_counter() < began + seconds:
                async with session.post(
                    f"{url}/api/train", data=next(bodies), raise_for_status=True
                ) as reply:
                    await reply.read()
                count += 1
            return count

        return sum(await asyncio.gather(*(client() for _ in range(8)))) / (
            time.perf_counter() - began
        )


def requests(random: np.random.Generator) -> None:
    def rows() -> Iterator[list[str]]:
        for count, activation, fresh in (
            (5, "logistic", False),
            (200, "tanh", False),
            (5, "logistic", True),
            (200, "linear", True),
        ):
            tables = [
                as_request(noisy_problem(random, count, 2, activation))
                for _ in range(20_000 if fresh else 1)
            ]
            bodies = iter(
                [orjson.dumps(_experiment(random, tables[n % len(tables)])) for n in range(20_000)]
            )
            sample = next(bodies)
            ours, theirs = (
                httpx.post(f"{one.url}/api/train", content=sample, headers=JSON).json()
                for one in (server, plain)
            )
            np.testing.assert_allclose(ours["weights"], theirs["weights"], atol=1e-9)
            rates = [
                [asyncio.run(_requests_a_second(one.url, bodies)) for one in (server, plain)]
                for _ in range(2)
            ]
            mine, peer = np.max(rates, axis=0)
            yield [
                f"{count} rows, {activation}",
                "new rows" if fresh else "a new start",
                f"{mine:.0f}",
                f"{peer:.0f}",
                ratio(mine / peer, 10),
            ]

    with idle_server() as server, Server(command=PLAIN) as plain:
        table(
            "/api/train, 1,000 steps: requests a second",
            ["Problem", "Each request has", "Ours", "Plain route", "Ratio"],
            rows(),
        )


def streams(random: np.random.Generator) -> None:
    def reader(url: str, steps: int) -> Callable[[], None]:
        def read() -> None:
            body = _experiment(random, as_request(noisy_problem(random, 5, 2, "logistic")), steps)
            with httpx.stream("POST", f"{url}/api/train/stream", json=body, timeout=60) as reply:
                assert sum(part.count(b"\n") for part in reply.iter_raw()) > steps

        return read

    with idle_server() as server, Server(command=PLAIN) as plain:
        times = best_times(
            {"ours": reader(server.url, 1_000_000), "plain": reader(plain.url, 50_000)}
        )
    mine, peer = 1_000_000 / times["ours"], 50_000 / times["plain"]
    table(
        "Streamed steps a second",
        ["Ours", "Native JSON Lines", "Ratio"],
        [[f"{mine:,.0f}", f"{peer:,.0f}", ratio(mine / peer, 20)]],
    )


def endpoints(random: np.random.Generator) -> None:
    """Each endpoint's first answer about a table that the server has only just been given."""
    bodies: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {
        "overview": lambda e: {"problem": e["problem"]},
        "train": lambda e: e,
        "surface": lambda e: {
            "problem": e["problem"],
            "window": [[-2, 2], [-2, 2]],
            "resolution": 128,
        },
        "critical-points": lambda e: {"problem": e["problem"]},
        "explain": lambda e: {"experiment": e, "step": 500, "rows": [0, 20]},
        "basins": lambda e: {"experiment": e | {"stop_early": True}, "resolution": 32},
        "ways-out": lambda e: {"experiment": e | {"stop_early": True}, "starts": 100},
        "rate-sweep": lambda e: {"experiment": e | {"stop_early": True}},
    }
    sizes = (5, 500, 10_000)

    def once(path: str, count: int) -> float:
        experiment = _experiment(random, as_request(noisy_problem(random, count, 2, "logistic")))
        body = orjson.dumps(bodies[path](experiment | {"optimizer": {}}))
        began = time.perf_counter()
        client.post(f"/api/{path}", content=body, headers=JSON).raise_for_status()
        return time.perf_counter() - began

    with idle_server() as server, httpx.Client(base_url=server.url, timeout=120) as client:
        rows = (
            [path, *(duration(float(np.median([once(path, n) for _ in range(3)]))) for n in sizes)]
            for path in bodies
        )
        table("Each endpoint, on a new table", ["Endpoint", *(f"{n:,} rows" for n in sizes)], rows)
