"""Seeded example data: noisy lines, two clusters, and traps that are checked to be traps."""

import numpy as np

from app.engine.arrays import Floats
from app.engine.curvature import curvature_at
from app.engine.landscape import Landscape
from app.engine.problem import Problem
from app.engine.run import Run
from app.engine.surface import automatic_window
from app.engine.survey import survey
from app.engine.training import Optimizer, Training


def _rounded(values: Floats, digits: int = 2) -> list[float]:
    listed: list[float] = (values.round(digits) + 0.0).tolist()
    return listed


def line(seed: int, rows: int) -> tuple[Problem, Training]:
    random = np.random.default_rng(seed)
    slope, height = random.choice([-1, 1]) * random.uniform(0.5, 1.5), random.uniform(-1, 1)
    x = np.sort(random.uniform(-1.5, 2.5, rows))
    t = slope * x + height + random.normal(0, 0.35, rows)
    problem = Problem(_rounded(x[:, None]), _rounded(t), "linear", bias=True)
    start = _rounded(np.array([-0.5 * slope, height + 1.2]), 1)
    return problem, Training(start=start, optimizer=Optimizer(learning_rate=0.1))


def clusters(seed: int, rows: int) -> tuple[Problem, Training]:
    random = np.random.default_rng(seed)
    angle = random.uniform(0, 2 * np.pi)
    heading = np.array([np.cos(angle), np.sin(angle)])
    labels = np.arange(rows) % 2
    x = np.outer(2 * labels - 1, heading) + random.normal(0, 0.9, (rows, 2))
    problem = Problem(
        _rounded(x), _rounded(labels.astype(float)), "logistic", bias=False, loss="cross_entropy"
    )
    start = _rounded(-heading + heading[::-1] * [1, -1], 1)
    return problem, Training(start=start, optimizer=Optimizer(learning_rate=0.5))


def trap(seed: int, _rows: int) -> tuple[Problem, Training]:
    """Draw small problems until plain descent, really run, ends in a clearly worse minimum."""
    random = np.random.default_rng(seed)
    while True:
        count = random.integers(4, 8)
        x = random.normal(0, 1.3, (count, 2))
        x[0] *= random.uniform(3, 6)  # A far row saturates early, which is what digs a second well.
        problem = Problem(
            _rounded(x, 1), _rounded(random.uniform(0.1, 0.9, count), 1), "logistic", False
        )
        landscape = Landscape(problem)
        found = survey(landscape)
        if len(found.minima) < 2 or not found.best.attained or np.abs(found.minima).max() > 4:
            continue
        if found.floors[1] < 1.25 * found.floors[0]:
            continue
        stable = min(curvature_at(landscape, w).max_learning_rate or 1 for w in found.minima)
        optimizer = Optimizer(learning_rate=float(f"{0.6 * stable:.1g}"))
        window = automatic_window(landscape)
        for start in random.uniform(window[:, 0], window[:, 1], (8, 2)):
            training = Training(start=_rounded(start, 1), optimizer=optimizer, steps=2000)
            outcome = Run(landscape, training).finish()
            far = np.linalg.norm(outcome.weights - start) > 0.3 * np.ptp(window[0])
            if outcome.status == "local_minimum" and far:
                return problem, training


GENERATORS = {"line": line, "clusters": clusters, "trap": trap}
