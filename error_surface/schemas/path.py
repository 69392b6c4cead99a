"""Someone's own sequence of weights, in whatever form they hold it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from error_surface.arrays import Floats, Ints
from error_surface.schemas.base import InputError

MOST_NUMBERS = 2_000_000
# Where weights have grown by this factor, what follows them is an overflow and not a slip.
OVERFLOWING = 1000
# The names of the columns in a table of steps. Readers number a repeated name.
_STEP_COLUMN = re.compile(r"\s*(step|epoch|iter(ation)?)s?\s*", re.IGNORECASE)
_ERROR_COLUMN = re.compile(r"\s*(test_)?(loss|error)([ .(]+\d+\)?)?\s*", re.IGNORECASE)
WEIGHT_COLUMN = re.compile(r"\s*(w|b|weights?|bias|theta|θ|beta|β)[\W\d_]*", re.IGNORECASE)


class Path(NamedTuple):
    step: Ints
    """0, 1, 2, … unless the steps came numbered, as a run's do."""
    weights: Floats
    """A whole weight vector for each."""


def numbers_of(field: str, given: Any) -> Floats:
    """Numbers in any nesting of lists, arrays and tensors, end to end."""
    # Unlike `np.asarray`, this also takes a tensor that needs gradients or lives on a GPU.
    given = given.tolist() if hasattr(given, "tolist") else given
    items = given if isinstance(given, list | tuple) else [given]
    if all(type(item) in (float, int) for item in items):
        try:
            return np.array(items, dtype=float)
        except OverflowError:
            raise InputError(field, "a number here is too large to work with") from None
    if items is not given:
        raise InputError(field, f"expected a number, not {repr(given)[:40]}")
    return np.concatenate([numbers_of(f"{field}.{n}", item) for n, item in enumerate(items)])


def _expect_size(field: str, rows: int, width: int) -> None:
    if not rows:
        raise InputError(field, "the path is empty; it needs at least its start")
    if rows * width > MOST_NUMBERS:
        most = f"{MOST_NUMBERS // width:,} steps of {width} weights"
        raise InputError(field, f"a path can have up to {most}; give the first ones")


def _weights(field: str, given: Any, width: int) -> Floats:
    if isinstance(given, str | bytes | Mapping | set) or not isinstance(given, Iterable):
        kind = type(given).__name__
        raise InputError(field, f"give one row of weights for each step, not a {kind}")
    if getattr(given, "ndim", None) == 0:
        raise InputError(field, "give one row of weights for each step, not one number")
    rows: Any = given if isinstance(given, Sized) else list(islice(given, MOST_NUMBERS + 1))
    _expect_size(field, len(rows), width)
    if isinstance(rows, np.ndarray) and rows.dtype.kind in "fi" and rows.shape[1:] == (width,):
        return np.array(rows, dtype=float, order="C")
    weights = np.empty((len(rows), width))
    for n, row in enumerate(rows):
        if len(found := numbers_of(f"{field}.{n}", row)) != width:
            turned = "; it may need transposing" if len(rows) == width and not n else ""
            raise InputError(
                f"{field}.{n}",
                f"each step needs one entry per weight, {width}, but row {n} has {len(found)}"
                + turned,
            )
        weights[n] = found
    return weights


def _steps(field: str, given: Any, count: int) -> Ints:
    step = numbers_of(field, given)
    if len(step) != count:
        raise InputError(field, f"there must be one step number per row: {count}, not {len(step)}")
    sound = (step == step.round()) & (np.diff(step, prepend=-1) > 0) & (step < 2**53)
    if not sound.all():
        row = int(sound.argmin())
        message = f"steps are whole numbers that rise from 0, but row {row} has {step[row]:g}"
        raise InputError(f"{field}.{row}", message)
    return step.astype(np.int64)


def _in_order(names: list[str], columns: list[int]) -> list[int]:
    """A neuron's weights go by their names, where those are w1, w2, … and one bias."""
    places = {}
    for n in columns:
        if found := re.fullmatch(r"\s*(?:w_?(\d{0,4})|b|bias)\s*", names[n], re.IGNORECASE):
            places[np.inf if found[1] is None else int(found[1] or 0)] = n
    return [places[place] for place in sorted(places)] if len(places) == len(columns) else columns


def path_columns(names: list[str], width: int) -> tuple[int | None, list[int]]:
    """Which of a table's columns numbers the steps, and which may be its `width` weights.

    >>> path_columns(["time", "epoch", "loss", "w", "b"], 2)
    (1, [3, 4])
    """
    every = range(len(names))
    errors = [n for n in every if _ERROR_COLUMN.fullmatch(names[n])]
    if len(names) == width and errors:
        message = f"column {names[errors[0]]!r} looks like the error, which leaves a weight missing"
        raise InputError("path", f"{message}; if it is a weight, rename it")
    if len(names) <= width:
        return None, _in_order(names, list(every))
    step = next((n for n in every if _STEP_COLUMN.fullmatch(names[n])), None)
    columns = [n for n in every if n != step]
    if step == 0 and columns[-1] in errors:  # Even if that leaves too few.
        del columns[-2 if names[-1] == "test_loss" else -1 :]
    if len(columns) <= width or set(columns[width:]) <= set(errors):
        return step, _in_order(names, columns[:width])
    named = [n for n in columns if WEIGHT_COLUMN.fullmatch(names[n])]
    if len(named) == width == named[-1] - named[0] + 1:
        return step, _in_order(names, named)
    if columns[width] in errors and set(named) <= set(columns[:width]):
        return step, _in_order(names, columns[:width])
    return step, [n for n in columns if n not in errors]


def path_of(
    field: str,
    given: Any,
    width: int,
    step: Any = None,
    numbering: Callable[[int], Ints] = np.arange,
) -> Path:
    """Check a path of `width` weights: lists, an array, a data frame, tensors or a run.

    `numbering` gives the steps of so many rows, if neither they nor `step` do.
    A path that grows until it overflows ends at its last finite step.

    >>> path_of("path", [[0, 0], (1, 2.5)], 2).step
    array([0, 1])
    >>> path_of("path", [[0, 0], [1]], 2)
    Traceback (most recent call last):
    error_surface.schemas.base.InputError: path.1: each step needs one entry per weight, 2, but \
row 1 has 1
    """
    if hasattr(given, "columns"):
        counter, columns = path_columns(list(map(str, given.columns)), width)
        table = np.asarray(given)
        step, given = step if counter is None else table[:, counter], table[:, columns]
    elif hasattr(given, "step") and hasattr(given, "weights"):
        step, given = given.step, given.weights
    weights = _weights(field, given, width)
    end = len(weights)
    steps = numbering(end) if step is None else _steps("step", step, end)
    if not (finite := np.isfinite(weights)).all():
        end, column = np.argwhere(~finite)[0].tolist()
        if not end or np.abs(weights[end - 1]).max() / OVERFLOWING < np.abs(weights[0]).max(
            initial=1
        ):
            message = f"weights must be finite, but row {end} has {weights[end, column]}"
            raise InputError(f"{field}.{end}.{column}", message)
    return Path(steps[:end], weights[:end])
