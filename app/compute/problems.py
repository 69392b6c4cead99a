"""From a request's models to the engine's values, remembering tables and landscapes."""

import hashlib
from dataclasses import asdict, fields
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from app import engine
from app.compute.cache import Cache
from app.compute.limits import limit_cells, limit_work
from app.engine import InputError, Landscape
from app.engine.arrays import Floats
from app.engine.problem import expect_length
from app.engine.run import run_cost
from app.engine.survey import is_surveyed
from app.schemas.experiment import Experiment, Optimizer
from app.schemas.problem import Problem
from app.settings import settings

_NEURON_FIELDS = [f.name for f in fields(engine.Problem) if f.name not in ("inputs", "targets")]
_neuron_of = attrgetter(*_NEURON_FIELDS)
_TRAINING_FIELDS = [f.name for f in fields(engine.Training) if f.name != "optimizer"]
# What takes about half a millisecond: multiply-adds in a run, and a table to lay out and judge.
INSTANT_WORK, INSTANT_ROWS, INSTANT_INPUTS = 500_000, 256, 4


class UnknownTableError(LookupError):
    """The request names a table that this process does not hold."""


class Table(NamedTuple):
    name: str
    inputs: Floats
    targets: Floats


_tables: Cache[Table] = Cache(
    settings.cache_bytes // 4, lambda table: table.inputs.nbytes + table.targets.nbytes + 1000
)
_landscapes: Cache[Landscape] = Cache(settings.cache_bytes // 2, lambda landscape: landscape.nbytes)


def keep_table(inputs: Floats, targets: Floats) -> Table:
    """Name a table by its content, and hold on to it for a while."""
    digest = hashlib.sha256(repr(inputs.shape).encode())
    digest.update(np.ascontiguousarray(inputs).data)
    digest.update(np.ascontiguousarray(targets).data)
    name = digest.hexdigest()[:32]
    return _tables.keep(name, Table(name, inputs, targets))


def table_of(problem: Problem) -> Table:
    inputs, targets = problem.inputs, problem.targets
    if problem.table is not None:
        if inputs is not None or targets is not None:
            raise InputError("problem.table", "give inputs and targets, or table, but not both")
        if (table := _tables.get(problem.table)) is None:
            raise UnknownTableError
        return table
    if inputs is None or targets is None:
        missing = "inputs" if inputs is None else "targets"
        raise InputError(f"problem.{missing}", f"{missing} is required, unless table is given")
    width = len(inputs[0])
    if len(set(map(len, inputs))) > 1:
        row = next(index for index, row in enumerate(inputs) if len(row) != width)
        raise InputError(
            f"problem.inputs.{row}",
            f"every row needs as many inputs as the first, {width}, but inputs[{row}] has "
            f"{len(inputs[row])}",
        )
    limit_cells(len(inputs), width)
    return keep_table(np.array(inputs, dtype=float), np.array(targets, dtype=float))


def _key_of(problem: Problem, table: Table) -> tuple[str, str]:
    expect_length("problem.names", problem.names, table.inputs.shape[1], "input")
    return table.name, repr(_neuron_of(problem))


def landscape_of(problem: Problem, table: Table | None = None) -> Landscape:
    table = table or table_of(problem)
    key = _key_of(problem, table)
    if landscape := _landscapes.get(key):
        return landscape
    neuron = dict(zip(_NEURON_FIELDS, _neuron_of(problem), strict=True))
    return _landscapes.keep(key, Landscape(engine.Problem(table.inputs, table.targets, **neuron)))


def training_of(experiment: Experiment) -> engine.Training:
    plain = {name: getattr(experiment, name) for name in _TRAINING_FIELDS}
    return engine.Training(optimizer=engine.Optimizer(**vars(experiment.optimizer)), **plain)


def run_of(experiment: Experiment) -> engine.Run:
    """A run that is checked and within the limits, but not yet begun."""
    landscape, training = landscape_of(experiment.problem), training_of(experiment)
    limit_work(run_cost(landscape, training), "steps", "steps, or the number of rows")
    return engine.Run(landscape, training)


def instant_run(experiment: Experiment) -> engine.Run | None:
    """The run, if all of it is sure to take less time than handing it to a thread and back.

    That is a short run on a small problem that needs no search, or has had it: a drag.
    """
    problem = experiment.problem
    if len(problem.inputs or ()) > INSTANT_ROWS or experiment.optimizer.name == "newton":
        return None
    table = table_of(problem)
    rows, inputs = table.inputs.shape
    work = (rows * (inputs + problem.bias) + 64) * experiment.steps
    if (
        rows > INSTANT_ROWS
        or inputs > INSTANT_INPUTS
        or work > min(INSTANT_WORK, settings.max_work)
    ):
        return None
    landscape = landscape_of(problem, table)
    if not is_surveyed(landscape, experiment.prove):
        return None
    run = engine.Run(landscape, training_of(experiment))
    return (
        run if run_cost(landscape, run.training) <= min(INSTANT_WORK, settings.max_work) else None
    )


def experiment_of(
    problem: engine.Problem, training: engine.Training, rows: Problem | None = None
) -> Experiment:
    """The way back. `rows` gives the table and its names, as a request had them."""
    neuron = {name: getattr(problem, name) for name in _NEURON_FIELDS} | {
        "skip": list(problem.skip)
    }
    described = (
        rows.model_copy(update=neuron)
        if rows
        else Problem.model_validate(
            {"inputs": problem.inputs, "targets": problem.targets, **neuron}
        )
    )
    plain = {name: getattr(training, name) for name in _TRAINING_FIELDS}
    optimizer = Optimizer.model_construct(**asdict(training.optimizer))
    return Experiment.model_construct(problem=described, optimizer=optimizer, **plain)
