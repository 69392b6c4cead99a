"""Lines of minima, with two weights."""

import numpy as np

from app.engine.arrays import Floats
from app.engine.landscape import Landscape


def nearest_on_line(landscape: Landscape, w: Floats, centre: Floats) -> Floats | None:
    """The point nearest `centre` on the line of minima through w; None if w is a single point."""
    relu = landscape.problem.activation == "relu"
    if landscape.rank == 2 and not relu:
        return None
    net, edge = landscape.x @ w + landscape.offsets, 1e-9 * landscape.terrain.unit
    # A dead row has no say, unless it holds the minimum in its crease.
    pinning = net > np.where(landscape.targets > 0, edge, -edge) if relu else slice(None)
    scale = landscape.terrain.scale
    rows = np.vstack([landscape.x[pinning], np.diag(np.sqrt(landscape.ground.decay))]) / scale
    _, sizes, axes = np.linalg.svd(rows, full_matrices=False)
    if sizes[1] > 1e-10 * sizes[0]:
        return None
    if not landscape.rank:
        return centre
    level = axes[1] / scale
    level /= np.linalg.norm(level)

    low, high = -np.inf, np.inf
    if relu:  # The line ends where a dead row wakes.
        rise = landscape.x @ level
        waking = np.abs(rise) > 1e-9 * (np.abs(landscape.x) @ np.abs(level)) + 1e-150
        room = (-net[waking] - 1e3 * edge) / rise[waking]
        low = min(room[rise[waking] < 0].max(initial=-np.inf), 0)
        high = max(room[rise[waking] > 0].min(initial=np.inf), 0)
    return np.asarray(w + np.clip((centre - w) @ level, low, high) * level)
