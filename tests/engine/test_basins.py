import numpy as np
import pytest

import error_surface as es
from error_surface.analysis.basins import BasinsRequest, sharpening
from error_surface.analysis.endings import endings
from error_surface.models.model import grid_of
from error_surface.training.optimizers import OPTIMIZERS
from error_surface.work import finish
from tests.oracles import (
    FIRST_TRAP,
    LANDSCAPES,
    PLAIN,
    RAVINE,
    experiment,
    model,
    outcome,
    random_problem,
)

WINDOW = np.array(LANDSCAPES["first_trap"]["window"], float)


def assert_cells_match_single_runs(problem, window, **settings):
    found = es.basins(experiment(problem, **settings), window=window, resolution=9)
    assert sum(end.share for end in found.ends) == pytest.approx(1)
    for start, label in zip(grid_of(found.x, found.y), found.label.ravel(), strict=True):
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
    settings = experiment(entry["problem"], rate=entry["demo"]["learning_rate"], steps=5000)
    best, trap, *_ = es.basins(settings, window=entry["window"], resolution=100).ends
    assert (best.status, trap.status) == ("global_minimum", "local_minimum")
    expected = entry["checks"]["basin_share"]
    assert [best.share, trap.share] == pytest.approx(
        [expected["global"], expected["trap"]], abs=0.012
    )
    assert trap.weights == pytest.approx(entry["critical_points"][1]["weights"], abs=1e-9)


def test_momentum_saves_only_part_of_the_traps_basin():
    plain, rolling = (
        es.basins(experiment(FIRST_TRAP, name, 1, steps=5000), window=WINDOW, resolution=100).label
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


@pytest.mark.parametrize(
    ("rows", "batch_size"),
    [(21, 11), (99, 40), *((rows, None) for rows in (5, 8, 9, 16, 17, 25, 33, 41, 901))],
)
def test_even_chaos_gives_the_same_bits_alone_and_among_many(rows, batch_size):
    random = np.random.default_rng(0)
    problem = FIRST_TRAP | {
        "inputs": random.normal(0, 3, (rows, 2)),
        "targets": random.random(rows),
        "weight_decay": 0.01,
    }
    settings = {"optimizer": "momentum", "rate": 30, "batch_size": batch_size}
    starts = random.normal(size=(20, 2))
    together = finish(endings(model(problem), experiment(problem, **settings), starts)).w
    assert together.tolist() == [
        outcome(problem, start=start, **settings).weights.tolist() for start in starts
    ]


def test_maps_sharpen_to_the_same_answer():
    settings, grid = experiment(FIRST_TRAP, rate=1), {"window": WINDOW, "resolution": 240}
    reports = list(sharpening(model(FIRST_TRAP), BasinsRequest(experiment=settings, **grid)))
    maps = [found for _, found in reports if found]
    assert [len(found.x) for found in maps] == [26, 80, 240]
    assert np.array_equal(maps[-1].label, es.basins(settings, **grid).label)
    done = [done for done, _ in reports]
    assert done == sorted(done)
    assert done[-1] == 1
