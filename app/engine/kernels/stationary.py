"""Finding every point where the gradient vanishes, on smooth ground with two weights.

The proof that none was missed splits the window into boxes. A box is dropped if the gradient
cannot vanish in it, or if it lies so near a known point that the gradient is one-to-one on a
region that holds both.
"""

import numpy as np

from app.engine.kernels.algebra import largest, length, move, times
from app.engine.kernels.bounds import ranges
from app.engine.kernels.ground import (
    TARGET,
    Ground,
    Terrain,
    X,
    blocks,
    derivatives,
    field,
    net_of,
)
from app.engine.kernels.jit import Floats, inline, kernel, routine, variable
from app.engine.kernels.lanes import Lanes, fma, larger, smaller, spread, total
from app.engine.kernels.neuron import sharpness
from app.engine.kernels.polish import FAINT

# A sum is trusted to differ from zero by more than this share of its terms' sizes.
TRUST = 1e-13


@routine
def _add_root(terrain: Terrain, seed: Floats, roots: Floats, known: int) -> int:
    """Follow Newton's method from a seed, and list where it ends if that is new."""
    z = times(terrain.to_even, seed)
    g, h, step = np.empty(2), np.empty((2, 2)), np.empty(2)
    for _ in range(30):
        derivatives(terrain.even, z, g, h)
        size = largest(h)
        a, b, c = h[0, 0] / size, h[0, 1] / size, h[1, 1] / size
        determinant = a * c - b * b
        if not abs(determinant) > FAINT:
            break
        step[0] = (c * g[0] - b * g[1]) / size / determinant
        step[1] = (a * g[1] - b * g[0]) / size / determinant
        distance = length(step)
        move(z, -min(1.0, (terrain.unit + 0.1 * length(z)) / distance), step, z)
        if distance < 1e-8 * terrain.unit:
            for root in range(known):
                move(z, -1.0, times(terrain.to_even, roots[root]), step)
                if length(step) < 1e-6 * terrain.unit:
                    return known
            if known == len(roots):
                break
            w = times(terrain.from_even, z)
            roots[known, 0], roots[known, 1] = w[0], w[1]
            return known + 1
    return known


