"""The error of one row. Each loss gives E, then δ = dE/dnet, then d²E/dnet².

E = ½(t − y)²        δ = dE/dy · dy/dnet = (y − t) · φ′(net)
"""

from error_surface.compiled.elementary import Fraction, exp_minus, log1p
from error_surface.compiled.jit import inline
from error_surface.compiled.lanes import Lanes, fma, larger, like, smaller, where
from error_surface.models.activations import (
    Output,
    activate,
    activate_from,
    logistic,
    relu,
    step,
)

SQUARED, CROSS_ENTROPY, PERCEPTRON, SMOOTHED = range(4)
LOSSES = {"squared": SQUARED, "cross_entropy": CROSS_ENTROPY}
# How far SMOOTHED reaches from a ReLU's kink, as a share of the row's target.
KINK_WIDTH = 1e-6

RowLoss = tuple[Lanes, Lanes, Lanes]


@inline
def residual(output: Output, t: Lanes) -> Lanes:
    """y − t."""
    return (output[0] - t) + output[1]


@inline
def squared(output: Output, t: Lanes) -> RowLoss:
    _, _, slope, curvature = output
    error = residual(output, t)
    return 0.5 * error * error, error * slope, fma(error, curvature, slope * slope)


@inline
def cross_entropy(net: Lanes, tail: Fraction, t: Lanes) -> RowLoss:
    """E = −t log y − (1 − t) log(1 − y) = softplus(net) − t·net. φ′ cancels, so δ = y − t."""
    output = logistic(net, tail)
    return fma(-t, net, larger(net, 0.0)) + log1p(tail), residual(output, t), output[2]


@inline
def perceptron(net: Lanes, t: Lanes) -> RowLoss:
    """A step unit's squared error, with φ′ left out of δ: Rosenblatt's rule, Δw = α(t − y)x."""
    error = residual(step(net), t)
    return 0.5 * error * error, error, like(net, 0.0)


@inline
def smoothed(net: Lanes, t: Lanes) -> RowLoss:
    """A ReLU's squared error, with the crease that a negative target makes rounded off.

    Minima can lie in that crease, where Newton's method could not verify them. Nothing trains on
    this, and no error that is reported comes from it.
    """
    loss, delta, curvature = squared(relu(net), t)
    creased = (t < 0.0) & (net > 0.0)
    width = -KINK_WIDTH * t
    inside = smaller(net / width, 1.0)
    return (
        where(creased, loss + t * width * inside * (1.0 - 0.5 * inside), loss),
        where(creased, net - t * inside, delta),
        where(creased & (net < width), 1.0 + 1.0 / KINK_WIDTH, curvature),
    )


@inline
def row_loss_from(activation: int, loss: int, net: Lanes, tail: Fraction, t: Lanes) -> RowLoss:
    if loss == SQUARED:
        return squared(activate_from(activation, net, tail), t)
    if loss == CROSS_ENTROPY:
        return cross_entropy(net, tail, t)
    return perceptron(net, t) if loss == PERCEPTRON else smoothed(net, t)


@inline
def row_loss(activation: int, loss: int, net: Lanes, t: Lanes) -> RowLoss:
    t = like(net, t)
    if loss == SQUARED:
        return squared(activate(activation, net), t)
    if loss == CROSS_ENTROPY:
        return cross_entropy(net, exp_minus(abs(net)), t)
    return perceptron(net, t) if loss == PERCEPTRON else smoothed(net, t)
