import numpy as np
import pytest

from app.engine.basins import basins, sharpening
from app.engine.cores import finish
from app.engine.kernels.optimizers import OPTIMIZERS
from app.engine.surface import points_of
from app.engine.swarm import descend
from tests.oracles import (
    FIRST_TRAP,
    LANDSCAPES,
    PLAIN,
    RAVINE,
    landscape,
    outcome,
    random_problem,
    training,
)

WINDOW = np.array(LANDSCAPES["first_trap"]["window"], float)


def assert_cells_match_single_runs(problem, window, **settings):
    found = finish(basins(landscape(problem), training(**settings), window, 9))
    assert sum(end.share for end in found.ends) == pytest.approx(1)
    for start, label in zip(points_of(found.x, found.y), found.label.ravel(), strict=True):
        end, alone = found.ends[label], outcome(problem, start=start, **settings)
        assert alone.status == end.status, start
        if end.status.endswith("l_minimum"):
            assert alone.loss == pytest.approx(end.loss, rel=2e-3, abs=1e-4)
    return {end.status for end in found.ends}


@pytest.mark.parametrize(
    "name", [name for name, entry in LANDSCAPES.items() if "basin_share" in entry["checks"]]
)
def test_shares_match_the_reference(name):
    entry = LANDSCAPES[name]
    settings = training(rate=entry["demo"]["learning_rate"], steps=5000)
    best, trap, *_ = finish(
        basins(landscape(entry["problem"]), settings, np.array(entry["window"], float), 100)
    ).ends
    assert (best.status, trap.status) == ("global_minimum", "local_minimum")
    expected = entry["checks"]["basin_share"]
    assert [best.share, trap.share] == pytest.approx(
        [expected["global"], expected["trap"]], abs=0.012
    )
    assert trap.weights == pytest.approx(entry["critical_points"][1]["weights"], abs=1e-9)


def test_momentum_saves_only_part_of_the_traps_basin():
    plain, rolling = (
        finish(basins(landscape(FIRST_TRAP), training(name, 1, steps=5000), WINDOW, 100)).label
        for name in ("descent", "momentum")
    )
    expected = LANDSCAPES["first_trap"]["checks"][
        "momentum_reaches_global_from_share_of_trap_basin"
    ]
    assert np.mean(rolling[plain == 1] == 0) == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize(
    ("optimizer", "settings"),
    [
        ({}, {}),
        ({"schedule": "cosine"}, {"batch_size": 2}),
        ({"noise": 0.05, "schedule": "step"}, {}),
        ({}, {"stop_early": False}),
    ],
    ids=["plain", "batches", "noise", "to the end"],
)
def test_each_cell_ends_as_its_own_run_does(name, optimizer, settings):
    assert assert_cells_match_single_runs(
        FIRST_TRAP, WINDOW, optimizer={"name": name, **optimizer}, **settings
    )


@pytest.mark.parametrize("seed", range(20))
def test_cells_match_single_runs_on_random_problems(seed):
    name = list(OPTIMIZERS)[seed % len(OPTIMIZERS)]
    assert assert_cells_match_single_runs(
        random_problem(seed, list(PLAIN)), 2 * WINDOW, optimizer=name
    )


@pytest.mark.parametrize(
    ("problem", "rate", "status"),
    [
        (FIRST_TRAP, 1.6, "oscillating"),
        (RAVINE, 1, "diverged"),
        (LANDSCAPES["dead_relu"]["problem"], 0.1, "plateau"),
    ],
)
def test_cycles_divergence_and_plateaus_have_their_own_labels(problem, rate, status):
    assert status in assert_cells_match_single_runs(problem, WINDOW, rate=rate)


def test_even_chaos_gives_the_same_bits_alone_and_in_a_swarm():
    random = np.random.default_rng(0)
    problem = FIRST_TRAP | {
        "inputs": random.normal(0, 3, (21, 2)),
        "targets": random.random(21),
        "weight_decay": 0.01,
    }
    settings = {"optimizer": "momentum", "rate": 30, "batch_size": 11}
    starts = random.normal(size=(20, 2))
    together = finish(descend(landscape(problem), training(**settings), starts)).w
    assert together.tolist() == [
        outcome(problem, start=start, **settings).weights.tolist() for start in starts
    ]


def test_maps_sharpen_to_the_same_answer():
    ground, settings = landscape(FIRST_TRAP), training(rate=1)
    reports = list(sharpening(ground, settings, WINDOW, 240))
    maps = [found for _, found in reports if found]
    assert [len(found.x) for found in maps] == [26, 80, 240]
    assert np.array_equal(maps[-1].label, finish(basins(ground, settings, WINDOW, 240)).label)
    done = [done for done, _ in reports]
    assert done == sorted(done)
    assert done[-1] == 1


def test_a_table_shared_between_cores_gives_the_same_bits_too():
    random = np.random.default_rng(0)
    problem = FIRST_TRAP | {
        "inputs": random.normal(0, 3, (9001, 2)),
        "targets": random.random(9001),
    }
    settings = {"optimizer": "momentum", "rate": 30, "steps": 300}
    starts = random.normal(size=(3, 2))
    together = finish(descend(landscape(problem), training(**settings), starts)).w
    assert together.tolist() == [
        outcome(problem, start=start, **settings).weights.tolist() for start in starts
    ]
