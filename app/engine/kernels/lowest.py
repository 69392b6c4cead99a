"""The proof that no weights have an error below 99.9% of the best known: branch and bound.

The whole plane is cut into convex cells, some reaching to infinity. A cell is dropped once the
error on it is bounded from below by that level. Otherwise it is cut along a line of constant
net, for the row that is least certain there, so rows that are parallel get strips that fit them.

A corner is (x, y, 1), or (x, y, 0) for a direction to infinity. Squared error only.
"""

import numpy as np

from app.engine.kernels.bounds import ranges
from app.engine.kernels.ground import OFFSET, PRESENT, TARGET, Ground, X, blocks, field, pull
from app.engine.kernels.jit import Floats, inline, kernel, routine
from app.engine.kernels.lanes import (
    WIDTH,
    Lanes,
    fma,
    larger,
    load,
    smaller,
    spread,
    store,
    total,
    where,
)
from app.engine.kernels.neuron import RELU, sharpness

# A little above 99.9%, which leaves room for rounding.
LEVEL = 0.9991
# Rows closer to parallel than this count as parallel.
PARALLEL = 1e-12
# Stands for infinity, in units of net.
FAR = 1e30
CORNERS, DEPTH = 24, 2048


@inline
def _span(
    cell: Floats, count: int, a: Lanes, b: Lanes, offset: Lanes, far: float
) -> tuple[Lanes, Lanes]:
    """The range of a·x + b·y + offset over a cell."""
    low, high = spread(far), spread(-far)
    slight = PARALLEL * (abs(a) + abs(b))
    for k in range(count):
        value = fma(a, cell[k, 0], b * cell[k, 1])
        if cell[k, 2]:
            low, high = smaller(low, value + offset), larger(high, value + offset)
        else:
            low, high = where(value < -slight, -far, low), where(value > slight, far, high)
    return low, high


@inline
def _middle(low: float, high: float, unit: float) -> float:
    """Halfway along a short range; along an endless one, about twice as far out."""
    if abs(high - low) < unit:
        return 0.5 * (low + high)
    squashed = 0.5 * (low / (unit + abs(low)) + high / (unit + abs(high)))
    return unit * squashed / (1 - abs(squashed))


@routine
def _bound(
    ground: Ground, unit: float, cell: Floats, count: int, sag: Floats, cut: Floats, scratch: Floats
) -> float:
    """A lower bound from each row's own best case. Also fills in `sag`, the most that the error
    can curve downwards (xx, xy, yy), and `cut`, the line to cut along."""
    floor = xx = xy = yy = spread(0.0)
    doubt = -1.0
    for block in range(blocks(ground)):
        a, b = field(ground, block, X), field(ground, block, X + 1)
        present = field(ground, block, PRESENT)
        low, high = _span(cell, count, a, b, field(ground, block, OFFSET), FAR * unit)
        least, most, gentlest, steepest = ranges(
            ground.activation, low, high, field(ground, block, TARGET)
        )
        nearest, furthest = larger(larger(least, -most), 0.0), larger(-least, most)
        floor = fma(0.5 * nearest * nearest, present, floor)
        # d²E/dnet² = φ′² + (y − t)φ″
        down = larger(sharpness(ground.activation) * furthest * steepest - gentlest * gentlest, 0.0)
        xx, xy, yy = fma(down * a, a, xx), fma(down * a, b, xy), fma(down * b, b, yy)

        slack = 0.5 * (furthest * furthest - nearest * nearest) * present
        if total(where(slack > doubt, 1.0, 0.0)):
            store(scratch, 0, slack)
            store(scratch, WIDTH, low)
            store(scratch, 2 * WIDTH, high)
            for lane in range(WIDTH):
                if scratch[lane] > doubt:
                    doubt = scratch[lane]
                    level = _middle(scratch[WIDTH + lane], scratch[2 * WIDTH + lane], unit)
                    cut[0], cut[1] = ground.rows[block, X, lane], ground.rows[block, X + 1, lane]
                    cut[2] = ground.rows[block, OFFSET, lane] - level
    sag[0], sag[1], sag[2] = (
        total(xx) / ground.size,
        total(xy) / ground.size,
        total(yy) / ground.size,
    )

    bound = total(floor) / ground.size + ground.constant
    for i in range(2):
        if ground.decay[i] > 0:
            lows, highs = _span(
                cell, count, spread(1.0 - i), spread(1.0 * i), spread(0.0), FAR * unit
            )
            low, high = total(lows) / WIDTH, total(highs) / WIDTH
            smallest = 0.5 * ground.decay[i] * max(low, -high, 0.0) ** 2
            bound += smallest
            slack = 0.5 * ground.decay[i] * max(-low, high) ** 2 - smallest
            if slack > doubt:
                doubt, cut[0], cut[1], cut[2] = slack, 1 - i, i, -_middle(low, high, unit)
    return bound


