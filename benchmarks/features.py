"""Networks, checks, figures and lessons, from Python and over HTTP. Every call has a new table."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import numpy as np
import orjson

import error_surface as es
from app.routes.examples import SOLVED_TASK
from benchmarks.chromium import chromium
from benchmarks.inputs import noisy_problem
from benchmarks.measure import duration, table
from benchmarks.page import PROBE
from benchmarks.server import idle_server
from tests.serving import wait_until

Fields = dict[str, Any]
REPEATS = 3
WINDOW = [[-2, 2], [-2, 2]]
# Rows and hidden widths, for the small input and for the large one.
NEURONS = (5, []), (10_000, [])
NETWORKS = (20, [4]), (1000, [8, 8])


class Feature(NamedTuple):
    """From a problem's fields, each side prepares what is timed: a call, or a path and a body."""

    sizes: tuple[tuple[int, list[int]], ...]
    python: Callable[[Fields], Callable[[], object]] | None
    http: Callable[[Fields], tuple[str, Fields]] | None


def _problem(random: np.random.Generator, rows: int, hidden: list[int]) -> Fields:
    layers = [{"units": units, "activation": "tanh"} for units in hidden]
    return noisy_problem(random, rows, 3 if hidden else 2, "logistic") | {"hidden": layers}


def _call(function: Callable[..., object], **options: object) -> Callable[[Fields], Any]:
    return lambda problem: lambda: function(es.Problem(**problem), **options)


def _study(function: Callable[..., object], path: str, **options: object) -> Feature:
    return Feature(
        NETWORKS,
        _call(function, **options),
        lambda problem: (path, {"experiment": {"problem": problem}, **options}),
    )


def _slice_of(problem: Fields) -> Fields:
    """A plane through a start, so that no minimum has to be found."""
    origin, x_axis, y_axis = es.train(es.Problem(**problem), steps=2, prove=False).weights
    plane = {"origin": origin, "x_axis": x_axis, "y_axis": y_axis[::-1].copy()}
    return {"plane": plane, "window": WINDOW}


def _gradient(problem: Fields, w: np.ndarray) -> np.ndarray:
    y = 0.5 + 0.5 * np.tanh(problem["inputs"] @ w / 2)
    return (y - problem["targets"]) * y * (1 - y) @ problem["inputs"] / len(y)


def _own_path(problem: Fields, rate: float) -> np.ndarray:
    path = [np.array([1.0, -1.0])]
    for _ in range(1000):
        path.append(path[-1] - rate * _gradient(problem, path[-1]))
    return np.array(path)


def _checking(rate: float) -> Feature:
    """A path that is said to have a rate of 0.1."""
    said = {"optimizer": {"learning_rate": 0.1}}
    return Feature(
        NEURONS,
        lambda p: _call(es.check_path, path=_own_path(p, rate), **said)(p),
        lambda p: ("check", {"experiment": {"problem": p, **said}, "path": _own_path(p, rate)}),
    )


FEATURES = {
    "Network: train": Feature(NETWORKS, _call(es.train), lambda p: ("train", {"problem": p})),
    "Network: surface": Feature(
        NETWORKS,
        lambda p: _call(es.surface, **_slice_of(p))(p),
        lambda p: ("surface", {"problem": p, **_slice_of(p)}),
    ),
    "Network: slice": Feature(NETWORKS, None, lambda p: ("slice", {"problem": p})),
    "Network: basins, 8 × 8": _study(es.basins, "basins", resolution=8, window=WINDOW),
    "Network: widths, 20 starts": _study(es.widths, "widths", starts=20),
    "Network: explain": _study(es.explain, "explain", step=500),
    "Network: figure": _study(es.figure, "figure"),
    "Figure": _study(es.figure, "figure")._replace(sizes=NEURONS),
    "A run in a notebook": Feature(NEURONS, lambda p: es.train(es.Problem(**p))._repr_html_, None),
    "check_gradient": Feature(
        NEURONS, lambda p: _call(es.check_gradient, gradient=partial(_gradient, p))(p), None
    ),
    "check_path, right": _checking(0.1),
    "check_path, wrong": _checking(0.2),
}


def _seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def _posting(client: httpx.Client, path: str, body: Fields) -> Callable[[], object]:
    content = orjson.dumps(body, option=orjson.OPT_SERIALIZE_NUMPY)
    headers = {"Content-Type": "application/json"}
    return lambda: client.post(f"/api/{path}", content=content, headers=headers).raise_for_status()


def _rows(client: httpx.Client, random: np.random.Generator) -> Iterator[list[str]]:
    for name, (sizes, python, http) in FEATURES.items():
        sides = python, http and (lambda problem, http=http: _posting(client, *http(problem)))
        row = [name]
        for size in sizes:
            problems = [_problem(random, *size) for _ in range(REPEATS)]
            for prepare in sides:
                times = [_seconds(prepare(problem)) for problem in problems] if prepare else []
                row.append(duration(float(np.median(times))) if times else "")
        yield row


def _lessons(client: httpx.Client) -> Iterator[list[str]]:
    for which in ("first", "next"):
        took = _seconds(lambda: client.get("/api/lessons").raise_for_status())
        yield [f"The {which} request for all lessons", duration(took)]
    marking = _posting(client, "lessons/5-trap/steps/5/check", SOLVED_TASK)
    yield ["Marking a task", duration(_seconds(marking))]


def _saved_pages(random: np.random.Generator) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder) / "figure.html"
        for rows, hidden in (*NEURONS, *NETWORKS):
            es.figure(es.Problem(**_problem(random, rows, hidden))).save(file)
            times = []
            for _ in range(REPEATS):
                with browser.new_tab(PROBE):
                    browser.call("Page.navigate", url=file.as_uri())
                    times.append(wait_until(lambda: browser.value("window.probe?.first")) / 1000)
            what = f"{'Network' if hidden else 'Neuron'}, {rows:,} rows"
            yield [what, f"{file.stat().st_size / 1000:.0f} kB", duration(float(np.median(times)))]


def features(random: np.random.Generator) -> None:
    with idle_server() as server, httpx.Client(base_url=server.url, timeout=300) as client:
        table("Lessons", ["What", "Time"], _lessons(client))
        table(
            "Features: a neuron has 5 or 10,000 rows; a network 20 and [4], or 1,000 and [8, 8]",
            ["Feature", "Small, Python", "Small, HTTP", "Large, Python", "Large, HTTP"],
            _rows(client, random),
        )
    table("A saved figure", ["Problem", "Size", "Until its first plot"], _saved_pages(random))
