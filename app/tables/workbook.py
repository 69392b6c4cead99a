"""xlsx, xls and ods workbooks, read by `unpack.py` in a process of its own."""

import contextlib
import io
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Generator
from pathlib import Path

import orjson

from app.settings import settings
from app.tables.grid import (
    MOST_CELLS,
    Grid,
    Row,
    TableError,
    TooLargeError,
    expect_within_limits,
    listed,
    quoted,
)

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A cell takes up to about this much XML.
BYTES_PER_CELL = 200
LONGEST_SECONDS = 60
TOO_LARGE = f"the workbook unpacks to far more than the limit of {settings.max_cells:,} cells"


def _expect_small_contents(data: bytes) -> None:
    """A quick look at what a zip file says that it holds. If it lies, the cap on memory holds."""
    size = 0
    unreadable = contextlib.suppress(zipfile.BadZipFile, NotImplementedError, ValueError)
    with unreadable, zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    if size > BYTES_PER_CELL * settings.max_cells + settings.max_body_bytes:
        raise TooLargeError(TOO_LARGE)


def _unpacked(data: bytes, sheet: str | None) -> Generator[None, None, bytes]:
    script, options = (
        Path(__file__).with_name("unpack.py"),
        orjson.dumps([sheet, MOST_CELLS]).decode(),
    )
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as result:
        source.write(data)
        source.seek(0)
        command = [sys.executable, "-P", str(script), options]
        with subprocess.Popen(
            command, stdin=source, stdout=result, stderr=subprocess.PIPE
        ) as child:
            try:
                deadline, complaint = time.monotonic() + LONGEST_SECONDS, None
                while complaint is None:
                    if time.monotonic() > deadline:
                        raise TooLargeError(TOO_LARGE)
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        complaint = child.communicate(timeout=0.005)[1]
                    yield
            finally:
                child.kill()
        if child.returncode < 0 or b"MemoryError" in complaint or b"capacity overflow" in complaint:
            raise TooLargeError(TOO_LARGE)
        if child.returncode:
            raise TableError(
                "the workbook is damaged; open it and save it again, or save it as CSV"
            )
        result.seek(0)
        return result.read()


def read_workbook(data: bytes, sheet: str | None) -> Generator[None, None, Grid]:
    _expect_small_contents(data)
    found = orjson.loads((yield from _unpacked(data, sheet)))
    if "fault" in found:
        raise TableError(found["fault"])
    if "size" in found:
        height, width = found["size"]
        expect_within_limits(height, width, height * width)
    names = found["sheets"]
    if "sheet" not in found:
        known = listed([quoted(name) for name in names]) if names else "no sheets"
        raise TableError(
            f"there is no sheet {quoted(sheet or '')}; the workbook has {known}", "sheet"
        )
    grid = Grid([Row(*row) for row in found["rows"]], "row", sheets=names, sheet=found["sheet"])
    if len(names) > 1:
        others = listed([quoted(name) for name in names if name != grid.sheet])
        grid.notes.append(f"Read the sheet {quoted(found['sheet'])}, and left out {others}.")
    return grid
