"""A problem made ready for the kernels: the error as a function of the trained weights."""

import functools
import math
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from app.engine.arrays import Floats, in_blocks
from app.engine.kernels import sample
from app.engine.kernels.ground import Ground, Terrain
from app.engine.kernels.neuron import ACTIVATIONS, LOSSES, ROUNDED
from app.engine.kernels.stopping import CEILING
from app.engine.problem import InputError, Problem, checked_table, expect_length, split_rows
from app.engine.scaling import NO_SPREAD, principal_axes, scale_inputs

T = TypeVar("T")

# The outputs that each activation can reach, or approach.
OUTPUTS = {
    "linear": (-np.inf, np.inf),
    "logistic": (0.0, 1.0),
    "tanh": (-1.0, 1.0),
    "relu": (0.0, np.inf),
    "softplus": (0.0, np.inf),
}


class Landscape:
    """Inside the engine, w holds only the trained weights; `expand` puts the held ones back."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        inputs, self.all_targets = checked_table(problem)
        self.rows, self.test_rows = split_rows(problem, len(inputs))
        scaled, self.transform = scale_inputs(problem, inputs, self.rows)
        self.input_count = scaled.shape[1]

        # The bias is the weight of an input that is always 1.
        self.all_design = np.ones((len(scaled), self.input_count + problem.bias))
        self.all_design[:, : self.input_count] = scaled
        whole = len(self.rows) == len(scaled)
        self.design = self.all_design if whole else self.all_design[self.rows]
        self.targets = self.all_targets if whole else self.all_targets[self.rows]

        held = problem.held or [None] * self.design.shape[1]
        self.free = np.array([i for i, value in enumerate(held) if value is None])
        self.held = np.array([value or 0.0 for value in held], dtype=float)
        self.decay = np.full(len(held), float(problem.weight_decay))
        self.decay[self.input_count :] = 0
        self.convex = problem.activation == "linear" or problem.loss == "cross_entropy"
        self.squashing = problem.activation in ("logistic", "tanh")

        self.x = self.design if len(self.free) == len(held) else self.design[:, self.free]
        self.offsets = self.design @ self.held
        if (
            not np.abs(self.offsets).max() + problem.weight_decay**0.5 * abs(self.held).max()
            < CEILING
        ):
            raise InputError("problem.held", "these weights overflow the error; use smaller ones")
        self.fewest_rows = self.condensed(self.x, self.targets, self.offsets)
        self.ground = self.ground_of(*self.fewest_rows, self.decay[self.free])
        self.terrain = self._terrain()
        self.rank = len(self.terrain.to_even)
        self._memory: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = {}

    def condensed(
        self, x: Floats, targets: Floats, offsets: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """As few rows as give the same error at all weights.

        A linear neuron's error is a length. Turning the table (QR) keeps lengths, and leaves one
        row more than there are weights, however many there were.
        """
        count = x.shape[1] + 1
        if self.problem.activation != "linear" or len(x) <= 2 * count:
            return x, targets, offsets
        rows = np.linalg.qr(np.column_stack([x, targets - offsets]), "r") * (count / len(x)) ** 0.5
        return rows[:, :-1], rows[:, -1], np.zeros(count)

    def terrain_for(self, batch_size: int) -> Terrain:
        """Batches need the rows themselves, not fewer that stand for them."""
        if self.ground.size == len(self.x) or batch_size == len(self.x):
            return self.terrain
        rows = self.x, self.targets, self.offsets, self.ground.decay
        return self.remember("by row", lambda: self.terrain._replace(ground=self.ground_of(*rows)))

    def ground_of(self, x: Floats, targets: Floats, offsets: Floats, decay: Floats) -> Ground:
        """This neuron's error on other rows, or in other coordinates."""
        constant = 0.5 * float((self.decay * self.held) @ self.held)
        activation, loss = ACTIVATIONS[self.problem.activation], LOSSES[self.problem.loss]
        return Ground(in_blocks(x, targets, offsets), len(x), activation, loss, decay, constant)

    def _terrain(self) -> Terrain:
        (x, targets, offsets), count, decay = self.fewest_rows, len(self.x), self.ground.decay
        scale = np.sqrt(np.einsum("ij,ij->j", x, x) / len(x) + decay)
        scale[scale == 0] = 1
        rows = x / (scale * len(x) ** 0.5)
        if self.problem.weight_decay:
            rows = np.vstack([rows, np.diag(np.sqrt(decay) / scale)])
        sizes, axes = principal_axes(rows)
        kept = sizes > NO_SPREAD
        to_even = sizes[kept, None] * axes[kept] * scale
        from_even = axes[kept].T / sizes[kept] / scale[:, None]
        even_decay = np.zeros(len(to_even))
        if self.problem.weight_decay and len(to_even):
            # Turn the coordinates until weight decay again acts on each by itself.
            even_decay, turn = np.linalg.eigh((from_even.T * decay) @ from_even)
            even_decay[even_decay < 1e-15 * even_decay[-1]] = 0
            to_even, from_even = turn.T @ to_even, from_even @ turn
        even = self.ground_of(x @ from_even, targets, offsets, even_decay)
        if self.problem.activation == "relu":
            even = even._replace(loss=ROUNDED)

        size = float(self.targets @ self.targets / count) ** 0.5
        unit = 1.0 if self.squashing or not size else size
        if self.problem.activation == "softplus":
            unit = max(unit, 1.0)
        centred = self.targets - self.targets.sum() / count
        deviation = float(centred @ centred / count) ** 0.5
        variety = 0.5 * (deviation if deviation > 1e-12 * size else size or unit) ** 2
        if self.squashing:
            variety = min(variety, 0.5)
        patience = int(min(max(4e9 / (count * (len(scale) + 8) ** 2), 40), 200))
        return Terrain(
            self.ground,
            even,
            np.ascontiguousarray(to_even),
            np.ascontiguousarray(from_even),
            scale,
            unit,
            variety,
            patience,
        )

    @property
    def nbytes(self) -> int:
        """About how much memory this holds, with what is remembered of it."""
        return 4 * self.all_design.nbytes + 3 * self.ground.rows.nbytes + 50_000

    def expand(self, w: Floats) -> Floats:
        """Whole weight vectors, from trained weights along the last axis."""
        if len(self.free) == len(self.held):
            return np.ascontiguousarray(w)
        weights = np.tile(self.held, (*w.shape[:-1], 1))
        weights[..., self.free] = w
        return weights

    def trained(self, field: str, weights: Sequence[float] | Floats) -> Floats:
        """The trained part of a whole weight vector that a user gave."""
        each = "input, then the bias" if self.problem.bias else "input"
        expect_length(field, weights, len(self.held), each)
        w = np.asarray(weights, dtype=float)[self.free]
        self.expect_in_reach(field, w)
        return w

    def expect_in_reach(self, field: str, w: Floats) -> None:
        if not (np.abs(w) * self.terrain.scale <= CEILING).all():
            raise InputError(field, "the error overflows at such large weights; use smaller ones")

    def expect_two_weights(self, what: str) -> None:
        if len(self.free) != 2:
            cure = "turn on the bias" if len(self.free) < 2 else "hold the others fixed"
            raise InputError(
                "problem", f"{what} exactly two trained weights, not {len(self.free)}; {cure}"
            )

    def losses(self, points: Floats, ground: Ground | None = None) -> Floats:
        loss = np.empty(len(points))
        sample.heights(ground or self.ground, np.ascontiguousarray(points), loss)
        return loss

    def loss(self, w: Floats) -> float:
        return float(self.losses(w[None])[0])

    def test_losses(self, points: Floats) -> Floats | None:
        """The mean error on the rows held out, without weight decay."""
        if not len(self.test_rows):
            return None
        # Held-out rows can be far larger than any that bounded the weights.
        return np.nan_to_num(self.losses(points, _test_ground(self)), nan=np.finfo(float).max)

    def shapes(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The error, gradient and Hessian at each point."""
        count, width = points.shape
        shapes = np.empty(count), np.empty((count, width)), np.empty((count, width, width))
        sample.shapes(self.ground, np.ascontiguousarray(points), *shapes)
        return shapes

    def raw(self, w: Floats) -> tuple[Floats, float]:
        """Weights and bias that give the same outputs on the data in its own units."""
        weights = self.expand(w)
        bias = float(weights[-1]) if self.problem.bias else 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            raw, bias = self.transform.to_raw(weights[: self.input_count], bias)
        if not math.isfinite(bias):  # A raw weight that overflows takes the bias with it.
            return np.nan_to_num(raw), float(np.nan_to_num(bias))
        return raw, bias

    def remembers(self, key: object) -> bool:
        return key in self._memory

    def remember(self, key: object, work_out: Callable[[], T]) -> T:
        """Work something out once, even if several threads ask together."""
        if key not in self._memory:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._memory:
                    self._memory[key] = work_out()
        known: T = self._memory[key]
        return known


def remembered(function: Callable[[Landscape], T]) -> Callable[[Landscape], T]:
    """Compute a fact once per landscape."""

    @functools.wraps(function)
    def recall(landscape: Landscape) -> T:
        return landscape.remember(recall, lambda: function(landscape))

    return recall


@remembered
def _test_ground(landscape: Landscape) -> Ground:
    rows = landscape.all_design[landscape.test_rows]
    ground = landscape.ground_of(
        rows[:, landscape.free],
        landscape.all_targets[landscape.test_rows],
        rows @ landscape.held,
        np.zeros(len(landscape.free)),
    )
    return ground._replace(constant=0.0)
