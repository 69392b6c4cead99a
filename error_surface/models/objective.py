"""The error of a whole table, and its gradient, for any model.

    E(w) = mean of the rows' errors + ½ Σ decayᵢ wᵢ² + constant

A model takes part through its compiled form `f`: a named tuple with the fields `rows`,
`activation`, `loss`, `decay` and `constant`, which implements the five abstract functions below.
`w` holds the trained weights only.
"""

from typing import Any, NamedTuple, TypeAlias

from error_surface.arrays import Floats
from error_surface.compiled.jit import abstract, inline, kernel, leaf
from error_surface.compiled.lanes import NARROW, WIDE, Lanes, added, like, narrow, total, wide
from error_surface.compiled.views import View, scratch, view
from error_surface.models.losses import row_loss
from error_surface.models.rows import TARGET, Rows, presence, row_at

Function: TypeAlias = Any
MOST_WEIGHTS = 1024
# Past this much net, the error of a large table could overflow.
CEILING = 1e140
# An error this small, as a share of the targets' half-variance, is not worth a figure.
NEGLIGIBLE = 1e-8


class Objective(NamedTuple):
    """An error function, and the means to measure on it without regard to the data's units."""

    f: Function
    whitened: Function
    """The same in coordinates z, where a step's length is the typical change of net. Directions
    that change nothing are left out, so a line of minima is one point."""
    to_whitened: Floats
    from_whitened: Floats
    scale: Floats
    """How much net a unit of each weight is worth."""
    net_scale: float
    """A natural amount of net: 1 for a squashing unit, else the targets' size."""
    loss_scale: float
    """A natural amount of error: half the targets' variance."""
    ceiling: float
    """Past this value of |w| · scale, the error could overflow."""
    newton_steps: int
    """The most steps of Newton's method that one refinement can afford."""
    piecewise_quadratic: bool


@abstract
def model_weights(f: Function, w: View, room: View) -> tuple[View, int]:
    """The weights as the two functions below take them, and how many they are."""
    raise NotImplementedError


@abstract
def place_of(f: Function, i: int) -> int:
    """Where trained weight i is among the `model_weights`."""
    raise NotImplementedError


@abstract
def output_net(f: Function, row: View, weights: View) -> Lanes:
    """The forward pass, as far as the output unit's net."""
    raise NotImplementedError


@abstract
def add_gradient(f: Function, row: View, present: Lanes, weights: View, sums: View) -> Lanes:
    """Add a row's ∂E/∂w, times `present`, to `sums`, and return its error."""
    raise NotImplementedError


@abstract
def derivatives(f: Function, rows: Rows, w: Floats, gradient: Floats, hessian: Floats) -> float:
    """Fill in the gradient and the Hessian, and return the error."""
    raise NotImplementedError


@inline
def with_decay(f: Function, rows: Rows, summed: Lanes, w: View) -> Lanes:
    """E, from the sum of the rows' errors."""
    penalty = like(summed, f.constant)
    for i in range(len(f.decay)):
        penalty += 0.5 * f.decay[i] * w[i] * w[i]
    return summed / rows.size + penalty


@inline
def slope_with_decay(f: Function, rows: Rows, summed: Lanes, w: View, i: int) -> Lanes:
    """∂E/∂wᵢ, from the sum of the rows' own."""
    return summed * (1 / rows.size) + f.decay[i] * w[i]


@leaf
def loss_at(f: Function, rows: Rows, w: Floats) -> float:
    weights, _ = model_weights(f, w, scratch(0.0, MOST_WEIGHTS))
    summed = narrow(0.0)
    for n in range(0, rows.size, NARROW):
        row = row_at(rows, n, summed)
        loss = row_loss(f.activation, f.loss, output_net(f, row, weights), row[TARGET])[0]
        summed += loss * presence(rows, n, summed)
    return with_decay(f, rows, total(summed), w)


@inline
def _add_rows(f: Function, rows: Rows, n: int, like: Lanes, weights: View, sums: View) -> Lanes:
    """`add_gradient` for as many rows, from n on, as `like` has lanes."""
    present = presence(rows, n, like)
    return add_gradient(f, row_at(rows, n, like), present, weights, sums) * present


@inline
def gradient_at(f: Function, rows: Rows, w: Floats, gradient: Floats) -> float:
    """Fill in the gradient at one point, with rows in the lanes, and return the error.

    Row n is added to lane n % NARROW of each sum, so the bits do not depend on WIDE.
    """
    weights, count = model_weights(f, w, scratch(0.0, MOST_WEIGHTS))
    summed, sums = narrow(0.0), scratch(narrow(0.0), MOST_WEIGHTS)
    for k in range(count):
        sums[k] = 0.0
    for n in range(0, rows.size, WIDE):
        if rows.size - n > NARROW:
            summed = added(summed, _add_rows(f, rows, n, wide(0.0), weights, sums))
        else:
            summed += _add_rows(f, rows, n, summed, weights, sums)
    for i in range(len(w)):
        gradient[i] = slope_with_decay(f, rows, total(sums[place_of(f, i)]), w, i)
    return with_decay(f, rows, total(summed), w)


@inline
def gradients_at(f: Function, rows: Rows, w: View, gradient: View) -> None:
    """Fill in the gradients at many points, one to a lane.

    To give the same bits as `gradient_at`, rows that share a lane there are first summed apart.
    """
    weights, count = model_weights(f, w, scratch(wide(0.0), MOST_WEIGHTS))
    sums, own = scratch(wide(0.0), MOST_WEIGHTS), scratch(wide(0.0), MOST_WEIGHTS)
    for lane in range(min(rows.size, NARROW)):
        apart = lane > 0 and lane + NARROW < rows.size
        target = own if apart else sums
        for k in range(count if apart or lane == 0 else 0):
            target[k] = 0.0
        for n in range(lane, rows.size, NARROW):
            add_gradient(f, row_at(rows, n, 0.0), 1.0, weights, target)
        for k in range(count if apart else 0):
            sums[k] += own[k]
    for i in range(len(f.decay)):
        gradient[i] = slope_with_decay(f, rows, sums[place_of(f, i)], w, i)


@kernel
def fill_losses(f: Function, points: Floats, losses: Floats) -> None:
    for k in range(len(points)):
        losses[k] = loss_at(f, f.rows, points[k])


@kernel
def fill_gradients(f: Function, points: Floats, losses: Floats, gradients: Floats) -> None:
    for k in range(len(points)):
        losses[k] = gradient_at(f, f.rows, points[k], gradients[k])


@kernel
def fill_derivatives(
    f: Function, points: Floats, losses: Floats, gradients: Floats, hessians: Floats
) -> None:
    for k in range(len(points)):
        losses[k] = derivatives(f, f.rows, points[k], gradients[k], hessians[k])


@kernel
def fill_nets(f: Function, points: Floats, nets: Floats) -> None:
    """`nets[k, n]` is the output unit's net on row n. Its lines are padded."""
    for k in range(len(points)):
        weights, _ = model_weights(f, points[k], scratch(0.0, MOST_WEIGHTS))
        line = view(nets, k * nets.shape[1], 1, narrow(0.0))
        for n in range(0, f.rows.size, NARROW):
            line[n] = output_net(f, row_at(f.rows, n, narrow(0.0)), weights)
