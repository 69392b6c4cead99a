"""Delimited text: CSV, TSV, and columns lined up with spaces."""

import codecs
import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Generator, Iterator
from typing import Any

from bs4.dammit import UnicodeDammit

from error_surface.tables.grid import (
    Cell,
    Grid,
    Row,
    TableError,
    TooLargeError,
    expect_within_limits,
)
from error_surface.tables.layout import COMPARED
from error_surface.tables.numbers import is_number
from error_surface.tables.options import Limits, Options

# Tried in this order, after a byte-order mark. The last fits any bytes, which keeps the library
# from a statistical guess: that depends on what else is installed, and tables have few letters.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
SEPARATORS = "\t;|, "
# A sheet's worth of lines, empty ones included, and the longest that any can reasonably be.
MOST_LINES, LONGEST_LINE = 1_100_000, 100_000

_COMMENT = re.compile(r"\s*(?:#+(?![\d,;\t|]|\.\d|[A-Z/0]+[!?]|N/A)|//|%(?= )|```\w*\s*$)\s*")
# A mark with no space after it may also begin a cell: `#ff0000`, `#tag`, `//host/file`.
_JOINED_MARK = re.compile(r"\s*(?:#+|//)[^\s#/]")
_RULE = re.compile(r"[\s|+:]*[-=]{3}[-=\s|+:]*")
# Among zero bytes, these are halves of UTF-16's letters.
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


def _not_in(encoding: str) -> TableError:
    return TableError(f"the file is not {encoding} text; choose another encoding", "encoding")


def _with_byte_order(encoding: str, data: bytes) -> str:
    """Python takes UTF-16 without a mark as the machine's own. A digit's zero byte shows which."""
    if codecs.lookup(encoding).name != "utf-16" or data.startswith(codecs.BOM_UTF16_LE):
        return encoding
    return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else encoding


def _decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    if encoding:
        try:
            return data.decode(_with_byte_order(encoding, data)), []
        except (LookupError, ValueError):
            raise _not_in(encoding) from None
    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    text, used = decoded.unicode_markup or "", decoded.original_encoding
    if "\0\0\0" in text[:2000].rstrip("\0"):
        raise TableError("the file is neither text nor a workbook; save it as CSV or xlsx")
    if used == ENCODINGS[-1] or ("\0" in text and _CONTROL.search(text)):
        raise TableError("the text is not UTF-8 or Western; choose its encoding", "encoding")
    note = "The text was read as Windows-1252. If names look wrong, choose another encoding."
    return text, [note] * (used == ENCODINGS[1])


def _split(lines: Iterator[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(lines: list[str], separator: str) -> int:
    """How well a separator makes a table of numbers out of these lines.

    `csv.Sniffer` looks only at how regular the split is, which a decimal comma fools.
    """
    split = _split((line[:1000] for line in lines), separator)
    rows = [[cell.strip() for cell in row] for row in split if len(row) > 1]
    numbers = [[cell for cell in row if is_number(cell)] for row in rows]
    digits = sum(character.isdigit() for row in numbers for cell in row for character in cell)
    widths = {len(row) for row, found in zip(rows, numbers, strict=True) if found}
    headed = any(len(row) in widths and not found for row, found in zip(rows, numbers, strict=True))
    # Spaces also occur within names and labels, so they win only if they do clearly better.
    return (digits + len(rows)) * (3 if separator == " " else 6 if headed else 4)


def _sample(lines: list[str]) -> list[str]:
    """The first lines that may be rows, from the first that is surely no comment."""
    filled = (line for line in lines if line.strip() and not _RULE.fullmatch(line))
    possible = (line for line in filled if _JOINED_MARK.match(line) or not _COMMENT.match(line))
    whole, rest = itertools.tee(possible)
    from_unmarked = itertools.dropwhile(_COMMENT.match, rest)
    return list(itertools.islice(from_unmarked, 100)) or list(itertools.islice(whole, 100))


def _shape(line: str, separator: str) -> tuple[int, bool, bool]:
    """How many cells a line has, whether the first is a number, and whether any is."""
    cells = next(_split(iter([line]), separator))
    numbers = [is_number(cell.strip()) for cell in cells[:COMPARED]]
    return len(cells), any(numbers[:1]), any(numbers)


def _records(lines: list[str], sample: list[str], grid: Grid, separator: str) -> Iterator[Row]:
    """Rows of cells. A line is a comment or a rule only where no quoted cell runs on into it."""
    pending: list[str] = []
    first_line = 0
    shapes = [_shape(line, separator) for line in sample]
    usual = max(shapes, key=lambda shape: (shapes.count(shape), shape[2]), default=None)

    def is_row(line: str) -> bool:
        """Whether a marked line is shaped like the rows, and does not stand above their header."""
        if not (usual and usual[0] > 1 and _JOINED_MARK.match(line)):
            return False
        return (first_line > 0 or shapes[0] == usual) and _shape(line, separator) == usual

    def feed() -> Iterator[str]:
        nonlocal first_line
        for number, line in enumerate([*lines, "\n"], 1):
            if not pending and (mark := _COMMENT.match(line)) and not is_row(line):
                words: list[str] = next(_split(iter([line[mark.end() :]]), separator), [])
                grid.comments.append(Row(number, [word.strip() for word in words]))
            elif pending or not _RULE.fullmatch(line):
                first_line = first_line if pending else number
                pending.append(line)
                yield line

    try:
        for fields in _split(feed(), separator):
            if len(pending) > 1:  # A stray quotation mark would swallow rows, so here be strict.
                tidy = (re.sub(r'" +(?=[,;\t|]|$)', '"', line) for line in pending)
                list(_split(tidy, separator, strict=True))
            pending.clear()
            yield Row(first_line, list(map(str.strip, fields)))
    except csv.Error:
        raise TableError(
            f'line {first_line} has a quotation mark (") without its partner'
        ) from None


def read_text(data: bytes, options: Options, limits: Limits) -> Generator[None, None, Grid]:
    text, notes = _decode(data, options.encoding)
    text = unicodedata.normalize("NFC", text).replace("\0", "").removeprefix("\ufeff")
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise TooLargeError(f"the file has more than {MOST_LINES:,} lines; send a part of it")
    lines = list(io.StringIO(text, newline=None))
    if max(map(len, lines), default=0) > LONGEST_LINE:
        raise TooLargeError(f"a line has over {LONGEST_LINE:,} characters; each row needs its own")
    yield

    if declared := _DECLARED.fullmatch(lines[0]) if lines else None:
        lines[0] = "\n"
    sample = _sample(lines)
    separator = declared[1] if declared else max(SEPARATORS, key=lambda one: _fit(sample, one))
    if separator in '"\r\n':
        raise TableError("line 1 names a separator that cannot be used")

    grid, count = Grid([], separator=separator, notes=notes), 0
    for row in _records(lines, sample, grid, separator):
        if any(row.cells):
            grid.rows.append(row)
            count += len(row.cells)
            if len(grid.rows) % 1024 == 0:
                expect_within_limits(limits, len(grid.rows), len(row.cells), count)
                yield
    widest = max((len(row.cells) for row in grid.rows), default=0)
    expect_within_limits(limits, len(grid.rows), widest, count)
    if grid.rows and "\n" not in lines[0] and not all(map(is_number, grid.rows[0].cells)):
        if options.encoding and re.search(rb"[\r\n]", data):
            raise _not_in(options.encoding)
        raise TableError(
            "the text is one line, and each row needs its own. With curl, use --data-binary: "
            "-d takes the line breaks out"
        )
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
