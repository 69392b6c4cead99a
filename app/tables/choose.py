"""From a file's columns to inputs and targets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from app.settings import settings
from app.tables.columns import Column, Floats, class_key
from app.tables.grid import TableError, TooLargeError, listed, quoted
from app.tables.read import Sheet

# Of two classes, one of these becomes 0. Otherwise the first in the alphabet does.
NEGATIVE = re.compile(
    r"no?|non|nein|f|false|falsch|faux|off|fail(ed)?|neg(ative)?|-|absent|benign|low|bad|control"
    r"|(not?|non)[ _-].*"
)


@dataclass(frozen=True)
class Table:
    names: list[str]
    target: str
    inputs: Floats
    targets: Floats
    notes: list[str]
    labels: list[str]
    """For the inputs and then the target: the name, with the class that became 1."""


def _find(columns: Sequence[Column], name: str, option: str) -> Column:
    exact = [column for column in columns if column.name == name]
    loose = [column for column in columns if class_key(column.name) == class_key(name)]
    if len(found := exact or loose) != 1:
        known = listed([quoted(column.name) for column in columns])
        raise TableError(f"there is no column {quoted(name)}; the file has {known}", option)
    return found[0]


def _holds_remarks(column: Column) -> bool:
    """Using it would drop most rows."""
    return column.kind == "classes" and 2 * column.cells.count("") > len(column.cells)


def reason_to_leave_out(column: Column) -> str | None:
    """Why a column is not an input unless asked for."""
    if _holds_remarks(column):
        return "is mostly empty"
    if column.kind == "classes" and len(column.classes) != 2 and not column.fault:
        count = len(column.classes)
        return f"is text with {count:,} different values" if count > 1 else "has one value only"
    return {"empty": "is empty", "index": "only numbers the rows"}.get(column.kind)


def default_target(columns: Sequence[Column]) -> Column:
    def could_be(column: Column) -> bool:
        return column.kind != "empty" and len(column.classes) != 1 and not _holds_remarks(column)

    return next(filter(could_be, reversed(columns)), columns[-1])


class _Values(NamedTuple):
    numbers: Floats
    label: str


def _recoded(column: Column, positive: str | None, option: str, notes: list[str]) -> _Values:
    classes, name = column.classes, quoted(column.name)
    known = listed([quoted(spelling) for spelling in list(classes.values())[:5]], len(classes))
    if positive is not None:
        if (one := class_key(positive)) not in classes:
            raise TableError(
                f"column {name} has no class {quoted(positive)}; it has {known}", option
            )
    elif len(classes) == 2:
        one = max(classes, key=lambda key: (not NEGATIVE.fullmatch(key), key))
    else:
        raise TableError(
            f"column {name} is text with {len(classes):,} class{'es' * (len(classes) != 1)} "
            f"({known}); choose one to set against the rest, or another column",
            option,
        )
    rest = [spelling for key, spelling in classes.items() if key != one]
    zero = rest[0] if len(rest) == 1 else "every other class"
    notes.append(f"In {name}, {zero} = 0 and {classes[one]} = 1.")
    ones = [key == one if key in classes else np.nan for key in map(class_key, column.cells)]
    return _Values(np.array(ones, dtype=float), f"{column.name[:150]} is {classes[one][:40]}")


def _values(column: Column, positive: str | None, option: str, notes: list[str]) -> _Values:
    if column.fault and not (column.kind == "classes" and positive is not None):
        raise column.fault
    notes += column.notes
    if column.kind == "classes":
        return _recoded(column, positive, option, notes)
    if column.values is None:
        raise TableError(f"column {quoted(column.name)} is empty")
    if positive is not None:
        raise TableError(f"column {quoted(column.name)} holds numbers, not classes", option)
    return _Values(column.values, column.name)


def _is_sum_of_others(table: Floats) -> bool:
    with np.errstate(all="ignore"):
        return bool(table[-1].all() and np.allclose(table[:-1].sum(axis=0), table[-1], atol=0))


def choose(
    sheet: Sheet,
    target: str | None,
    inputs: Sequence[str] | None,
    positive: str | None,
    classes: Mapping[str, str],
) -> Table:
    """`positive` is the target's class that counts as 1, and `classes` says so for inputs."""
    columns, grid = sheet.columns, sheet.grid
    notes = list(grid.notes)
    wanted = _find(columns, target, "target") if target else default_target(columns)
    ones = {_find(columns, name, "classes").name: one for name, one in classes.items()}
    if inputs:
        chosen = [_find(columns, name, "inputs") for name in dict.fromkeys(inputs)]
        if any(column is wanted for column in chosen):
            raise TableError(
                f"{quoted(wanted.name)} cannot be both an input and the target", "inputs"
            )
    else:
        chosen = [
            c for c in columns if c is not wanted and (c.name in ones or not reason_to_leave_out(c))
        ]
    for column in columns:
        if column is not wanted and all(column is not other for other in chosen):
            reason = reason_to_leave_out(column) or "was not chosen"
            notes.append(f"Left out the column {quoted(column.name)}, which {reason}.")
    if not chosen:
        raise TableError(
            f"besides the target {quoted(wanted.name)}, the file needs a column of numbers",
            "inputs",
        )
    if len(chosen) > settings.max_inputs:
        raise TooLargeError(
            f"there are {len(chosen)} inputs, and the limit is {settings.max_inputs}; choose fewer",
            "inputs",
        )

    used = [_values(column, ones.get(column.name), "classes", notes) for column in chosen]
    used.append(_values(wanted, positive, "positive", notes))
    table = np.column_stack([column.numbers for column in used])
    incomplete = np.asarray(np.isnan(table).any(axis=1))
    if incomplete.all():
        raise TableError(
            "every row lacks a value in one of the chosen columns; choose fewer", "inputs"
        )
    if incomplete.any():
        lines = [sheet.layout.body[row].line for row in np.flatnonzero(incomplete)]
        notes.append(f"Left out {grid.places(lines)}, for a missing value.")
    table = table[~incomplete]
    if len(table) > settings.max_rows or table[:, :-1].size > settings.max_cells:
        raise TooLargeError(
            f"the table has {len(table):,} rows of {len(chosen)} inputs, and the limits are "
            f"{settings.max_rows:,} rows and {settings.max_cells:,} cells; use fewer"
        )
    if len(table) > 3 and not incomplete[-1] and _is_sum_of_others(table):
        last = grid.places([sheet.layout.body[-1].line])
        notes.append(f"Kept {last}, which is the sum of all others. If it is a total, delete it.")
    names, labels = [column.name for column in chosen], [column.label for column in used]
    return Table(
        names, wanted.name, np.ascontiguousarray(table[:, :-1]), table[:, -1].copy(), notes, labels
    )
