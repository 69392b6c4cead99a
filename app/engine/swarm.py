"""Training from many starts at once, with two weights."""

from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats, Ints
from app.engine.cores import CORES, SLICE, Work, in_parallel, portion
from app.engine.kernels import swarm
from app.engine.kernels.run import WEIGHTS, Plan
from app.engine.kernels.stopping import BLOWN_UP, RUNNING, STOPPED
from app.engine.landscape import Landscape
from app.engine.run import longest_plan
from app.engine.survey import best_known, is_lower, survey
from app.engine.training import Planner, Training, rule_of
from app.engine.verdicts import GLOBAL, LOCAL, judge_runs


@dataclass(frozen=True)
class Endings:
    """One entry per start. `w` and `loss` are the minimum's, for a run that rests in one."""

    status: Ints
    w: Floats
    loss: Floats
    floor: Floats
    """The error at the bottom that lies downhill."""
    mark: Floats
    steps: Ints
    """Until the run was at rest, or ended."""
    updates: Ints


def _wells(landscape: Landscape, planner: Planner) -> tuple[Floats, Ints]:
    """The known minima that are single points, as the kernel reads them, and which they are."""
    found = survey(landscape)
    hessians = landscape.shapes(found.minima)[2]
    scale = landscape.terrain.scale
    single = np.flatnonzero(np.linalg.eigvalsh(hessians / scale / scale[:, None])[:, 0] > 1e-12)[
        :64
    ]
    hessians = hessians[single]
    limit = planner.training.optimizer.stability or 0
    stable = planner.rate * np.linalg.eigvalsh(hessians)[:, 1] < 0.95 * limit
    # Batches shake a run out of any well, and a ReLU's well may end at a crease close by.
    stable &= planner.batch_size == planner.rows and landscape.problem.activation != "relu"
    entries = hessians.reshape(-1, 4)[:, [0, 1, 3]]
    return np.column_stack([found.minima[single], found.floors[single], entries, stable]), single


def descend(landscape: Landscape, training: Training, starts: Floats) -> Work[Endings]:
    """Train from every start. Each ends as a run of its own would."""
    planner, rule, count = Planner(landscape, training), rule_of(training), len(starts)
    wells, known = _wells(landscape, planner)
    wells = np.ascontiguousarray(wells)
    glide = 1 / (1 - training.optimizer.inertia)
    states = np.zeros((count, 3, 2))
    states[:, WEIGHTS] = starts
    progress = np.zeros((count, swarm.SINCE + 1), np.int64)
    progress[:, swarm.WELL] = -1
    standing, updates, well, since = progress.T

    def train(job: tuple[Plan, Ints]) -> None:
        plan, chosen = job
        swarm.advance_swarm(planner.terrain, rule, plan, wells, glide, chosen, states, progress)

    cost = (planner.batch_size + 2) * (100 if training.optimizer.name == "newton" else 1)
    stretch = max(1, min(SLICE // (cost * min(count, swarm.TILE)), longest_plan(planner)))
    running = np.arange(count)
    while len(running) and planner.step < training.steps:
        plan = planner.next(min(stretch, training.steps - planner.step))
        size = CORES * max(swarm.TILE, SLICE // (cost * len(plan.rates)))
        for first in range(0, len(running), size):
            chosen = running[first : first + size]
            parts = min(CORES, -(-len(chosen) // 32))
            in_parallel(train, [(plan, chosen[part::parts].copy()) for part in range(parts)])
            done = plan.first + len(plan.rates) * (first + len(chosen)) / len(running)
            yield 0.9 * (1 - len(running) / count * (1 - done / training.steps))
        running = running[standing[running] == RUNNING]

    # Most runs rest in a known well and need no closer look.
    sure = (well >= 0) & (standing != BLOWN_UP)
    sure[sure] = (wells[well[sure], swarm.STABLE] > 0) | (standing[sure] == STOPPED)
    rest, where = np.flatnonzero(~sure), known[well[sure]]
    verdicts = yield from portion(
        judge_runs(landscape, planner, starts[rest], states[rest], standing[rest]), 0.9, 1
    )
    found, best = survey(landscape), best_known(landscape, training.prove)

    def merged(of_wells: Floats | Ints, of_rest: Floats | Ints) -> np.ndarray:
        values = np.empty((count, *of_rest.shape[1:]), of_rest.dtype)
        values[sure], values[rest] = of_wells[where], of_rest
        return values

    resting = verdicts.status <= LOCAL
    status = merged(
        np.where(is_lower(landscape, best.loss, found.floors), LOCAL, GLOBAL), verdicts.status
    )
    return Endings(
        status=status,
        w=merged(found.minima, np.where(resting[:, None], verdicts.bottom, states[rest, WEIGHTS])),
        loss=merged(found.floors, np.where(resting, verdicts.floor, verdicts.loss)),
        floor=merged(found.floors, verdicts.floor),
        mark=merged(found.marks, verdicts.mark),
        steps=np.where((status <= LOCAL) & (well >= 0), since, updates),
        updates=updates.copy(),
    )
