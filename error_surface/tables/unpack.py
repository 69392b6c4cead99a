"""Reads one sheet of a workbook from standard input, and writes what it finds as lines of JSON.

This is a process of its own, under a cap on memory: a few kilobytes of workbook can describe
billions of cells, and the library lays them all out before any can be counted.
"""

import contextlib
import datetime
import io
import re
import sys
import zipfile
from typing import Any
from xml.parsers import expat

import orjson
import python_calamine as calamine

MEMORY_BYTES = 640 * 2**20
LONGEST_TEXT = 200
ODS_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "

# The row and column of a range's first cell, and of its last, counted from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]


def _cell(value: object) -> str | float:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return float(value) if abs(value) < float("inf") else str(value)
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value)[:LONGEST_TEXT].strip()


def _say(**found: object) -> None:
    sys.stdout.buffer.write(orjson.dumps(found, option=orjson.OPT_APPEND_NEWLINE))
    sys.stdout.buffer.flush()


def _holds_data(rows: list[Any], summary: str) -> bool:
    """Whether a sheet has rows of numbers, rather than notes or statistics."""
    filled = [[cell for cell in cells if cell != ""] for _, cells in rows[:200]]
    numeric = sum(
        any(isinstance(c, float) or sum(map(str.isdigit, c)) > len(c) / 3 for c in cells)
        for cells in filled
        if len(cells) > 1 and not re.fullmatch(summary, str(cells[0]))
    )
    return numeric >= max(2, len(filled) / 3)


def _spans_rows(archive: zipfile.ZipFile) -> bool:
    """Whether any cell of an ods file might. This is far quicker than parsing it."""
    with archive.open("content.xml") as content:
        text = b""
        while more := content.read(2**20):
            text = text[-100:] + more
            if re.search(rb"number-rows-spanned(?!=.1\D)", text):
                return True
    return False


def _ods_merges(data: bytes, name: str, columns: int) -> list[Merge]:
    """The cells that span rows in a sheet's first so many columns, which calamine does not give."""
    merges: list[Merge] = []
    tables: list[str | None] = []  # A drawing in a cell may hold a table of its own.
    row = next_row = column = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, next_row, column

        def count(what: str) -> int:
            return int(attributes.get(f"{ODS_TABLE}number-{what}", 1))

        kind = tag.removeprefix(ODS_TABLE)
        if kind == "table":
            tables.append(attributes.get(f"{ODS_TABLE}name"))
        elif tables == [name] and kind == "table-row":
            row, next_row, column = next_row, next_row + count("rows-repeated"), 0
        elif tables == [name] and kind in ("table-cell", "covered-table-cell"):
            first, column = column, column + count("columns-repeated")
            if kind == "table-cell" and (last := row + count("rows-spanned") - 1) > row:
                merges.extend(((row, n), (last, n)) for n in range(first, min(column, columns)))

    def end(tag: str) -> None:
        if tag == f"{ODS_TABLE}table":
            tables.pop()

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.EndElementHandler = start, end
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _spans_rows(archive):
            with archive.open("content.xml") as content:
                parser.ParseFile(content)
    return merges


def _read(
    workbook: calamine.CalamineWorkbook, data: bytes, name: str, most_cells: int
) -> dict[str, Any]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        merges = _ods_merges(data, name, sheet.end[1] + 1) if sheet.end else []
    (top, left), cells, merged = sheet.start or (0, 0), sheet.height * sheet.width, False
    values: list[Any] = sheet.to_python(preserve_errors=True) if cells <= most_cells else []
    for (first, column), (last, _) in merges:
        if first >= top and 0 <= column - left < sheet.width:
            for row in values[first - top + 1 : last - top + 1]:
                row[column - left], merged = values[first - top][column - left], True
    rows = [
        (n, list(map(_cell, row)))
        for n, row in enumerate(values, top + 1)
        if row.count("") < len(row)
    ]
    return {"sheet": name, "rows": rows, "width": sheet.width, "cells": cells, "merged": merged}


def unpack(wanted: str | None, most_cells: int, summary: str) -> None:
    data = sys.stdin.buffer.read()
    workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [s for s in workbook.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    _say(sheets=[sheet.name for sheet in sheets])
    sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
    best: dict[str, Any] = {}
    for name in [sheet.name for sheet in sheets if wanted in (None, sheet.name)]:
        found = _read(workbook, data, name, most_cells)
        if found["cells"] > most_cells or _holds_data(found["rows"], summary):
            return _say(**found)
        best = found if not best or len(found["rows"]) > len(best["rows"]) else best
    return _say(**best)


def main() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        with contextlib.suppress(ValueError):  # macOS has no such cap.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        unpack(*orjson.loads(sys.argv[1]))
    except calamine.PasswordError:
        _say(fault="the workbook has a password; save a copy without one")
    except calamine.CalamineError as error:
        if "alloc" in str(error) or "limit" in str(error):
            raise MemoryError from error
        _say(fault="the file is damaged, or is not an xlsx, xls or ods workbook")


if __name__ == "__main__":
    main()
