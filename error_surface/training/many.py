"""Training from many starts at once, one to a lane. Each gives the same bits as a run alone."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from error_surface.arrays import Floats, Ints
from error_surface.compiled.algebra import copy, scaled_distance, scaled_norm
from error_surface.compiled.jit import inline, kernel, leaf, variable
from error_surface.compiled.lanes import WIDE, Lanes, bits, where, wide
from error_surface.compiled.views import View, shifted, view
from error_surface.models.objective import Objective, gradients_at
from error_surface.models.rows import aligned_zeros
from error_surface.training.costs import step_cost
from error_surface.training.follow import follow, part_count
from error_surface.training.loop import GRADIENT, PREVIOUS, WEIGHTS, Runs, descend
from error_surface.training.optimizers import NEWTON, Hyperparameters, momentum_of
from error_surface.training.plan import Plan, Planner, batch_of
from error_surface.training.stopping import (
    BLOWN_UP,
    RUNNING,
    STOPPED,
    barely_moved,
    has_arrived,
    is_in_reach,
    may_stop,
    next_check,
    rest_excess,
    rest_radius,
)
from error_surface.work import Work, in_slices, portion

# After a tile's runs' states come these: the rate, the minimum that a run rests in (or −1), the
# step since which it has, and whether it cannot leave.
RATE, MINIMUM, SINCE, CAUGHT = range(4)


class Attractors(NamedTuple):
    """Known minima. A run that is caught in one need not be trained any further."""

    weights: Floats
    loss: Floats
    hessian: Floats
    catching_rate: Floats
    """Below this rate, a run at rest there cannot leave."""

    @classmethod
    def none(cls, size: int) -> "Attractors":
        return cls(np.empty((0, size)), np.empty(0), np.empty((0, size, size)), np.empty(0))


@inline
def _find_rest(
    objective: Objective, known: Attractors, coast: float, state: View, notes: View, step: int
) -> None:
    """Note the minimum that each run is so deep in, and so slow, that it must count as at rest."""
    size, scale = len(objective.scale), objective.scale
    previous = shifted(state, PREVIOUS * size)
    coasting = coast * scaled_distance(state, previous, scale)
    found, caught = wide(-1.0), wide(0.0)
    for k in range(len(known.loss)):
        minimizer = known.weights[k]
        radius = min(
            0.5 * rest_radius(objective, scaled_norm(minimizer, scale)), 0.05 * objective.net_scale
        )
        near = scaled_distance(state, minimizer, scale) + coasting < radius
        if bits(near):
            excess = wide(0.0)
            for i in range(size):
                for j in range(size):
                    excess += (
                        0.5
                        * known.hessian[k, i, j]
                        * (state[i] - minimizer[i])
                        * (state[j] - minimizer[j])
                    )
            near &= excess < 0.25 * rest_excess(objective, known.loss[k])
            found = where(near, k, found)
            caught = where(near & (notes[RATE] < known.catching_rate[k]), 1.0, caught)
    notes[SINCE] = where(abs(found - notes[MINIMUM]) > 0.0, step, notes[SINCE])
    notes[MINIMUM], notes[CAUGHT] = found, caught


@leaf
def _train(
    objective: Objective,
    hyper: Hyperparameters,
    plan: Plan,
    steps: tuple[int, int],
    state: View,
    rate: Lanes,
    room: Floats,
) -> None:
    f, size = objective.f, len(objective.scale)
    for k in range(steps[0], steps[1]):
        gradients_at(f, batch_of(f.rows, plan, k, room), state, shifted(state, GRADIENT * size))
        descend(hyper, plan, k, rate, state, size)


@leaf
def _exchange(runs: Runs, rests: Floats, run: int, tile: Floats, lane: int, back: bool) -> None:
    """Copy a run into a lane of a tile, or back."""
    count = (GRADIENT + 1) * runs.state.shape[2]
    own, there = view(runs.state, run * count, 1, 0.0), view(tile, lane, WIDE, 0.0)
    for i in range(count):
        own[i] = there[i] = there[i] if back else own[i]
    there[count + RATE] = runs.rate[run]
    for i in range(2):
        rests[run, i] = there[count + MINIMUM + i] = (
            there[count + MINIMUM + i] if back else rests[run, i]
        )


@kernel
def _advance_together(
    objective: Objective,
    hyper: Hyperparameters,
    plan: Plan,
    known: Attractors,
    coast: float,
    runs: Runs,
    rests: Floats,
    chosen: Ints,
    tile: Floats,
    room: Floats,
) -> None:
    """Take the `chosen` runs through a plan, retiring each as soon as its end is sure."""
    size, state = len(objective.scale), view(tile, 0, WIDE, wide(0.0))
    previous, notes = shifted(state, PREVIOUS * size), shifted(state, (GRADIENT + 1) * size)
    for first in range(0, len(chosen), WIDE):
        group = chosen[first : first + WIDE]
        for lane in range(len(group)):
            _exchange(runs, rests, group[lane], tile, lane, False)
        k, going = variable(0), (1 << len(group)) - 1
        while going:
            check = next_check(plan.first + k) - plan.first
            end = min(check, len(plan.schedule))
            _train(objective, hyper, plan, (k, end), state, notes[RATE], room)
            k = end
            _find_rest(objective, known, coast, state, notes, plan.first + k)
            stopping = -1 if may_stop(plan, k - 1) else 0
            blown, caught = (
                ~bits(is_in_reach(objective, state)),
                stopping & bits(notes[CAUGHT] > 0.0),
            )
            still = stopping & bits(barely_moved(objective, previous, state)) if k == check else 0
            leaving = going if k == len(plan.schedule) else going & (blown | caught | still)
            for lane in range(len(group) if leaving else 0):
                run, bit = group[lane], 1 << lane
                if not leaving & bit:
                    continue
                runs.step[run] = plan.first + k
                if blown & bit:  # Its state stays as it last was when finite.
                    runs.stop[run] = BLOWN_UP
                else:
                    _exchange(runs, rests, run, tile, lane, True)
                    w, before = runs.state[run, WEIGHTS], runs.state[run, PREVIOUS]
                    if caught & bit:
                        runs.stop[run] = STOPPED
                    elif still & bit and has_arrived(objective, hyper.optimizer, plan, before, w):
                        runs.stop[run], runs.step[run] = STOPPED, plan.first + k - 1
                        copy(before, w)
                if runs.stop[run] != RUNNING or k == len(plan.schedule):
                    going &= ~bit


def _in_stretches(
    planner: Planner, runs: Runs, width: int, advance: Callable[[Plan, Ints], None]
) -> Work[None]:
    """Have `advance` take the runs that are still going through plan after plan, in groups."""
    steps, running = planner.training.steps, np.arange(len(runs.stop))
    cost = width * step_cost(planner.model, planner.training, alone=width == 1)
    while len(running) and planner.step < steps:
        # A retired run wastes its lane until the plan ends, so plans grow with the steps taken.
        plan = planner.next(
            min(planner.longest(cost), 64 + planner.step // 2, steps - planner.step)
        )

        def take(part: slice, plan: Plan = plan, running: Ints = running) -> None:
            advance(plan, running[part.start * width : part.stop * width])

        work = in_slices(take, -(-len(running) // width), cost * len(plan.schedule))
        done = 1 - len(running) / len(runs.stop) * (1 - plan.first / steps)
        yield from portion(work, done, done)
        yield done
        running = running[runs.stop[running] == RUNNING]


def train_apart(planner: Planner, runs: Runs) -> Work[None]:
    """Train runs to their ends, each by itself."""

    def advance(plan: Plan, chosen: Ints) -> None:
        follow(planner, plan, some := runs.part(chosen))
        for field, values in zip(runs, some, strict=True):
            field[chosen] = values

    return _in_stretches(planner, runs, 1, advance)


def _suits_lanes(planner: Planner, starts: int) -> bool:
    if planner.hyper.optimizer == NEWTON:  # Its search for a damping differs from start to start.
        return False
    # So many weights in every lane overflow the nearest cache, and so many rows fill the lanes too.
    crowded = planner.model.size > 128 and planner.batch_size > 32
    return starts > WIDE // 4 and not crowded and part_count(planner) == 1


def train_many(planner: Planner, runs: Runs, known: Attractors) -> Work[tuple[Ints, Ints]]:
    """Train runs to their ends. Returns the known minimum that each rests in, or −1, and the step
    since which it has."""
    rests = np.full((len(runs.stop), 2), -1.0)
    coast = 1 / (1 - momentum_of(planner.training.optimizer))

    def advance(plan: Plan, chosen: Ints) -> None:
        tile = aligned_zeros((GRADIENT + 1) * planner.model.size + CAUGHT + 1, WIDE)
        work = known, coast, runs, rests, chosen, tile, planner.batch_room()
        _advance_together(planner.objective, planner.hyper, plan, *work)

    if _suits_lanes(planner, len(runs.stop)):
        yield from _in_stretches(planner, runs, WIDE, advance)
    else:
        yield from train_apart(planner, runs)
    minimum, since = rests.T.astype(np.int64)
    return minimum, since
