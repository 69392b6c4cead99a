"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Iterator

from app.engine import Run
from app.schemas.problem import Problem

# Excel reads a CSV file as UTF-8 only if it starts with this mark.
BYTE_ORDER_MARK = "\ufeff".encode()


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode()


def weight_names(problem: Problem, count: int) -> list[str]:
    inputs = count - problem.bias
    return (problem.names or [f"w{i + 1}" for i in range(inputs)]) + ["bias"] * problem.bias


def steps_as_csv(problem: Problem, run: Run) -> Iterator[bytes]:
    landscape = run.landscape
    tested = ["test_loss"] * bool(len(landscape.test_rows))
    header = as_csv([["step", *weight_names(problem, len(landscape.held)), "loss", *tested]])
    yield header if header.isascii() else BYTE_ORDER_MARK + header
    for chunk in run:
        columns = [chunk.step, *chunk.weights.T, chunk.loss, chunk.test_loss]
        yield as_csv(zip(*(c.tolist() for c in columns if c is not None), strict=True))
