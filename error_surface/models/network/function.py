"""Backpropagation. For unit j, with δⱼ = ∂E/∂netⱼ:

    forward   netⱼ = Σᵢ wⱼᵢ yᵢ + bⱼ           yⱼ = φ(netⱼ)
    output    δ = (y − t) · φ′(net)
    hidden    δⱼ = φ′(netⱼ) · Σₖ δₖ wₖⱼ       ∂E/∂wⱼᵢ = δⱼ · yᵢ

Inputs and units are numbered together, from the inputs on: an input's y is its x.
"""

from typing import NamedTuple

from error_surface.arrays import Floats, Ints
from error_surface.compiled.jit import implements, inline, kernel, leaf
from error_surface.compiled.lanes import NARROW, Lanes, added, fma, like, narrow, total
from error_surface.compiled.views import View, scratch, shifted, view
from error_surface.models import objective
from error_surface.models.activations import activate, y_of
from error_surface.models.losses import row_loss
from error_surface.models.objective import slope_with_decay, with_decay
from error_surface.models.rows import TARGET, Rows, X, presence, row_at
from error_surface.schemas.problem import MOST_LAYERS, MOST_NETWORK_WEIGHTS, MOST_UNITS

WEIGHTS = MOST_NETWORK_WEIGHTS
UNITS = MOST_LAYERS * MOST_UNITS + 1
VALUES = WEIGHTS + UNITS


class Network(NamedTuple):
    rows: Rows
    activation: int
    """The output unit's."""
    loss: int
    decay: Floats
    constant: float
    layers: Ints
    """For each, output last: its first input, first unit, number of units, first weight and
    activation."""
    bias: int
    weights: Floats
    """All of them, with the held ones at their values."""
    places: Ints
    """Of the trained ones among those."""


@inline
def layer_of(f: Network, n: int) -> tuple[int, int, int, int, int]:
    """A layer's inputs are `below` up to `first`, and its units `first` up to `past`. Its weights
    begin at k, and each unit has `stride` of them."""
    below, first = f.layers[n, 0], f.layers[n, 1]
    return below, first, first + f.layers[n, 2], f.layers[n, 3], first - below + f.bias


@inline
def by_unit(f: Network, room: View) -> View:
    """Room for the units alone, indexed by their numbers."""
    return shifted(room, -f.layers[0, 1])


@inline
def forward(
    f: Network, row: View, w: View, net: View, y: View, slope: View, curvature: View
) -> int:
    """Fill in every unit, but only the net of the output unit, whose number is returned."""
    for i in range(f.layers[0, 1]):
        y[i] = row[X + i]
    last = len(f.layers) - 1
    for layer in range(last + 1):
        below, first, past, k, stride = layer_of(f, layer)
        for j in range(first, past):
            summed = like(y[0], w[k + stride - 1]) if f.bias else like(y[0], 0.0)
            for i in range(below, first):
                summed = fma(w[k + i - below], y[i], summed)
            net[j], k = summed, k + stride
        for j in range(first, past if layer < last else first):
            output = activate(f.layers[layer, 4], net[j])
            y[j], slope[j], curvature[j] = y_of(output), output[2], output[3]
    return f.layers[last, 1]


@inline
def handed_back(f: Network, layer: int, j: int, w: View, delta: View) -> Lanes:
    """Σₖ δₖ wₖⱼ, over the units k of a layer that unit j feeds."""
    below, first, past, k, stride = layer_of(f, layer)
    summed = delta[first] * w[k + j - below]
    for unit in range(first + 1, past):
        k += stride
        summed = fma(delta[unit], w[k + j - below], summed)
    return summed


@inline
def backward(f: Network, w: View, slope: View, delta: View) -> None:
    """Fill in every hidden δ, from the output's."""
    for layer in range(len(f.layers) - 1, 0, -1):
        for j in range(f.layers[layer, 0], f.layers[layer, 1]):
            delta[j] = slope[j] * handed_back(f, layer, j, w, delta)


@inline
def add_products(f: Network, delta: View, y: View, bias_input: float, sums: View) -> None:
    """Add δⱼ · yᵢ to the sum of each weight wⱼᵢ."""
    for layer in range(len(f.layers)):
        below, first, past, k, stride = layer_of(f, layer)
        for j in range(first, past):
            own = delta[j]
            for i in range(below, first):
                sums[k + i - below] = added(sums[k + i - below], own * y[i])
            k += stride
            if f.bias:
                sums[k - 1] = added(sums[k - 1], own * bias_input)


@inline
def all_weights(f: Network, w: View, room: View) -> View:
    for k in range(len(f.weights) if len(f.places) < len(f.weights) else 0):
        room[k] = f.weights[k]
    for i in range(len(f.places)):
        room[f.places[i]] = w[i]
    return room


@implements(objective.output_net, Network)
def _output_net(f: Network, row: View, weights: View) -> Lanes:
    lanes = row[X] * weights[0]
    net, unused = by_unit(f, scratch(lanes, UNITS)), by_unit(f, scratch(lanes, UNITS))
    return net[forward(f, row, weights, net, scratch(lanes, VALUES), unused, unused)]


