"""The activation functions φ. Runs, surfaces, proofs and the inspector all call these.

Each gives y = φ(net) as the sum of two numbers, then its slope φ′ and its curvature φ″. In
saturation the first is the level that y nears, so y − t stays exact where y would round to 1.

The smooth ones are built from `tail`, exp(−|net|), which cannot overflow. It is passed in, because
a surface has a quicker way to it than a run has.
"""

import math

from error_surface.compiled.elementary import Fraction, exp_minus, log1p
from error_surface.compiled.jit import inline
from error_surface.compiled.lanes import Lanes, fma, larger, like, where

LINEAR, RELU, STEP, LOGISTIC, TANH, SOFTPLUS = range(6)
ACTIVATIONS = {
    "linear": LINEAR,
    "logistic": LOGISTIC,
    "tanh": TANH,
    "relu": RELU,
    "softplus": SOFTPLUS,
    "step": STEP,
}
Output = tuple[Lanes, Lanes, Lanes, Lanes]


@inline
def y_of(output: Output) -> Lanes:
    return output[0] + output[1]


@inline
def linear(net: Lanes) -> Output:
    zero = like(net, 0.0)
    return net, -zero, like(net, 1.0), zero


@inline
def logistic(net: Lanes, tail: Fraction) -> Output:
    """y = σ(net) = 1 / (1 + exp(−net)), φ′ = y(1 − y), φ″ = φ′(1 − 2y)."""
    numerator, denominator, _ = tail
    low = numerator / (numerator + denominator)  # σ(−|net|)
    level, rest = where(net >= 0.0, 1.0, 0.0), where(net >= 0.0, -low, low)
    slope = fma(-low, low, low)
    return level, rest, slope, slope * (1.0 - 2.0 * (level + rest))


@inline
def tanh(net: Lanes, tail: Fraction) -> Output:
    """y = tanh(net) = ±(1 − tail) / (1 + tail), φ′ = 1 − y², φ″ = −2yφ′."""
    numerator, denominator, difference = tail
    far, sign = abs(net) > 0.55, math.copysign(1.0, net)  # Far out, |y| is over ½.
    level = where(far, sign, 0.0)
    rest = sign * where(far, -2.0 * numerator, difference) / (numerator + denominator)
    slope = fma(-rest, level + (level + rest), where(far, 0.0, 1.0))
    return level, rest, slope, -2.0 * (level + rest) * slope


@inline
def relu(net: Lanes) -> Output:
    """y = max(net, 0), with φ′(0) = 0."""
    zero = like(net, 0.0)
    return larger(net, 0.0), -zero, where(net > 0.0, 1.0, 0.0), zero


@inline
def softplus(net: Lanes, tail: Fraction) -> Output:
    """y = log(1 + exp(net)) = max(net, 0) + log(1 + exp(−|net|)), φ′ = σ(net)."""
    sigmoid = logistic(net, tail)
    return larger(net, 0.0), log1p(tail), y_of(sigmoid), sigmoid[2]


@inline
def step(net: Lanes) -> Output:
    """y = 1 where net > 0, and otherwise 0. It has no slope, so gradient descent cannot move it."""
    zero = like(net, 0.0)
    return where(net > 0.0, 1.0, 0.0), -zero, zero, zero


@inline
def sharpness(activation: int) -> float:
    """The k of the tail, exp(−k|net|)."""
    return 2.0 if activation == TANH else 1.0


@inline
def tail_of(activation: int, net: Lanes) -> Fraction:
    if activation < LOGISTIC:
        return net, net, net  # They have no use for it.
    return exp_minus(abs(net + net) if activation == TANH else abs(net))


@inline
def _piecewise(activation: int, net: Lanes) -> Output:
    if activation == LINEAR:
        return linear(net)
    return relu(net) if activation == RELU else step(net)


@inline
def activate_from(activation: int, net: Lanes, tail: Fraction) -> Output:
    if activation == LOGISTIC:
        return logistic(net, tail)
    if activation == TANH:
        return tanh(net, tail)
    if activation == SOFTPLUS:
        return softplus(net, tail)
    return _piecewise(activation, net)


@inline
def activate(activation: int, net: Lanes) -> Output:
    # With a tail each, the two commonest have no branch inside them, and stay in registers.
    if activation == LOGISTIC:
        return logistic(net, exp_minus(abs(net)))
    if activation == TANH:
        return tanh(net, exp_minus(abs(net + net)))
    if activation == SOFTPLUS:
        return softplus(net, exp_minus(abs(net)))
    return _piecewise(activation, net)
