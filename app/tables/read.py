"""A file's bytes, read as far as its columns."""

from collections.abc import Generator
from dataclasses import dataclass

from app.tables.columns import Column, read_columns
from app.tables.grid import Grid
from app.tables.layout import Layout, find_layout
from app.tables.text import read_text
from app.tables.workbook import SIGNATURES, read_workbook


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    layout: Layout
    columns: list[Column]


def read_sheet(
    data: bytes,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Generator[None, None, Sheet]:
    """The content decides the format, since a file's name often lies. It pauses now and then."""
    is_workbook = data.startswith(SIGNATURES)
    grid = yield from (read_workbook(data, sheet) if is_workbook else read_text(data, encoding))
    layout = find_layout(grid, header)
    yield
    if not layout.header:
        grid.notes.append("There is no header, so the columns' names are made up.")
    return Sheet(grid, layout, (yield from read_columns(grid, layout, decimal)))
