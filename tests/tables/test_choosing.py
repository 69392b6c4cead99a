"""Which columns and rows are used, and what counts as a class."""

import io

import numpy as np
import openpyxl
import pytest
from odf import table

from error_surface.tables.grid import TableError, TooLargeError
from error_surface.tables.options import Limits
from error_surface.tables.read import read_table
from error_surface.work import finish
from tests.tables.saving import numbers_of, ods, read


def with_targets(targets):
    return "x,y\n" + "".join(f"{n},{target}\n" for n, target in enumerate(targets))


@pytest.mark.parametrize(
    ("targets", "options", "expected", "note"),
    [
        ([1, 1, 2, 1, 2, 2], {}, [0, 0, 1, 0, 1, 1], "2 counts as 1, and 1 as 0"),
        ([-1, 1, 1, -1], {}, [0, 1, 1, 0], "1 counts as 1, and -1 as 0"),
        ([4, 2, 2, "4.0"], {}, [1, 0, 0, 1], "4 counts as 1, and 2 as 0"),
        ([4, 2, 2, 4], {"positive": "2"}, [0, 1, 1, 0], "2 counts as 1"),
        ([4, 2, 2, 4], {"numeric_target": True}, [4, 2, 2, 4], None),
        ([2, 0], {}, [2, 0], None),
        ([0, 1, 1, 0], {}, [0, 1, 1, 0], None),
        ([0.1, 0.9, 0.9, 0.1], {}, [0.1, 0.9, 0.9, 0.1], None),
        ([1, 2, 3] * 2, {}, [1, 2, 3] * 2, "If these are classes"),
        ([1, 2, 3] * 2, {"positive": "2"}, [0, 1, 0] * 2, "2 counts as 1, and 1 and 3 as 0"),
        ([1, 2, 3], {"positive": "2"}, [0, 1, 0], "2 counts as 1"),
        ([*"AABBC"], {"positive": "A"}, [1, 1, 0, 0, 0], "B and C = 0"),
        (["cat", "cat", "car", "car", "ox"], {"positive": "cat"}, [1, 1, 0, 0, 0], "cat = 1"),
    ],
)
def test_classes_in_the_target(targets, options, expected, note):
    found = read(with_targets(targets), **options)
    assert found.targets.tolist() == expected
    assert note in found.notes[0] if note else found.notes == []


def test_a_class_that_is_not_there_is_refused():
    with pytest.raises(TableError, match="none is “4”"):
        read(with_targets([1, 2, 3] * 2), positive="4")


@pytest.mark.parametrize("others", [["setosa"], ["setosa", "versicolor"]])
def test_a_misspelling_of_the_chosen_class_does_not_count_as_another(others):
    content = with_targets(["virginica", "virginca", *others * 2, "virginica"])
    with pytest.raises(TableError, match=r"line 3.*“virginca” looks like a slip for “virginica”"):
        read(content, positive="virginica")
    assert read(content, positive="setosa").targets[1] == 0


def test_columns_with_gaps_never_cost_most_of_the_rows():
    random = np.random.default_rng(0)
    cells = random.normal(size=(300, 9)).round(2).astype(str)
    cells[:, 1:-1][random.random((300, 7)) < 0.4] = ""
    found = read("\n".join(map(",".join, [list("abcdefghy"), *cells])))
    assert len(found.targets) >= 150
    assert len(found.names) == 2
    assert sum("lacks a value" in note for note in found.notes) == 6


def test_a_cell_merged_over_rows_counts_for_each():
    book, data = openpyxl.Workbook(), io.BytesIO()
    rows = [[], ["Trial"], ["dose", "hours", "y"], [1, 1, 3], [None, 2, 4], [2, 1, 6], [None, 2, 8]]
    for row in rows:
        book.active.append([None, *row])
    for cells in "B2:D2", "B4:B5", "B6:B7", "F20:F22":
        book.active.merge_cells(cells)
    book.save(data)
    assert numbers_of(read(data.getvalue())) == [[1, 1, 3], [1, 2, 4], [2, 1, 6], [2, 2, 8]]


def spanning(value, rows, **more):
    return table.TableCell(valuetype="float", value=value, numberrowsspanned=rows, **more)


def test_merged_cells_count_in_an_ods_file_too_however_it_abbreviates():
    def covered(count=1):
        return table.CoveredTableCell(numbercolumnsrepeated=count)

    def margin():
        return table.TableCell(numbercolumnsrepeated=2)

    blank = table.TableRow(numberrowsrepeated=3)
    blank.addElement(table.TableCell(numbercolumnsrepeated=16384))
    rows = [
        blank,
        [margin(), "batch", "dose", "hours", "y"],
        [margin(), spanning(7, 2, numbercolumnsrepeated=2), 1, 3],
        [margin(), covered(2), spanning(2, 2), 4],
        [margin(), spanning(8, 1), 5, covered(), 6],
        [margin(), 9, spanning(6, 10**9), 3, 8],
        [margin(), 4, covered(), 5, 9],
    ]
    notes = [*([""] for _ in range(5)), [margin(), spanning(1, 4)]]
    found = read(ods(Notes=notes, Data=rows))
    expected = [[7, 7, 1, 3], [7, 7, 2, 4], [8, 5, 2, 6], [9, 6, 3, 8], [4, 6, 5, 9]]
    assert numbers_of(found) == expected
    assert any("merged" in note for note in found.notes)


@pytest.mark.parametrize("limits", [Limits(rows=2), Limits(inputs=1), Limits(cells=5)])
def test_limits_are_the_callers(limits):
    with pytest.raises(TooLargeError):
        finish(read_table(b"a,b,y\n1,2,3\n4,5,7\n7,8,8\n", limits=limits))


def test_gaps_are_weighed_against_the_chosen_target():
    rows = [f"{n},{n * 3 if n < 4 else ''},{n * n if n < 6 else ''}\n" for n in range(10)]
    text = "".join(["full,rare,some\n", *rows])
    for target, names, count in [(None, ["full", "rare"], 4), ("full", ["some"], 6)]:
        table = read(text, target=target)
        assert (table.names, len(table.targets)) == (names, count)


@pytest.mark.parametrize(
    ("name", "kept"),
    [("Student ID", False), ("customer_id", False), ("PassengerId", False), ("ACID", True)],
)
def test_a_first_column_of_identifiers_is_no_input(name, kept):
    table = read(f"{name},x,y\n1004,1,2\n1001,2,5\n1007,4,6\n")
    assert table.names == [name] * kept + ["x"]
