"""The plane that shows the most of a path with many weights."""

import numpy as np

from app.engine.arrays import Floats
from app.engine.cores import Work
from app.engine.problem import LARGEST, InputError
from app.engine.run import Run
from app.engine.surface import Plane, frame, natural_reach


def path_plane(run: Run) -> Work[tuple[Plane, Floats, Floats]]:
    """The first two principal components of the recorded steps, through the last of them.

    Returns the plane, the share of the variance along each axis, and a window around the path.
    """
    landscape = run.landscape
    if len(run.start) < 2:
        landscape.expect_two_weights("a plane needs")
    count, total = 0, np.zeros(len(run.start))
    products, outline = np.zeros((len(total), len(total))), []
    for chunk in run:
        # Measured from the start, so that a small path far from the origin keeps its digits.
        points = chunk.weights[:, landscape.free] - run.start
        if np.abs(chunk.weights).max(initial=0) > LARGEST:
            message = "the run diverges, so its path has no useful plane; lower the learning rate"
            raise InputError("optimizer.learning_rate", message)
        count, total, products = (
            count + len(points),
            total + points.sum(axis=0),
            products + points.T @ points,
        )
        outline.append(
            points[:: max(1, run.training.steps // run.training.record_every // 4096)].copy()
        )
        yield run.step / max(run.training.steps, 1)

    variances, vectors = np.linalg.eigh(products - np.outer(total, total) / count)
    variances = np.maximum(variances[::-1], 0)
    moved = variances[0] > 0
    axes = vectors[:, ::-1].T[:2].copy() if moved else np.eye(2, len(total))
    # An eigenvector's sign is arbitrary; put the start to the left and below.
    axes *= np.where(axes @ (run.start - run.w) > 0, -1, 1)[:, None]
    plane = Plane(run.w, axes)
    places = (np.vstack(outline) + run.start - run.w) @ axes.T
    extent = float(np.ptp(places, axis=0).max())
    least = np.full(2, 0.4 * extent) if moved else natural_reach(landscape, plane)
    explained = variances[:2] / variances.sum() if moved else np.array([1.0, 0.0])
    return plane, explained, frame(places, least)
