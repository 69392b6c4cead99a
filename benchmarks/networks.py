"""Networks beside JAX and NumPy: tanh hidden layers and a logistic output, by plain descent."""

import itertools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import error_surface as es
from benchmarks.engine import COLUMNS, race
from benchmarks.floor import activations_alone
from benchmarks.measure import table
from benchmarks.peers import Contestants, on_every_core
from benchmarks.textbook import activate
from error_surface.analysis.basins import BasinsRequest, basins
from error_surface.analysis.windows import axes_of
from error_surface.models import build_model
from error_surface.models.model import Plane, grid_of
from error_surface.training.loop import Runs
from error_surface.training.many import Attractors, train_many
from error_surface.training.plan import Planner
from error_surface.training.run import Trainer
from error_surface.work import CORES, finish

# Rows, the hidden layers' widths and steps; for a map, also the points to a side.
RUNS = [(4, [2], 100_000), (20, [4], 50_000), (100, [5, 3], 10_000), (500, [8, 8, 8], 2000)]
MAPS = [(4, [2], 3000, 64), (20, [4], 1000, 48), (100, [5, 3], 1000, 24), (500, [8, 8, 8], 300, 12)]
RATE = 0.5
# How a layer's sums are made: nets from weights and inputs, gradients from δ and inputs, and what
# is handed back from weights and δ. Units come first, and rows or starts last.
Layout = tuple[Callable[..., Any], Callable[..., Any], Callable[..., Any]]
PRODUCTS: Layout = (lambda w, y: w @ y, lambda d, y: d @ y.T, lambda w, d: w.T @ d)
FUSED: Layout = (
    lambda w, y: (w[:, :, None] * y).sum(1),
    lambda d, y: (d[:, None] * y).sum(2),
    lambda w, d: (w[:, :, None] * d[:, None]).sum(0),
)
STARTS_LAST: Layout = (
    lambda w, y: sum(w[:, i] * y[i] for i in range(w.shape[1])),
    lambda d, y: d[:, None] * y,
    lambda w, d: sum(w[j] * d[j] for j in range(len(d))),
)
BATCHED: Layout = (lambda w, y: w @ y, lambda d, y: d @ y.mT, lambda w, d: w.mT @ d)


def _layers(w: Any, widths: list[int]) -> list[Any]:
    """Matrices and biases, in turn, from weights along the first axis."""
    parts, at = [], 0
    for below, units in itertools.pairwise([2, *widths, 1]):
        layer = w[at : at + units * (below + 1)].reshape(units, below + 1, *w.shape[1:])
        parts, at = [*parts, layer[:, :-1], layer[:, -1]], at + units * (below + 1)
    return parts


def _backpropagate(xp: Any, layout: Layout, parts: Any, x: Any, t: Any, by_row: bool) -> Any:
    """The summed error and gradients. With `by_row`, the last axis holds rows, and is summed."""
    forward, outer, back = layout
    ys, slopes = [x], []
    for n in range(0, len(parts), 2):
        net = forward(parts[n], ys[-1]) + (parts[n + 1][..., None] if by_row else parts[n + 1])
        y, slope = activate(xp, "logistic" if n == len(parts) - 2 else "tanh", net)
        ys, slopes = [*ys, y], [*slopes, slope]
    delta, gradients = (ys[-1] - t) * slopes[-1], []
    for n in reversed(range(len(slopes))):
        gradients = [outer(delta, ys[n]), delta.sum(-1) if by_row else delta, *gradients]
        if n:
            delta = slopes[n - 1] * back(parts[2 * n], delta)
    return 0.5 * ((ys[-1] - t) ** 2).sum(), gradients


def _descended(parts: Any, gradients: Any, rows: int) -> list[Any]:
    return [part - RATE / rows * gradient for part, gradient in zip(parts, gradients, strict=True)]


def _run_peers(x: Any, t: Any, start: Any, widths: list[int], steps: int) -> Contestants:
    """Every step's weights and error are recorded; the errors are returned."""

    def scanned(layout: Layout) -> Callable[[], Any]:
        def step(parts: Any, _: Any) -> Any:
            loss, gradients = _backpropagate(jnp, layout, parts, x.T, t, by_row=True)
            return _descended(parts, gradients, len(t)), (loss / len(t), parts)

        train = jax.jit(lambda parts: jax.lax.scan(step, parts, length=steps)[1])
        return lambda: jax.block_until_ready(train(_layers(start, widths)))[0]

    def looped() -> Any:
        parts, path, columns = _layers(start, widths), [], x.T.copy()
        for _ in range(steps):
            loss, gradients = _backpropagate(np, PRODUCTS, parts, columns, t, by_row=True)
            path.append((loss / len(t), parts))
            parts = _descended(parts, gradients, len(t))
        return [loss for loss, _ in path]

    return {"NumPy": looped, "JAX, products": scanned(PRODUCTS), "JAX, fused sums": scanned(FUSED)}


