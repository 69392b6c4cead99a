"""Training settings, and what follows from them before any step: rate, start and draws.

Three generators are used, so that each can be repeated alone:

    start   default_rng(seed).uniform(-0.1, 0.1, weights) / max(1, scale)
    order   default_rng([seed, 1]).permutation(rows), once per epoch
    noise   default_rng([seed, 2]).standard_normal(weights), once per step while it lasts
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from app.engine.arrays import Floats, Ints
from app.engine.curvature import stiffness
from app.engine.kernels.optimizers import OPTIMIZERS, Rule
from app.engine.kernels.run import Plan
from app.engine.landscape import Landscape
from app.engine.problem import LARGEST

# An adaptive optimiser's automatic rate, as the change of net that one step may make.
ADAPTIVE_STEP = {"adagrad": 2.0, "rmsprop": 0.02, "adam": 0.2}
# The share of the steps after which no noise is left, so that a run has time to settle.
NOISY_SHARE = 0.8


@dataclass(frozen=True)
class Optimizer:
    name: str = "descent"
    learning_rate: float | None = None
    momentum: float = 0.9
    decay: float = 0.99
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float | None = None
    schedule: str = "constant"
    noise: float = 0.0

    @property
    def inertia(self) -> float:
        """The momentum in force."""
        return self.momentum if self.name in ("momentum", "nesterov") else 0.0

    @property
    def stability(self) -> float | None:
        """Steps settle in a well while rate · λmax is below this; None if they adapt to it."""
        if self.name == "nesterov":
            return 2 * (1 + self.inertia) / (1 + 2 * self.inertia)
        return 2 * (1 + self.inertia) if self.name in ("descent", "momentum") else None


@dataclass(frozen=True)
class Training:
    start: Sequence[float] | None = None
    optimizer: Optimizer = field(default_factory=Optimizer)
    steps: int = 1000
    batch_size: int | None = None
    shuffle: bool = True
    seed: int = 0
    stop_early: bool = True
    record_every: int = 1
    prove: bool = True


def batch_size_of(landscape: Landscape, training: Training) -> int:
    return min(training.batch_size or len(landscape.x), len(landscape.x))


def automatic_rate(landscape: Landscape, training: Training) -> float:
    """A rate at which the run cannot diverge."""
    optimizer, terrain = training.optimizer, landscape.terrain
    if optimizer.name == "newton":
        return 1.0
    if optimizer.name in ADAPTIVE_STEP:
        rate = ADAPTIVE_STEP[optimizer.name] * terrain.unit / float(terrain.scale.max())
    else:
        rate = 1 / (stiffness(landscape, training.batch_size) or 1)
        if batch_size_of(landscape, training) < len(landscape.x):
            rate *= 1 - optimizer.inertia  # Batches can push a swing in time with it.
    return min(rate, LARGEST**2)


def rate_of(landscape: Landscape, training: Training) -> float:
    return float(training.optimizer.learning_rate or automatic_rate(landscape, training))


def small_starts(landscape: Landscape, seed: int, count: int) -> Floats:
    """Weights too small to saturate the neuron, whatever the inputs' size."""
    scale = landscape.terrain.scale
    starts = np.random.default_rng(seed).uniform(-0.1, 0.1, (count, len(scale))) / np.maximum(
        scale, 1
    )
    if landscape.problem.activation == "relu":  # Half of all draws would put most rows to sleep.
        starts[starts @ landscape.x.sum(axis=0) < 0] *= -1
    return starts


def start_of(landscape: Landscape, training: Training) -> Floats:
    if training.start is None:
        return small_starts(landscape, training.seed, 1).ravel()
    return landscape.trained("start", training.start)


def rule_of(training: Training) -> Rule:
    optimizer = training.optimizer
    return Rule(
        optimizer=OPTIMIZERS[optimizer.name],
        beta1=float(optimizer.beta1 if optimizer.name == "adam" else optimizer.momentum),
        beta2=float(optimizer.beta2 if optimizer.name == "adam" else optimizer.decay),
        epsilon=float(optimizer.epsilon or (1e-10 if optimizer.name == "adagrad" else 1e-8)),
        stop_early=bool(training.stop_early),
    )


def step_cost(landscape: Landscape, training: Training) -> int:
    """Multiply-adds in one update: rows × weights, and × weights again for Newton's Hessian."""
    width = len(landscape.free)
    hessian = width if training.optimizer.name == "newton" else 1
    return batch_size_of(landscape, training) * width * hessian


class Planner:
    """Hands out the plan for one stretch of updates after another."""

    def __init__(self, landscape: Landscape, training: Training) -> None:
        self.training = training
        self.rate = rate_of(landscape, training)
        self.rows, self.width = landscape.x.shape
        self.batch_size = batch_size_of(landscape, training)
        self.terrain = landscape.terrain_for(self.batch_size)
        self.step = 0
        self._undealt: Ints = np.empty(0, np.int64)
        if self.batch_size < self.rows:
            self._shuffler = np.random.default_rng([training.seed, 1])
        if training.optimizer.noise:
            self._shaker = np.random.default_rng([training.seed, 2])

    def next(self, count: int) -> Plan:
        first, self.step = self.step, self.step + count
        order, bounds = self._batches(first, count)
        return Plan(
            first,
            self._rates(first, count),
            self._noise(first, count),
            order,
            bounds,
            self.batch_size,
        )

    def _rates(self, first: int, count: int) -> Floats:
        schedule, steps = self.training.optimizer.schedule, max(self.training.steps, 1)
        if schedule == "constant":
            return np.full(count, self.rate)
        step = np.minimum(np.arange(first, first + count), steps - 1)
        if schedule == "step":
            return self.rate * 0.5 ** (5 * step // steps)
        return self.rate * 0.5 * (1 + np.cos(np.pi * step / steps))

    def _noise(self, first: int, count: int) -> Floats:
        deviation, last = self.training.optimizer.noise, int(NOISY_SHARE * self.training.steps)
        if not deviation or first >= last:
            return np.empty((0, self.width))
        fading = 1 - np.arange(first, min(first + count, last)) / last
        draws = self._shaker.standard_normal((len(fading), self.width))
        return deviation * fading[:, None] * draws

    def _batches(self, first: int, count: int) -> tuple[Ints, Ints]:
        if self.batch_size == self.rows:
            return self._undealt, self._undealt
        per_epoch = -(-self.rows // self.batch_size)
        epoch, batch = np.divmod(np.arange(first, first + count + 1), per_epoch)
        bounds = epoch * self.rows + batch * self.batch_size
        bounds -= bounds[0]
        if (missing := bounds[-1] - len(self._undealt)) > 0:
            epochs = np.tile(np.arange(self.rows), (-(-missing // self.rows), 1))
            if self.training.shuffle:  # The same draws as one permutation after another.
                self._shuffler.permuted(epochs, axis=1, out=epochs)
            self._undealt = np.concatenate([self._undealt, epochs.ravel()])
        order, self._undealt = self._undealt[: bounds[-1]], self._undealt[bounds[-1] :]
        return order, bounds
