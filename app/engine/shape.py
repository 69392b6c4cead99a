"""The shape of each activation: its curve, and its inverse."""

import functools

import numpy as np

from app.engine.arrays import Floats, chain
from app.engine.kernels.neuron import ACTIVATIONS, SQUARED
from app.engine.kernels.sample import Y


@functools.cache
def activation_curve(activation: str) -> tuple[Floats, Floats]:
    """Nets and outputs to draw φ by. Beyond them it is straight, to within 1e-6."""
    if activation in ("linear", "relu"):
        net = np.array([-1.0, 0.0, 1.0])
    else:
        net = np.sinh(np.arange(-64, 65) / 18).round(3)
    return net, chain(ACTIVATIONS[activation], SQUARED, net, net)[Y].round(6)


def trough_nets(activation: str, targets: Floats) -> Floats:
    """φ⁻¹(t), the net at which a row's error is zero; not finite if there is none."""
    with np.errstate(all="ignore"):
        if activation == "logistic":
            return np.log(targets) - np.log1p(-targets)
        if activation == "tanh":
            return np.arctanh(targets)
        if activation == "softplus":
            return targets + np.log(-np.expm1(-targets))
    return np.where((targets >= 0) | (activation == "linear"), targets, np.nan)
