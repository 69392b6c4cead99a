"""Loading every kernel before it is first needed, compiling those that are not cached."""

from collections.abc import Callable

import numpy as np
from numba.core import event

from app.engine.basins import basins
from app.engine.cores import finish
from app.engine.critical import critical_points
from app.engine.kernels.halves import GONE, SPARE, assist
from app.engine.landscape import Landscape
from app.engine.problem import Problem
from app.engine.run import Run
from app.engine.surface import default_plane, surface
from app.engine.training import Training


class _FirstCompile(event.Listener):
    def __init__(self, tell: Callable[[], object]) -> None:
        self.tell, self.told = tell, False

    def on_start(self, _event: event.Event) -> None:
        if not self.told:
            self.told = True
            self.tell()

    def on_end(self, _event: event.Event) -> None:
        """Nothing to add."""


def warm_up(on_compile: Callable[[], object] = lambda: None) -> None:
    """Use each kernel once. `on_compile` is called if that means compiling."""
    with event.install_listener("numba:compile", _FirstCompile(on_compile)):
        landscape = Landscape(Problem([[1], [2], [4]], [0.2, 0.9, 0.6], "logistic", bias=True))
        window = np.array([[-1.0, 1.0], [-1.0, 1.0]])
        Run(landscape, Training()).finish()
        assist(landscape.ground, np.full((SPARE + 1, 2), GONE))
        finish(surface(landscape, default_plane(landscape), *window))
        critical_points(landscape, window)
        finish(basins(landscape, Training(steps=8), window, 2))