@inline
def _row_limits(
    ground: Ground, block: int, centre: Floats, half_x: float, half_y: float
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Over a box: the least and greatest dE/dnet, a bound on |d³E/dnet³|, and net's radius."""
    a, b = field(ground, block, X), field(ground, block, X + 1)
    net, radius = net_of(ground, block, centre), fma(abs(a), half_x, abs(b) * half_y)
    least, most, gentlest, steepest = ranges(
        ground.activation, net - radius, net + radius, field(ground, block, TARGET)
    )
    k = sharpness(ground.activation)
    # d³E/dnet³ = 3φ′φ″ + (y − t)φ‴
    third = k * steepest * (3.0 * steepest + k * larger(-least, most))
    low = smaller(least * gentlest, least * steepest)
    return low, larger(most * gentlest, most * steepest), third, radius


@routine
def _slopes_along(
    ground: Ground, centre: Floats, half: Floats, g: Floats, h: Floats, u: float, v: float
) -> bool:
    """Whether the slope along (u, v) keeps one sign on the box, by intervals or by Taylor."""
    norm = abs(u) + abs(v)
    u, v = u / norm, v / norm
    low = high = size = remainder = spread(0.0)
    for block in range(blocks(ground)):
        least, most, third, radius = _row_limits(ground, block, centre, half[0], half[1])
        a, b = u * field(ground, block, X), v * field(ground, block, X + 1)
        along = a + b
        low += smaller(along * least, along * most)
        high += larger(along * least, along * most)
        size = fma(abs(a) + abs(b), larger(-least, most), size)
        remainder = fma(abs(along) * third, 0.5 * radius * radius, remainder)
    doubt = TRUST * total(size) / ground.size + 1e-290

    pulled = u * ground.decay[0] * centre[0] + v * ground.decay[1] * centre[1]
    varying = abs(u) * ground.decay[0] * half[0] + abs(v) * ground.decay[1] * half[1] + doubt
    if total(low) / ground.size + pulled > varying or total(high) / ground.size + pulled < -varying:
        return True
    linear = abs(u * h[0, 0] + v * h[0, 1]) * half[0] + abs(u * h[0, 1] + v * h[1, 1]) * half[1]
    return bool(abs(u * g[0] + v * g[1]) > linear + total(remainder) / ground.size + doubt)


@routine
def _only_root(ground: Ground, root: Floats, half_x: float, half_y: float) -> bool:
    """Whether the Hessian changes too little on a box about a root for it to hold another."""
    g, h = np.empty(2), np.empty((2, 2))
    derivatives(ground, root, g, h)
    # |H|⁻¹ from |H| = (H² + |det H| · I) / √(tr H² + 2 |det H|), with H scaled to size 1.
    size = largest(h)
    a, b, c = h[0, 0] / size, h[0, 1] / size, h[1, 1] / size
    determinant = abs(a * c - b * b)
    divisor = size * determinant * np.sqrt(a * a + 2 * b * b + c * c + 2 * determinant)
    change = spread(0.0)
    for block in range(blocks(ground)):
        _, _, third, radius = _row_limits(ground, block, root, half_x, half_y)
        x, y = field(ground, block, X), field(ground, block, X + 1)
        p, q = c * x - b * y, a * y - b * x
        change = fma(third * radius, p * p + q * q + determinant * (x * x + y * y), change)
    return bool(total(change) / ground.size < 0.9 * divisor)


@routine
def _beside_root(terrain: Terrain, centre: Floats, half: Floats, roots: Floats, known: int) -> bool:
    for root in range(known):
        half_x = abs(roots[root, 0] - centre[0]) + half[0]
        half_y = abs(roots[root, 1] - centre[1]) + half[1]
        near = half_x * terrain.scale[0] + half_y * terrain.scale[1] < terrain.unit
        if near and _only_root(terrain.ground, roots[root], half_x, half_y):
            return True
    return False


@kernel
def find_stationary(
    terrain: Terrain, seeds: Floats, window: Floats, budget: int, roots: Floats
) -> tuple[int, bool]:
    """List stationary points in `roots`, from the seeds and then from up to `budget` boxes.

    Returns how many there are, and whether the window is proved to hold no others.
    """
    ground, known = terrain.ground, variable(0)
    for k in range(len(seeds)):
        known = _add_root(terrain, seeds[k], roots, known)

    # A queue, so that a search cut short has still looked everywhere. A box is centre and half.
    boxes = np.empty((budget + 2, 2, 2))
    for i in range(2):
        boxes[0, 0, i] = 0.5 * (window[i, 0] + window[i, 1])
        boxes[0, 1, i] = 0.5 * (window[i, 1] - window[i, 0])
    g, h = np.empty(2), np.empty((2, 2))
    taken, made = 0, 1
    while taken < made < budget:
        centre, half = boxes[taken, 0], boxes[taken, 1]
        taken += 1
        derivatives(ground, centre, g, h)
        # The gradient's own direction, then those that isolate each part of the Newton step.
        if (
            _slopes_along(ground, centre, half, g, h, g[0], g[1])
            or _slopes_along(ground, centre, half, g, h, h[1, 1], -h[0, 1])
            or _slopes_along(ground, centre, half, g, h, -h[0, 1], h[0, 0])
            or _beside_root(terrain, centre, half, roots, known)
        ):
            continue
        across, up = half[0] * terrain.scale[0], half[1] * terrain.scale[1]
        if across + up < 0.1 * terrain.unit:
            determinant = h[0, 0] * h[1, 1] - h[0, 1] ** 2
            inside = abs(h[1, 1] * g[0] - h[0, 1] * g[1]) <= 2 * half[0] * abs(determinant)
            if inside and abs(h[0, 0] * g[1] - h[0, 1] * g[0]) <= 2 * half[1] * abs(determinant):
                known = _add_root(terrain, centre, roots, known)
        axis = 0 if across > up else 1
        for sign in (-0.5, 0.5):
            for i in range(2):
                boxes[made, 0, i] = centre[i] + (sign * half[i] if i == axis else 0.0)
                boxes[made, 1, i] = half[i] * (0.5 if i == axis else 1.0)
            made += 1
    return known, taken == made
