"""Someone's own paths: read from a file, and given their errors."""

import contextlib
from collections.abc import Generator
from itertools import pairwise

import numpy as np

from error_surface.analysis.printed_paths import as_table
from error_surface.arrays import Floats
from error_surface.models import Model
from error_surface.schemas.base import InputError, IntVector, Matrix, Vector, result
from error_surface.schemas.path import WEIGHT_COLUMN, path_columns, path_of
from error_surface.tables.columns import Column
from error_surface.tables.grid import TableError, listed, quoted
from error_surface.tables.options import Limits, Options
from error_surface.tables.read import read_sheet
from error_surface.verdicts.figures import counted
from error_surface.work import Work, in_slices


@result
class NamedPath:
    name: str | None
    """From the table's `run` column, if it has one."""
    step: IntVector
    weights: Matrix


@result
class PathLosses:
    """One entry for each row of the path."""

    loss: Vector
    test_loss: Vector | None


def _numbers(column: Column) -> Floats:
    # Training data has no place for `inf`, but a path that blows up ends with it.
    with contextlib.suppress(ValueError, TypeError):
        values = np.array([np.nan if cell == "" else cell for cell in column.cells], float)
        if np.isinf(values).any():
            return values
    if column.fault:
        raise column.fault
    if column.kind == "classes":
        raise TableError(f"column {quoted(column.name)} holds words, and a path only numbers")
    return column.values


def _counts_steps(column: Column) -> bool:
    """Whether it rises evenly from 0, 1 or its stride. The last step may come out of turn."""
    values, strides = column.values, np.diff(column.values)
    if column.fault or WEIGHT_COLUMN.fullmatch(column.name) or not len(strides):
        return False
    even = (strides[:-1] == strides[0]).all() and 0 < strides[-1] <= strides[0]
    return bool(even and values[0] in (0, 1, strides[0]) and (values == values.round()).all())


def read_paths(
    data: bytes, width: int, options: Options, limits: Limits
) -> Generator[None, None, list[NamedPath]]:
    """A row for each step, and a column for each weight, or the table of steps that we export."""
    sheet = yield from read_sheet(as_table(data, width), options, limits)
    columns = sheet.columns[sheet.columns[0].kind == "index" and len(sheet.columns) > width :]
    runs = np.full(len(sheet.layout.body), None)
    if len(columns) > width and columns[-1].name.lower().split()[0] == "run":
        runs[:] = [str(cell) for cell in columns.pop().cells]
    counter, chosen = path_columns([column.name for column in columns], width)
    others = [n for n in chosen if n > 0]
    if counter is None and len(others) >= width and _counts_steps(columns[0]):
        counter, chosen = 0, others
    if len(names := [quoted(columns[n].name) for n in chosen]) != width:
        advice = ". Head the weights w1, w2, …, and other columns are left out"
        raise TableError(
            f"a path needs a column for each weight, and this experiment has "
            f"{counted(width, 'weight')}; the table has {len(names)}: {listed(names)}"
            + advice
            * (len(names) > width)
        )
    weights = np.column_stack([_numbers(columns[n]) for n in chosen])
    step = None if counter is None else _numbers(columns[counter])
    edges = [0, *np.flatnonzero(runs[1:] != runs[:-1]) + 1, len(runs)]
    paths = []
    for first, end in pairwise(edges):
        try:
            path = path_of(
                "path", weights[first:end], width, step if step is None else step[first:end]
            )
        except InputError as error:
            row = first + int([*error.field.split("."), "0"][1])
            place = f"{sheet.grid.place} {sheet.layout.body[row].line}"
            why = "its step must be a whole number, above the one before"
            why = why if error.field.startswith("step") else "a weight is missing, or not finite"
            raise TableError(f"{place}: {why if '.' in error.field else error.message}") from None
        paths.append(NamedPath(runs[first], *path))
        yield
    return paths


def loss_cost(model: Model) -> float:
    return (len(model.table.all_targets) + 8) * model.row_cost + 20 * model.size


def path_losses(model: Model, weights: Floats) -> Work[PathLosses]:
    """An error that overflows is given as the largest number."""
    points, most = weights[:, model.free], np.finfo(float).max
    loss = np.empty(len(points))
    test_loss = np.empty(len(points)) if len(model.table.test_rows) else None

    def measure(part: slice) -> None:
        loss[part] = np.nan_to_num(model.losses(points[part]), nan=most)
        if test_loss is not None:
            test_loss[part] = model.test_losses(points[part])

    yield from in_slices(measure, len(points), loss_cost(model))
    return PathLosses(loss, test_loss)
