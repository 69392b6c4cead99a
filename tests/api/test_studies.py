import json

import pytest

from tests.oracles import FIRST_TRAP, LANDSCAPES, RAVINE

TRAP = {"problem": FIRST_TRAP, "start": [1.2, -2.3], "optimizer": {"learning_rate": 1}}
WINDOW = LANDSCAPES["first_trap"]["window"]


def test_a_streamed_map_ends_as_the_whole_one(client, post):
    body = {"experiment": TRAP, "window": WINDOW, "resolution": 90}
    lines = [
        json.loads(line) for line in client.post("/api/basins/stream", json=body).text.splitlines()
    ]
    maps = [line for line in lines if line["type"] == "map"]
    assert [len(found["label"]) for found in maps] == [30, 90]
    assert maps[-1] == {"type": "map", "done": 1} | post("basins", **body)


def test_a_cell_ends_where_its_label_says(post):
    found = post("basins", experiment=TRAP, window=WINDOW, resolution=5)
    for iy, ix in ((0, 3), (3, 0), (4, 4)):
        outcome = post("train", **TRAP | {"start": [found["x"][ix], found["y"][iy]]})["outcome"]
        end = found["ends"][found["label"][iy][ix]]
        assert outcome["status"] == end["status"]
        assert outcome["weights"] == pytest.approx(end["weights"], abs=0.02)


def test_ways_out_of_the_first_trap(post):
    found = post("ways-out", experiment=TRAP, window=WINDOW, starts=2000)
    remedies = {remedy["name"]: remedy for remedy in found["remedies"]}
    share = LANDSCAPES["first_trap"]["checks"]["basin_share"]["global"]
    assert found["baseline"]["share"] == pytest.approx(share, abs=0.035)
    assert remedies["restarts"]["share"] == pytest.approx(1 - (1 - share) ** 5, abs=0.02)
    assert remedies["restarts"]["work"] == pytest.approx(5 * found["baseline"]["work"], rel=0.1)
    assert (remedies["cross_entropy"]["share"], remedies["cross_entropy"]["effect"]) == (1, "helps")
    assert remedies["momentum"]["effect"] == "helps"
    assert len(remedies) == 8
    for name, remedy in remedies.items():
        status = post("train", **remedy["experiment"])["outcome"]["status"]
        assert status == "global_minimum" or name not in (
            "momentum",
            "small_start",
            "cross_entropy",
        )


def test_remedies_that_do_not_apply_or_help_say_so(post):
    problem = {
        "inputs": [[100], [101], [103]],
        "targets": [1, 3, 2],
        "activation": "linear",
        "bias": True,
    }
    effects = {
        remedy["name"]: remedy
        for remedy in post("ways-out", experiment={"problem": problem})["remedies"]
    }
    assert effects["cross_entropy"]["effect"] == "not_applicable"
    assert (effects["cross_entropy"]["share"], effects["cross_entropy"]["experiment"]) == (
        None,
        None,
    )
    assert effects["noise"]["effect"] == "no_change"
    assert effects["restarts"]["share"] == 1
    assert (effects["scaled_inputs"]["effect"], effects["scaled_inputs"]["arrived"]) == ("helps", 1)


def test_a_sweep_diverges_exactly_past_two_over_lambda(post):
    found = post("rate-sweep", experiment={"problem": RAVINE, "start": [0, 0]})
    assert found["max_learning_rate"] == pytest.approx(9.900257363625614e-05)
    diverged = [status == "diverged" for status in found["status"]]
    assert diverged == [rate > 9.9003e-05 for rate in found["learning_rate"]]
    assert 0 < sum(diverged) < len(diverged)


def test_a_sweep_repeats_single_runs(post):
    found = post("rate-sweep", experiment=TRAP | {"start": [0, 0]}, learning_rates=[0.001, 1, 1.6])
    assert found["status"] == ["unfinished", "global_minimum", "oscillating"]
    alone = post("train", **TRAP | {"start": [0, 0], "optimizer": {"learning_rate": 1.6}})
    assert found["loss"][2] == alone["loss"][-1]


def test_the_ravine_is_cured_by_a_shift(post):
    remedies = post("ways-out", experiment={"problem": RAVINE})["remedies"]
    (scaled,) = (remedy for remedy in remedies if remedy["name"] == "scaled_inputs")
    assert (scaled["effect"], scaled["experiment"]["problem"]["shift"]) == ("helps", [100, 100])
