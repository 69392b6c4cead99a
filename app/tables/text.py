"""Delimited text: CSV, TSV, and columns lined up with spaces."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Generator, Iterator
from typing import Any

from bs4.dammit import UnicodeDammit

from app.tables.grid import Cell, Grid, Row, TableError, TooLargeError, expect_within_limits
from app.tables.numbers import is_number

# Tried in this order, unless the file has a byte-order mark or the user names an encoding.
# A table of numbers has too few letters for a statistical guess, which garbles even UTF-8.
ENCODINGS = ["utf-8", "windows-1252"]
SEPARATORS = "\t;|, "
# A sheet's worth of lines, empty ones included, and the longest that any can reasonably be.
MOST_LINES, LONGEST_LINE = 1_100_000, 100_000

_COMMENT = re.compile(r"\s*(?:#+(?![\d,;\t|]|[A-Z/0]+[!?]|N/A)|//|%(?= )|```\w*\s*$)\s*")
_RULE = re.compile(r"[\s|+:]*[-=]{3}[-=\s|+:]*")
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


def _decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    decoded = UnicodeDammit(data, [encoding] if encoding else [], user_encodings=ENCODINGS)
    text, used = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0\0\0" in text[:2000].rstrip("\0"):
        raise TableError("the file is neither text nor a workbook; save it as CSV or xlsx")
    guessed = used != encoding and not used.startswith("utf")
    note = f"The text was read as {used.title()}. If names look wrong, choose another encoding."
    return unicodedata.normalize("NFC", text).replace("\0", ""), [note] * guessed


def _split(lines: Iterator[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(lines: list[str], separator: str) -> int:
    """How well a separator makes a table of numbers out of these lines.

    `csv.Sniffer` looks only at how regular the split is, which a decimal comma fools.
    """
    rows = [
        [cell.strip() for cell in row] for row in _split(iter(lines), separator) if len(row) > 1
    ]
    numbers = [[cell for cell in row if is_number(cell)] for row in rows]
    digits = sum(character.isdigit() for row in numbers for cell in row for character in cell)
    widths = {len(row) for row, found in zip(rows, numbers, strict=True) if found}
    headed = any(len(row) in widths and not found for row, found in zip(rows, numbers, strict=True))
    # Spaces also occur within names and labels, so they win only if they do clearly better.
    return (digits + len(rows)) * (3 if separator == " " else 6 if headed else 4)


def read_text(data: bytes, encoding: str | None) -> Generator[None, None, Grid]:
    text, notes = _decode(data, encoding)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise TooLargeError(f"the file has more than {MOST_LINES:,} lines; send a part of it")
    lines = list(io.StringIO(text, newline=None))
    if max(map(len, lines), default=0) > LONGEST_LINE:
        raise TooLargeError(f"a line has over {LONGEST_LINE:,} characters; each row needs its own")
    yield

    declared = _DECLARED.fullmatch(lines[0]) if lines else None
    remarks = {}
    for index, line in enumerate(lines):
        if mark := _COMMENT.match(line):
            remarks[index + 1], lines[index] = line[mark.end() :], "\n"
        elif (declared and not index) or _RULE.fullmatch(line):
            lines[index] = "\n"
    sample = [line[:1000] for line in itertools.islice(filter(str.strip, lines), 100)]
    separator = declared[1] if declared else max(SEPARATORS, key=lambda one: _fit(sample, one))
    if separator in '"\r\n':
        raise TableError("line 1 names a separator that cannot be used")

    grid = Grid([], separator=separator, notes=notes)
    for line_number, remark in remarks.items():
        words: list[str] = next(_split(iter([remark]), separator), [])
        grid.comments.append(Row(line_number, [word.strip() for word in words]))
    reader, first_line, count = _split(iter(lines), separator, strict=True), 1, 0
    try:
        for fields in reader:
            cells: list[Cell] = list(map(str.strip, fields))
            if any(cells):
                grid.rows.append(Row(first_line, cells))
                count += len(cells)
                if len(grid.rows) % 1024 == 0:
                    expect_within_limits(len(grid.rows), len(cells), count)
                    yield
            first_line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f'line {first_line} has a quotation mark (") without its partner'
        ) from error
    if separator == " " and grid.rows:
        _keep_names_whole(grid, lines)
    return grid


def _keep_names_whole(grid: Grid, lines: list[str]) -> None:
    """In lined-up columns, a single space may be part of a name, and wider gaps divide."""
    width = len(grid.rows[len(grid.rows) // 2].cells)
    for index, row in enumerate(grid.rows):
        if len(row.cells) > width:
            wide: list[Cell] = list(re.split(r"\s{2,}|\t", lines[row.line - 1].strip()))
            if len(wide) == width:
                grid.rows[index] = Row(row.line, wide)
