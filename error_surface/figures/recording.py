"""Every answer that the figure's page will need, worked out beforehand."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from error_surface.analysis.critical_points import (
    CriticalPoints,
    CriticalPointsRequest,
    critical_points,
)
from error_surface.analysis.overview import Curve
from error_surface.analysis.train import Run
from error_surface.analysis.windows import Window
from error_surface.arrays import Floats
from error_surface.figures.runs import (
    MOST_HELD,
    for_page,
    frugal,
    measured,
    sketched_run,
    steps_of,
    thinned,
)
from error_surface.figures.thinning import rounded, significant
from error_surface.figures.view import View, before_runaway, view_of
from error_surface.minima.search import best_known
from error_surface.models import Model, units
from error_surface.models.scaling import Transform
from error_surface.schemas.base import InputError
from error_surface.schemas.experiment import Experiment, Training
from error_surface.schemas.outcome import Best, Outcome
from error_surface.schemas.path import Path
from error_surface.training.costs import recorded_steps, run_cost, start_cost
from error_surface.training.run import Steps
from error_surface.work import CORES, Work, portion, side_by_side

# The plot has colours for this many beside the figure's own run.
MOST_PATHS = 11
LONGEST_NAME = 60
PathName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]

# What a figure spends, in multiply-adds, on top of its runs: a few seconds in all.
SURFACE_WORK, STARTS_WORK, PATH_WORK = 2e9, 8e9, 2e8
THINNING_COST = 400
LONG_RUN = 5e6
SURFACE_POINTS, CURVE_POINTS, FEWEST_POINTS = 24_000, 400, 96
MOST_TERRACES, FINER = 64, 9
MOST_STARTS, MOST_STARTS_ON_A_LINE, FEWEST_STARTS = 294, 60, 6
# How many numbers the page holds of each, and how many steps of one run.
STARTS_NUMBERS, PATH_NUMBERS, ROW_NUMBERS = 110_000, 12_000, 15_000
STEPS_OF_A_START, STEPS_OF_A_PATH, FEWEST_STEPS = 64, 2000, 16
MOST_ROWS = 2500


class Trace(NamedTuple):
    """A run or, with no outcome, someone's path."""

    name: str | None
    steps: Steps
    outcome: Outcome | None = None


def _steps_within(model: Model, numbers: float, most: int, detail: float) -> int:
    return max(4, int(detail * np.clip(numbers / (len(model.held) + 2), FEWEST_STEPS, most)))


@dataclass
class Recording:
    model: Model
    experiment: Experiment
    outcome: Outcome
    view: View
    traces: list[Trace]
    """The experiment's own run first."""
    starts: list[Trace]
    start_steps: int
    """How many steps each of those was allowed."""
    surface: Floats
    best: Best
    landmarks: CriticalPoints | None

    def _rows(self, detail: float) -> tuple[dict[str, Any], dict[str, Any]]:
        """A sample of the rows, as changes to the problem and as part of its overview."""
        table, problem = self.model.table, self.experiment.problem
        rows = np.union1d(table.rows, table.test_rows)
        if len(rows) > (most := int(min(MOST_ROWS, detail * ROW_NUMBERS / (table.width + 1))) or 1):
            rows = np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
        inputs, transform = table.raw_inputs[rows], table.transform
        if table.width > 2:  # Only net is drawn, so the scaling can be done here.
            inputs = table.all_inputs[rows]
            transform = Transform(np.zeros(table.width), np.eye(table.width))
        cells = np.column_stack([inputs, table.all_targets[rows]])
        cells = rounded(cells, 1e-4 * np.ptp(cells, axis=0))
        changes = {
            "inputs": cells[:, :-1],
            "targets": cells[:, -1],
            "table": None,
            "skip": [],
            "names": problem.names if table.width <= 2 else None,
        }
        test_rows = np.flatnonzero(np.isin(rows, table.test_rows))
        return changes, {"transform": transform, "test_rows": test_rows}

    def for_page(self, detail: float) -> dict[str, Any]:
        """What `static/src/api/recorded.ts` reads. `detail` is 1, or less for a smaller page."""
        model, view, (rows, overview) = self.model, self.view, self._rows(detail)
        tolerance = model.expand_change(view.tolerance(model))
        own = _steps_within(model, PATH_NUMBERS, STEPS_OF_A_PATH, detail)
        share = STARTS_NUMBERS / max(len(self.starts), 1)
        each = _steps_within(model, share, STEPS_OF_A_START, detail)
        low, high = float(self.surface.min()), float(self.surface.max())
        kinds = [*(layer.activation for layer in model.problem.hidden), model.problem.activation]
        *hidden, curve = (Curve(*units.activation_curve(kind)) for kind in kinds)
        overview |= {"best": self.best, "curve": curve, "hidden_curves": hidden, "troughs": []}
        experiment = vars(self.experiment) | {
            "problem": vars(self.experiment.problem) | rows,
            "start": self.traces[0].steps.weights[0],
        }
        return {
            "experiment": experiment,
            "rows": model.table.size + len(model.table.test_rows),
            "frame": view.frame,
            "slice": view.slice,
            "overview": overview,
            "landmarks": self.landmarks,
            "surface": {
                "window": view.window,
                "low": low,
                "high": high,
                "shares": significant((self.surface - low) / (high - low or 1)),
            },
            "runs": [
                {"name": name, "run": for_page(steps, outcome, own, tolerance)}
                for name, steps, outcome in self.traces
            ],
            "starts": [
                for_page(steps, outcome, each, tolerance) for _, steps, outcome in self.starts
            ],
            "start_steps": self.start_steps,
        }


