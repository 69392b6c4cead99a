"""The error sampled at many points, and single rows laid open."""

from app.engine.kernels.ground import (
    Ground,
    derivatives,
    height,
)
from app.engine.kernels.jit import Floats, kernel
from app.engine.kernels.lanes import WIDTH, load, store
from app.engine.kernels.neuron import (
    activate,
    row_error,
)

# What `chain` gives for each net.
Y, MISS, SLOPE, ERROR, DELTA, CURVATURE = range(6)


@kernel
def heights(ground: Ground, points: Floats, loss: Floats) -> None:
    for k in range(len(points)):
        loss[k] = height(ground, points[k])


@kernel
def shapes(
    ground: Ground, points: Floats, loss: Floats, gradients: Floats, hessians: Floats
) -> None:
    for k in range(len(points)):
        loss[k] = derivatives(ground, points[k], gradients[k], hessians[k])


@kernel
def chain(activation: int, loss: int, nets: Floats, targets: Floats, factors: Floats) -> None:
    """Fill `factors[Y … CURVATURE, k]` for each net and target."""
    count = len(nets)
    for k in range(0, count, WIDTH):
        net, t = load(nets, k), load(targets, k)
        limit, rest, slope, _ = activate(activation, net)
        error, delta, curvature = row_error(activation, loss, net, t)
        store(factors, Y * count + k, limit + rest)
        store(factors, MISS * count + k, (limit - t) + rest)
        store(factors, SLOPE * count + k, slope)
        store(factors, ERROR * count + k, error)
        store(factors, DELTA * count + k, delta)
        store(factors, CURVATURE * count + k, curvature)
