import contextlib
import datetime
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from error_surface.tables.grid import TableError
from tests.tables.saving import NAMES, ROWS, numbers_of, ods, read, saved, xls, xlsx

HEADER = "Größe,Temp °C,Yield\n"
BODY = "1.5,20.25,0.1\n2.0,-3.5,0.4\n1250.75,18.0,0.9\n0.004,7.125,0.65\n"
CLEAN = HEADER + BODY
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def with_column(name, cells, content=CLEAN):
    return "".join(
        f"{cell},{line}\n" for cell, line in zip([name, *cells], content.splitlines(), strict=True)
    )


def beside(name, cells):
    return "".join(
        f"{line},{cell}\n" for cell, line in zip([name, *cells], CLEAN.splitlines(), strict=True)
    )


FORMS = {
    "clean": (CLEAN, None),
    "Excel, German": (GERMAN.replace("\n", "\r\n").encode("cp1252"), "Windows-1252"),
    "Excel, Unicode text": (CLEAN.replace(",", "\t").encode("utf-16"), None),
    "Excel, UTF-8": (CLEAN.encode("utf-8-sig"), None),
    "separator named": ("sep=;\n" + GERMAN, None),
    "typed": (
        HEADER + '1.5, 20.25, 0.1\n2.0, −3.5, 0.4\n"1,250.75", 18.0, 0.9\n4E-03, 7.125, 0.65',
        None,
    ),
    "title and gaps": (
        "Greenhouse trial, spring,\n,,\n" + CLEAN.replace("0.4\n", "0.4\n\n") + ",,\n",
        "line 1",
    ),
    "export details": ("Rows,4\nExported,2024-05-01\n\n" + CLEAN, "lines 1 and 2"),
    "pandas index": (with_column("", range(4)), "numbers the rows"),
    "R row names": (HEADER + with_column("", range(1, 5)).partition("\n")[2], "numbers the rows"),
    "labels": (with_column("Plot", ["north", "south", "east", "far west"]), "“Plot”"),
    "incomplete row": (CLEAN + "3.0,,0.5\n", "line 6"),
    "incomplete first row": (HEADER + "3.0,n/a,0.5\n" + BODY, "line 2"),
    "units": (HEADER + "cm,°C,kg\n" + BODY, "line 2"),
    "group names": ("Inputs,,Output\n" + CLEAN, "line 1"),
    "totals": (CLEAN + "Total,41.875,2.05\n", "line 6"),
    "statistics": (
        CLEAN + "Max,20.25,0.9\nAverage,10.5,0.51\nStd dev,9.4,0.3\n",
        "lines 6, 7 and 8",
    ),
    "units in cells": (
        HEADER
        + "1.5 m,20.25 °C,0.1\n2.0 m,-3.5 °C,0.4\n1250.75 m,18 °C,0.9\n0.004 m,7.125 °C,0.65",
        "unit °C",
    ),
    "remarks beside": (
        CLEAN.replace("Yield", "Yield,Remark").replace("0.4", "0.4,check"),
        "mostly empty",
    ),
    "one remark throughout": (CLEAN.replace("\n", ",checked\n"), "one value only"),
    "source below": (CLEAN + "\nSource: our own measurements\n", "line 7"),
    "two files joined": (CLEAN.replace("0.4\n", "0.4\n" + HEADER), "repeating"),
    "numpy.savetxt": ("# " + CLEAN, None),
    "lined up": ("Größe   Temp °C   Yield\n" + BODY.replace(",", "   "), None),
    "Markdown": (
        "```\n|"
        + (HEADER + "---,---,---\n" + BODY).replace(",", " | ").replace("\n", " |\n|")
        + "\n```",
        None,
    ),
    "xlsx": (xlsx(Notes=[["Read me"]], Data=[["A title"], [], NAMES, *ROWS]), "“Notes”"),
    "summary first": (
        xlsx(Summary=[["", *NAMES], ["Mean", 3, 2, 1], ["Min", 0, 0, 0]], Data=[NAMES, *ROWS]),
        "“Summary”",
    ),
    "names last": (beside("Plot", ["north", "south", "east", "west"]), "“Plot”"),
    "dates last": (beside("Day", ["1.5.2024", "2.5.2024", "3.5.2024", "1.5.2024"]), "dates"),
    "sparse column": (with_column("Rare", ["", "7", "NA", ""]), "3 of 4 rows"),
    "awkward quotes": (
        with_column("Remark", ['"one\n# two\n---\nthree"', '"plain" ', '5" nail', '"big" one']),
        "“Remark”",
    ),
    "quote within a tabbed cell": (
        with_column("Remark", ['"big" one', "a", "b", "c"]).replace(",", "\t"),
        "“Remark”",
    ),
    "xls": (xls(Data=[NAMES, *ROWS]), None),
    "ods": (ods(Data=[NAMES, *([str(cell) for cell in row] for row in ROWS)]), None),
}


