"""Newton refinement: where is the minimum below this point, if there is one?

A small gradient proves nothing, and neither does a positive-definite Hessian. A minimum is
verified when the Newton step shrinks to nothing. All of this works in whitened coordinates.
"""

import math
from typing import NamedTuple

import numpy as np

from error_surface.arrays import Bools, Floats, Ints
from error_surface.compiled.algebra import move, norm
from error_surface.compiled.jit import kernel
from error_surface.models import Model
from error_surface.models.objective import Objective, loss_at
from error_surface.training.newton import ROUNDING, newton_step
from error_surface.work import SLICE, Work, in_slices

# A point's progress: its longest allowed step, the Newton step at which it gives up, its steps
# without gain in a row, and its state.
RADIUS, HORIZON, STALLS, STATE = range(4)
GOING, CONVERGED, GAVE_UP = range(3)


class Refined(NamedTuple):
    """One entry per point."""

    weights: Floats
    loss: Floats
    verified: Bools

    def part(self, chosen: Ints) -> "Refined":
        return Refined(self.weights[chosen], self.loss[chosen], self.verified[chosen])


@kernel
def _refine(objective: Objective, points: Floats, progress: Floats, iterations: int) -> None:
    f, step, trial = objective.whitened, np.empty(points.shape[1]), np.empty(points.shape[1])
    for k in range(len(points)):
        z, own = points[k], progress[k]
        for _ in range(iterations):
            if own[STATE] != GOING:
                break
            loss, definite = newton_step(objective, z, step)
            length = norm(step)
            if definite and length <= 1e-8 * objective.net_scale + 1e-13 * norm(z):
                move(z, -1.0, step, z)
                own[STATE] = CONVERGED
                break
            if not 0 < length < own[HORIZON] or own[STALLS] == 4:
                own[STATE] = GAVE_UP
                break

            # Halve the step until it leads down. Then double it while that helps, since on
            # a saturated unit Newton's steps stay short however far there is to go.
            amount, taken, lowest = min(1.0, own[RADIUS] / length), 0.0, loss
            for _ in range(80):
                move(z, -amount, step, trial)
                value = loss_at(f, f.rows, trial)
                if value < lowest * (1 - ROUNDING) if taken else value <= loss * (1 + ROUNDING):
                    taken, lowest, amount = amount, value, 2 * amount
                    if amount * length > own[RADIUS]:
                        own[RADIUS] *= 2
                        break
                elif taken or amount * length < 1e-12 * min(length, own[RADIUS]):
                    break
                else:
                    amount /= 2
            move(z, -taken, step, z)
            stalled = lowest > loss * (1 - 1e-13) or lowest < 1e-40 * objective.loss_scale
            own[STALLS] = own[STALLS] + 1 if stalled else 0
            own[STATE] = GOING if taken else GAVE_UP


def refine(model: Model, points: Floats, horizon: Floats | float = math.inf) -> Work[Refined]:
    """Walk each point downhill, unless its `horizon` is 0. Level directions stay as they were."""
    objective, cost = model.objective, 2 * model.hessian_cost
    start = points @ objective.to_whitened.T
    z, progress = start.copy(), np.zeros((len(points), STATE + 1))
    progress[:, HORIZON], progress[:, STATE] = horizon, np.where(horizon, GOING, GAVE_UP)
    progress[:, RADIUS] = 0.5 * objective.net_scale + 0.01 * np.hypot.reduce(z, axis=1)
    steps = objective.newton_steps
    burst = max(1, min(int(SLICE / cost), steps))
    for done in range(0, steps, burst):
        if done:
            yield done / steps
        yield from in_slices(
            lambda part: _refine(objective, z[part], progress[part], burst),
            len(z),
            cost * min(burst, 30),
        )
        if (progress[:, STATE] != GOING).all():
            break
    if model.rank == model.size:
        weights = z @ objective.from_whitened.T
    else:
        weights = points + (z - start) @ objective.from_whitened.T
    losses = model.losses(weights)
    return Refined(
        weights, losses, model.confirm_minima(weights, progress[:, STATE] == CONVERGED, losses)
    )