def _map_peers(x: Any, t: Any, starts: Any, widths: list[int], steps: int) -> Contestants:
    """The output's bias at the end of every run."""

    def by_rows(parts: Any) -> Any:
        def add(sums: Any, row: Any) -> Any:
            own = _backpropagate(jnp, STARTS_LAST, parts, row[:2, None], row[2], by_row=False)[1]
            return [a + b for a, b in zip(sums, own, strict=True)], None

        zeros, rows = [jnp.zeros_like(part) for part in parts], np.column_stack([x, t])
        return jax.lax.scan(add, zeros, rows, unroll=len(t) if len(t) <= 4 else 1)[0]

    def batched(parts: Any) -> Any:
        return _backpropagate(jnp, BATCHED, parts, jnp.asarray(x.T), t, by_row=True)[1]

    def trainer(gradient: Callable[[Any], Any], tile: int) -> Callable[[], Any]:
        @jax.jit
        def train(w: Any) -> Any:
            parts = _layers(w, widths)
            if gradient is batched:
                parts = [jnp.moveaxis(part, -1, 0) for part in parts]
            step = lambda _, parts: _descended(parts, gradient(parts), len(t))  # noqa: E731
            return jax.lax.fori_loop(0, steps, step, parts)[-1].ravel()

        def in_tiles(w: Any) -> Any:
            return np.hstack([train(one) for one in np.array_split(w.T, -(-len(w) // tile), 1)])

        return lambda: on_every_core(in_tiles, starts, 0)

    return {
        "JAX, scan over rows": trainer(by_rows, 4096),
        "JAX, scan over rows, in tiles": trainer(by_rows, 256),
        "JAX, batched products": trainer(batched, 256),
    }


def _experiment(random: np.random.Generator, rows: int, widths: list[int], steps: int) -> Any:
    corners = np.resize([[0.0, 0], [0, 1], [1, 1], [1, 0]], (rows, 2))
    problem = es.Problem(
        inputs=corners + random.normal(0, 0.2 * (rows > 4), (rows, 2)),
        targets=np.arange(rows) % 2,
        hidden=[{"units": units, "activation": "tanh"} for units in widths],
        activation="logistic",
        bias=True,
    )
    settings = {"steps": steps, "seed": int(random.integers(1000)), "stop_early": False}
    return es.Experiment(problem=problem, optimizer={"learning_rate": RATE}, **settings)


def _activations(passes: int, widths: list[int], cores: int) -> Callable[[], None]:
    return activations_alone({"tanh": passes * sum(widths), "logistic": passes}, cores)


def _run(random: np.random.Generator, rows: int, widths: list[int], steps: int) -> list[str]:
    experiment = _experiment(random, rows, widths, steps)
    model = build_model(experiment.problem)
    others = _run_peers(
        *experiment.problem.arrays(), Trainer(model, experiment).start, widths, steps
    )
    return race(
        lambda: finish(Trainer(model, experiment).record()),
        others,
        lambda ours, theirs: np.testing.assert_allclose(ours.loss[:-1], theirs, atol=1e-7),
        goal=3,
        activations=_activations(rows * steps, widths, 1),
    )


def _map(
    random: np.random.Generator, rows: int, widths: list[int], steps: int, side: int
) -> list[str]:
    experiment = _experiment(random, rows, widths, steps)
    origin, across, up = build_model(experiment.problem).random_starts(random, 3)
    plane, window = {"origin": origin, "x_axis": across, "y_axis": up}, np.array([[-1.0, 1]] * 2)
    request = BasinsRequest(experiment=experiment, plane=plane, window=window, resolution=side)
    starts = Plane(origin, np.array([across, up])).at(grid_of(*axes_of(window, side)))
    first = es.train(experiment, start=starts[0]).outcome.weights[-1]

    def training() -> None:
        model, runs = build_model(experiment.problem), Runs.at(starts, np.full(len(starts), RATE))
        finish(train_many(Planner(model, experiment), runs, Attractors.none(model.size)))

    return race(
        lambda: finish(basins(build_model(experiment.problem), request)),
        _map_peers(*experiment.problem.arrays(), starts, widths, steps),
        lambda _, theirs: np.testing.assert_allclose(theirs[0], first, atol=1e-7),
        goal=3,
        training=training,
        activations=_activations(rows * steps * len(starts), widths, CORES),
    )


def network_runs(random: np.random.Generator) -> None:
    header = ["Rows", "Hidden units", "Steps", *COLUMNS, "Activations"]
    table("A network's run", header, ([*case, *_run(random, *case)] for case in RUNS))


def network_maps(random: np.random.Generator) -> None:
    header = ["Rows", "Hidden units", "Steps", "Side", *COLUMNS, "Training", "Activations"]
    table("A network's map of starts", header, ([*case, *_map(random, *case)] for case in MAPS))
