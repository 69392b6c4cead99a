"""The error of a whole table at one point: its height, slope and curvature."""

from typing import NamedTuple

import numpy as np

from app.engine.kernels.jit import Floats, Ints, inline, leaf, routine, variable
from app.engine.kernels.lanes import WIDTH, Lanes, fma, load, spread, store, total
from app.engine.kernels.neuron import activate, row_error

# The fields of a block of rows. PRESENT is 0 in the padding; inputs follow from X on.
TARGET, OFFSET, PRESENT, X = range(4)


class Ground(NamedTuple):
    """E(w) = mean row error at net = offset + x·w, plus ½ Σ decayᵢwᵢ², plus a constant."""

    rows: Floats
    """`rows[block, field, lane]`: eight rows to a block."""
    size: int
    activation: int
    loss: int
    decay: Floats
    constant: float


class Terrain(NamedTuple):
    """A ground, and the means to measure on it without regard to the data's units."""

    ground: Ground
    even: Ground
    """The same ground in whitened coordinates z, where a step's length is the typical change of
    net. Directions that change nothing are left out, so a line of minima is one point."""
    to_even: Floats
    from_even: Floats
    scale: Floats
    """How much net a unit of each weight is worth."""
    unit: float
    """A natural amount of net: 1 for a squashing neuron, else the targets' size."""
    variety: float
    """A natural amount of error: half the targets' variance."""
    patience: int
    """The most Newton steps to spend on one polish."""


@inline
def field(ground: Ground, block: int, index: int) -> Lanes:
    return load(ground.rows, (block * ground.rows.shape[1] + index) * WIDTH)


@inline
def net_of(ground: Ground, block: int, w: Floats) -> Lanes:
    net = field(ground, block, OFFSET)
    for i in range(len(w)):
        net = fma(field(ground, block, X + i), w[i], net)
    return net


@inline
def blocks(ground: Ground) -> int:
    return (ground.size + WIDTH - 1) // WIDTH


@inline
def errors(ground: Ground, block: int, w: Floats) -> tuple[Lanes, Lanes, Lanes]:
    net = net_of(ground, block, w)
    return row_error(ground.activation, ground.loss, net, field(ground, block, TARGET))


@inline
def penalty(ground: Ground, w: Floats) -> float:
    amount = ground.constant
    for i in range(len(w)):
        amount += 0.5 * ground.decay[i] * w[i] * w[i]
    return amount


@leaf
def height(ground: Ground, w: Floats) -> float:
    """The error at w."""
    error = spread(0.0)
    for block in range(blocks(ground)):
        error = fma(errors(ground, block, w)[0], field(ground, block, PRESENT), error)
    return total(error) / ground.size + penalty(ground, w)


@inline
def _pull_of(ground: Ground, block: int, net: Lanes, error: Lanes) -> tuple[Lanes, Lanes]:
    row, delta, _ = row_error(ground.activation, ground.loss, net, field(ground, block, TARGET))
    return fma(row, field(ground, block, PRESENT), error), delta


