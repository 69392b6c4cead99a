"""A path as Python prints it: whole, or a step at a time from a loop."""

import codecs
import re

from error_surface.tables.grid import TableError
from error_surface.verdicts.figures import counted

_NAMED = re.compile(rb"\s*\w+ *=")
# Brackets round one number are a spreadsheet's minus sign.
_PRINTED = re.compile(rb"\s*(?!\([\d.]+\))(?:[\w.]*[\[(]\s*)+[-+]?\.?\d")
# A line of `print(step, weights)`.
_NUMBERED = re.compile(rb"^[ \t]*(\d+)[:,]?[ \t]+((?:[\w.]*\()?\[.*)", re.MULTILINE)
# What is no weight: `dtype=float32`, `grad_fn=<SubBackward0>`, `shape=(9, 2)`, or `array` itself.
_WORDING = re.compile(rb",\s*\w+=(?:\([\d, ]*\)|[^\[\](),]*)|(?<![\w.])[a-z][\w.]*(?=\()")
_TOKEN = re.compile(rb"[\[\]()]|[^\[\](),\s]+")
_BRACKETS = {b"[": 1, b"(": 1, b"]": -1, b")": -1}


def _rows(printed: bytes, width: int) -> list[list[bytes]] | None:
    """The steps are the outermost list's items, however each is nested within itself.

    None if something stands outside all brackets, as under a header such as `w(0),w(1)`.
    """
    # Each number, with the fewest brackets that were open since the one before.
    numbers: list[tuple[bytes, int]] = []
    depth = fewest = 0
    for token in _TOKEN.findall(_WORDING.sub(b"", printed)):
        if token in _BRACKETS:
            depth += _BRACKETS[token]
            fewest = min(fewest, depth)
        elif depth < 1:
            return None
        else:
            numbers.append((token, fewest))
            fewest = depth
    if depth:
        raise TableError("the brackets do not pair up; a part of the path may be missing")
    between_steps = min((open_ for _, open_ in numbers[1:]), default=0)
    rows: list[list[bytes]] = []
    for number, open_ in numbers:
        if open_ <= between_steps:
            rows.append([])
        rows[-1].append(number)
    is_only_a_start = len(rows) == len(numbers) == width
    return [[number for number, _ in numbers]] if is_only_a_start else rows


def as_table(data: bytes, width: int) -> bytes:
    """A line for each step: `width` weights, perhaps after its number. Other text is left as is."""
    text = data.removeprefix(codecs.BOM_UTF8)
    text = text[named.end() :] if (named := _NAMED.match(text)) else text
    text = _NUMBERED.sub(rb"[\1, \2]", text) if _NUMBERED.match(text) else text
    if not _PRINTED.match(text) or not (rows := _rows(text, width)):
        return data
    if b"..." in text:
        raise TableError("“...” stands for rows that were not printed; print path.tolist() instead")
    has_steps = all(len(row) == width + 1 for row in rows) and len(rows) > 1
    for n, row in enumerate(rows):
        if len(row) != width + has_steps:
            raise TableError(
                f"row {n + 1:,} has {counted(len(row), 'number')}, "
                f"and this experiment has {counted(width, 'weight')}"
            )
    return b"".join(b" ".join(row) + b"\n" for row in rows)
