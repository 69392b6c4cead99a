"""What is settled before a step is taken, whatever the start: its schedule, batch and noise.

Each kind of draw has its own generator, so that it can be repeated alone:

    order   default_rng([seed, 1]).permutation(rows), once per epoch
    noise   default_rng([seed, 2]).standard_normal(weights), once per step while it lasts
"""

import math
from typing import NamedTuple

import numpy as np

from error_surface.arrays import Floats, Ints
from error_surface.compiled.jit import inline
from error_surface.compiled.lanes import WIDE
from error_surface.models import Model
from error_surface.models.rows import Rows, aligned_zeros, gather
from error_surface.schemas.experiment import Training
from error_surface.training.optimizers import hyperparameters
from error_surface.training.rates import batch_size_of
from error_surface.work import SLICE

# The share of the steps after which no noise is left, so that a run has time to settle.
NOISY_SHARE = 0.8
# The most numbers that one plan holds.
PLAN_NUMBERS = 262_144


class Plan(NamedTuple):
    """A stretch of steps, numbered k from 0."""

    first: int
    """How many steps came before."""
    schedule: Floats
    """The factor on the learning rate."""
    unbias: Floats
    """Adam's two bias corrections; empty for the other optimisers."""
    noise: Floats
    """`noise[k, i]` is added to the gradient, for as many steps as it has rows."""
    order: Ints
    """The batches' rows, end to end; empty when every step uses all rows."""
    bounds: Ints
    """Step k uses `order[bounds[k] : bounds[k + 1]]`."""
    stop_early: bool
    loss: float = math.nan
    """The error before the plan's only step, if the run's gradient is already filled in."""

    def only(self, k: int, loss: float) -> "Plan":
        """Step k of a plan without batches."""
        tables = self.schedule[k : k + 1], self.unbias[k : k + 1], self.noise[k : k + 1]
        return Plan(self.first + k, *tables, self.order, self.bounds, self.stop_early, loss)


@inline
def batch_of(rows: Rows, plan: Plan, k: int, room: Floats) -> Rows:
    if not len(plan.order):
        return rows
    batch = Rows(room, plan.bounds[k + 1] - plan.bounds[k])
    gather(rows, plan.order, plan.bounds[k], batch)
    return batch


class Planner:
    """Hands out the plan for one stretch of steps after another."""

    def __init__(self, model: Model, training: Training) -> None:
        self.model, self.training, self.hyper = model, training, hyperparameters(training.optimizer)
        self.batch_size = batch_size_of(model, training)
        self.batched = self.batch_size < model.table.size
        self.objective = model.objective_for(self.batch_size, training.optimizer.name)
        self.step = 0
        self._undealt: Ints = np.empty(0, np.int64)
        if self.batched:
            self._shuffler = np.random.default_rng([training.seed, 1])
        if training.optimizer.noise:
            self._shaker = np.random.default_rng([training.seed, 2])

    def batch_room(self) -> Floats:
        """Memory for `batch_of`. Each thread needs its own."""
        blocks = self.objective.f.rows.blocks
        if not self.batched:
            return blocks
        return aligned_zeros(-(-self.batch_size // WIDE), *blocks.shape[1:])

    def longest(self, step_cost: float) -> int:
        """The most steps of this cost that one plan should have."""
        drawn = self.batch_size * self.batched + self.model.size * bool(
            self.training.optimizer.noise
        )
        return max(1, min(int(SLICE / step_cost), PLAN_NUMBERS // (4 + drawn)))

    def next(self, count: int) -> Plan:
        steps = np.arange(self.step, self.step + count)
        first, self.step = self.step, self.step + count
        return Plan(
            first,
            self._schedule(steps),
            self._unbias(steps),
            self._noise(steps),
            *self._batches(first, count),
            self.training.stop_early,
        )

    def last_factor(self) -> float:
        """The schedule's factor on the learning rate at the end."""
        return float(self._schedule(np.array([self.training.steps]))[0])

    def _schedule(self, step: Ints) -> Floats:
        schedule, steps = self.training.optimizer.schedule, max(self.training.steps, 1)
        if schedule == "constant":
            return np.ones(len(step))
        step = np.minimum(step, steps - 1)
        if schedule == "step":
            return np.power(0.5, 5 * step // steps)
        return 0.5 * (1 + np.cos(np.pi * step / steps))

    def _unbias(self, step: Ints) -> Floats:
        if self.training.optimizer.name != "adam":
            return np.empty((0, 2))
        first, second = 1 - self.hyper.beta1 ** (step + 1), 1 - self.hyper.beta2 ** (step + 1)
        return 1 / np.column_stack([first, np.sqrt(second)])

    def _noise(self, step: Ints) -> Floats:
        deviation, last = self.training.optimizer.noise, int(NOISY_SHARE * self.training.steps)
        if not deviation:
            return np.empty((0, self.model.size))
        fading = 1 - step[step < last] / max(last, 1)
        draws = self._shaker.standard_normal((len(fading), self.model.size))
        return deviation * fading[:, None] * draws

    def _batches(self, first: int, count: int) -> tuple[Ints, Ints]:
        if not self.batched:
            return self._undealt, self._undealt
        rows = self.model.table.size
        epoch, batch = np.divmod(np.arange(first, first + count + 1), -(-rows // self.batch_size))
        bounds = epoch * rows + batch * self.batch_size
        bounds -= bounds[0]
        if (missing := bounds[-1] - len(self._undealt)) > 0:
            epochs = np.tile(np.arange(rows), (-(-missing // rows), 1))
            if self.training.shuffle:  # The same draws as one permutation after another.
                self._shuffler.permuted(epochs, axis=1, out=epochs)
            self._undealt = np.concatenate([self._undealt, epochs.ravel()])
        order, self._undealt = self._undealt[: bounds[-1]], self._undealt[bounds[-1] :]
        return order, bounds
