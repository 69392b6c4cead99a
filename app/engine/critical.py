"""The minima, saddles and maxima within a window, for two weights."""

from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats
from app.engine.curvature import curvature_of
from app.engine.kernels.stationary import find_stationary
from app.engine.landscape import Landscape
from app.engine.lines import nearest_on_line
from app.engine.surface import axes_of, points_of
from app.engine.survey import (
    PROOF_WORK,
    SEARCH_WORK,
    Best,
    best_known,
    group,
    is_lower,
    polish_cost,
    polished,
    seeds,
    survey,
)

KINDS = ("minimum", "saddle", "maximum")
MOST_POINTS = 2000


@dataclass(frozen=True)
class CriticalPoint:
    kind: str
    weights: Floats
    loss: float
    eigenvalues: Floats
    flat: bool
    best: bool


def _seeds(landscape: Landscape, window: Floats) -> Floats:
    """A grid over the window, the known minima, the passes between them, and the survey's seeds."""
    count = min(max(int(SEARCH_WORK / polish_cost(landscape)), 16), 512)
    minima = survey(landscape).minima
    first, second = np.triu_indices(min(len(minima), 12), 1)
    grid = points_of(*axes_of(window, int((count / 2) ** 0.5)))
    return np.vstack(
        [minima, (minima[first] + minima[second]) / 2, grid, seeds(landscape, count // 2)]
    )


def _stationary(landscape: Landscape, window: Floats, prove: bool) -> tuple[Floats, bool]:
    if landscape.convex or not landscape.rank:
        return survey(landscape).minima, True
    starts = _seeds(landscape, window)
    if landscape.problem.activation == "relu" or landscape.rank < 2:
        # A ReLU's error is made of bowls, and a ridge of a level direction is no single point.
        bottoms, verified, floors, marks = polished(landscape, starts)
        minima = np.flatnonzero(verified)
        return bottoms[minima[group(landscape, floors[minima], marks[minima])[0]]], False
    roots = np.empty((MOST_POINTS, 2))
    budget = int(PROOF_WORK / (8 * len(landscape.x) + 300)) if prove else 0
    count, complete = find_stationary(landscape.terrain, starts, window, budget, roots)
    return roots[:count], complete


def critical_points(
    landscape: Landscape, window: Floats, prove: bool = True
) -> tuple[list[CriticalPoint], bool, Best]:
    """The points in the window, whether they are proved to be all, and the best known anywhere."""
    places, complete = _stationary(landscape, window, prove)
    best = best_known(landscape, prove)
    losses, _, hessians = landscape.shapes(places)
    smooth = not landscape.convex and landscape.problem.activation != "relu" and landscape.rank == 2
    points = []
    for place, loss, hessian in zip(places, losses.tolist(), hessians, strict=True):
        curvature = curvature_of(hessian)
        kind, flat, w = "minimum", False, place
        if smooth:
            # The signs are surest with the units divided out.
            even = landscape.terrain.from_even
            kind = KINDS[int(np.sum(np.linalg.eigvalsh(even.T @ hessian @ even) < 0))]
        elif (nearest := nearest_on_line(landscape, place, window.mean(axis=1))) is not None:
            flat, w = True, nearest
        if np.all((window[:, 0] <= w) & (w <= window[:, 1])):
            lowest = kind == "minimum" and not is_lower(landscape, best.loss, loss)
            points.append(
                CriticalPoint(kind, landscape.expand(w), loss, curvature.eigenvalues, flat, lowest)
            )
    points.sort(key=lambda point: (KINDS.index(point.kind), point.loss))
    return points, complete, best
