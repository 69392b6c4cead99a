"""The error over a plane of weights, or along a line."""

from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats, padded
from app.engine.cores import CORES, SLICE, Work, in_parallel, in_slices
from app.engine.kernels import grid
from app.engine.kernels.ground import Ground
from app.engine.kernels.lanes import WIDE
from app.engine.landscape import Landscape
from app.engine.lines import nearest_on_line
from app.engine.problem import LARGEST, InputError
from app.engine.survey import survey


@dataclass(frozen=True)
class Plane:
    """The point (x, y) stands for the trained weights `origin + [x, y] @ axes`."""

    origin: Floats
    axes: Floats


WHOLE_GROUND = Plane(np.zeros(2), np.eye(2))


def default_plane(landscape: Landscape) -> Plane:
    """The first two trained weights, with any others at the best weights known."""
    width = len(landscape.free)
    if width <= 2:
        landscape.expect_two_weights("a surface needs")
        return WHOLE_GROUND
    origin = survey(landscape).best.w.copy()
    origin[:2] = 0
    return Plane(origin, np.eye(2, width))


def frame(points: Floats, least: Floats) -> Floats:
    """A window around some points, reaching at least `least` from its centre."""
    low, high = points.min(axis=0), points.max(axis=0)
    centre = (low + high) / 2
    half = np.maximum(np.maximum(0.8 * (high - low), least), 1e-6 * np.abs(centre))
    # A square keeps right angles right, unless that would flatten one weight out of sight.
    if half.max() < 25 * half.min():
        half[:] = half.max()
    half = np.clip(half, 1 / LARGEST, LARGEST / 4)
    centre = np.clip(centre, -LARGEST / 2, LARGEST / 2)
    return np.column_stack([centre - half, centre + half])


def natural_reach(landscape: Landscape, plane: Plane) -> Floats:
    """How far along each axis it takes for net to change by its natural unit."""
    worth = np.linalg.norm(plane.axes * landscape.terrain.scale, axis=1)
    return np.asarray(landscape.terrain.unit / np.where(worth > 0, worth, 1))


def automatic_window(landscape: Landscape, plane: Plane | None = None) -> Floats:
    """Frames the minima, and the origin, near which runs start."""
    plane, found = plane or default_plane(landscape), survey(landscape)
    reach = natural_reach(landscape, plane)
    origin = np.zeros(len(landscape.free))
    minima = list(found.minima[: 32 if len(origin) == 2 else 1])
    if len(origin) == 2:
        nearest = (nearest_on_line(landscape, w, origin) for w in minima)
        minima = [w if moved is None else moved for w, moved in zip(minima, nearest, strict=True)]
    points = np.vstack([origin, *minima]) - plane.origin
    places: Floats = points @ np.linalg.pinv(plane.axes)
    if not landscape.squashing:
        return frame(places, 1.5 * reach if found.best.attained else 4 * reach)
    return frame(places, (3 if found.best.attained else 8) * reach)


def axes_of(window: Floats, resolution: int) -> tuple[Floats, Floats]:
    (left, right), (bottom, top) = window.tolist()
    return np.linspace(left, right, resolution), np.linspace(bottom, top, resolution)


def points_of(xs: Floats, ys: Floats) -> Floats:
    """Every (x, y) of a grid, row by row."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def expect_window(landscape: Landscape, plane: Plane, window: Floats) -> None:
    landscape.expect_in_reach("window", plane.origin + points_of(*window) @ plane.axes)


def _ground_on(landscape: Landscape, plane: Plane) -> Ground:
    """The rows as a neuron with the plane's two coordinates for weights would see them."""
    if plane is WHOLE_GROUND:
        return landscape.ground
    x, targets, offsets = landscape.fewest_rows
    rows = landscape.condensed(x @ plane.axes.T, targets, offsets + x @ plane.origin)
    return landscape.ground_of(*rows, np.zeros(2))


def surface(landscape: Landscape, plane: Plane, xs: Floats, ys: Floats) -> Work[Floats]:
    """The error at `[iy, ix]`."""
    ground = _ground_on(landscape, plane)
    wide = padded(xs, WIDE)
    loss = np.empty((len(ys), len(wide)))
    # Each core takes a band of lines, and as many rows at a time as make one slice of work.
    band = -(-len(ys) // (CORES if loss.size * ground.size > SLICE / 50 else 1))
    rows = grid.GROUP * max(1, SLICE // (band * len(wide) * grid.GROUP))

    def add(job: tuple[int, int]) -> None:
        first, lines = job[0], slice(job[1], job[1] + band)
        grid.add_rows(
            ground, first, min(first + rows, ground.size), wide, padded(ys[lines]), loss[lines]
        )

    for first in range(0, ground.size, rows):
        yield first / ground.size
        in_parallel(add, [(first, top) for top in range(0, len(ys), band)])
    loss = np.ascontiguousarray(loss[:, : len(xs)])
    if landscape.problem.weight_decay:
        root = np.sqrt(landscape.ground.decay / 2)
        origin, across, up = (root * vector for vector in (plane.origin, *plane.axes))
        for row, y in zip(loss, ys, strict=True):
            row += np.square(origin + y * up + xs[:, None] * across).sum(axis=1) + ground.constant
    return loss


def gradients(landscape: Landscape, plane: Plane, xs: Floats, ys: Floats) -> Work[Floats]:
    """The error's slope along each axis of the plane, at `[axis, iy, ix]`."""
    places = points_of(xs, ys)
    slopes = np.empty_like(places)

    def measure(part: slice) -> None:
        slopes[part] = landscape.shapes(plane.origin + places[part] @ plane.axes)[1] @ plane.axes.T

    yield from in_slices(measure, len(places), (len(landscape.x) + 200) * len(plane.origin) ** 2)
    return np.ascontiguousarray(np.nan_to_num(slopes).T).reshape(2, len(ys), len(xs))


@dataclass(frozen=True)
class Section:
    position: Floats
    loss: Floats
    start_loss: float
    end_loss: float
    peak_position: float
    peak: Floats
    peak_loss: float


def section(landscape: Landscape, start: Floats, end: Floats, resolution: int) -> Work[Section]:
    """The error along the line from `start` to `end`, and the highest point between them."""
    if np.array_equal(start, end):
        raise InputError("end", "a section needs two different points")
    line = Plane(start, np.array([end - start, np.zeros_like(start)]))
    position = np.linspace(-0.25, 1.25, resolution)
    loss = (yield from surface(landscape, line, position, np.zeros(1)))[0]
    between = np.linspace(0, 1, 256)
    for _ in range(3):  # Each pass closes in on the peak.
        heights = (yield from surface(landscape, line, between, np.zeros(1)))[0]
        top = int(np.argmax(heights))
        at = float(between[top])
        between = np.linspace(between[max(top - 1, 0)], between[min(top + 1, len(between) - 1)], 64)
    peak = start + at * (end - start)
    start_loss, end_loss, peak_loss = landscape.losses(np.array([start, end, peak])).tolist()
    return Section(position, loss, start_loss, end_loss, at, peak, peak_loss)
