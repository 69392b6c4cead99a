"""One neuron's error on a row, and its derivatives.

    net = Σ wᵢxᵢ        y = φ(net)        ∂E/∂wᵢ = δ · xᵢ

The bias is the weight of an input that is always 1.
"""

from typing import NamedTuple

import numpy as np

from error_surface.arrays import Floats
from error_surface.compiled.jit import implements, inline, routine
from error_surface.compiled.lanes import NARROW, Lanes, added, fma, like, narrow, total
from error_surface.compiled.views import View, view
from error_surface.models import objective
from error_surface.models.losses import row_loss
from error_surface.models.objective import slope_with_decay, with_decay
from error_surface.models.rows import OFFSET, TARGET, Rows, X, presence, row_at


class Neuron(NamedTuple):
    rows: Rows
    """With the inputs of the trained weights. What the held ones add to net is in OFFSET."""
    activation: int
    loss: int
    decay: Floats
    constant: float


@inline
def net_of(neuron: Neuron, row: View, w: View) -> Lanes:
    net = like(row[X] * w[0], row[OFFSET])
    for i in range(len(neuron.decay)):
        net = fma(w[i], row[X + i], net)
    return net


@implements(objective.add_gradient, Neuron)
def _add_gradient(f: Neuron, row: View, present: Lanes, weights: View, sums: View) -> Lanes:
    loss, delta, _ = row_loss(f.activation, f.loss, net_of(f, row, weights), row[TARGET])
    for i in range(len(f.decay)):
        sums[i] = added(sums[i], present * delta * row[X + i])
    return loss


@routine
def derivatives(f: Neuron, rows: Rows, w: Floats, gradient: Floats, hessian: Floats) -> float:
    """∂²E/∂wᵢ∂wⱼ = d²E/dnet² · xᵢxⱼ."""
    count, summed = len(w), narrow(0.0)
    # For each weight, its slope and then its line of the Hessian's lower half.
    memory = np.zeros(count * (count + 3) // 2 * NARROW)
    sums = view(memory, 0, NARROW, summed)
    for n in range(0, rows.size, NARROW):
        row, present, k = row_at(rows, n, summed), presence(rows, n, summed), 0
        loss, delta, curvature = row_loss(f.activation, f.loss, net_of(f, row, w), row[TARGET])
        summed += loss * present
        for i in range(count):
            x = present * row[X + i]
            sums[k] = fma(delta, x, sums[k])
            for j in range(i + 1):
                sums[k + 1 + j] = fma(curvature * x, row[X + j], sums[k + 1 + j])
            k += i + 2
    sums, k = view(memory, 0, NARROW, summed), 0
    for i in range(count):
        gradient[i] = slope_with_decay(f, rows, total(sums[k]), w, i)
        for j in range(i + 1):
            hessian[i, j] = hessian[j, i] = total(sums[k + 1 + j]) / rows.size
        hessian[i, i] += f.decay[i]
        k += i + 2
    return with_decay(f, rows, total(summed), w)


implements(objective.model_weights, Neuron)(lambda f, w, room: (w, len(f.decay)))
implements(objective.place_of, Neuron)(lambda f, i: i)
implements(objective.output_net, Neuron)(lambda f, row, w: net_of(f, row, w))
implements(objective.derivatives, Neuron)(lambda f, rows, w, g, h: derivatives(f, rows, w, g, h))
