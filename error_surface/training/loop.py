"""The training loop, for one start at a time, with rows in the lanes."""

import math
from typing import NamedTuple

import numpy as np

from error_surface.arrays import Floats, Ints
from error_surface.compiled.algebra import copy
from error_surface.compiled.jit import abstract, implements, inline, kernel, leaf, variable
from error_surface.compiled.lanes import Lanes
from error_surface.compiled.views import View, view
from error_surface.models.objective import Objective, gradient_at, loss_at
from error_surface.models.rows import Rows
from error_surface.training.newton import DampedNewton, damped_newton
from error_surface.training.optimizers import DESCENT, Hyperparameters, update
from error_surface.training.plan import Plan, batch_of
from error_surface.training.stopping import (
    BLOWN_UP,
    RUNNING,
    STOPPED,
    barely_moved,
    has_arrived,
    is_in_reach,
    may_stop,
    next_check,
)

# A run's state: its weights, the optimiser's m and v, its weights a step ago, and its gradient.
WEIGHTS, M, V, PREVIOUS, GRADIENT = range(5)


class Runs(NamedTuple):
    """Some runs, one to an entry."""

    state: Floats
    rate: Floats
    step: Ints
    stop: Ints
    """RUNNING, STOPPED or BLOWN_UP."""

    @classmethod
    def at(cls, starts: Floats, rates: Floats) -> "Runs":
        state = np.zeros((len(starts), GRADIENT + 1, starts.shape[1]))
        state[:, WEIGHTS] = state[:, PREVIOUS] = starts
        return cls(state, rates, np.zeros(len(starts), np.int64), np.full(len(starts), RUNNING))

    @property
    def weights(self) -> Floats:
        return self.state[:, WEIGHTS]

    def part(self, chosen: slice | Ints) -> "Runs":
        return Runs(self.state[chosen], self.rate[chosen], self.step[chosen], self.stop[chosen])


class History(NamedTuple):
    """Where steps are recorded: step `first + n · every` of a run goes to `[run, n]`."""

    weights: Floats
    loss: Floats
    first: int
    every: int

    def part(self, runs: slice) -> "History":
        return History(self.weights[runs], self.loss[runs], self.first, self.every)


@inline
def descend(
    hyper: Hyperparameters, plan: Plan, k: int, rate: Lanes, state: View, size: int
) -> None:
    """w ← w + Δw, from the gradient in `state`, which holds its five parts end to end."""
    rate = rate * plan.schedule[k]
    unbias = (plan.unbias[k, 0], plan.unbias[k, 1]) if len(plan.unbias) else (1.0, 1.0)
    for i in range(size):
        w, m, v, g = state[i], state[M * size + i], state[V * size + i], state[GRADIENT * size + i]
        if k < len(plan.noise):
            g += plan.noise[k, i]
        change, m, v = update(hyper, rate, unbias, g, m, v)
        state[PREVIOUS * size + i], state[i] = w, w + change
        if hyper.optimizer != DESCENT:
            state[M * size + i], state[V * size + i] = m, v


@abstract
def take_step(
    hyper: Hyperparameters | DampedNewton,
    objective: Objective,
    plan: Plan,
    k: int,
    batch: Rows,
    rate: float,
    state: Floats,
) -> float:
    """Returns the batch's error before the step."""
    raise NotImplementedError


@implements(take_step, Hyperparameters)
def _gradient_step(
    hyper: Hyperparameters,
    objective: Objective,
    plan: Plan,
    k: int,
    batch: Rows,
    rate: float,
    state: Floats,
) -> float:
    loss = plan.loss
    if math.isnan(loss):
        loss = gradient_at(objective.f, batch, state[WEIGHTS], state[GRADIENT])
    descend(hyper, plan, k, rate, view(state, 0, 1, 0.0), state.shape[1])
    return loss


@implements(take_step, DampedNewton)
def _newton_step(
    _: DampedNewton,
    objective: Objective,
    plan: Plan,
    k: int,
    batch: Rows,
    rate: float,
    state: Floats,
) -> float:
    """Its m shows the damping of each weight."""
    copy(state[WEIGHTS], state[PREVIOUS])
    noise = plan.noise[k] if k < len(plan.noise) else plan.schedule[:0]
    loss, damping = damped_newton(
        objective,
        batch,
        rate * plan.schedule[k],
        noise,
        state[PREVIOUS],
        state[WEIGHTS],
        state[GRADIENT],
    )
    for i in range(state.shape[1]):
        state[M, i] = damping * objective.scale[i] * objective.scale[i]
    return loss


@leaf
def _train(
    objective: Objective,
    hyper: Hyperparameters | DampedNewton,
    plan: Plan,
    steps: tuple[int, int],
    runs: Runs,
    run: int,
    history: History,
    room: Floats,
) -> int:
    """Take some of a plan's steps, or up to one that blows up. Returns how far it got."""
    f, state = objective.f, runs.state[run]
    entry = (plan.first + steps[0] - history.first + history.every - 1) // history.every
    for k in range(steps[0], steps[1]):
        batch = batch_of(f.rows, plan, k, room)
        loss = take_step(hyper, objective, plan, k, batch, runs.rate[run], state)
        if (
            entry < history.loss.shape[1]
            and plan.first + k == history.first + entry * history.every
        ):
            # The recorded error is that of all rows, so that the path lies on the surface.
            whole = loss_at(f, f.rows, state[PREVIOUS]) if len(plan.order) else loss
            history.loss[run, entry] = whole
            for i in range(state.shape[1]):
                history.weights[run, entry, i] = state[PREVIOUS, i]
            entry += 1
        if not is_in_reach(objective, state[WEIGHTS]):
            return k
    return steps[1]


@kernel
def advance(
    objective: Objective,
    hyper: Hyperparameters | DampedNewton,
    plan: Plan,
    runs: Runs,
    history: History,
    room: Floats,
) -> None:
    """Take each run that is still going through a plan. The step reached is not recorded."""
    for run in range(len(runs.stop)):
        k, w, previous = variable(0), runs.state[run, WEIGHTS], runs.state[run, PREVIOUS]
        while k < len(plan.schedule) and runs.stop[run] == RUNNING:
            check = next_check(plan.first + k) - plan.first
            end = min(check, len(plan.schedule))
            k = _train(objective, hyper, plan, (k, end), runs, run, history, room)
            if k < end:
                runs.stop[run] = BLOWN_UP
            elif (
                k == check
                and may_stop(plan, k - 1)
                and barely_moved(objective, previous, w)
                and has_arrived(objective, hyper.optimizer, plan, previous, w)
            ):
                k, runs.stop[run] = k - 1, STOPPED
            if runs.stop[run] != RUNNING:
                copy(previous, w)
            runs.step[run] = plan.first + k
