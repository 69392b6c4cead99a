"""What each column holds: numbers, classes, an index or nothing."""

import difflib
import re
from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from app.tables.grid import Cell, Grid, TableError, quoted
from app.tables.layout import Layout
from app.tables.numbers import MISSING_TEXT, is_measure, is_missing, read_number

Floats = NDArray[np.float64]
Kind = Literal["number", "classes", "index", "empty"]

_INDEX_NAME = re.compile(r"|unnamed: ?0|\.\.\.1|#|id|idx|index|row|nr?\.|no\.?|nr", re.IGNORECASE)
_ONLY = {mark: re.compile(rf"[-+\deE{mark}\n]*", re.ASCII) for mark in ".,"}
# A mark that cannot be one of thousands: not followed by exactly three digits, or after a lone 0.
_DECISIVE = {
    mark: re.compile(rf"[{mark}](?!\d{{3}}$)|(?<![\d])0?[{mark}]|\d{{4}}[{mark}]", re.MULTILINE)
    for mark in ".,"
}


@dataclass
class Column:
    name: str
    cells: Sequence[Cell]
    kind: Kind = "number"
    readings: dict[str, Floats] = field(default_factory=dict)
    """By decimal mark: NaN where a cell is missing, or makes no sense with that mark."""
    marks: set[str] = field(default_factory=set)
    """The decimal marks that some cell proves."""
    values: Floats | None = None
    classes: dict[str, str] = field(default_factory=dict)
    """From each class in lower case to its first spelling, commonest first."""
    fault: TableError | None = None
    """Why it cannot be used. It matters only if the column is chosen."""
    notes: list[str] = field(default_factory=list)


def class_key(cell: Cell) -> str:
    return " ".join(cell.casefold().split()) if isinstance(cell, str) else f"{cell:.15g}"


class _Reader:
    def __init__(self, grid: Grid, layout: Layout) -> None:
        self.grid, self.layout = grid, layout

    def refuse(self, column: Column, row: int, why: str, option: str | None = None) -> None:
        place = f"{self.grid.place} {self.layout.body[row].line}, column {quoted(column.name)}"
        column.fault = column.fault or TableError(
            f"{place}: {quoted(column.cells[row])} {why}", option
        )

    def read_plain(self, column: Column) -> bool:
        """The quick way, for a column of bare numbers."""
        cells = column.cells
        if all(isinstance(cell, float) for cell in cells):
            column.readings = dict.fromkeys(".,", np.array(cells, dtype=float))
            return True
        try:
            text = "\n".join(cells)  # type: ignore[arg-type]
            mark = "," if "," in text else "."
            if not _ONLY[mark].fullmatch(text) or (
                mark in text and not _DECISIVE[mark].search(text)
            ):
                return False
            values = np.array([float(cell or "nan") for cell in text.replace(",", ".").split("\n")])
        except (TypeError, ValueError):
            return False
        if len(values) != len(cells) or np.isinf(values).any():
            return False
        column.readings, column.marks = dict.fromkeys(".,", values), {mark} & set(text)
        return True

    def read(self, column: Column) -> None:
        if not any(cell != "" for cell in column.cells):
            column.kind = "empty"
            return
        if self.read_plain(column):
            return
        known = {cell: read_number(cell) for cell in set(column.cells)}
        numbers = [known[cell] for cell in column.cells]
        words = [
            i for i, number in enumerate(numbers) if not number and not is_missing(column.cells[i])
        ]
        count = len(numbers) - numbers.count(None)
        if not count and not words:
            column.kind = "empty"
        elif len(words) > count:
            self.read_classes(column)
        else:
            if words:
                self.refuse(
                    column, words[0], "is not a number; correct it, or leave the column out"
                )
            pairs = np.array([number[:2] if number else (np.nan, np.nan) for number in numbers])
            column.readings = {".": pairs[:, 0], ",": pairs[:, 1]}
            sensible = ~np.isnan(pairs)
            column.marks = {
                mark for i, mark in enumerate(".,") if (sensible[:, i] > sensible[:, 1 - i]).any()
            }
            self.check_units(
                column,
                {
                    i: n.unit
                    for i, n in enumerate(numbers)
                    if n and n.point != 0 and isinstance(column.cells[i], str)
                },
            )

    def check_units(self, column: Column, units: dict[int, str]) -> None:
        counts = Counter(units.values())
        signs = [unit for unit in counts if unit]
        # A bare number among prices is a price; among percentages or lengths it could be anything.
        strict = any(sign == "%" or is_measure(sign) for sign in signs)
        if len(signs) > 1 or (strict and len(counts) > 1):
            rarest = min(signs if len(signs) > 1 else counts, key=counts.__getitem__)
            row = next(row for row, unit in units.items() if unit == rarest)
            self.refuse(column, row, "is not in the same unit as the rest of the column")
        elif signs == ["%"]:
            column.notes.append(
                f"Read the percentages in {quoted(column.name)} as shares: 50% is 0.5."
            )
        elif signs:
            column.notes.append(f"Dropped the unit {signs[0]} in {quoted(column.name)}.")

    def read_classes(self, column: Column) -> None:
        keys = [class_key(cell) for cell in column.cells]
        counts = Counter(key for key in keys if key not in MISSING_TEXT)
        first = {
            key: str(cell) for key, cell in zip(reversed(keys), reversed(column.cells), strict=True)
        }
        column.kind, column.classes = (
            "classes",
            {key: first[key] for key, _ in counts.most_common()},
        )
        if len(counts) == 3:
            # One slip must not turn two classes into three, and so drop the column.
            (a, _), (b, second), (odd, times) = counts.most_common()

            def likeness(one: str, other: str) -> float:
                return difflib.SequenceMatcher(None, one, other).ratio()

            twin = max((a, b), key=lambda key: likeness(key, odd))
            if times == 1 < second and likeness(twin, odd) > max(0.6, likeness(a, b)):
                self.refuse(column, keys.index(odd), f"looks like a slip for {quoted(first[twin])}")

    def settle_mark(self, column: Column, chosen: str | None, elsewhere: set[str]) -> None:
        """Take the decimal mark from the user, the column, or else the rest of the file."""
        point, comma = column.readings["."], column.readings[","]
        differing = np.flatnonzero(~((point == comma) | (np.isnan(point) & np.isnan(comma))))
        marks = {chosen} if chosen else column.marks or elsewhere
        if len(differing) and not marks and self.grid.separator in (",", " "):
            # Where commas or spaces divide the columns, a point is always a decimal point.
            marks = {"."} if "." in str(column.cells[differing[0]]) else marks
        if not len(differing):
            column.values = point
        elif len(marks) == 1 or len(column.marks) == 2:
            mark = min(sorted(marks), key=lambda mark: np.isnan(column.readings[mark]).sum())
            column.values = column.readings[mark]
            if len(wrong := differing[np.isnan(column.values[differing])]):
                self.refuse(
                    column, wrong[0], f"does not fit the decimal mark {quoted(mark)}", "decimal"
                )
            elif not (chosen or column.marks):
                row = differing[0]
                cell, value = quoted(column.cells[row]), column.values[row]
                column.notes.append(f"Read {cell} in {quoted(column.name)} as {value:.15g}.")
        else:
            row = differing[0]
            why = f"could be {point[row]:.15g} or {comma[row]:.15g}; choose the decimal mark"
            self.refuse(column, row, why, "decimal")


