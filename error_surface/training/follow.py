"""Taking runs through a plan: in one kernel or, on a large table, with each step on all cores."""

import numpy as np

from error_surface.arrays import Floats
from error_surface.compiled.lanes import WIDE
from error_surface.models.objective import Function, fill_gradients
from error_surface.models.rows import Rows
from error_surface.training.loop import GRADIENT, History, Runs, advance
from error_surface.training.newton import DampedNewton
from error_surface.training.optimizers import NEWTON
from error_surface.training.plan import Plan, Planner
from error_surface.training.stopping import RUNNING
from error_surface.work import in_parallel

NO_HISTORY = History(np.empty((0, 0, 0)), np.empty((0, 0)), 0, 1)
# Less work than this does not pay for waking a thread.
LEAST_PART = 600_000
# Parts begin at multiples of this, which every processor's WIDE divides.
WHOLE_BLOCKS = 32


def part_count(planner: Planner) -> int:
    """Into how many parts a step's rows are cut. It is the same on any number of cores."""
    if planner.batched or planner.hyper.optimizer == NEWTON:
        return 1
    return max(n for n in (1, 2, 4, 8) if n == 1 or n * LEAST_PART <= planner.model.pass_cost)


def _parts(f: Function, count: int) -> list[Function]:
    size = -(-f.rows.size // (count * WHOLE_BLOCKS)) * WHOLE_BLOCKS
    return [
        f._replace(rows=Rows(f.rows.blocks[first // WIDE :], min(size, f.rows.size - first)))
        for first in range(0, f.rows.size, size)
    ]


def _gradient(parts: list[Function], shares: Floats, w: Floats, gradient: Floats) -> float:
    losses, gradients = np.empty((len(parts), 1)), np.empty((len(parts), *w.shape))
    in_parallel(lambda n: fill_gradients(parts[n], w, losses[n], gradients[n]), range(len(parts)))
    gradient[:] = shares @ gradients[:, 0]
    return float(shares @ losses[:, 0])


def follow(planner: Planner, plan: Plan, runs: Runs, history: History = NO_HISTORY) -> None:
    """Take runs through a plan, one after another."""
    objective, room = planner.objective, planner.batch_room()
    hyper = DampedNewton(NEWTON) if planner.hyper.optimizer == NEWTON else planner.hyper
    if (count := part_count(planner)) == 1:
        advance(objective, hyper, plan, runs, history, room)
        return
    parts = _parts(objective.f, count)
    shares = np.array([part.rows.size for part in parts]) / objective.f.rows.size
    for n in range(len(runs.stop)):
        run, own = runs.part(slice(n, n + 1)), history.part(slice(n, n + 1))
        for k in range(len(plan.schedule)):
            if run.stop[0] == RUNNING:
                loss = _gradient(parts, shares, run.weights, run.state[0, GRADIENT])
                advance(objective, hyper, plan.only(k, loss), run, own, room)
