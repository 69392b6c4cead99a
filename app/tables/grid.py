"""A file as rows of cells, before anything is made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from app.settings import settings

# Workbooks hold real numbers; everything else is text, stripped of the space around it.
Cell = str | float

MOST_COLUMNS = 1000
# A file may hold more than is used: a header, a target, and columns that are left out.
MOST_ROWS = settings.max_rows + 1000
MOST_CELLS = 2 * settings.max_cells


class TableError(ValueError):
    """The file cannot be read as it is. `option` names the setting that would help, if any."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class TooLargeError(TableError):
    """The file is past a limit."""


class Row(NamedTuple):
    line: int
    cells: list[Cell]


@dataclass
class Grid:
    rows: list[Row]
    """Those with something in them."""
    place: str = "line"
    """What a row's number is called: a line of text, or a row of a sheet."""
    separator: str | None = None
    comments: list[Row] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)

    def places(self, lines: Sequence[int]) -> str:
        """Such as "line 4", or "lines 2, 7, 9, 11, 12 and 40 more"."""
        numbers = listed([str(line) for line in lines[:5]], len(lines))
        return f"{self.place}{'s' * (len(lines) > 1)} {numbers}"


def listed(items: Sequence[str], count: int | None = None) -> str:
    shown = list(items[:5])
    if (more := (count or len(items)) - len(shown)) > 0:
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def quoted(cell: Cell) -> str:
    text = cell if isinstance(cell, str) else f"{cell:.15g}"
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"


def expect_within_limits(rows: int, columns: int, cells: int) -> None:
    for count, most, limit in (
        (rows, MOST_ROWS, f"{settings.max_rows:,} rows"),
        (columns, MOST_COLUMNS, f"{MOST_COLUMNS:,} columns"),
        (cells, MOST_CELLS, f"{settings.max_cells:,} cells"),
    ):
        if count > most:
            raise TooLargeError(f"the file has more than {limit}, the limit; send a part of it")