def _is_index(header: str, column: Column) -> bool:
    values = column.values
    if not _INDEX_NAME.fullmatch(header) or values is None:
        return False
    whole = bool((values == values.round()).all()) and len(np.unique(values)) == len(values)
    return whole and (header.casefold() != "no" or bool((np.diff(values) == 1).all()))


def _name(columns: list[Column], header: list[str] | None) -> None:
    """Make up the names that are missing, and number those that are repeated."""
    taken: set[str] = set()
    used = [column for column in columns if column.kind != "empty"]
    for place, column in enumerate(used):
        name = column.name or ("y" if column is used[-1] else f"x{place + 1}")
        if header and not column.name and column is used[0] and column.kind != "number":
            name = "index"
        column.name, copy = name, 1
        while column.name in taken:
            copy += 1
            column.name = f"{name} ({copy})"
        taken.add(column.name)


def read_columns(
    grid: Grid, layout: Layout, decimal: str | None
) -> Generator[None, None, list[Column]]:
    """The columns that have a name or hold something."""
    reader, header = _Reader(grid, layout), layout.header
    by_column = zip(*(row.cells for row in layout.body), strict=True)
    columns = [Column(header[i] if header else "", cells) for i, cells in enumerate(by_column)]
    columns = [
        column for column in columns if column.name or any(cell != "" for cell in column.cells)
    ]
    given = [column.name for column in columns]
    _name(columns, header)
    for column in columns:
        reader.read(column)
        yield
    proved = {mark for column in columns for mark in column.marks}
    for column in columns:
        if column.kind == "number":
            reader.settle_mark(column, decimal, proved)
    if header and len(columns) > 2 and _is_index(given[0], columns[0]):
        columns[0].kind = "index"
    for column, name in zip(columns, given, strict=True):
        column.name = name
    _name(columns, header)
    return columns
