"""Planes and windows, between their form in requests and the engine's."""

import numpy as np

from app.engine import InputError, Landscape
from app.engine.arrays import Floats
from app.engine.surface import Plane, automatic_window, default_plane, expect_window
from app.schemas import surface as schema


def plane_of(landscape: Landscape, plane: schema.Plane | None) -> Plane:
    if plane is None:
        return default_plane(landscape)
    origin, *axes = (landscape.trained(f"plane.{name}", vector) for name, vector in plane)
    if not all(axis.any() for axis in axes):
        raise InputError("plane", "each axis must move at least one trained weight")
    return Plane(origin, np.array(axes))


def described(landscape: Landscape, plane: Plane) -> dict[str, Floats]:
    x_axis, y_axis = np.zeros((2, len(landscape.held)))
    x_axis[landscape.free], y_axis[landscape.free] = plane.axes
    return {"origin": landscape.expand(plane.origin), "x_axis": x_axis, "y_axis": y_axis}


def window_of(
    landscape: Landscape, window: schema.Window | None, plane: Plane | None = None
) -> Floats:
    plane = plane or default_plane(landscape)
    chosen = automatic_window(landscape, plane) if window is None else np.array(window, dtype=float)
    expect_window(landscape, plane, chosen)
    return chosen
