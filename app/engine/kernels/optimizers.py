"""The update rules, each as in `torch.optim`. Damped Newton is in `newton.py`."""

import math
from typing import NamedTuple

from app.engine.kernels.jit import inline
from app.engine.kernels.lanes import Lanes

DESCENT, MOMENTUM, NESTEROV, ADAGRAD, RMSPROP, ADAM, NEWTON = range(7)
OPTIMIZERS = {
    "descent": DESCENT,
    "momentum": MOMENTUM,
    "nesterov": NESTEROV,
    "adagrad": ADAGRAD,
    "rmsprop": RMSPROP,
    "adam": ADAM,
    "newton": NEWTON,
}


class Rule(NamedTuple):
    """An optimiser's settings. `beta1` is also momentum, and `beta2` RMSprop's decay."""

    optimizer: int
    beta1: float
    beta2: float
    epsilon: float
    stop_early: bool


@inline
def warm_up(rule: Rule, count: int) -> tuple[float, float]:
    """Adam's corrections for averages that began at zero, at the `count`th update."""
    if rule.optimizer != ADAM:
        return 1.0, 1.0
    return 1 / (1 - rule.beta1 ** float(count)), 1 / math.sqrt(1 - rule.beta2 ** float(count))


@inline
def update(
    rule: Rule, rate: float, boost: tuple[float, float], g: Lanes, first: Lanes, second: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """Δw for one weight with gradient `g`, and the optimiser's two memories afterwards.

    `first` is the velocity, or Adam's mean gradient. `second` is the sum or mean of g².
    """
    name, beta1, beta2, epsilon, _ = rule
    if name == DESCENT:
        return -rate * g, first, second
    if name == MOMENTUM:  # Polyak 1964
        first = beta1 * first + g
        return -rate * first, first, second
    if name == NESTEROV:  # in the form of Sutskever et al. 2013
        first = beta1 * first + g
        return -rate * (g + beta1 * first), first, second
    if name == ADAGRAD:  # Duchi et al. 2011
        second = second + g * g
        return -rate * g / (math.sqrt(second) + epsilon), first, second
    second = beta2 * second + (1 - beta2) * g * g
    if name == RMSPROP:  # Tieleman and Hinton 2012
        return -rate * g / (math.sqrt(second) + epsilon), first, second
    first = beta1 * first + (1 - beta1) * g  # Adam: Kingma and Ba 2015
    return -rate * boost[0] * first / (math.sqrt(second) * boost[1] + epsilon), first, second
