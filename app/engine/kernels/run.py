"""One run, step by step, with eight rows in the lanes."""

from typing import NamedTuple

import numpy as np

from app.engine.kernels.algebra import copy
from app.engine.kernels.ground import Ground, Terrain, gather, height, pull, slope_from
from app.engine.kernels.jit import Floats, Ints, inline, kernel
from app.engine.kernels.lanes import WIDTH, load, total
from app.engine.kernels.newton import damped_newton
from app.engine.kernels.optimizers import NEWTON, Rule, update, warm_up
from app.engine.kernels.stopping import (
    BLOWN_UP,
    RUNNING,
    STOPPED,
    barely_moved,
    blown_up,
    is_done,
    next_check,
)

# The rows of a run's state: its weights and the optimiser's two memories.
WEIGHTS, FIRST, SECOND = range(3)


class Plan(NamedTuple):
    """What is settled in advance for a stretch of updates, whatever the start."""

    first: int
    """How many updates came before."""
    rates: Floats
    noise: Floats
    """`noise[k, i]` is added to the gradient, for as many updates as it has rows."""
    order: Ints
    """The batches' rows, end to end; empty when every update uses all rows."""
    bounds: Ints
    """Update k uses `order[bounds[k] : bounds[k + 1]]`."""
    batch_size: int


@inline
def may_stop(rule: Rule, plan: Plan, k: int) -> bool:
    return rule.stop_early and k >= len(plan.noise)


@kernel
def advance(
    terrain: Terrain, rule: Rule, plan: Plan, state: Floats, every: int, record: Floats
) -> tuple[int, int, int]:
    """Make the plan's updates to `state`. Returns the step reached, how the run stands, and how
    many rows of `record` were filled.

    Each step that is a multiple of `every` is recorded, as error then weights, once the update
    that leaves it is made. The step reached is therefore not recorded.
    """
    ground, scale = terrain.ground, terrain.scale
    w, first, second = state[WEIGHTS], state[FIRST], state[SECOND]
    count = len(w)
    moved, noise, sums = np.empty(count), np.zeros(count), np.empty(count * WIDTH)
    batched = len(plan.order) > 0
    rows = ground.rows
    if batched:
        rows = np.empty(((plan.batch_size + WIDTH - 1) // WIDTH, rows.shape[1], WIDTH))

    filled, check = 0, next_check(plan.first)
    due = (plan.first + every - 1) // every * every if len(record) else -1
    for k in range(len(plan.rates)):
        step, rate = plan.first + k, plan.rates[k]
        size = ground.size
        if batched:
            size = plan.bounds[k + 1] - plan.bounds[k]
            gather(ground, plan.order, plan.bounds[k], size, rows)
        batch = Ground(rows, size, ground.activation, ground.loss, ground.decay, ground.constant)

        loss = np.nan
        if rule.optimizer == NEWTON:
            for i in range(count):
                noise[i] = plan.noise[k, i] if k < len(plan.noise) else 0.0
            damping = damped_newton(batch, scale, terrain.unit, rate, noise, w, moved)
            for i in range(count):
                first[i] = damping * scale[i] ** 2
        else:
            loss = pull(batch, w, sums)
            boost = warm_up(rule, step + 1)
            for i in range(count):
                g = slope_from(batch, i, size, total(load(sums, i * WIDTH)), w[i])
                if k < len(plan.noise):
                    g += plan.noise[k, i]
                change, first[i], second[i] = update(rule, rate, boost, g, first[i], second[i])
                moved[i] = w[i] + change

        for i in range(count):
            if blown_up(moved[i], scale[i]):
                return step, BLOWN_UP, filled
        if step + 1 == check:
            check = next_check(check)
            still = may_stop(rule, plan, k) and barely_moved(terrain, w, moved)
            if still and is_done(terrain, rule, batched, w, moved):
                return step, STOPPED, filled
        if step == due:
            # The recorded error is that of all rows, so that the path lies on the surface.
            record[filled, 0] = height(ground, w) if batched or np.isnan(loss) else loss
            for i in range(count):
                record[filled, 1 + i] = w[i]
            filled, due = filled + 1, due + every
        copy(moved, w)
    return plan.first + len(plan.rates), RUNNING, filled
