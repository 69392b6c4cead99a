"""One unit at given nets, for Python: each factor of the chain rule, φ's curve and its inverse."""

import functools
from typing import NamedTuple

import numpy as np

from error_surface.arrays import Floats
from error_surface.compiled.jit import kernel
from error_surface.compiled.lanes import NARROW, narrow
from error_surface.compiled.views import view
from error_surface.models.activations import ACTIVATIONS, activate, y_of
from error_surface.models.losses import LOSSES, residual, row_loss
from error_surface.models.rows import padded

# The outputs that each activation can reach, or approach.
RANGES = {
    "linear": (-np.inf, np.inf),
    "logistic": (0.0, 1.0),
    "tanh": (-1.0, 1.0),
    "relu": (0.0, np.inf),
    "softplus": (0.0, np.inf),
    "step": (0.0, 1.0),
}
SQUASHING = ("logistic", "tanh", "step")


class Factors(NamedTuple):
    y: Floats
    residual: Floats
    slope: Floats
    loss: Floats
    delta: Floats
    curvature: Floats
    """d²E/dnet²."""


@kernel
def _fill_factors(activation: int, loss: int, given: Floats, factors: Floats) -> None:
    count = factors.shape[1]
    for k in range(0, count, NARROW):
        pair, out = view(given, k, count, narrow(0.0)), view(factors, k, count, narrow(0.0))
        output = activate(activation, pair[0])
        out[0], out[1], out[2] = y_of(output), residual(output, pair[1]), output[2]
        out[3], out[4], out[5] = row_loss(activation, loss, pair[0], pair[1])


def factors(activation: str, loss: str, nets: Floats, targets: Floats) -> Factors:
    given = np.array([padded(nets), padded(targets)])
    filled = np.empty((len(Factors._fields), given.shape[1]))
    _fill_factors(ACTIVATIONS[activation], LOSSES[loss], given, filled)
    return Factors(*filled[:, : len(nets)])


def outputs(activation: str, nets: Floats) -> Floats:
    return factors(activation, "squared", nets.ravel(), nets.ravel()).y.reshape(nets.shape)


@functools.cache
def activation_curve(activation: str) -> tuple[Floats, Floats]:
    """Nets and outputs to draw φ by. Beyond them it is straight, to within 1e-6."""
    corners = {"linear": [-1.0, 0, 1], "relu": [-1.0, 0, 1], "step": [-1.0, 0, 1e-12, 1]}
    net = np.array(corners.get(activation) or np.sinh(np.arange(-64, 65) / 18).round(3))
    return net, outputs(activation, net).round(6)


def inverse(activation: str, targets: Floats) -> Floats:
    """φ⁻¹(t), the net at which a row's error is zero; not finite if there is no one such net."""
    with np.errstate(all="ignore"):
        if activation == "logistic":
            return np.log(targets) - np.log1p(-targets)
        if activation == "tanh":
            return np.arctanh(targets)
        if activation == "softplus":
            return targets + np.log(-np.expm1(-targets))
    reachable = (activation == "linear") | ((activation == "relu") & (targets >= 0))
    return np.where(reachable, targets, np.nan)


def greatest_curvature(activation: str, loss: str, targets: Floats) -> float:
    """The most that any row's error can curve upwards, as d²E/dnet²."""
    if activation in ("linear", "relu", "step"):
        return 1.0
    if loss == "cross_entropy":
        return 0.25
    # The curvature is linear in the target, so the extreme targets bound it.
    nets = np.tile(np.arange(-12, 12, 1 / 16), 2)
    extremes = np.repeat([targets.min(), targets.max()], len(nets) // 2)
    most = 1.01 * float(factors(activation, loss, nets, extremes).curvature.max())
    return most if activation in SQUASHING else max(most, 1.0)
