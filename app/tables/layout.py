"""Finding the table in a file: its header and its body, among titles, units, totals and gaps."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass

from app.tables.grid import Cell, Grid, Row, TableError, expect_within_limits
from app.tables.numbers import is_missing, is_number

# The header is looked for this far down, and a column's kind judged from about as many rows.
SAMPLE = 200

_UNIT = re.compile(
    r"[(\[].*[)\]]|in \S+|[-%€$£]|°[CF]?|[kcmµn]?(?:m[²³23]?|g|s|l|L|V|A|W|N|Pa|Hz|J)"
    r"(?:/\w+[²³]?)?|t(?:/ha)?|ha|h|min|K|units?|years?|days?"
)
_TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|somme|suma|totale|totaal):?", re.I
)
_STATISTIC = re.compile(
    r"(?:mean|average|avg|median|variance|mittelwert|moyenne"
    r"|st(?:d|andard)?\.? ?dev(?:iation)?)\.?:?",
    re.I,
)
# These could be a row's own label, so they count only beside one of those above.
_PERHAPS_STATISTIC = re.compile(r"(?:min(?:imum)?|max(?:imum)?|count|n|sd|std|sem?)\.?:?", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")
_SLIP = re.compile(r"[-−+]?[\d.,]+\w?[\d.,]*")


@dataclass
class Layout:
    header: list[str] | None
    header_line: int
    """0 when there is none."""
    body: list[Row]
    """All of the same width."""


def _text(cell: Cell) -> str:
    return " ".join(cell.split())[:190] if isinstance(cell, str) else f"{cell:.15g}"


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row.cells if cell != ""]


def _is_nearly_number(cell: Cell) -> bool:
    return is_number(cell) or bool(_SLIP.fullmatch(_text(cell)))


def _numeric_columns(rows: list[Row]) -> list[int]:
    """Columns that mostly hold numbers, judged from rows as wide as most rows with numbers."""
    sample = [row for row in rows[:: max(1, len(rows) // SAMPLE)] if any(map(is_number, row.cells))]
    if not sample:
        return []
    sizes = Counter(len(_filled(row)) for row in sample)
    usual = max(sizes, key=lambda size: size * sizes[size])
    sample = [row for row in sample if len(_filled(row)) >= usual]
    counts = Counter(i for row in sample for i, cell in enumerate(row.cells) if is_number(cell))
    return sorted(i for i, count in counts.items() if 2 * count >= len(sample))


def _looks_like_names(row: Row, numeric: list[int]) -> bool:
    """Words above the numbers. A slip in a number, such as 18.o, is not a word; a year may be."""
    cells = [_text(row.cells[i]) for i in numeric if i < len(row.cells) and row.cells[i] != ""]
    words = [cell for cell in cells if not _is_nearly_number(cell)]
    others = [cell for cell in cells if cell not in words]
    return not all(map(is_missing, words)) and all(map(_YEAR.fullmatch, others))


def _names_years(rows: list[Row], numeric: list[int]) -> bool:
    """2019, 2020, 2021 in even steps, above numbers that are mostly no years."""
    first, *below = ([_text(row.cells[i]) for i in numeric if i < len(row.cells)] for row in rows)
    if len(first) < 2 or not all(map(_YEAR.fullmatch, first)):
        return False
    steps = {int(b) - int(a) for a, b in itertools.pairwise(first)}
    cells = [cell for row in below for cell in row]
    years = sum(bool(_YEAR.fullmatch(cell)) for cell in cells)
    return len(steps) == 1 and 0 < abs(min(steps)) <= 10 and 4 * years < len(cells)


def _is_numbered_header(rows: list[Row]) -> bool:
    """0, 1, 2, …: what pandas writes above columns that have no names."""
    first = [_text(cell) for cell in rows[0].cells]
    counted = first[first[0] == "" :]
    if len(counted) < 2 or counted != list(map(str, range(len(counted)))):
        return False
    return first[0] == "" or all(
        not _text(cell).isdigit() for row in rows[1:3] for cell in row.cells[1:]
    )


def _find_header(rows: list[Row], numeric: list[int]) -> int | None:
    if not numeric or _is_numbered_header(rows):
        return next((i for i, row in enumerate(rows) if len(_filled(row)) > 1), 0)
    candidates: list[int] = []
    for index, row in enumerate(rows[:SAMPLE]):
        if len(row.cells) > numeric[-1] and all(is_number(row.cells[i]) for i in numeric):
            if _names_years(rows[index : index + SAMPLE], numeric) and not candidates:
                return index
            break
        # Right above the numbers, even too few names are a header: then the rows are too long.
        touching = any(after.line == row.line + 1 for after in rows[index + 1 : index + 2])
        least = min(2, len(numeric)) if touching else (len(numeric) + 3) // 2
        if len(_filled(row)) >= min(least, len(numeric)) and _looks_like_names(row, numeric):
            candidates.append(index)

    def merit(index: int) -> tuple[bool, int, int]:
        names = [_text(cell) for cell in _filled(rows[index])]
        units = index - 1 in candidates and 2 * sum(bool(_UNIT.fullmatch(n)) for n in names) > len(
            names
        )
        return not units, len(set(names)), index

    return max(candidates, key=merit, default=None)


def _is_remark(row: Row) -> bool:
    """A line of words on its own, such as a source below the table."""
    first = row.cells[0] if row.cells[0] != "" else _filled(row)[0]
    if len(_filled(row)) > 1 or is_number(first) or is_missing(first):
        return False
    # "4 6" is a row with the wrong separator.
    return not all(map(is_number, re.split(r"[\s;|,]+", str(first))))


def _summary_lines(rows: list[Row]) -> set[int]:
    """Totals near the end, and the statistics that close a table. "average" can also be a class."""
    labels = {row.line: _text(_filled(row)[0]) for row in rows[-SAMPLE:] if not _is_remark(row)}
    times = Counter(labels.values())
    totals = {line for line, label in list(labels.items())[-8:] if _TOTAL.fullmatch(label)}
    closing, sure = set(), False
    for line, label in reversed(labels.items()):
        if line in totals or (times[label] == 1 and _STATISTIC.fullmatch(label)):
            sure = True
        elif times[label] > 1 or not _PERHAPS_STATISTIC.fullmatch(label):
            break
        closing.add(line)
    return totals | closing if sure else totals


def _sift(grid: Grid, rows: list[Row], header: Row | None, numeric: list[int]) -> list[Row]:
    """Leave out what is in the table's place but is no row of it."""
    body: list[Row] = []
    left: dict[str, list[int]] = {}
    summaries = _summary_lines(rows)
    for row in rows:
        cells, reason = row.cells, None
        if header and cells == header.cells:
            reason = "repeating the header"
        elif (
            numeric
            and not body
            and not any(map(is_number, cells))
            and not all(map(is_missing, cells))
        ):
            reason = "between the header and the numbers"
        elif row.line in summaries:
            reason = "summing up the others"
        elif (len(cells) < 2 or "" in cells[:2] or grid.separator == " ") and _stands_apart(
            grid, row
        ):
            reason = "holding only a remark"
        if reason:
            left.setdefault(reason, []).append(row.line)
        else:
            body.append(row)
    grid.notes += [f"Left out {grid.places(lines)}, {reason}." for reason, lines in left.items()]
    return body