@inline
def pull_blocks(ground: Ground, first: int, past_last: int, w: Floats, sums: Floats) -> float:
    """Leave Σ dE/dnet · xᵢ over some blocks in `sums[i]`, lane by lane, and return their Σ E."""
    error = spread(0.0)
    # Four blocks at a time, since each net is a chain of dependent operations; then the rest.
    tail = first + (past_last - first) // 4 * 4
    for a in range(first, tail, 4):
        b, c, d = a + 1, a + 2, a + 3
        net_a, net_b = field(ground, a, OFFSET), field(ground, b, OFFSET)
        net_c, net_d = field(ground, c, OFFSET), field(ground, d, OFFSET)
        for i in range(len(w)):
            net_a = fma(field(ground, a, X + i), w[i], net_a)
            net_b = fma(field(ground, b, X + i), w[i], net_b)
            net_c = fma(field(ground, c, X + i), w[i], net_c)
            net_d = fma(field(ground, d, X + i), w[i], net_d)
        error, delta_a = _pull_of(ground, a, net_a, error)
        error, delta_b = _pull_of(ground, b, net_b, error)
        error, delta_c = _pull_of(ground, c, net_c, error)
        error, delta_d = _pull_of(ground, d, net_d, error)
        for i in range(len(w)):
            so_far = load(sums, i * WIDTH) if a > first else spread(0.0)
            so_far = fma(delta_a, field(ground, a, X + i), so_far)
            so_far = fma(delta_b, field(ground, b, X + i), so_far)
            so_far = fma(delta_c, field(ground, c, X + i), so_far)
            store(sums, i * WIDTH, fma(delta_d, field(ground, d, X + i), so_far))
    for block in range(tail, past_last):
        error, delta = _pull_of(ground, block, net_of(ground, block, w), error)
        for i in range(len(w)):
            so_far = load(sums, i * WIDTH) if block > first else spread(0.0)
            store(sums, i * WIDTH, fma(delta, field(ground, block, X + i), so_far))
    return total(error)


@inline
def pull(ground: Ground, w: Floats, sums: Floats) -> float:
    """As `pull_blocks`, for the whole table, but returning the error."""
    return pull_blocks(ground, variable(0), blocks(ground), w, sums) / ground.size + penalty(
        ground, w
    )


@inline
def slope_from(ground: Ground, i: int, size: int, summed: Lanes, w: Lanes) -> Lanes:
    """∂E/∂wᵢ: the mean over `size` rows, plus weight decay."""
    return summed * (1 / size) + ground.decay[i] * w


@routine
def derivatives(ground: Ground, w: Floats, gradient: Floats, hessian: Floats) -> float:
    """Fill in the gradient and the Hessian at w, and return the error."""
    count = len(w)
    sums = np.zeros(count * (count + 3) // 2 * WIDTH)
    error = spread(0.0)
    for block in range(blocks(ground)):
        row, delta, curvature = errors(ground, block, w)
        error = fma(row, field(ground, block, PRESENT), error)
        at = 0
        for i in range(count):
            x = field(ground, block, X + i)
            store(sums, at, fma(delta, x, load(sums, at)))
            at += WIDTH
            for j in range(i + 1):
                store(sums, at, fma(curvature * x, field(ground, block, X + j), load(sums, at)))
                at += WIDTH
    at = 0
    for i in range(count):
        gradient[i] = slope_from(ground, i, ground.size, total(load(sums, at)), w[i])
        at += WIDTH
        for j in range(i + 1):
            hessian[i, j] = hessian[j, i] = total(load(sums, at)) / ground.size
            at += WIDTH
        hessian[i, i] += ground.decay[i]
    return total(error) / ground.size + penalty(ground, w)


@routine
def fingerprint(ground: Ground, w: Floats) -> float:
    """An irregularly weighted mean of the outputs: the same all along a line of minima."""
    mixed = spread(0.0)
    marks = np.empty(WIDTH)
    for block in range(blocks(ground)):
        for lane in range(WIDTH):
            marks[lane] = (block * WIDTH + lane + 1) ** 2 * 0.6180339887498949 % 1
        limit, rest, _, _ = activate(ground.activation, net_of(ground, block, w))
        mixed = fma((limit + rest) * load(marks, 0), field(ground, block, PRESENT), mixed)
    return total(mixed) / ground.size


@inline
def gather(ground: Ground, order: Ints, first: int, size: int, batch: Floats) -> None:
    """Copy the rows `order[first : first + size]` into the blocks of `batch`."""
    for slot in range((size + WIDTH - 1) // WIDTH * WIDTH):
        row = order[first + min(slot, size - 1)]
        for index in range(batch.shape[1]):
            value = ground.rows[row // WIDTH, index, row % WIDTH]
            batch[slot // WIDTH, index, slot % WIDTH] = value if slot < size else 0.0
