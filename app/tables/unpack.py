"""Reads one sheet of a workbook from standard input, and writes its rows as JSON.

This is a process of its own, under a cap on memory: a few kilobytes of workbook can describe
billions of cells, and the library lays them all out before any can be counted.
"""

import contextlib
import datetime
import sys
from typing import Any

import orjson
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MEMORY_BYTES = 640 * 2**20
LONGEST_TEXT = 200


def _cell(value: object) -> str | float:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return float(value) if abs(value) < float("inf") else str(value)
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value)[:LONGEST_TEXT].strip()


def _has_numbers(rows: list[Any]) -> bool:
    """Whether a sheet looks like data rather than notes."""
    numeric = [
        cells
        for _, cells in rows[:200]
        if sum(isinstance(c, float) or sum(map(str.isdigit, c)) > len(c) / 3 for c in cells) > 0
        and sum(cell != "" for cell in cells) > 1
    ]
    return len(numeric) >= max(2, min(len(rows), 200) / 3)


def unpack(wanted: str | None, most_cells: int) -> dict[str, Any]:
    workbook = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    found: dict[str, Any] = {"sheets": [sheet.name for sheet in sheets]}
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    for name in [sheet.name for sheet in sheets if wanted in (None, sheet.name)]:
        sheet = workbook.get_sheet_by_name(name)
        if sheet.height * sheet.width > most_cells:
            return {"size": [sheet.height, sheet.width]}
        top = sheet.start[0] if sheet.start else 0
        values: list[Any] = sheet.to_python(preserve_errors=True)
        rows = [
            (top + i + 1, list(map(_cell, row)))
            for i, row in enumerate(values)
            if any(c != "" for c in row)
        ]
        if _has_numbers(rows):
            return found | {"sheet": name, "rows": rows}
        if not found.get("rows"):
            found |= {"sheet": name, "rows": rows}
    return found


def main() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        with contextlib.suppress(ValueError):  # macOS has no such cap.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        result = unpack(*orjson.loads(sys.argv[1]))
    except PasswordError:
        result = {"fault": "the workbook has a password; save a copy without one"}
    except CalamineError as error:
        if "alloc" in str(error) or "limit" in str(error):
            raise MemoryError from error
        result = {"fault": "the file is damaged, or is not an xlsx, xls or ods workbook"}
    sys.stdout.buffer.write(orjson.dumps(result))


if __name__ == "__main__":
    main()
