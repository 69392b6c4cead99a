"""The minima of a landscape and its lowest error, found without looking at any window."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from app.engine.arrays import Floats, Ints, chain
from app.engine.cores import finish, in_slices
from app.engine.kernels.lowest import prove_lowest
from app.engine.kernels.polish import find_bottoms
from app.engine.kernels.sample import ERROR
from app.engine.landscape import OUTPUTS, Landscape, remembered
from app.engine.shape import trough_nets

# Budgets are counted in work, never in time, so that the same request gets the same answer.
SEARCH_WORK = 3e7
PROOF_WORK = 6e7


@dataclass(frozen=True)
class Best:
    w: Floats
    loss: float
    attained: bool
    proven: bool


@dataclass(frozen=True)
class Survey:
    minima: Floats
    """Distinct verified minima, lowest first."""
    floors: Floats
    marks: Floats
    best: Best


def _aims(landscape: Landscape) -> Floats:
    """For each row, x·w that fits it, or nearly so if its target is out of reach."""
    activation = landscape.problem.activation
    nets = trough_nets(activation, landscape.targets)
    side = np.where(landscape.targets > OUTPUTS[activation][0], 4.0, -4.0)
    return (
        np.where(np.isfinite(nets), nets, side if landscape.squashing else -1.0) - landscape.offsets
    )


def seeds(landscape: Landscape, count: int) -> Floats:
    """Starts for a search: the origin, a least-squares fit, crossings of the rows' troughs, and
    random points from near the origin, where large inputs dig narrow wells, to far away."""
    terrain, rank, rows = landscape.terrain, landscape.rank, len(landscape.x)
    random = np.random.default_rng(0)
    z, aims = landscape.x @ terrain.from_even, _aims(landscape)

    crossings = (count - 2) // 2 if rank < rows else 0
    if crossings and rank <= 8 and math.comb(rows, rank) <= crossings:
        chosen = np.array(list(itertools.combinations(range(rows), rank)))
    else:
        chosen = random.integers(rows, size=(crossings, rank))
    normals = z[chosen]
    gram = normals @ normals.transpose(0, 2, 1) + 1e-9 * np.eye(rank)
    crossed = normals.transpose(0, 2, 1) @ np.linalg.solve(gram, aims[chosen][..., None])

    scattered = random.standard_normal((min(count - 2 - len(chosen), 48 * rank), rank))
    radii = terrain.unit * np.geomspace(0.5, 60, len(scattered))
    scattered *= (radii / np.linalg.norm(scattered, axis=1))[:, None]
    points = np.vstack([np.zeros(rank), aims @ z / rows, crossed[..., 0], scattered])
    return np.asarray(points @ terrain.from_even.T)


def polish_cost(landscape: Landscape) -> int:
    """About what one polish costs, in rows × points."""
    return 4 * (landscape.ground.size + 200) * (landscape.rank + 6) ** 2 // 8


def polished(landscape: Landscape, points: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """The bottom below each point: its place, whether it is a minimum, its error and its mark."""
    bottoms, facts = np.array(points, order="C"), np.empty((len(points), 3))

    def polish(part: slice) -> None:
        find_bottoms(landscape.terrain, bottoms[part], facts[part])

    finish(in_slices(polish, len(points), polish_cost(landscape)))
    return bottoms, facts[:, 0], facts[:, 1], facts[:, 2]


def is_lower(landscape: Landscape, loss: Floats | float, than: Floats | float) -> np.ndarray:
    """Lower by more than the error of finding a minimum."""
    terrain = landscape.terrain
    relative = 1e-5 if landscape.problem.activation == "relu" else 1e-9
    return np.less(loss, than * (1 - relative) - 1e-18 * terrain.variety - 1e-26 * terrain.unit**2)


def group(landscape: Landscape, floors: Floats, marks: Floats) -> tuple[Ints, Ints]:
    """Sort minima into those that are the same. Returns one of each, lowest first, and for
    every minimum its place among those."""
    by_floor = np.argsort(floors, kind="stable")
    level = np.zeros(len(floors), np.int64)
    level[by_floor[1:]] = np.cumsum(
        is_lower(landscape, floors[by_floor[:-1]], floors[by_floor[1:]])
    )
    order = np.lexsort((marks, level))
    new = np.ones(len(floors), bool)
    new[1:] = np.diff(level[order]) > 0
    new[1:] |= np.diff(marks[order]) > 1e-5 * landscape.terrain.variety**0.5
    places = np.empty(len(floors), np.int64)
    places[order] = np.cumsum(new) - 1
    return order[new], places


@remembered
def _least_conceivable(landscape: Landscape) -> float:
    """The error if every row got the output nearest its target."""
    low, high = OUTPUTS[landscape.problem.activation]
    if low <= landscape.targets.min() and landscape.targets.max() <= high:
        return landscape.ground.constant
    beyond = (landscape.targets < low) | (landscape.targets > high)
    ground, targets = landscape.ground, landscape.targets[beyond]
    errors = chain(ground.activation, ground.loss, np.copysign(1e3, targets), targets)[ERROR]
    return float(errors.sum()) / ground.size + ground.constant


def needs_no_search(landscape: Landscape, floor: float) -> bool:
    """Whether a bottom is plainly the lowest: the ground is convex, or the error cannot be less."""
    plain = landscape.convex or not landscape.rank
    return plain or not is_lower(landscape, _least_conceivable(landscape), floor)


def _best_of(landscape: Landscape, bottoms: Floats, verified: Floats, floors: Floats) -> Best:
    lowest = int(np.argmin(floors))
    ties = np.flatnonzero((verified > 0) & ~is_lower(landscape, floors[lowest], floors))
    best = int(ties[np.argmin(floors[ties])]) if len(ties) else lowest
    # A piecewise quadratic error always reaches its lowest value.
    attained = bool(len(ties)) or landscape.problem.activation in ("linear", "relu")
    loss = float(floors[best])
    return Best(bottoms[best], loss, attained, needs_no_search(landscape, loss))


@remembered
def survey(landscape: Landscape) -> Survey:
    """Polish many seeds, as many as the budget allows."""
    if landscape.convex or not landscape.rank:
        starts = np.zeros((1, len(landscape.free)))
    else:
        starts = seeds(landscape, min(max(int(SEARCH_WORK / polish_cost(landscape)), 4), 400))
    bottoms, verified, floors, marks = polished(landscape, starts)
    minima = np.flatnonzero(verified)
    minima = minima[group(landscape, floors[minima], marks[minima])[0]]
    best = _best_of(landscape, bottoms, verified, floors)
    return Survey(bottoms[minima], floors[minima], marks[minima], best)


@remembered
def _proved_best(landscape: Landscape) -> Best:
    best, terrain = survey(landscape).best, landscape.terrain
    if best.proven or landscape.rank > 2:
        return best
    # The proof is for a plane; with one direction only, the second changes nothing.
    from_even = np.zeros((len(landscape.free), 2))
    from_even[:, : landscape.rank] = terrain.from_even
    decay = np.append(terrain.even.decay, [0.0])[:2].copy()
    ground = landscape.ground_of(
        landscape.x @ from_even, landscape.targets, landscape.offsets, decay
    )
    budget = int(PROOF_WORK / (4 * ground.size + 300))
    lower = np.zeros(2)
    proven, loss = prove_lowest(ground, terrain.unit, best.loss, budget, lower)
    if is_lower(landscape, loss, best.loss):
        best = _best_of(landscape, *polished(landscape, (from_even @ lower)[None])[:3])
    return replace(best, proven=proven or best.proven)


def best_known(landscape: Landscape, prove: bool) -> Best:
    """The lowest error known. The search for a proof can itself turn up a lower one."""
    return _proved_best(landscape) if prove else survey(landscape).best


def is_surveyed(landscape: Landscape, prove: bool) -> bool:
    """Whether a verdict can be given without any search."""
    return landscape.convex or landscape.remembers(_proved_best if prove else survey)
