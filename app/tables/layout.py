"""Finding the table in a file: its header and its body, among titles, units, totals and gaps."""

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
_SUMMARY = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum|mean|average|summe|gesamt|mittelwert"
    r"|somme|moyenne|suma|totale|totaal):?",
    re.IGNORECASE,
)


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
    words = [
        cell
        for cell in cells
        if not is_number(cell) and not re.fullmatch(r"[-−+]?[\d.,]+\w?[\d.,]*", cell)
    ]
    others = [cell for cell in cells if cell not in words]
    return not all(map(is_missing, words)) and all(
        re.fullmatch(r"(?:19|20)\d\d", c) for c in others
    )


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
    candidates = []
    for index, row in enumerate(rows[:SAMPLE]):
        if len(row.cells) > numeric[-1] and all(is_number(row.cells[i]) for i in numeric):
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
    return len(_filled(row)) == 1 and not is_number(first) and not is_missing(first)


def _sift(grid: Grid, rows: list[Row], header: Row | None, numeric: list[int]) -> list[Row]:
    """Leave out what is in the table's place but is no row of it."""
    body: list[Row] = []
    left: dict[str, list[int]] = {}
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
        elif (
            isinstance(cells[0], str)
            and _SUMMARY.fullmatch(cells[0])
            and len(rows) - len(body) < 8 + sum(map(len, left.values()))
        ):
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
