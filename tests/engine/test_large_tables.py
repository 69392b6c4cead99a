"""A table this large has each step's rows shared among the cores."""

import numpy as np
import pytest

import error_surface as es
from error_surface import work
from error_surface.analysis.endings import endings
from error_surface.training.follow import part_count
from error_surface.training.plan import Planner
from tests.oracles import error_and_gradient, experiment, model, network_error, train


def large(rows, **changes):
    random = np.random.default_rng(rows)
    inputs = random.normal(size=(rows, 60))
    targets = np.tanh(inputs @ random.normal(0, 0.1, 60)) + random.normal(0, 0.1, rows)
    problem = {"inputs": inputs, "targets": targets, "activation": "tanh", "bias": True}
    return problem | {"weight_decay": 0.01} | changes


def parts(problem):
    return part_count(Planner(model(problem), experiment(problem)))


@pytest.mark.parametrize(("rows", "count"), [(20_001, 2), (39_999, 4)])
def test_adam_with_noise_follows_the_textbook(rows, count):
    problem, steps = large(rows), 20
    assert parts(problem) == count
    optimizer = {"name": "adam", "noise": 0.1}
    run, _ = train(problem, optimizer=optimizer, rate=0.01, steps=steps, seed=3, record_every=3)

    both, shaker = error_and_gradient(problem), np.random.default_rng([3, 2])
    path, m, v = [run.weights[0]], 0, 0
    for step in range(steps):
        g = both(path[-1])[1] + 0.1 * max(0, 1 - step / 16) * shaker.standard_normal(61)
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
        size = np.sqrt(v / (1 - 0.999 ** (step + 1))) + 1e-8
        path.append(path[-1] - 0.01 * m / (1 - 0.9 ** (step + 1)) / size)
    assert run.step.tolist() == [*range(0, steps, 3), steps]
    assert run.weights == pytest.approx(np.array(path)[run.step], abs=1e-12)
    assert run.loss == pytest.approx([both(w)[0] for w in run.weights], rel=1e-12)


def test_a_run_stops_at_the_minimum():
    problem = large(20_001)
    _, end = train(problem, rate=1, steps=5000)
    assert end.status == "global_minimum"
    assert end.step < 500
    assert error_and_gradient(problem)(end.weights)[1] == pytest.approx(0, abs=1e-8)


def test_a_run_that_blows_up_keeps_its_last_finite_step():
    problem = large(20_001, activation="softplus")
    run, end = train(problem, rate=1e6, steps=500)
    assert end.status == "diverged"
    assert end.step < 500
    assert run.loss == pytest.approx([error_and_gradient(problem)(w)[0] for w in run.weights])


def test_a_network_steps_down_its_gradient():
    problem = large(12_001, hidden=[{"units": 6, "activation": "tanh"}])
    assert parts(problem) > 1
    run, _ = train(problem, rate=0.5, steps=2)
    assert run.loss == pytest.approx([network_error(problem, w) for w in run.weights], rel=1e-12)
    w, nudge = run.weights[1], np.random.default_rng(0).normal(0, 1e-6, run.weights.shape[1])
    rise = (network_error(problem, w + nudge) - network_error(problem, w - nudge)) / 2
    assert (run.weights[2] - w) @ nudge == pytest.approx(-0.5 * rise, rel=1e-6)


def test_the_bits_are_the_same_among_many_and_on_one_core(monkeypatch):
    problem, starts = large(20_001), np.random.default_rng(0).normal(0, 0.1, (9, 61))
    settings = experiment(problem, "momentum", 3, steps=5)
    together = work.finish(endings(model(problem), settings, starts)).w
    monkeypatch.setattr(
        "error_surface.training.follow.in_parallel", lambda call, items: [*map(call, items)]
    )
    assert together.tolist() == [es.train(settings, start=w).weights[-1].tolist() for w in starts]
