"""The least that a job could take: its activations and their slopes, and nothing else."""

from collections.abc import Callable, Mapping

import numpy as np

from error_surface.arrays import Floats
from error_surface.compiled.jit import kernel
from error_surface.compiled.lanes import WIDE, wide
from error_surface.compiled.views import view
from error_surface.models.activations import ACTIVATIONS, activate, y_of
from error_surface.models.rows import aligned_zeros
from error_surface.work import in_parallel

# Few enough nets to stay in the nearest cache.
NETS = 496 // WIDE * WIDE


@kernel
def _activate(activation: int, units: Floats, rounds: int) -> None:
    for _ in range(rounds):
        for k in range(0, NETS, WIDE):
            unit = view(units, k, NETS, wide(0.0))
            output = activate(activation, unit[0])
            unit[1], unit[2] = y_of(output), output[2]


def activations_alone(counts: Mapping[str, int], cores: int) -> Callable[[], None]:
    """A contestant that works out so many of each activation."""

    def share(_core: int) -> None:
        units = aligned_zeros(3, NETS)
        units[0] = np.linspace(-4, 4, NETS)
        for name, count in counts.items():
            _activate(ACTIVATIONS[name], units, count // (NETS * cores))

    share(0)
    return lambda: in_parallel(share, range(cores))