@implements(objective.add_gradient, Network)
def _add_gradient(f: Network, row: View, present: Lanes, weights: View, sums: View) -> Lanes:
    lanes = row[X] * weights[0]
    y, unused = scratch(lanes, VALUES), by_unit(f, scratch(lanes, UNITS))
    slope, delta = by_unit(f, scratch(lanes, UNITS)), by_unit(f, scratch(lanes, UNITS))
    out = forward(f, row, weights, delta, y, slope, unused)  # Each δ takes its net's place.
    loss, output_delta, _ = row_loss(f.activation, f.loss, delta[out], row[TARGET])
    delta[out] = present * output_delta
    backward(f, weights, slope, delta)
    add_products(f, delta, y, 1.0, sums)
    return loss


@inline
def _forward_change(
    f: Network, w: View, v: View, y: View, slope: View, dnet: View, dy: View
) -> None:
    """How every net and y changes as the weights move along v."""
    for i in range(f.layers[0, 1]):
        dy[i] = 0.0
    for layer in range(len(f.layers)):
        below, first, past, k, stride = layer_of(f, layer)
        for j in range(first, past):
            change = narrow(v[k + stride - 1] * f.bias)
            for i in range(below, first):
                change = fma(v[k + i - below], y[i], fma(w[k + i - below], dy[i], change))
            dnet[j], dy[j], k = change, slope[j] * change, k + stride


@leaf
def derivatives(f: Network, rows: Rows, w: Floats, gradient: Floats, hessian: Floats) -> float:
    """Each line of the Hessian is how backpropagation's results change as one weight does
    (Pearlmutter 1994). A name that begins with d is such a change."""
    zero, weights = narrow(0.0), all_weights(f, w, scratch(0.0, WEIGHTS))
    y, dy, v = scratch(zero, VALUES), scratch(zero, VALUES), scratch(0.0, WEIGHTS)
    slope, curvature = by_unit(f, scratch(zero, UNITS)), by_unit(f, scratch(zero, UNITS))
    delta, ddelta = by_unit(f, scratch(zero, UNITS)), by_unit(f, scratch(zero, UNITS))
    dnet, sums, summed = by_unit(f, scratch(zero, UNITS)), scratch(zero, WEIGHTS), zero
    for line in range(len(w)):
        for k in range(len(f.weights)):
            v[k], sums[k] = k == f.places[line], zero
        summed = along = zero
        for n in range(0, rows.size, NARROW):
            row, present = row_at(rows, n, zero), presence(rows, n, zero)
            out = forward(f, row, weights, delta, y, slope, curvature)
            loss, output_delta, second = row_loss(f.activation, f.loss, delta[out], row[TARGET])
            delta[out], slope[out] = present * output_delta, zero
            backward(f, weights, slope, delta)
            _forward_change(f, weights, v, y, slope, dnet, dy)
            summed, along = summed + present * loss, along + delta[out] * dnet[out]
            ddelta[out] = present * second * dnet[out]
            for layer in range(len(f.layers) - 1, 0, -1):
                for j in range(f.layers[layer, 0], f.layers[layer, 1]):
                    change = handed_back(f, layer, j, weights, ddelta) + handed_back(
                        f, layer, j, v, delta
                    )
                    ddelta[j] = slope[j] * change + curvature[j] * dnet[j] * handed_back(
                        f, layer, j, weights, delta
                    )
            add_products(f, ddelta, y, 1.0, sums)
            add_products(f, delta, dy, 0.0, sums)
        gradient[line] = slope_with_decay(f, rows, total(along), w, line)
        for i in range(line + 1):
            hessian[line, i] = hessian[i, line] = total(sums[f.places[i]]) / rows.size
        hessian[line, line] += f.decay[line]
    return with_decay(f, rows, total(summed), w)


@kernel
def fill_units(f: Network, points: Floats, found: Floats) -> None:
    """`found[point, 0 to 2, unit, row]` gets net, y and δ. Its lines are padded."""
    zero, count, width = narrow(0.0), found.shape[2], found.shape[3]
    y, slope = scratch(zero, VALUES), by_unit(f, scratch(zero, UNITS))
    for k in range(len(points)):
        weights = all_weights(f, points[k], scratch(0.0, WEIGHTS))
        for n in range(0, f.rows.size, NARROW):
            row, nets = row_at(f.rows, n, zero), view(found[k], n, width, zero)
            net, delta = by_unit(f, nets), by_unit(f, shifted(nets, 2 * count))
            out = forward(f, row, weights, net, y, slope, delta)
            y[out] = y_of(activate(f.activation, net[out]))
            delta[out] = row_loss(f.activation, f.loss, net[out], row[TARGET])[1]
            backward(f, weights, slope, delta)
            for j in range(count):
                nets[count + j] = y[f.layers[0, 1] + j]


implements(objective.model_weights, Network)(
    lambda f, w, room: (all_weights(f, w, room), len(f.weights))
)
implements(objective.place_of, Network)(lambda f, i: f.places[i])
implements(objective.derivatives, Network)(lambda f, rows, w, g, h: derivatives(f, rows, w, g, h))
