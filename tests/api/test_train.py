import csv
import io
import json
import struct

import httpx
import numpy as np
import psutil
import pytest

from tests.oracles import FIRST_TRAP, RAVINE, reference
from tests.serving import wait_until

TRAP = {"problem": FIRST_TRAP, "start": [1.2, -2.3], "optimizer": {"learning_rate": 1}}
# About half a minute of work, in a reply of a few bytes.
LONG = {
    "problem": FIRST_TRAP
    | {"inputs": FIRST_TRAP["inputs"] * 4000, "targets": FIRST_TRAP["targets"] * 4000},
    "steps": 1_000_000,
    "stop_early": False,
    "record_every": 1000,
}


def test_a_run_has_the_contracts_shape_and_pytorchs_numbers(post):
    case = reference("optimizers")[0]
    run = post("train", **case["experiment"])
    assert run["step"] == list(range(51))
    assert run["weights"][50] == pytest.approx(case["expected"][-1]["weights"], abs=1e-10)
    contract = {
        "status",
        "message",
        "step",
        "weights",
        "loss",
        "learning_rate",
        "raw",
        "proven",
        "better",
        "notes",
    }
    assert contract <= set(run["outcome"])
    assert (run["outcome"]["weights"], run["outcome"]["loss"]) == (
        run["weights"][-1],
        run["loss"][-1],
    )


@pytest.mark.parametrize(
    "extra", [{}, {"steps": 12_000, "stop_early": False}, {"steps": 0}, {"record_every": 300}]
)
@pytest.mark.parametrize("events", [False, True])
def test_streams_hold_the_same_run(client, post, extra, events):
    experiment = TRAP | extra
    reply = client.post(
        "/api/train/stream",
        json=experiment,
        headers={"Accept": "text/event-stream" if events else "*/*"},
    )
    assert reply.headers["content-type"].startswith(
        "text/event-stream" if events else "application/x-ndjson"
    )
    assert reply.headers["x-accel-buffering"] == "no"
    lines = reply.text.split("\n\n" if events else "\n")[:-1]
    start, *steps, end = (json.loads(line.removeprefix("data: " * events)) for line in lines)
    run = post("train", **experiment)
    assert (start["type"], start["learning_rate"]) == ("start", 1)
    assert steps == [
        {"type": "step", "step": step, "weights": weights, "loss": loss}
        for step, weights, loss in zip(run["step"], run["weights"], run["loss"], strict=True)
    ]
    assert end == {"type": "end", "outcome": run["outcome"]}


def test_a_stream_carries_the_test_loss(client, post):
    experiment = TRAP | {"problem": FIRST_TRAP | {"holdout": 0.4}, "steps": 9}
    lines = client.post("/api/train/stream", json=experiment).text.splitlines()[1:-1]
    assert [json.loads(line)["test_loss"] for line in lines] == post("train", **experiment)[
        "test_loss"
    ]


def is_idle(running_server):
    return psutil.Process(running_server.process.pid).cpu_percent(0.3) < 10


def test_steps_arrive_during_training_and_leaving_stops_the_work(client, running_server):
    with client.stream("POST", "/api/train/stream", json=LONG) as reply:
        lines = reply.iter_lines()
        assert [json.loads(next(lines))["type"] for _ in range(3)] == ["start", "step", "step"]
        assert not is_idle(running_server)
    assert wait_until(lambda: is_idle(running_server), seconds=5)


def test_leaving_stops_a_whole_reply_too(client, running_server):
    with pytest.raises(httpx.ReadTimeout):
        client.post("/api/train", json=LONG, timeout=httpx.Timeout(30, read=0.5))
    assert wait_until(lambda: is_idle(running_server), seconds=5)


def test_divergence_is_a_result_with_finite_numbers(client):
    reply = client.post("/api/train", json={"problem": RAVINE, "optimizer": {"learning_rate": 1}})
    run = reply.json()
    assert run["outcome"]["status"] == "diverged"
    assert None not in [*run["loss"], *run["weights"][-1], *run["outcome"]["raw"]["weights"]]


def test_a_table_can_be_named_by_its_hash(client, post):
    neuron = {"activation": "logistic", "bias": False}
    table = post("overview", problem=FIRST_TRAP)["table"]
    assert post("train", **TRAP | {"problem": neuron | {"table": table}}) == post("train", **TRAP)
    forgotten = client.post("/api/train", json={"problem": neuron | {"table": "0" * 32}})
    assert (forgotten.status_code, forgotten.json()["detail"][0]["type"]) == (409, "unknown_table")


def test_steps_as_csv_keep_names_as_text(client, post):
    experiment = TRAP | {"problem": FIRST_TRAP | {"names": ["=1+1", 'Größe, "big"']}, "steps": 3}
    reply = client.post("/api/train", json=experiment, headers={"Accept": "text/csv"})
    header, *rows = csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert header == ["step", "'=1+1", 'Größe, "big"', "loss"]
    run = post("train", **experiment)
    assert [[float(cell) for cell in row] for row in rows] == [
        [step, *run["weights"][step], run["loss"][step]] for step in range(4)
    ]


def test_the_binary_form_holds_the_same_run(client, post):
    experiment = TRAP | {"problem": FIRST_TRAP | {"holdout": 0.2}, "record_every": 7}
    data = client.post(
        "/api/train", json=experiment, headers={"Accept": "application/octet-stream"}
    ).content
    (length,) = struct.unpack_from("<I", data)
    run = post("train", **experiment)
    assert json.loads(data[4 : 4 + length]) == {
        "count": len(run["step"]),
        "outcome": run["outcome"],
    }
    expected = np.concatenate([np.ravel(run[name]) for name in ("weights", "loss", "test_loss")])
    assert np.frombuffer(data, "<f4", offset=4 + length) == pytest.approx(expected, rel=1e-6)
