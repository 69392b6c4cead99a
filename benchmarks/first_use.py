"""A first start in a fresh clone, with nothing compiled. Packages come from uv's cache.

uv still asks the index about each of them. After one run, `UV_OFFLINE=1` leaves that out too.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.chromium import chromium
from benchmarks.measure import duration, table
from benchmarks.page import PROBE, SETTLED
from tests.serving import ROOT, Server, wait_until

RUN = sys.executable, "-m", "uv", "run", "--no-dev"
PATH_PROBE = """
const stroke = CanvasRenderingContext2D.prototype.stroke;
CanvasRenderingContext2D.prototype.stroke = function (...values) {
  probe.hasPath ||= this.canvas.classList?.contains("path");
  return stroke.apply(this, values);
};
"""
MARKS = {
    "surface": "window.probe?.first",
    "plot, with its path": "probe.hasPath",
    "verdict": SETTLED,
}
TRAIN = "import error_surface as es; es.train(es.preset('first_trap'))"


def _rows(folder: Path) -> Iterator[list[str]]:
    subprocess.run(["git", "clone", "--quiet", ROOT, clone := folder / "clone"], check=True)
    server = Server(command=(*RUN, "error-surface"), cwd=clone)
    server.environment["NUMBA_CACHE_DIR"] = str(folder / "for the server")
    server.environment.pop("VIRTUAL_ENV", None)
    with chromium() as browser, browser.new_tab(PROBE + PATH_PROBE):
        began = time.perf_counter()
        with server:
            yield ["The README's command, until it serves", duration(time.perf_counter() - began)]
            browser.call("Page.navigate", url=server.url)
            for what, mark in MARKS.items():
                wait_until(lambda mark=mark: browser.value(mark), 120)
                yield [f"Until the first {what}", duration(time.perf_counter() - began)]

    environment = server.environment | {"NUMBA_CACHE_DIR": str(folder / "for Python")}
    for which in ("first", "next"):
        began = time.perf_counter()
        subprocess.run([*RUN, "python", "-c", TRAIN], cwd=clone, env=environment, check=True)
        yield [f"The {which} script that calls `train`", duration(time.perf_counter() - began)]


def first_use(_: np.random.Generator) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table("First use", ["What", "Time"], _rows(Path(folder)))
