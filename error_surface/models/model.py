"""What training, verdicts and analysis may ask of a model.

Here `w` holds only the trained weights, and `points` has one such w to a row. `expand` puts the
held weights back.
"""

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np

from error_surface.arrays import Bools, Floats, Ints
from error_surface.compiled.lanes import NARROW
from error_surface.models import objective, units
from error_surface.models.objective import Function, Objective
from error_surface.models.table import Table
from error_surface.schemas.base import InputError
from error_surface.schemas.outcome import Raw
from error_surface.schemas.problem import Problem, expect_length
from error_surface.work import SharedWork, Work, in_slices

P = ParamSpec("P")
T = TypeVar("T")
M = TypeVar("M", bound="Model")


def remembered(function: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """Compute a fact once for each model, and each value of its other arguments."""

    @functools.wraps(function)
    def recall(model: M, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if (key := (recall, *args)) not in model.memory:
            model.memory.setdefault(key, function(model, *args, **kwargs))
        known: T = model.memory[key]
        return known

    return recall


def shared(function: Callable[[M], Work[T]]) -> Callable[[M], Work[T]]:
    """The same for long work, which all who wait for it help along."""
    begun = remembered(lambda model: SharedWork(lambda: function(model)))
    return functools.wraps(function)(lambda model: begun(model).result())


class Plane(NamedTuple):
    """The point (x, y) stands for the trained weights `origin + x · axes[0] + y · axes[1]`."""

    origin: Floats
    axes: Floats

    def at(self, places: Floats) -> Floats:
        return self.origin + places[:, :1] * self.axes[0] + places[:, 1:] * self.axes[1]


def grid_of(xs: Floats, ys: Floats) -> Floats:
    """Every (x, y) of a grid, row by row."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


class Model(ABC):
    """A problem made ready to train. The methods with a body may be overridden by better ones."""

    noun: str
    objective: Objective
    convex = False
    smooth: bool
    """Whether the error has no kinks."""
    row_cost: float
    """The work of one row's gradient."""
    hessian_row_cost: float
    horizon = math.inf
    """A verdict follows a run's end downhill only while Newton's step is shorter than this."""
    searched_by_training = False
    """Whether the search for minima trains its starts before refining them."""
    has_curves_of_minima = False
    adaptive_share = 1.0
    """Of an adaptive optimiser's automatic step. It is less where many weights act together."""
    plateau_drop = 0.01
    """On a plateau, the error changes by less than this share over a verdict's trial."""
    resolution = 1e-9, 1e-18
    """Errors are equal within this share of themselves, plus this share of `loss_scale`."""

    def __init__(self, problem: Problem, table: Table) -> None:
        self.problem = problem.changed({"inputs": None, "targets": None, "table": None})
        self.table, self.memory = table, dict[Hashable, Any]()
        held = problem.held or [None] * problem.weight_count(table.width)
        self.free = np.array([i for i, value in enumerate(held) if value is None])
        self.held = np.array([value or 0.0 for value in held], dtype=float)
        self.decay = np.where(self.biases(), 0.0, float(problem.weight_decay))
        self.size = len(self.free)
        self.squashing = problem.activation in units.SQUASHING

    @abstractmethod
    def biases(self) -> Bools:
        """Which of all the weights are biases."""

    @abstractmethod
    def weight_names(self, inputs: Sequence[str] | None) -> list[str]: ...

    @abstractmethod
    def function_on(self, inputs: Floats, targets: Floats) -> Function:
        """The compiled form of the error on some rows."""

    @abstractmethod
    def first_starts(self, seed: int, count: int) -> Floats:
        """Starts as they are drawn when none is given."""

    @abstractmethod
    def random_starts(self, random: np.random.Generator, count: int) -> Floats:
        """Starts spread widely enough to show how often training succeeds."""

    @abstractmethod
    def search_starts(self, count: int) -> Floats:
        """Starts from which to look for minima."""

    @abstractmethod
    def lipschitz(self, batch_size: int, starts: Floats) -> Floats | float:
        """How sharp the Hessian of any batch can be on the way down from each start."""

    @abstractmethod
    def layers(self, w: Floats, rows: Ints) -> list[tuple[Floats, Floats, Floats]]:
        """For each layer: net, y and δ, at `[row, unit]`, for some of the table's rows."""

    @abstractmethod
    def in_raw_units(self, weights: Floats) -> tuple[Floats, float]: ...

    def carried(self, other: "Model", points: Floats) -> Floats:
        """The starts that stand for those of a model with other scaling."""
        return points

    def surrogate(self) -> "Model | None":
        """A smoother model, whose minimum is a good start for this one."""
        return None

    def objective_for(self, batch_size: int, optimizer: str) -> Objective:
        """What such training descends."""
        if optimizer == "perceptron":
            raise InputError("optimizer.name", "the perceptron rule needs the step activation")
        return self.objective

    def scattered(self, random: np.random.Generator, count: int) -> Floats:
        """Whitened points in random directions, from near the origin to far away."""
        points = random.standard_normal((count, self.rank))
        radii = self.objective.net_scale * np.geomspace(0.5, 60, count)
        return points * (radii / np.linalg.norm(points, axis=1))[:, None]

    def scales(self) -> tuple[float, float]:
        """`net_scale` and `loss_scale` for the objective."""
        targets = self.table.targets
        size, deviation = float(np.mean(targets**2)) ** 0.5, float(targets.std())
        net_scale = 1.0 if self.squashing or not size else size
        if self.problem.activation == "softplus":
            net_scale = max(net_scale, 1.0)
        loss_scale = 0.5 * (deviation if deviation > 1e-12 * size else size or net_scale) ** 2
        return net_scale, min(loss_scale, 0.5) if self.squashing else loss_scale

    @property
    def rank(self) -> int:
        """The number of directions in which the weights can change the error."""
        return len(self.objective.to_whitened)

    @property
    def pass_cost(self) -> float:
        return self.objective.f.rows.size * self.row_cost

    @property
    def hessian_cost(self) -> float:
        """The work of one step of Newton's method."""
        rows = max(self.objective.f.rows.size, NARROW)
        return rows * self.hessian_row_cost + self.size**3 / 4 + 200

    @property
    def nbytes(self) -> int:
        """About how much memory this holds, with what is remembered of it."""
        return 8 * self.table.all_inputs.nbytes + 100 * self.size**2 + 50_000

    def expand(self, w: Floats, copy: bool = True) -> Floats:
        """Whole weight vectors, from trained weights along the last axis."""
        if self.size == len(self.held) and not copy:
            return w
        weights = np.tile(self.held, (*w.shape[:-1], 1))
        weights[..., self.free] = w
        return weights

    def expand_change(self, change: Floats) -> Floats:
        """The same for a gradient or a direction, in which a held weight has 0."""
        whole = np.zeros((*change.shape[:-1], len(self.held)))
        whole[..., self.free] = change
        return whole

    def trained(self, field: str, weights: Sequence[float] | Floats) -> Floats:
        """The trained part of a whole weight vector that a user gave."""
        expect_length(field, weights, len(self.held), self.weight_order())
        w = np.asarray(weights, dtype=float)[self.free]
        self.expect_in_reach(field, w)
        return w

    def weight_order(self) -> str:
        return "weight"

    def expect_in_reach(self, field: str, w: Floats) -> None:
        if not (np.abs(w) * self.objective.scale <= self.objective.ceiling).all():
            raise InputError(field, "the error overflows at such large weights; use smaller ones")

    def expect_two_weights(self, what: str) -> None:
        if self.size != 2:
            cure = "turn on the bias" if self.size < 2 else "hold the others fixed"
            raise InputError(
                "problem", f"{what} exactly two trained weights, not {self.size}; {cure}"
            )

    def losses(self, points: Floats, f: Function | None = None) -> Floats:
        losses = np.empty(len(points))
        objective.fill_losses(f or self.objective.f, np.ascontiguousarray(points), losses)
        return losses

    def loss(self, w: Floats) -> float:
        return float(self.losses(w[None])[0])

    def gradients(self, points: Floats, f: Function | None = None) -> Floats:
        losses, gradients = np.empty(len(points)), np.empty(points.shape)
        f = f or self.objective.f
        objective.fill_gradients(f, np.ascontiguousarray(points), losses, gradients)
        return gradients

    def derivatives(
        self, points: Floats, f: Function | None = None
    ) -> tuple[Floats, Floats, Floats]:
        """The error, gradient and Hessian at each point."""
        count, width = points.shape
        filled = np.empty(count), np.empty((count, width)), np.empty((count, width, width))
        objective.fill_derivatives(f or self.objective.f, np.ascontiguousarray(points), *filled)
        return filled

    @remembered
    def function_of(self, held_out: bool) -> Function:
        """The error on the training rows or the held-out ones, row by row and without decay."""
        rows = self.table.test_rows if held_out else self.table.rows
        f = self.function_on(self.table.all_inputs[rows], self.table.all_targets[rows])
        return f._replace(decay=np.zeros(self.size), constant=0.0)

    def test_losses(self, points: Floats) -> Floats | None:
        if not len(self.table.test_rows):
            return None
        # Held-out rows can be far larger than any that bounded the weights.
        return np.nan_to_num(self.losses(points, self.function_of(True)), nan=np.finfo(float).max)

    def nets(self, points: Floats, held_out: bool = False) -> Floats:
        """The output unit's net, at `[point, row]`."""
        f = self.function_of(held_out)
        nets = np.empty((len(points), -(-f.rows.size // NARROW) * NARROW))
        objective.fill_nets(f, np.ascontiguousarray(points), nets)
        return nets[:, : f.rows.size]

    def losses_on_grid(self, plane: Plane, xs: Floats, ys: Floats) -> Work[Floats]:
        """The error at `[iy, ix]`."""
        places = grid_of(xs, ys)
        losses = np.empty(len(places))

        def measure(part: slice) -> None:
            losses[part] = self.losses(plane.at(places[part]))

        yield from in_slices(measure, len(places), self.grid_cost)
        return losses.reshape(len(ys), len(xs))

    @property
    def grid_cost(self) -> float:
        """The work of one point of a surface."""
        return (self.table.size + NARROW) * self.row_cost / 2 + 8 * self.size

    def raw(self, w: Floats) -> Raw:
        """Weights and bias that give the same outputs on the data in its own units."""
        with np.errstate(over="ignore", invalid="ignore"):
            weights, bias = self.in_raw_units(self.expand(w))
        if not math.isfinite(bias + weights.sum()):
            weights, bias = np.nan_to_num(weights), float(np.nan_to_num(bias))
        return Raw(weights, bias)

    def is_lower(self, loss: Floats | float, than: Floats | float) -> Bools:
        """Lower by more than the error of finding a minimum."""
        (relative, absolute), scales = self.resolution, self.objective
        margin = absolute * scales.loss_scale + 1e-26 * scales.net_scale**2
        return np.less(loss, than * (1 - relative) - margin)

    @functools.cached_property
    def least_loss(self) -> float:
        """The error if every row got the output nearest its target."""
        problem, targets = self.problem, self.table.targets
        low, high = units.RANGES[problem.activation]
        nets = units.inverse(problem.activation, targets)
        nets = np.where(np.isfinite(nets), nets, np.where(targets > (low + high) / 2, 1e3, -1e3))
        losses = units.factors(problem.activation, problem.loss, nets, targets).loss
        if problem.loss == "squared":
            losses = losses[(targets < low) | (targets > high)]  # The rest are 0, not a rounding.
        return float(losses.sum()) / len(targets) + self.objective.f.constant

    def confirm_minima(self, points: Floats, converged: Bools, losses: Floats) -> Bools:
        """Which points are minima, given where Newton's method has converged."""
        return converged

    def limits_at_infinity(self, points: Floats, verified: Bools, losses: Floats) -> Floats:
        """For refined points that lead down only as the weights grow: the error approached. For
        the others, NaN."""
        return np.full(len(points), np.nan)

    def signatures(self, points: Floats) -> Floats:
        """A number that tells apart minima of equal error, if they count as different."""
        return np.zeros(len(points))

    def is_dead(self, points: Floats) -> Bools:
        """Whether ReLUs block every row's gradient."""
        return np.zeros(len(points), bool)

    def wakes_downhill(self, points: Floats) -> Bools:
        """Whether a ReLU is right on its kink, with a way down that the gradient does not show."""
        return np.zeros(len(points), bool)

    def nearest_on_line(self, w: Floats, centre: Floats) -> Floats | None:
        """With two weights: the point nearest `centre` on the line of minima through w, if any."""
        return None

    def prove_lowest(self, loss: float) -> Work[tuple[bool, Floats | None]]:
        """Whether no weights have an error 0.1% below this, and any lower ones met on the way."""
        yield from ()
        return False, None

    def prove_complete(self, window: Floats, roots: Floats) -> Work[tuple[bool, Floats]]:
        """Whether the window holds no stationary points but `roots` and those added here."""
        yield from ()
        return False, roots