@pytest.mark.parametrize(("content", "note"), FORMS.values(), ids=FORMS)
def test_each_form_gives_the_clean_table(content, note):
    found = read(content)
    assert [*found.names, found.target] == NAMES
    assert numbers_of(found) == ROWS
    assert note is None or note in " ".join(found.notes)


@pytest.mark.parametrize(
    "content", [CLEAN, "a,b\n65.403,1.5\n12.250,2\n", "a;b\n1,606;1,5\n2,179;2\n"]
)
def test_a_clean_file_needs_no_notes(content):
    assert read(content).notes == []


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("headed", [True, False])
@pytest.mark.parametrize(
    "labels",
    [
        ["#ff0000", "#00ff00", "#abc", "#C0FFEE"],
        ["#ff0000", "blue", "green", "#fff"],
        ["red", "blue", "//host/a", "##tag"],
    ],
)
def test_a_cell_may_begin_like_a_comment(labels, headed, separator):
    lines = with_column("Label", labels).replace("Temp °C", "Temp").splitlines(keepends=True)
    remarks = ["#run,1,2,3\n"] * headed + ["#by hand\n"], ["# pink,1,2,3\n", "#checked\n"]
    text = "".join([*remarks[0], *lines[not headed : 3], *remarks[1], *lines[3:]])
    assert numbers_of(read(text.replace(",", separator))) == ROWS


@pytest.mark.parametrize("above", ["#x,y,z\n", "#rate,100,2\n" * 9 + HEADER, "#rate,100,2\n"])
def test_a_mark_before_a_column_of_numbers_is_a_comment(above):
    assert numbers_of(read(above + BODY + "#end,1,2\n")) == ROWS


def test_without_a_header_names_are_made_up():
    found = read(BODY.replace(",", "   "))
    assert (found.names, numbers_of(found)) == (["x1", "x2"], ROWS)


