"""Reading a file and choosing its first run, as the table grows. Each size gets a new server."""

import time
from collections.abc import Iterator
from pathlib import Path

import httpx
import numpy as np

from benchmarks.inputs import noisy_problem
from benchmarks.measure import duration, table
from benchmarks.server import idle_server
from tests.serving import Server
from tests.tables.saving import xlsx


def peak_megabytes(server: Server) -> float:
    """The most that the process has held so far. Linux only."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def noisy_file(
    random: np.random.Generator, count: int, form: str = "CSV"
) -> tuple[bytes, list[list[float]]]:
    """A file with five inputs and a target, and the numbers in it."""
    problem = noisy_problem(random, count, 6, "linear")
    cells = (1000 * np.column_stack([problem["inputs"], problem["targets"]])).round(2).tolist()
    if form == "xlsx":
        return xlsx(Data=[list("abcdet"), *cells]), cells
    if form == "CSV":
        return "\n".join(",".join(map(str, row)) for row in cells).encode(), cells
    text = "\n".join(";".join(map("{:,}".format, row)) for row in cells)
    return text.translate(str.maketrans(",.", ".,")).encode(), cells


def _rows(random: np.random.Generator) -> Iterator[list[str]]:
    for form in ("CSV", "semicolons, 1.234,5", "xlsx"):
        for count in (1000, 10_000, 100_000):
            data, cells = noisy_file(random, count, form)
            with idle_server() as server, httpx.Client(base_url=server.url, timeout=120) as client:
                before, began = peak_megabytes(server), time.perf_counter()
                reply = client.post("/api/tables", content=data)
                read = time.perf_counter() - began
                found = reply.raise_for_status().json()
                assert found["targets"] == [row[-1] for row in cells]
                named = {"inputs": None, "targets": None, "table": found["table"]}
                found["experiment"]["problem"] |= named
                began = time.perf_counter()
                assert client.post("/api/train", json=found["experiment"]).json()["outcome"][
                    "proven"
                ]
                trained = time.perf_counter() - began
                yield [
                    form,
                    f"{count:,}",
                    duration(read),
                    duration(trained),
                    f"{peak_megabytes(server) - before:.0f} MB",
                ]


def files(random: np.random.Generator) -> None:
    table(
        "A file with five inputs",
        ["Form", "Rows", "Read and set up", "Train", "Extra memory"],
        _rows(random),
    )
