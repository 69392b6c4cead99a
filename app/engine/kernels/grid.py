"""The error on a grid of two weights, with a strip of points in the lanes.

On a grid, net is a part that depends on x plus a part that depends on y. Its exponential is the
product of theirs, so each is worked out once per column or line rather than once per point.
"""

import numpy as np

from app.engine.kernels.elementary import fade
from app.engine.kernels.ground import OFFSET, TARGET, Ground, X
from app.engine.kernels.jit import Floats, inline, kernel, leaf, variable
from app.engine.kernels.lanes import WIDE, WIDTH, fma, like, load, load_wide, smaller, store, where
from app.engine.kernels.neuron import (
    CROSS_ENTROPY,
    LINEAR,
    LOGISTIC,
    RELU,
    SOFTPLUS,
    SQUARED,
    TANH,
    error_from,
    sharpness,
    tail_of,
)

# Rows are taken this many at a time, so that their tables stay in the nearest cache.
GROUP = 32
# A table holds, for each row: its part of net, and the exponentials of plus and minus that.
PART, UP, DOWN = range(3)
# Outside this range of net across the grid, the product would overflow, or lose a tanh's digits.
NARROWEST, WIDEST = 1e-3, 150.0


@leaf
def _tabulate(
    table: Floats, row: int, sharp: float, weights: Floats, slope: float, level: float
) -> None:
    """Fill in a row of a table for net = slope · weight + level."""
    count = table.shape[2]
    for k in range(0, count, WIDTH):
        part = fma(slope, load(weights, k), level)
        top, bottom, _ = fade(sharp * abs(part))
        small, large, at = top / bottom, bottom / top, row * 3 * count + k
        store(table, at + PART * count, part)
        store(table, at + UP * count, where(part > 0.0, large, small))
        store(table, at + DOWN * count, where(part > 0.0, small, large))


@inline
def _add_strip(
    activation: int,
    loss: int,
    by_product: bool,
    columns: Floats,
    lines: Floats,
    targets: Floats,
    share: float,
    out: Floats,
    ix: int,
    fresh: bool,
) -> None:
    for iy in range(len(out)):
        errors = like(load_wide(columns, 0), 0.0)
        so_far = errors if fresh else load_wide(out, iy * out.shape[1] + ix)
        for row in range(len(targets)):
            net = load_wide(columns, (3 * row + PART) * WIDE) + lines[row, PART, iy]
            if by_product:
                up = load_wide(columns, (3 * row + UP) * WIDE) * lines[row, UP, iy]
                tail = smaller(
                    up, load_wide(columns, (3 * row + DOWN) * WIDE) * lines[row, DOWN, iy]
                )
                tails = tail, like(net, 1.0), tail - 1.0
            else:
                tails = tail_of(activation, net)
            errors += error_from(activation, loss, net, tails, like(net, targets[row]))[0]
        store(out, iy * out.shape[1] + ix, fma(errors, share, so_far))


@kernel
def add_rows(
    ground: Ground, first: int, past_last: int, xs: Floats, ys: Floats, out: Floats
) -> None:
    """Add some rows' share of the mean error to `out[iy, ix]`, which the first row overwrites.

    `xs` and `ys` are padded.
    """
    rows, share, kind = ground.rows, 1 / ground.size, ground.activation
    sharp, centre = sharpness(kind), 0.5 * (xs.min() + xs.max())
    across, reach = xs - centre, 0.5 * (xs.max() - xs.min())
    columns, lines, targets = (
        np.empty((GROUP, 3, WIDE)),
        np.empty((GROUP, 3, len(ys))),
        np.empty(GROUP),
    )
    for top in range(first, past_last, GROUP):
        count, widest = min(GROUP, past_last - top), 0.0
        for row in range(count):
            values = rows[(top + row) // WIDTH, :, (top + row) % WIDTH]
            targets[row], widest = values[TARGET], max(widest, abs(values[X]) * reach)
            _tabulate(lines, row, sharp, ys, values[X + 1], values[OFFSET] + values[X] * centre)
        for ix in range(0, len(xs), WIDE):
            for row in range(count):
                slope = rows[(top + row) // WIDTH, X, (top + row) % WIDTH]
                _tabulate(columns, row, sharp, across[ix:], slope, 0.0)
            work = columns, lines, targets[:count], share, out, ix, top == 0
            # Naming the neuron gives each its own loop, with no branches in it.
            if kind == LINEAR:
                _add_strip(variable(LINEAR), variable(SQUARED), False, *work)
            elif kind == RELU:
                _add_strip(variable(RELU), variable(SQUARED), False, *work)
            elif not NARROWEST < widest < WIDEST:
                _add_strip(kind, ground.loss, False, *work)
            elif ground.loss == CROSS_ENTROPY:
                _add_strip(variable(LOGISTIC), variable(CROSS_ENTROPY), True, *work)
            elif kind == LOGISTIC:
                _add_strip(variable(LOGISTIC), variable(SQUARED), True, *work)
            elif kind == TANH:
                _add_strip(variable(TANH), variable(SQUARED), True, *work)
            else:
                _add_strip(variable(SOFTPLUS), variable(SQUARED), True, *work)
