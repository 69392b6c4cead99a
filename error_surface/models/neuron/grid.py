"""A neuron's error on a grid of two weights, with a strip of points in the lanes.

On a grid, net is a part that depends on x plus a part that depends on y. Its exponential is the
product of theirs, so each is worked out once per column or line rather than once per point.
"""

import numpy as np

from error_surface.arrays import Floats
from error_surface.compiled.elementary import as_fraction, exp_minus
from error_surface.compiled.jit import inline, kernel, leaf, variable
from error_surface.compiled.lanes import NARROW, WIDE, fma, smaller, where, wide
from error_surface.compiled.views import view
from error_surface.models.activations import (
    LINEAR,
    LOGISTIC,
    RELU,
    SOFTPLUS,
    TANH,
    activate_from,
    sharpness,
    tail_of,
)
from error_surface.models.losses import CROSS_ENTROPY, SQUARED, residual, row_loss_from
from error_surface.models.neuron.function import Neuron
from error_surface.models.rows import OFFSET, TARGET, X, padded, row_at
from error_surface.work import CORES, SLICE, Work, in_parallel

# Rows are taken this many at a time, so that their tables stay in the nearest cache.
GROUP = 32
# A table holds, for each row: its part of net, and the exponentials of plus and minus that.
PART, UP, DOWN = range(3)
# Outside this range of net across the grid, the product would overflow, or lose a tanh's digits.
NARROWEST, WIDEST = 1e-3, 150.0


@leaf
def _tabulate(table: Floats, activation: int, weights: Floats, slope: float, level: float) -> None:
    """Fill in one row's table, for net = slope · weight + level."""
    count = table.shape[1]
    for k in range(0, count - WIDE + 1, WIDE):
        part, entry = (
            fma(slope, view(weights, k, 1, wide(0.0))[0], level),
            view(table, k, count, wide(0.0)),
        )
        entry[PART] = part
        if activation >= LOGISTIC:
            numerator, denominator, _ = exp_minus(sharpness(activation) * abs(part))
            small, large = numerator / denominator, denominator / numerator
            entry[UP], entry[DOWN] = (
                where(part > 0.0, large, small),
                where(part > 0.0, small, large),
            )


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
    strip = view(out, ix, out.shape[1], wide(0.0))
    for iy in range(len(out)):
        summed = wide(0.0)
        for row in range(len(targets)):
            column = view(columns, 3 * row * WIDE, WIDE, summed)
            net = column[PART] + lines[row, PART, iy]
            if by_product:
                up, down = column[UP] * lines[row, UP, iy], column[DOWN] * lines[row, DOWN, iy]
                tail = as_fraction(smaller(up, down))
            else:
                tail = tail_of(activation, net)
            if loss == SQUARED:
                miss = residual(activate_from(activation, net, tail), targets[row])
                summed = fma(miss, miss, summed)
            else:
                summed += row_loss_from(activation, loss, net, tail, wide(targets[row]))[0]
        part = 0.5 * share if loss == SQUARED else share
        strip[iy] = fma(summed, part, wide(0.0) if fresh else strip[iy])


@kernel
def _add_rows(f: Neuron, first: int, past_last: int, xs: Floats, ys: Floats, out: Floats) -> None:
    """Add some rows' share of the mean error to `out[iy, ix]`, which the first row overwrites."""
    kind, centre = f.activation, 0.5 * (xs[0] + xs[-1])
    # Lines of a round length would all compete for one place in the cache.
    columns, lines = np.empty((GROUP, 3, WIDE)), np.empty((GROUP, 3, len(ys) + NARROW))
    targets = np.empty(GROUP)
    for top in range(first, past_last, GROUP):
        count, widest = min(GROUP, past_last - top), 0.0
        for n in range(count):
            row = row_at(f.rows, top + n, 0.0)
            targets[n], widest = row[TARGET], max(widest, abs(row[X] * (xs[0] - centre)))
            _tabulate(lines[n], kind, ys, row[X + 1], row[OFFSET] + row[X] * centre)
        by_product, share = kind >= LOGISTIC and NARROWEST < widest < WIDEST, 1 / f.rows.size
        if by_product and kind == TANH:  # tanh(net) − t = 2 · (σ(2 net) − (t + 1) / 2)
            share *= 4
            for n in range(count):
                targets[n] = (targets[n] + 1) / 2
        for ix in range(0, len(xs), WIDE):
            for n in range(count):
                slope = row_at(f.rows, top + n, 0.0)[X]
                _tabulate(columns[n], kind, xs[ix:], slope, -slope * centre)
            work = columns, lines, targets[:count], share, out, ix, top == 0
            # Naming the neuron gives each its own loop, with no branches in it.
            if kind == LINEAR:
                _add_strip(variable(LINEAR), variable(SQUARED), False, *work)
            elif kind == RELU:
                _add_strip(variable(RELU), variable(SQUARED), False, *work)
            elif not by_product:
                _add_strip(kind, f.loss, False, *work)
            elif f.loss == CROSS_ENTROPY:
                _add_strip(variable(LOGISTIC), variable(CROSS_ENTROPY), True, *work)
            elif kind == SOFTPLUS:
                _add_strip(variable(SOFTPLUS), variable(SQUARED), True, *work)
            else:
                _add_strip(variable(LOGISTIC), variable(SQUARED), True, *work)


def mean_losses(f: Neuron, xs: Floats, ys: Floats) -> Work[Floats]:
    """The rows' mean error at `[iy, ix]`, for rising `xs`."""
    size, across = f.rows.size, padded(xs, WIDE)
    losses = np.empty((len(ys), len(across)))
    # Each core takes a band of lines, and as many rows at a time as make one slice of work.
    band = -(-len(ys) // (CORES if losses.size * size > SLICE / 50 else 1))
    rows = GROUP * max(1, SLICE // (band * len(across) * GROUP))

    def add(job: tuple[int, int]) -> None:
        first, lines = job[0], slice(job[1], job[1] + band)
        _add_rows(f, first, min(first + rows, size), across, padded(ys[lines], WIDE), losses[lines])

    for first in range(0, size, rows):
        yield first / size
        in_parallel(add, [(first, top) for top in range(0, len(ys), band)])
    return np.ascontiguousarray(losses[:, : len(xs)])
