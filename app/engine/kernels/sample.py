"""The error sampled at many points, and single rows laid open."""

from app.engine.kernels.ground import (
    OFFSET,
    TARGET,
    Ground,
    X,
    derivatives,
    height,
)
from app.engine.kernels.jit import Floats, inline, kernel, variable
from app.engine.kernels.lanes import WIDTH, Lanes, fma, load, spread, store
from app.engine.kernels.neuron import (
    CROSS_ENTROPY,
    LINEAR,
    LOGISTIC,
    RELU,
    SOFTPLUS,
    SQUARED,
    TANH,
    activate,
    row_error,
)

# What `chain` gives for each net.
Y, MISS, SLOPE, ERROR, DELTA, CURVATURE = range(6)
STRIP = 4 * WIDTH
Four = tuple[Lanes, Lanes, Lanes, Lanes]


@inline
def _add_row(
    ground: Ground, activation: int, loss: int, x: Four, y: float, errors: Four, row: int
) -> Four:
    values = ground.rows[row // WIDTH, :, row % WIDTH]
    a, level, t = values[X], values[OFFSET] + values[X + 1] * y, spread(values[TARGET])
    return (
        errors[0] + row_error(activation, loss, fma(a, x[0], level), t)[0],
        errors[1] + row_error(activation, loss, fma(a, x[1], level), t)[0],
        errors[2] + row_error(activation, loss, fma(a, x[2], level), t)[0],
        errors[3] + row_error(activation, loss, fma(a, x[3], level), t)[0],
    )


@inline
def _grid(ground: Ground, activation: int, loss: int, xs: Floats, ys: Floats, out: Floats) -> None:
    zero = spread(0.0)
    for iy in range(len(ys)):
        for ix in range(0, len(xs), STRIP):
            x = (
                load(xs, ix),
                load(xs, ix + WIDTH),
                load(xs, ix + 2 * WIDTH),
                load(xs, ix + 3 * WIDTH),
            )
            errors = zero, zero, zero, zero
            for row in range(ground.size):
                errors = _add_row(ground, activation, loss, x, ys[iy], errors, row)
            for part in range(4):
                store(out, iy * len(xs) + ix + part * WIDTH, errors[part] * (1 / ground.size))


@kernel
def grid(ground: Ground, xs: Floats, ys: Floats, out: Floats) -> None:
    """The mean row error of a two-weight ground at `out[iy, ix]`, a STRIP of points at a time."""
    # Naming the neuron gives each its own loop, with no branches and its constants in registers.
    if ground.loss == CROSS_ENTROPY:
        _grid(ground, variable(LOGISTIC), variable(CROSS_ENTROPY), xs, ys, out)
        return
    for activation in (LINEAR, LOGISTIC, TANH, RELU, SOFTPLUS):
        if activation == ground.activation:
            _grid(ground, activation, variable(SQUARED), xs, ys, out)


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
