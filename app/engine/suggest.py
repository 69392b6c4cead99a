"""Settings under which a first run on someone's table converges. Each candidate is really run."""

from dataclasses import replace

import numpy as np

from app.engine.arrays import Floats
from app.engine.cores import Work
from app.engine.curvature import curvature_at
from app.engine.landscape import Landscape
from app.engine.problem import Problem
from app.engine.run import Run
from app.engine.survey import survey
from app.engine.training import Optimizer, Training, automatic_rate

STEPS = 1000
# Plain descent needs about twenty steps per unit of condition number to converge fully.
EASY_CONDITION = 40
RESCUE_DECAY = 0.001


def _slowness(landscape: Landscape) -> float:
    """The automatic rate's limit on stiffness, over the gentlest curvature at the minimum."""
    eigenvalues = curvature_at(landscape, survey(landscape).best.w).eigenvalues
    gentlest = max(float(eigenvalues[-landscape.rank]), 1e-300)
    return 1 / (automatic_rate(landscape, Training()) * gentlest)


def suggest(inputs: Floats, targets: Floats) -> Work[tuple[Problem, Training, list[str]]]:
    """Logistic regression for targets of 0 and 1, and otherwise least squares."""
    classes = np.array_equal(np.unique(targets), [0, 1])
    activation, loss = ("logistic", "cross_entropy") if classes else ("linear", "squared")
    problem = Problem(inputs, targets, activation, bias=True, loss=loss, scaling="standardize")
    landscape, notes = Landscape(problem), []
    if not survey(landscape).best.attained:
        landscape = Landscape(replace(problem, weight_decay=RESCUE_DECAY))
        notes.append(
            "The classes can be separated, so the weights would grow for ever. A weight decay of "
            f"{RESCUE_DECAY} gives them a minimum."
        )
    yield 0.0
    if (slowness := _slowness(landscape)) > EASY_CONDITION and not landscape.problem.weight_decay:
        whitened = Landscape(replace(landscape.problem, scaling="whiten"))
        if _slowness(whitened) < slowness / 2:
            landscape, slowness = whitened, _slowness(whitened)

    for name in ("descent", "momentum", "newton")[slowness > EASY_CONDITION :]:
        rate = automatic_rate(landscape, Training(optimizer=Optimizer(name)))
        # Half the automatic rate leaves a path to look at, where the whole would jump to the end.
        rate = float(f"{rate / 2 if slowness < 5 else rate:.2g}")
        training = Training([0.0] * len(landscape.free), Optimizer(name, rate), STEPS)
        run = Run(landscape, training)
        yield from run.pass_through()
        if run.step < STEPS:
            break
    return landscape.problem, training, notes
