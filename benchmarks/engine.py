"""The engine beside NumPy and JAX. For runs and surfaces, each side has its table laid out
beforehand. A basin map starts from the raw table, since it needs a search that would be cached.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

import error_surface as es
from benchmarks import peers
from benchmarks.floor import activations_alone
from benchmarks.inputs import noisy_problem
from benchmarks.measure import best_times, duration, ratio, table
from error_surface.analysis.basins import BasinsRequest, basins
from error_surface.analysis.windows import BOTH_WEIGHTS, axes_of
from error_surface.models import build_model
from error_surface.models.model import grid_of
from error_surface.schemas.experiment import Training
from error_surface.training.rates import automatic_rate
from error_surface.training.run import Trainer
from error_surface.work import CORES, finish

COLUMNS = ["Ours", "Best peer", "Its time", "Ratio"]
RUNS = [
    (2, 2, "linear", "descent", 200_000),
    (5, 2, "logistic", "descent", 200_000),
    (8, 2, "tanh", "momentum", 200_000),
    (40, 3, "relu", "nesterov", 100_000),
    (200, 5, "softplus", "adagrad", 50_000),
    (1000, 9, "logistic", "adam", 20_000),
    (10_000, 17, "tanh", "rmsprop", 3000),
    (23_000, 65, "linear", "momentum", 2000),
    (23_000, 65, "logistic", "descent", 1000),
    (100_000, 2, "logistic", "descent", 2000),
    (100_000, 15, "logistic", "adam", 1000),
]
SURFACES = [
    (256, 2, "linear"),
    (256, 5, "logistic"),
    (256, 200, "logistic"),
    (256, 200, "relu"),
    (256, 2000, "tanh"),
    (1024, 5, "tanh"),
    (1024, 50, "softplus"),
    (1024, 200, "linear"),
    (1024, 200, "logistic"),
]
# The last number is a share of the automatic rate. A small one makes starts slow to arrive.
MAPS = [
    (None, "logistic", "descent", 1),
    (None, "logistic", "descent", 0.4),
    (8, "tanh", "momentum", 1),
    (6, "logistic", "adam", 1),
]


def race(
    ours: Callable[[], Any],
    others: peers.Contestants,
    check: Callable[[Any, Any], None],
    goal: float,
    **parts: Callable[[], object],
) -> list[str]:
    """The `COLUMNS`, and then the share of our time that each of the `parts` takes by itself."""
    answer = ours()
    for other in others.values():
        check(answer, other())
    times = best_times({"ours": ours, **others, **parts})
    mine = times.pop("ours")
    shares = [f"{times.pop(part) / mine:.0%}" for part in parts]
    name = min(times, key=times.__getitem__)
    return [duration(mine), name, duration(times[name]), ratio(times[name] / mine, goal), *shares]


def _run(
    random: np.random.Generator, rows: int, weights: int, activation: str, name: str, steps: int
) -> list[str]:
    problem = es.Problem(**noisy_problem(random, rows, weights, activation))
    model, start = build_model(problem), random.uniform(0.05, 0.3, weights)
    rate = 0.01 * automatic_rate(model, Training(optimizer={"name": name}))
    optimizer = {"name": name, "learning_rate": rate}
    training = Training(start=start, optimizer=optimizer, steps=steps, stop_early=False)

    def check(ours: Any, theirs: Any) -> None:
        # RMSprop ends in a jitter that rounding steers, so paths are compared before that.
        early = slice(200) if name in ("rmsprop", "adam") else slice(steps)
        np.testing.assert_allclose(ours.weights[early], theirs[0][early], atol=1e-7)
        np.testing.assert_allclose(ours.loss[:-1], theirs[1], atol=1e-5)

    others = peers.run(model.x, model.table.targets, activation, name, rate, start, steps)
    return race(lambda: finish(Trainer(model, training).record()), others, check, goal=2)


def _surface(random: np.random.Generator, side: int, rows: int, activation: str) -> list[str]:
    problem = es.Problem(**noisy_problem(random, rows, 2, activation))
    xs, ys = axes_of(np.array([[-3.0, 3.0], [-2.0, 4.0]]), side)

    model = build_model(problem)

    def ours() -> Any:
        return finish(model.losses_on_grid(BOTH_WEIGHTS, xs, ys))

    others = peers.surface(*problem.arrays(), activation, xs, ys)
    return race(
        ours, others, lambda a, b: np.testing.assert_allclose(a, b, rtol=1e-9, atol=1e-14), goal=3
    )


def _map(
    random: np.random.Generator, rows: int | None, activation: str, name: str, share: float
) -> list[str]:
    window, steps = np.array([[-1.5, 3.0], [-3.0, 1.5]]), 5000
    starts = grid_of(*axes_of(window, 256))
    trap = es.preset("first_trap").problem.model_dump(exclude_defaults=True)
    problem = es.Problem(**(noisy_problem(random, rows, 2, activation) if rows else trap))
    model = build_model(problem)
    rate = share * automatic_rate(model, Training(optimizer={"name": name}))

    def ours(stop_early: bool) -> Any:
        settings = {"optimizer": {"name": name, "learning_rate": rate}, "stop_early": stop_early}
        experiment = es.Experiment(problem=problem, steps=steps, **settings)
        request = BasinsRequest(experiment=experiment, window=window, resolution=256)
        return finish(basins(build_model(problem), request))

    others = peers.basins(model.x, model.table.targets, activation, name, rate, starts, steps)
    found = ours(True)
    resting = np.array([end.status.endswith("l_minimum") for end in found.ends])[
        found.label.ravel()
    ]
    bottoms = np.array([end.weights for end in found.ends])[found.label.ravel()]
    for other in others.values():
        assert np.mean(np.abs(other() - bottoms)[resting].max(axis=1) < 0.1) > 0.99
    alone = activations_alone({activation: len(starts) * steps * model.table.size}, CORES)
    mine = {"on": lambda: ours(True), "off": lambda: ours(False), "activations": alone}
    times = best_times(mine | others)
    on, off, activations = map(times.pop, mine)
    peer = min(times.values())
    return [
        f"{rows or 'first trap, 5'} rows, {activation}, {name}"
        + f" at {share} of the rate" * (share < 1),
        f"{resting.mean():.0%}",
        f"{np.median(found.steps):,.0f}",
        duration(peer),
        duration(on),
        ratio(peer / on, 10),
        duration(off),
        ratio(peer / off, 2),
        f"{activations / off:.0%}",
    ]


def runs(random: np.random.Generator) -> None:
    header = ["Rows", "Weights", "Activation", "Optimiser", "Steps", *COLUMNS]
    table("One long run", header, ([*case, *_run(random, *case)] for case in RUNS))


def surfaces(random: np.random.Generator) -> None:
    header = ["Side", "Rows", "Activation", *COLUMNS]
    table("A surface", header, ([*case, *_surface(random, *case)] for case in SURFACES))


def maps(random: np.random.Generator) -> None:
    header = [
        "Problem",
        "Arrive",
        "Median steps",
        "JAX",
        "Ours",
        "Ratio",
        "Early stopping off",
        "Ratio",
        "Activations",
    ]
    table("A 256² basin map, 5,000 steps", header, (_map(random, *case) for case in MAPS))
