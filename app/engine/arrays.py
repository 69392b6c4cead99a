"""Arrays laid out the way the kernels read them."""

import math

import numpy as np

from app.engine.kernels import sample
from app.engine.kernels.ground import OFFSET, PRESENT, TARGET, X
from app.engine.kernels.jit import Floats, Ints
from app.engine.kernels.lanes import WIDTH

__all__ = ["Floats", "Ints", "chain", "in_blocks", "padded"]


def padded(values: Floats, width: int = WIDTH) -> Floats:
    """A copy with its last value repeated, up to a whole number of lanes."""
    longer = np.full(-(-len(values) // width) * width, values[-1] if len(values) else 0.0)
    longer[: len(values)] = values
    return longer


def in_blocks(inputs: Floats, targets: Floats, offsets: Floats | float) -> Floats:
    """Rows as a `Ground` holds them, each vector on a cache line of its own."""
    count, columns = inputs.shape
    shape = (-(-count // WIDTH), X + columns, WIDTH)
    fields = np.zeros((shape[1], shape[0] * WIDTH))
    fields[TARGET, :count], fields[OFFSET, :count], fields[PRESENT, :count] = targets, offsets, 1
    fields[X:, :count] = inputs.T
    size = math.prod(shape)
    memory = np.empty(size + WIDTH)
    skip = -memory.__array_interface__["data"][0] // memory.itemsize % WIDTH
    rows = memory[skip : skip + size].reshape(shape)
    rows[:] = fields.reshape(shape[1], shape[0], WIDTH).transpose(1, 0, 2)
    return rows


def chain(activation: int, loss: int, nets: Floats, targets: Floats) -> Floats:
    """The factors of the chain rule for each net and target, indexed as in `kernels.sample`."""
    wide = padded(nets)
    factors = np.empty((sample.CURVATURE + 1, len(wide)))
    sample.chain(activation, loss, wide, padded(targets), factors)
    return factors[:, : len(nets)]