def _stands_apart(grid: Grid, row: Row) -> bool:
    if grid.separator == " ":
        return not any(map(is_number, row.cells[:2])) and len(row.cells) != len(
            grid.rows[len(grid.rows) // 2].cells
        )
    return _is_remark(row)


def _even_out(
    grid: Grid, header: list[str] | None, body: list[Row]
) -> tuple[list[str] | None, list[Row]]:
    """Make all rows as wide as the header, refusing those whose cells may have slipped."""
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    if header and len(header) == usual - 1 and all(row.cells[-1] != "" for row in body[:SAMPLE]):
        firsts = [_text(row.cells[0]) for row in body]
        counting = (
            firsts[1:] == [str(n + int(firsts[0])) for n in range(1, len(firsts))]
            if firsts[0] in ("0", "1")
            else False
        )
        if len(body) > 1 and (counting or not any(map(is_number, firsts))):
            header = ["", *header]  # R and pandas leave the index out of the header.
    if header and grid.separator == " " and len(header) != usual:
        grid.notes.append(
            "The header's names could not be told apart, since spaces also separate the columns."
        )
        header = None
    width = len(header) if header else usual
    for row in body:
        count = len(row.cells)
        if count == width:
            continue
        if any(cell != "" for cell in row.cells[width:]) or (
            count < width and grid.separator == " "
        ):
            hint = " If commas are decimal marks here, separate the columns with semicolons." * (
                grid.separator == "," and count > width
            )
            raise TableError(
                f"{grid.place} {row.line} has {count} cells, where {width} are expected.{hint}"
            )
        row.cells[:] = [*row.cells, *[""] * (width - count)][:width]
    return header, body


def find_layout(grid: Grid, header_line: int | None) -> Layout:
    """Adds to the grid's notes. `header_line` overrules the search; 0 means that there is none."""
    rows, comments = grid.rows, list(grid.comments)
    if not rows:
        raise TableError("the file is empty")
    expect_within_limits(
        len(rows), max(len(row.cells) for row in rows), sum(len(row.cells) for row in rows)
    )
    numeric = _numeric_columns(rows)

    header = None
    if header_line:
        header = next((row for row in [*rows, *comments] if row.line == header_line), None)
        if header is None:
            raise TableError(f"{grid.place} {header_line} is empty, so it is no header", "header")
    elif header_line is None and (index := _find_header(rows, numeric)) is not None:
        header = rows[index]
    if header:
        first = sum(row.line <= header.line for row in rows)
    else:
        enough = (
            i
            for i, row in enumerate(rows)
            if 2 * sum(map(is_number, row.cells)) > len(numeric)
            or all(is_number(c) or is_missing(c) for c in row.cells)
            or (len(row.cells) >= len(numeric) > 1 and all(map(_is_nearly_number, row.cells)))
        )
        first = next(enough, 0)
        above = [row for row in comments if row.line < rows[first].line]
        if (
            header_line is None
            and above
            and len(above[-1].cells) == len(rows[first].cells)
            and _looks_like_names(above[-1], numeric)
        ):
            header = above[-1]  # as numpy.savetxt writes it

    if titles := [row.line for row in rows[:first] if row is not header]:
        grid.notes.append(f"Left out {grid.places(titles)}, above the table.")
    if remarks := [row.line for row in comments if row is not header]:
        grid.notes.append(
            f"Left out the comment{'s' * (len(remarks) > 1)} on {grid.places(remarks)}."
        )
    body = _sift(grid, rows[first:], header, numeric)
    if not body:
        raise TableError("the file has no rows of data: it needs two or more columns, with numbers")
    names, body = _even_out(grid, [_text(cell) for cell in header.cells] if header else None, body)
    return Layout(names, header.line if header else 0, body)