@inline
def _side(cut: Floats, corner: Floats) -> float:
    value = cut[0] * corner[0] + cut[1] * corner[1] + cut[2] * corner[2]
    parallel = not corner[2] and abs(value) <= PARALLEL * (abs(cut[0]) + abs(cut[1]))
    return 0.0 if parallel else float(value)


@routine
def _clip(cell: Floats, count: int, cut: Floats, sign: float, part: Floats) -> int:
    """Put the part of a cell on one side of a line into `part`, and count its corners."""
    kept = 0
    for k in range(count):
        here, there = cell[k], cell[(k + 1) % count]
        near, far = sign * _side(cut, here), sign * _side(cut, there)
        if near >= 0:
            for axis in range(3):
                part[kept, axis] = here[axis]
            kept += 1
        if (near > 0 > far) or (near < 0 < far):
            for axis in range(3):
                part[kept, axis] = abs(far) * here[axis] + abs(near) * there[axis]
            norm = part[kept, 2] or np.hypot(part[kept, 0], part[kept, 1])
            for axis in range(3):
                part[kept, axis] /= norm
            kept += 1
    return kept


@kernel
def prove_lowest(
    ground: Ground, unit: float, best: float, budget: int, lower: Floats
) -> tuple[bool, float]:
    """Whether the proof went through within `budget` cells, and the lowest error now known.

    If the search met an error below `best`, its place is left in `lower`.
    """
    cells, counts = np.zeros((DEPTH, CORNERS, 3)), np.empty(DEPTH, np.int64)
    for quadrant in range(4):
        counts[quadrant], cells[quadrant, 0, 2] = 3, 1.0
        cells[quadrant, 1, 0] = 1.0 if quadrant & 1 else -1.0
        cells[quadrant, 2, 1] = 1.0 if quadrant & 2 else -1.0
    cell, centre, sums = np.empty((CORNERS, 3)), np.empty(2), np.empty(2 * WIDTH)
    sag, cut, scratch = np.empty(3), np.empty(3), np.empty(3 * WIDTH)

    waiting = 4
    for _ in range(budget):
        if waiting == 0:
            return True, best
        waiting -= 1
        count, finite = counts[waiting], 0.0
        centre[0] = centre[1] = 0.0
        for k in range(count):
            for axis in range(3):
                cell[k, axis] = cells[waiting, k, axis]
            finite += cell[k, 2]
            centre[0] += cell[k, 0] * cell[k, 2]
            centre[1] += cell[k, 1] * cell[k, 2]
        if finite == 0 or _bound(ground, unit, cell, count, sag, cut, scratch) >= LEVEL * best:
            continue

        centre[0], centre[1] = centre[0] / finite, centre[1] / finite
        loss = pull(ground, centre, sums)
        if loss < best:
            best, lower[0], lower[1] = loss, centre[0], centre[1]
        if finite == count and ground.activation != RELU:
            # Taylor's bound is concave, so it is lowest at a corner.
            g1 = total(load(sums, 0)) / ground.size + ground.decay[0] * centre[0]
            g2 = total(load(sums, WIDTH)) / ground.size + ground.decay[1] * centre[1]
            drop = 0.0
            for k in range(count):
                u, v = cell[k, 0] - centre[0], cell[k, 1] - centre[1]
                curve = sag[0] * u * u + 2 * sag[1] * u * v + sag[2] * v * v
                drop = max(drop, 0.5 * curve - g1 * u - g2 * v)
            if loss - drop >= LEVEL * best:
                continue

        if waiting + 2 > DEPTH or count + 2 > CORNERS or not np.isfinite(cut[2]):
            break
        for sign in (1.0, -1.0):
            counts[waiting] = _clip(cell, count, cut, sign, cells[waiting])
            waiting += 1
    return False, best
