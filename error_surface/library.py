"""The public functions. Each takes a problem, or what holds one, and waits for its result.

Their options are the fields of the HTTP API, with the same defaults. Those that train also take an
experiment's settings, and its optimiser's, as keywords.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from error_surface.analysis import basins as _basins
from error_surface.analysis import critical_points as _critical_points
from error_surface.analysis import explain as _explain
from error_surface.analysis import rate_sweep as _rate_sweep
from error_surface.analysis import surface as _surface
from error_surface.analysis import ways_out as _ways_out
from error_surface.analysis import widths as _widths
from error_surface.analysis.check import gradient as _check_gradient
from error_surface.analysis.check import path as _check_path
from error_surface.analysis.own_data import Table, TableOptions, fitted_table
from error_surface.analysis.train import recorded_run
from error_surface.arrays import Floats
from error_surface.calling import (
    Subject,
    experiment_of,
    model_of,
    problem_of,
    refuse_unknown,
    study_of,
    wait_for,
    window_of,
)
from error_surface.memory import room_for
from error_surface.presets import Preset, load_presets
from error_surface.schemas.base import InputError, Numbers, Request
from error_surface.schemas.experiment import Experiment
from error_surface.showing import OwnRun
from error_surface.training.costs import recorded_steps
from error_surface.training.run import Trainer


class _Point(Request):
    weights: Numbers


def _trained(problem: Subject, weights: ArrayLike) -> Floats:
    return model_of(problem).trained("weights", _Point(weights=weights).weights)


def _experiment(problem: Subject, settings: dict[str, Any]) -> Experiment:
    experiment = experiment_of(problem, settings)
    refuse_unknown(settings)
    return experiment


def preset(name: str) -> Preset:
    """One of the lab's named experiments, with its `problem`, `experiment` and `window`.

    >>> preset("ravine").problem.inputs
    [[101.0, 101.0], [101.0, 99.0]]
    """
    presets = {one.name: one for one in load_presets()}
    if name not in presets:
        raise InputError("name", f"there is no preset {name!r}; there are {', '.join(presets)}")
    return presets[name]


def train(problem: Subject, **settings: Any) -> OwnRun:
    """Train, and return every recorded step with the verdict.

    >>> run = train(preset("first_trap"), optimizer="momentum")
    >>> run.weights[0], run.outcome.status
    (array([ 1.2, -2.3]), 'global_minimum')
    """
    experiment = _experiment(problem, settings)
    trainer = Trainer(model_of(problem), experiment)
    size = 8 * (1 + trainer.model.size) * recorded_steps(experiment)
    with room_for(size, "steps", "lower steps, or raise record_every"):
        run = wait_for(recorded_run(trainer))
    return OwnRun(**vars(run), experiment=experiment, home=window_of(problem).get("window"))


def loss(problem: Subject, weights: ArrayLike) -> float:
    """The error at a whole weight vector. Entries for held weights are replaced by their values.

    >>> loss(preset("ravine"), [0, 0])
    1.0
    """
    return model_of(problem).loss(_trained(problem, weights))


def gradient(problem: Subject, weights: ArrayLike) -> Floats:
    """∂E/∂w, with one entry per weight, so that `w - rate * gradient` is a step. A held one's is 0.

    >>> gradient(preset("ravine"), [0, 0])
    array([-101., -101.])
    """
    model = model_of(problem)
    return model.expand_change(model.gradients(np.array([_trained(problem, weights)]))[0])


def surface(problem: Subject, **options: Any) -> _surface.Surface:
    """The error on a grid. Takes `window`, `resolution` and `plane`.

    >>> surface(preset("first_trap"), resolution=50).loss.shape
    (50, 50)
    """
    request = _surface.SurfaceRequest(problem=problem_of(problem), **window_of(problem) | options)
    with room_for(24 * request.resolution**2, "resolution", "lower resolution"):
        return wait_for(_surface.surface(model_of(problem), request))


def critical_points(problem: Subject, **options: Any) -> _critical_points.CriticalPoints:
    """The minima, saddles and maxima, for two trained weights. Takes `window` and `prove`.

    >>> [point.kind for point in critical_points(preset("first_trap")).points]
    ['minimum', 'minimum', 'saddle']
    """
    options = window_of(problem) | options
    request = _critical_points.CriticalPointsRequest(problem=problem_of(problem), **options)
    return wait_for(_critical_points.critical_points(model_of(problem), request))


def basins(problem: Subject, **options: Any) -> _basins.Basins:
    """Train from every cell of a grid. Takes `window`, `resolution` and `plane`.

    >>> [end.status for end in basins(preset("first_trap"), steps=5000).ends]
    ['global_minimum', 'local_minimum']
    """
    request, model = study_of(_basins.BasinsRequest, problem, options), model_of(problem)
    size = (100 + 24 * model.size) * request.resolution**2
    with room_for(size, "resolution", "lower resolution"):
        return wait_for(_basins.basins(model, request))


def ways_out(problem: Subject, **options: Any) -> _ways_out.WaysOut:
    """Try each remedy for a trap from the same starts. Takes `window` and `starts`.

    >>> {one.name: one.effect for one in ways_out(preset("first_trap")).remedies}["restarts"]
    'helps'
    """
    request = study_of(_ways_out.WaysOutRequest, problem, options)
    return wait_for(_ways_out.ways_out(model_of(problem), request))


def widths(problem: Subject, **options: Any) -> _widths.Widths:
    """The share of random starts that succeed, by hidden width. Takes `units` and `starts`.

    >>> narrow, wide = widths(preset("xor_stuck"), units=[2, 8], steps=3000).share
    >>> bool(narrow < 0.7 < 0.95 < wide)
    True
    """
    request = study_of(_widths.WidthsRequest, problem, options)
    return wait_for(_widths.widths(model_of(problem), request))


def rate_sweep(problem: Subject, **options: Any) -> _rate_sweep.Sweep:
    """Repeat a run at many rates. Takes `learning_rates`.

    >>> rate_sweep(preset("ravine"), learning_rates=[5e-5, 1e-3]).status
    ['unfinished', 'diverged']
    """
    request = study_of(_rate_sweep.SweepRequest, problem, options)
    return wait_for(_rate_sweep.rate_sweep(model_of(problem), request))


def explain(
    problem: Subject, weights: ArrayLike | None = None, **options: Any
) -> _explain.Explanation:
    """The chain rule for each row, at some `weights`, or at a `step` of a run with its update.

    >>> explain(preset("ravine"), [0, 0]).rows[0].dE_dw
    array([-202., -202.])
    """
    if (weights is None) == (options.get("step") is None):
        raise InputError("step", "give either weights, or a step of the run to take them from")
    if weights is None:
        request = study_of(_explain.ExplainRequest, problem, options)
    else:
        request = _explain.ExplainRequest(problem=problem_of(problem), weights=weights, **options)
    return wait_for(_explain.explain(model_of(request.subject()), request))


def check_gradient(problem: Subject, gradient: Callable[[Floats], Any]) -> _check_gradient.Check:
    """Try a function, from a whole weight vector to ∂E/∂w, at several points.

    >>> ravine = preset("ravine")
    >>> check_gradient(ravine, lambda w: -gradient(ravine, w)).cause
    'sign'
    """
    names = problem_of(problem).names
    return wait_for(_check_gradient.check_gradient(model_of(problem), gradient, names))


def check_path(problem: Subject, path: Any, **settings: Any) -> _check_path.PathCheck:
    """Say where a path, start first, departs from the run with these settings, and why.

    >>> print(check_path(preset("ravine").problem, [[0, 0], [0.101, 0.101]], learning_rate=0.001))
    The path is right, for its 1 step.
    """
    experiment, model = _experiment(problem, settings), model_of(problem)
    checked = _check_path.checked_path(model, experiment, path)
    return wait_for(_check_path.check_path(model, experiment, checked))


def read_table(file: str | os.PathLike[str] | bytes, **options: Any) -> Table:
    """Read a CSV file or a workbook, by its path or its bytes, and choose settings that fit it.

    >>> table = read_table(b"hours;passed\\n0,5;no\\n1,5;yes\\n2;no\\n3,5;yes")
    >>> table.targets, table.experiment.problem.loss
    (array([0., 1., 0., 1.]), 'cross_entropy')
    """
    if not isinstance(file, str | os.PathLike | bytes):
        raise InputError("file", f"give its path or its bytes, not a {type(file).__name__}")
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    return wait_for(fitted_table(data, TableOptions(**options)))