def test_seeded_combinations_of_forms(request):
    for seed in range(request.config.option.files):
        chance = random.Random(seed)
        extra = [
            [
                round(chance.uniform(-1, 1) * 10 ** chance.randint(0, 6), chance.randint(0, 4))
                + 0.0
                for _ in NAMES
            ]
            for _ in range(chance.randint(0, 9))
        ]
        rows = chance.sample(ROWS + extra, len(ROWS + extra))
        data, headed = saved(chance, NAMES, rows)
        try:
            found = read(data)
        except TableError as error:
            pytest.fail(f"seed {seed}: {error}")
        assert numbers_of(found) == rows, seed
        assert found.names == (NAMES[:2] if headed else ["x1", "x2"]), seed


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("18.0", "18.o"), ["line 4", "Temp °C", "18.o"]),
        (CLEAN.replace("20.25", "2o.25"), ["line 2", "Temp °C", "2o.25"]),
        (BODY.replace("20.25", "2o.25"), ["line 1", "x2", "2o.25"]),
        (BODY.replace("1.5", "one"), ["line 1", "x1", "one"]),
        ("1.5,2.o\n2,4\n3,7\n4,8\n", ["line 1", "2.o"]),
        ("x,y\n1,2\n2,4\n3,5\n4 6\n", ["line 5", "4 6"]),
        ("h,y\n170 cm,1\n1.8 m,2\n160 cm,3\n", ["line 3", "unit"]),
        ("h,y\n170 cm,1\n1.8,2\n160 cm,3\n", ["line 3", "unit"]),
        (CLEAN.replace("18.0", "18.0l"), ["line 4", "18.0l"]),
        (CLEAN.replace("18.0", "inf"), ["line 4", "inf"]),
        (CLEAN.replace("18.0", "1e999"), ["line 4", "1e999"]),
        (CLEAN.replace("18.0", "1_8"), ["line 4", "1_8"]),
        (CLEAN.replace("18.0", "18,0"), ["line 4", "4 cells"]),
        (CLEAN.replace(".", ","), ["line 2", "semicolons"]),
        (CLEAN.replace("18.0", '"18.0'), ["line 4", "quotation mark"]),
        (CLEAN.replace("0.9", "90%"), ["line 4", "unit"]),
        (GERMAN.replace("18,0", "18.5"), ["line 4", "decimal mark"]),
        ("a;b\n1,250;1\n2,500;2\n", ["line 2", "1250 or 1.25"]),
        ("a\tb\n1.250\t1\n2.500\t2\n", ["line 2", "1.25 or 1250"]),
        ("a,b\n$1,1\n$2,2\n€3,4\n", ["line 4", "unit"]),
        ("1 2 3\n4 5\n6 7 8\n", ["line 2", "2 cells"]),
        ("a,b,y\n" + "yes,1,2\nno,2,3\n" * 2 + "yse,4,5\n", ["line 6", "yse", "yes"]),
        ("a,kind\n1,oak\n2,elm\n3,ash\n", ["3 classes", "oak"]),
        (xlsx(Data=[NAMES, *ROWS, [1, datetime.date(2024, 5, 1), 2]]), ["row 6", "2024-05-01"]),
        (xlsx(Data=[NAMES, *ROWS, [1, "#DIV/0!", 2]]), ["row 6", "#DIV/0!"]),
        (xlsx(Data=[NAMES, *ROWS])[:-200], ["damaged"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", ["neither text"]),
        ("v;m\n2,179;5,88\n0,977;2,61\n1.389;3,76\n", ["line 4", "1.389 or 1389"]),
        ("v\tm\n1.512\t5.8\n2,534\t2.6\n0.75\t3.7\n", ["line 3", "2534 or 2.534"]),
        ("v;m\n2,179;5\n1,606;2\n1.38;3\n", ["line 4", "1.38"]),
        (GERMAN.replace("7,125", "7.125"), ["line 5", "7.125"]),
        *(
            (f"hours,passed\n{typo},no\n7.4,yes\n4.9,yes\n2.9,no\n", ["line 2", "hours", typo])
            for typo in ("1o", "O.5", "ten")
        ),
        ("O.5,no\n7.4,yes\n4.9,yes\n2.9,no\n", ["line 1", "O.5"]),
        ("1,5\n2,75\n3\n4,25\n", ["line 1", "“1,5” could be one number"]),
        ("2019,O.5\n2020,1.5\n2021,2\n", ["line 1", "O.5"]),
        ("1,05\n2,70\n", ["line 1", "one number"]),
        ('x,r,y\n1,"a,2\n2,"b",3\n3,c,5\n', ["line 2", "quotation mark"]),
        ('x,y\n1,2\n3,"4', ["line 3", "quotation mark"]),
        ("day,sales\n2024-01-01,10\n2024-01-02,12\n2024-01-03,15\n", ["“day” holds dates"]),
        (xlsx(A=[["a", "b", "y"], [1, 2, "=A2+B2"], [3, 5, "=A3+B3"]]), ["“y”", "formulas"]),
        (HEADER, ["no rows"]),
        ("y\n1\n2\n", ["needs a column"]),
        ("", ["empty"]),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, list) else "",
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(content, words):
    with pytest.raises(TableError) as refusal:
        read(content)
    assert all(word in str(refusal.value) for word in words), refusal.value


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("a;b\n1,250;1\n2,500;2\n", {"decimal": "comma"}, [[1.25, 1], [2.5, 2]]),
        ("a;b\n1,250;1\n2,500;2\n", {"decimal": "point"}, [[1250, 1], [2500, 2]]),
        ("a;b\n1.250;1,5\n2.500;2\n", {}, [[1250, 1.5], [2500, 2]]),
        ("a,b\n1.250,1\n2.500,2\n", {}, [[1.25, 1], [2.5, 2]]),
        ('a,b\n980.5,1\n"1,250",2\n700.25,3\n', {}, [[980.5, 1], [1250, 2], [700.25, 3]]),
        ("a;b\n0,5;1\n1.250;2\n", {"decimal": "comma"}, [[0.5, 1], [1250, 2]]),
        ("1,5\n2,75\n", {"decimal": "point"}, [[1, 5], [2, 75]]),
        ("length,spam\n1,spam\n2,ham\n", {}, [[1, 1], [2, 0]]),
        ("x,y\n1,y\n2,n\n", {}, [[1, 1], [2, 0]]),
        ("smoker,ill\nyes,ill\nno,well\n", {}, [[1, 0], [0, 1]]),
        ("yes,ill\nno,well\nyes,well\nno,ill\n", {}, [[1, 0], [0, 1], [1, 1], [0, 0]]),
        ("a=b,y\n<=50K,1\n>50K,2\n", {"classes": ["a=b=<=50K"]}, [[1, 1], [0, 2]]),
        ("a,b,y\n1,,2\n2,,3\n3,7,5\n", {"inputs": ["a", "b"]}, [[3, 7, 5]]),
        ("a,y\n,2\n,3\n3,5\n", {}, [[3, 5]]),
        ("a,b,y\n1,2,\n2,,\n4,,\n3,7,5\n", {}, [[3, 7, 5]]),
        ("a,b,y\n1,2,\n3,7,\n", {"target": "b"}, [[1, 2], [3, 7]]),
        (
            "a,b,y\n1,2,oak\n2,3,elm\n3,5,ash\n",
            {"positive": "elm"},
            [[1, 2, 0], [2, 3, 1], [3, 5, 0]],
        ),
        ("100,200\n300,400\n", {}, [[100, 200], [300, 400]]),
        ("100 200\n300 400\n", {}, [[100, 200], [300, 400]]),
        ("0,1\n1,3\n2,5\n", {}, [[0, 1], [1, 3], [2, 5]]),
        ("0,1\n0.5,3.5\n2.5,5.5\n", {"header": 0}, [[0, 1], [0.5, 3.5], [2.5, 5.5]]),
        (",0,1\n0,5,3\n1,7,4\n", {}, [[5, 3], [7, 4]]),
        ("town,2019,2020\nA,1,2\nB,3,4\nC,5,6\n", {}, [[1, 2], [3, 4], [5, 6]]),
        ("1990,1991\n1970,2001\n2004,2010\n", {}, [[1990, 1991], [1970, 2001], [2004, 2010]]),
        (
            "grade,a,b\naverage,1,2\ngood,3,4\npoor,0,1\naverage,5,7\n",
            {},
            [[1, 2], [3, 4], [0, 1], [5, 7]],
        ),
        ("who,a,b\nAnn,1,2\nBo,3,4\nMax,5,7\n", {}, [[1, 2], [3, 4], [5, 7]]),
        ("T1,2019\n1,2\n3,4\n", {}, [[1, 2], [3, 4]]),
        ("Sample rate,100,Hz\n\n1.5,2\n3,4\n5,6\n", {}, [[1.5, 2], [3, 4], [5, 6]]),
        ("1,3\n2,5\n4,9\n5,11\n", {}, [[1, 3], [2, 5], [4, 9], [5, 11]]),
        ("size,2019\n1,2\n3,4\n", {}, [[1, 2], [3, 4]]),
        ("Plot 1,5,6\nPlot 2,7,8\nPlot 3,9,1\n", {}, [[5, 6], [7, 8], [9, 1]]),
        ("a,b\n1,no\n2,No\n3,yes\n4,YES\n", {}, [[1, 0], [2, 0], [3, 1], [4, 1]]),
        ("a,b\n1,spam\n2,not spam\n", {}, [[1, 1], [2, 0]]),
        ("a,b\nm,TRUE\nf,FALSE\nf,TRUE\n", {}, [[1, 1], [0, 0], [0, 1]]),
        ("a,b\n1,oak\n2,elm\n3,ash\n", {"positive": "Elm"}, [[1, 0], [2, 1], [3, 0]]),
        ("a,b\noak,1\nelm,2\nash,3\n", {"classes": ["a=ash"]}, [[0, 1], [0, 2], [1, 3]]),
        ("a,b,c\n1,x7,2\n3,4,5\n", {"inputs": ["c"], "target": "A"}, [[2, 1], [5, 3]]),
        (xlsx(A=[NAMES, *ROWS], B=[[1, True], [2, False]]), {"sheet": "B"}, [[1, 1], [2, 0]]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_choices_and_close_calls(content, options, expected):
    assert numbers_of(read(content, **options)) == expected


def test_an_unlabelled_total_is_kept_but_pointed_out():
    found = read("x,y\n1,3\n2,5\n4,6\n7,14\n")
    assert len(found.targets) == 4
    assert "line 5" in found.notes[0]


def test_labels_say_which_class_became_one():
    assert read("sex,age,ill\nm,1,no\nf,2,yes\n").labels == ["sex is m", "age", "ill is yes"]


def test_a_name_that_is_made_up_gives_way_to_the_files_own():
    assert read(",x1,x2,y\n0,5,3,1\n1,7,4,2\n").names == ["x1", "x2"]


def test_repeated_names_are_told_apart():
    found = read("a,a,a\n1,2,3\n")
    assert [*found.names, found.target] == ["a", "a (2)", "a (3)"]


PIECES = [
    *"0123456789",
    *',,;;\t |\n\n\n\r".-e%$#()',
    "1.5",
    "1e300",
    "yes",
    "no",
    "x",
    "NA",
    "é",
    "sep=",
    "Total",
    "\0",
]


@settings(max_examples=1500)
@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode)
    | st.binary(max_size=40)
)
def test_any_bytes_give_finite_numbers_or_a_refusal(data):
    with contextlib.suppress(TableError):
        found = read(data)
        assert len(found.names) == found.inputs.shape[1] > 0
        assert all(abs(value) < float("inf") for row in numbers_of(found) for value in row)
