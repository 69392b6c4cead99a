import io
import zipfile

import numpy as np
import pytest
from scipy import optimize, special

from tests.oracles import by_name
from tests.tables.saving import NAMES, ROWS, ods, xlsx


def as_csv(x, t):
    header = ",".join([*(f"x{i}" for i in range(x.shape[1])), "t"])
    return "\n".join(
        [header, *(",".join(map(repr, row)) for row in np.column_stack([x, t]).tolist())]
    )


def fitted(client, post, x, t):
    reply = client.post("/api/tables?filename=data.csv&target=", content=as_csv(x, t))
    assert reply.status_code == 200, reply.text
    outcome = post("train", **reply.json()["experiment"])["outcome"]
    assert outcome["status"] == "global_minimum"
    return np.array([*outcome["raw"]["weights"], outcome["raw"]["bias"]])


def inputs(random, kind):
    x = random.normal(size=(300, 5))
    if kind != "tidy":
        x[:, 1] = x[:, 0] + 0.01 * x[:, 1]
    return x, x * [1e-4, 1, 1e6, 30, 1] + [0, 5, 1e7, 2000, -1] if kind == "badly scaled" else x


def logistic_regression(z, t):
    """By SciPy's trust-region Newton method, with a bias."""
    z = np.column_stack([z, np.ones(len(z))])
    found = optimize.minimize(
        lambda w: np.sum(np.logaddexp(0, z @ w) - t * (z @ w)),
        np.zeros(z.shape[1]),
        jac=lambda w: z.T @ (special.expit(z @ w) - t),
        hess=lambda w: (z.T * special.expit(z @ w) * special.expit(-z @ w)) @ z,
        method="trust-exact",
        options={"gtol": 1e-10},
    )
    return found.x, z @ found.x


@pytest.mark.parametrize("kind", ["tidy", "correlated", "badly scaled"])
def test_the_first_run_agrees_with_least_squares(client, post, kind):
    random = np.random.default_rng(1)
    z, x = inputs(random, kind)
    t = 5e4 + 1e3 * (z @ [1, -2, 3, 0.5, 1] + random.normal(size=300))
    design = np.column_stack([x, np.ones(300)])
    sizes = np.abs(design).max(axis=0)
    assert fitted(client, post, x, t) == pytest.approx(
        np.linalg.lstsq(design / sizes, t)[0] / sizes, rel=1e-6
    )


@pytest.mark.parametrize("kind", ["tidy", "correlated", "badly scaled"])
@pytest.mark.parametrize("sharpness", [1, 6])
def test_the_first_run_agrees_with_logistic_regression(client, post, kind, sharpness):
    random = np.random.default_rng(2)
    z, x = inputs(random, kind)
    t = 1.0 * (random.random(300) < special.expit(sharpness * z @ [1, -0.5, 1, 0, 0.3]))
    w = fitted(client, post, x, t)
    assert x @ w[:-1] + w[-1] == pytest.approx(logistic_regression(z, t)[1], abs=1e-5)


def test_separable_classes_get_weight_decay_and_a_note(client, post):
    table = client.post("/api/tables", content="x,t\n1,no\n2,no\n3,yes\n4,yes\n").json()
    assert "no = 0 and yes = 1" in table["notes"][0]
    assert "weight decay" in table["notes"][1]
    assert post("train", **table["experiment"])["outcome"]["status"] == "global_minimum"


def test_the_real_presets_reach_their_known_fits(client, post):
    presets = {preset["name"]: preset["experiment"] for preset in client.get("/api/presets").json()}
    hours = post("train", **presets["hours_studied"])["outcome"]
    assert hours["weights"] == pytest.approx(
        by_name("published")["wikipedia_hours_studied"]["published"]["weights"], abs=1e-6
    )
    irises, rows = post("train", **presets["irises"])["outcome"], presets["irises"]["problem"]
    expected, _ = logistic_regression(np.array(rows["inputs"]), np.array(rows["targets"]))
    assert irises["status"] == "global_minimum"
    assert [*irises["raw"]["weights"], irises["raw"]["bias"]] == pytest.approx(expected, rel=1e-5)


def test_a_preview_shows_faults_without_refusing(client):
    data = xlsx(
        Notes=[["hello"]],
        Data=[
            ["kind", *NAMES],
            *([kind, *row] for kind, row in zip("abca", ROWS, strict=True)),
            ["a", "l.5", 1, 2],
        ],
    )
    found = client.post("/api/tables/preview", content=data).json()
    assert (found["sheets"], found["sheet"], found["target"], found["rows"]) == (
        ["Notes", "Data"],
        "Data",
        "Yield",
        5,
    )
    kind, size, *_ = found["columns"]
    assert (kind["classes"], kind["usable"]) == (["a", "b", "c"], False)
    assert "row 6" in size["fault"]["msg"]
    assert client.post("/api/tables", content=data).status_code == 422
    chosen = client.post(
        "/api/tables",
        params={"target": "kind", "positive": "a", "inputs": ["Yield", "Temp °C"]},
        content=data,
    )
    assert (chosen.json()["names"], chosen.json()["targets"]) == (
        ["Yield", "Temp °C"],
        [1, 0, 0, 1, 1],
    )


def rewritten(workbook, part, change):
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as entry:
                entry.writelines(
                    change(old.read(name)) if name.endswith(part) else [old.read(name)]
                )
    return data.getvalue()


SMALL = [[1, 2], [3, 4]]
TOO_LARGE = {
    "rows": lambda: "1,2\n" * 100_001,
    "many more rows": lambda: "1,2\n" * 5_000_000,
    "inputs": lambda: ",".join(["1.5"] * 66),
    "cells": lambda: ("1," * 16 + "1\n") * 100_000,
    "one long line": lambda: "1," * 5_000_000,
    "padded workbook": lambda: rewritten(
        xlsx(A=SMALL), "sheet1.xml", lambda xml: [xml, *[b" " * 2**20] * 400]
    ),
    "one far cell": lambda: rewritten(
        xlsx(A=SMALL),
        "sheet1.xml",
        lambda xml: [
            xml.replace(b'r="B2"', b'r="XFD1048576"').replace(b'row r="2"', b'row r="1048576"')
        ],
    ),
    "repeated rows": lambda: rewritten(
        ods(A=SMALL),
        "content.xml",
        lambda xml: [
            xml.replace(
                b"<table:table-row>", b'<table:table-row table:number-rows-repeated="500000">'
            ).replace(
                b"<table:table-cell ", b'<table:table-cell table:number-columns-repeated="40" '
            )
        ],
    ),
}


@pytest.mark.parametrize("make", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_file_past_the_limits_is_refused(client, make):
    reply = client.post("/api/tables", content=make())
    assert reply.status_code == 413, reply.text


def test_a_file_at_the_limits_is_read(client):
    assert (
        len(client.post("/api/tables", content="a,b\n" + "1,2\n3,5\n" * 50_000).json()["targets"])
        == 100_000
    )
