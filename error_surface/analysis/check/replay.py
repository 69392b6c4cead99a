"""Following someone's path by a recipe, each step from their own weights.

Since every step begins where they were, no rounding is handed on, however chaotic the run.
"""

from typing import NamedTuple

import numpy as np

from error_surface.analysis.check.mistakes import Recipe, batch_of, gradients_by
from error_surface.analysis.check.rounding import CROWD, FLOAT32, FLOAT64, Crowd
from error_surface.arrays import Floats, Ints
from error_surface.models import Model
from error_surface.schemas.experiment import Training
from error_surface.training.follow import follow
from error_surface.training.loop import M, Runs, V
from error_surface.training.optimizers import update
from error_surface.training.plan import Planner
from error_surface.work import SLICE, Work

# The work, in multiply-adds, of the Python around one gradient of the crowd or of one member.
OVERHEAD = 100_000


class Trail(NamedTuple):
    """A path's trained weights, and what each may have lost when it was written down."""

    step: Ints
    w: Floats
    dropped: Floats
    precision: float = FLOAT32

    def taken_as_exact(self) -> "Trail":
        return Trail(self.step, self.w, np.zeros_like(self.w), FLOAT64)

    def first(self, rows: int) -> "Trail":
        return Trail(self.step[:rows], self.w[:rows], self.dropped[:rows], self.precision)


class Departure(NamedTuple):
    row: int
    weight: int
    expected: Floats
    """The whole of that row."""
    slack: Floats


def step_cost(model: Model, training: Training, recipe: Recipe) -> float:
    rows = min(training.batch_size or model.table.size, model.table.size)
    each = model.hessian_cost if training.optimizer.name == "newton" else rows * model.row_cost
    if recipe.slopeless or recipe.stale:
        each = 10 * each + OVERHEAD
    return len(recipe.turns) * (CROWD * (each + 30 * model.size) + OVERHEAD)


class _Walkers:
    """A crowd of runs that take an experiment's steps by a recipe."""

    def __init__(
        self, model: Model, training: Training, rate: float, recipe: Recipe, crowd: Crowd
    ) -> None:
        self.model, self.recipe, self.crowd = model, recipe, crowd
        self.planner = Planner(model, training.changed({"stop_early": False}))
        self.runs = Runs.at(np.zeros((CROWD, model.size)), np.full(CROWD, rate))
        self.name, self.rate = training.optimizer.name, rate
        self.all_rows = batch_of(model, self.name)
        self.turn_cost, self.spent = step_cost(model, training, recipe) / len(recipe.turns), 0.0

    def step(self) -> Work[None]:
        model, planner, plan = self.model, self.planner, self.planner.next(1)
        w, m, v = self.runs.weights, self.runs.state[:, M], self.runs.state[:, V]
        batch = self.all_rows
        if planner.batched:
            batch = batch_of(model, self.name, model.table.rows[plan.order])
        rate, unbias = self.rate * plan.schedule[0], next(iter(plan.unbias), (1.0, 1.0))
        before, noise = w.copy() if self.recipe.stale else w, self.crowd.gradient_noise(w[0])
        for turn in self.recipe.turns:
            if self.name == "newton":
                follow(planner, plan, self.runs)
            else:
                with np.errstate(all="ignore"):
                    g = gradients_by(model, self.recipe, batch, w, before, noise)
                    g = (g + plan.noise[0] if len(plan.noise) else g)[:, turn]
                    change, m[:, turn], v[:, turn] = update(
                        planner.hyper, rate, unbias, g, m[:, turn], v[:, turn]
                    )
                    w[:, turn] += change
            self.spent += self.turn_cost
            if self.spent > SLICE:
                self.spent = 0
                yield planner.step


def first_departure(
    model: Model,
    training: Training,
    rate: float,
    recipe: Recipe,
    trail: Trail,
    rival: Departure | None = None,
) -> Work[Departure | None]:
    """Rounded weights can come about in two ways, and a path departs once neither explains it.

    If they were rounded only to be shown, the part that is hidden is carried from step to step, so
    that a drift too slow to see in one step adds up. If each step began from rounded weights, as
    by hand, each is off by one rounding at most.

    To explain a `rival` recipe's departure, this one must be sharper there than that one was wrong.
    Otherwise any mistake that makes a run wild enough would fit.
    """
    step, w, dropped, precision = trail
    crowd = Crowd(model, precision)
    walkers = _Walkers(model, training, rate, recipe, crowd)
    low, high = -dropped[0], dropped[0]
    shown, by_hand = True, bool(np.ptp(w, axis=0).any())
    for row in range(1, len(w)):
        walkers.runs.weights[:] = starts = crowd.around(w[row - 1], dropped[row - 1])
        for _ in range(count := step[row] - step[row - 1]):
            for done in walkers.step():
                yield done / step[-1]
        with np.errstate(all="ignore"):
            changes = walkers.runs.weights - starts
            slack = crowd.allowance(changes) + (count + 1) * precision * np.abs(w[row])
            miss = w[row - 1] + changes[0] - w[row]
            low = np.maximum(low + miss - slack, -dropped[row])
            high = np.minimum(high + miss + slack, dropped[row])
            near = np.abs(miss) <= dropped[row] + slack
        fitting = low <= high if shown else near
        shown, by_hand = shown and bool(fitting.all()), by_hand and bool(near.all())
        if rival and rival.row == row:
            i = rival.weight
            if not slack[i] <= abs(rival.expected[i] - w[row, i]) + rival.slack[i]:
                return rival
        if not (shown or by_hand):
            return Departure(row, int(fitting.argmin()), w[row] + miss, slack + 2 * dropped[row])
    return None