def least_cost(model: Model) -> float:
    """The work of the coarsest surface. All else is cut down to fit."""
    return FEWEST_POINTS * model.grid_cost


def _surface(model: Model, view: View, work: float) -> Work[Floats]:
    affordable = int(max(work / model.grid_cost, FEWEST_POINTS))
    points = min(affordable, SURFACE_POINTS if model.size > 1 else CURVE_POINTS)
    loss = yield from model.losses_on_grid(view.plane, *view.axes(points))
    # A step unit's terraces have edges that no interpolation can smooth, and pack into little.
    if 1 < len(np.unique(loss)) <= MOST_TERRACES and FINER * points <= affordable:
        loss = yield from model.losses_on_grid(view.plane, *view.axes(FINER * points))
    return np.nan_to_num(loss)


def _cost_of_a_start(model: Model, training: Training) -> float:
    judging = start_cost(model, training.changed({"steps": 0}), alone=True)
    training = frugal(model, training)
    return judging + run_cost(model, training) + THINNING_COST * recorded_steps(training)


def plan_starts(model: Model, training: Training, work: float) -> tuple[int, Training]:
    """How many starts to train, and how. If even a few are too dear, they get fewer steps."""
    while training.steps and FEWEST_STARTS * _cost_of_a_start(model, training) > work:
        training = training.changed({"steps": training.steps // 2})
    room = STARTS_NUMBERS // (FEWEST_STEPS * (len(model.held) + 2))
    most = min(MOST_STARTS if model.size > 1 else MOST_STARTS_ON_A_LINE, room)
    return min(most, int(work / _cost_of_a_start(model, training))), training


def _trainings(model: Model, view: View, count: int, training: Training) -> Iterator[Training]:
    for start in rounded(view.starts(count), view.tolerance(model)) if count else ():
        with suppress(InputError):  # No run can start where the error overflows.
            model.expect_in_reach("start", start)
            yield training.changed({"start": model.expand(start).tolist()})


def _start(model: Model, training: Training, **limits: Any) -> Work[Trace]:
    found = yield from sketched_run(model, training, **limits)
    return Trace(None, thinned(steps_of(found), STEPS_OF_A_START), found.outcome)


def _starts(model: Model, trainings: list[Training], **limits: Any) -> Work[list[Trace]]:
    # A short run is mostly Python, for which threads would only wait on each other.
    cores = CORES if trainings and run_cost(model, trainings[0]) > LONG_RUN else 1
    traces: list[Trace] = []
    while group := trainings[len(traces) : len(traces) + cores]:
        works = [_start(model, training, **limits) for training in group]
        done = len(traces) / len(trainings)
        traces += yield from portion(side_by_side(works), done, done)
    return traces


def record(
    model: Model,
    experiment: Experiment,
    run: Run,
    paths: Mapping[str, Path],
    *,
    name: str | None = None,
    window: Window | None = None,
    home: Window | None = None,
    most_work: float = np.inf,
    **limits: Any,
) -> Work[Recording]:
    """`run` is the experiment's own, and `name` its label. `view_of` takes the two windows."""
    if len(paths) > MOST_PATHS:
        raise InputError("paths", f"a figure has room for {MOST_PATHS} beside its own run")
    effort = min(1, most_work / (SURFACE_WORK + STARTS_WORK + MOST_PATHS * PATH_WORK))
    held = MOST_HELD // (len(model.held) + 2)
    traces = [Trace(name, thinned(steps_of(run), max(held, FEWEST_STEPS)), run.outcome)]
    affordable = int(min(STEPS_OF_A_PATH, effort * PATH_WORK / (model.pass_cost + model.size)))
    for label, path in paths.items():
        work = measured(model, f"paths.{label}", path, max(affordable, FEWEST_STEPS))
        traces.append(Trace(label, (yield from portion(work, 0, 0))))

    framed = [before_runaway(each.weights[:, model.free], each.loss) for _, each, _ in traces]
    view = yield from portion(view_of(model, framed, run.outcome.better, window, home), 0, 0.05)
    surface = yield from portion(_surface(model, view, effort * SURFACE_WORK), 0.05, 0.25)
    best, landmarks = (yield from portion(best_known(model, experiment.prove), 0.25, 0.3)), None
    if model.size == 2:
        request = CriticalPointsRequest.model_construct(
            problem=model.problem, window=view.window.tolist(), prove=experiment.prove
        )
        with suppress(InputError):  # The window's corners may be past where the error overflows.
            landmarks = yield from portion(critical_points(model, request), 0.3, 0.35)

    count, training = plan_starts(model, experiment, effort * STARTS_WORK)
    trainings = list(_trainings(model, view, count, training))
    starts = yield from portion(_starts(model, trainings, most_work=most_work, **limits), 0.35, 1)
    return Recording(
        model,
        experiment,
        run.outcome,
        view,
        traces,
        starts,
        training.steps,
        surface,
        best.described(model),
        landmarks,
    )
