"""The library as a student meets it."""

import _thread
import copy
import dataclasses
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest

import error_surface as es
from error_surface import memory
from error_surface.calling import model_of
from error_surface.training.run import Trainer
from error_surface.verdicts.outcome import outcome_of
from error_surface.work import SharedWork, finish
from tests.oracles import FIRST_TRAP, error_and_gradient, experiment, model

TRAP = es.Problem(**FIRST_TRAP)
UNIT = {"activation": "tanh", "bias": True}


def test_importing_it_loads_no_web_or_database_package():
    program = "import sys, error_surface; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "numpy" in loaded.split()
    assert not {"app", "fastapi", "starlette", "uvicorn", "sqlalchemy"} & set(loaded.split())


@pytest.mark.parametrize(
    ("slip", "field"),
    [
        (lambda: es.Problem(**FIRST_TRAP, scaling="standardise"), "scaling"),
        (lambda: es.Problem(**FIRST_TRAP, weigth_decay=1), "weigth_decay"),
        (lambda: es.Problem(**FIRST_TRAP | {"targets": [1]}), "targets"),
        (lambda: es.Problem(**FIRST_TRAP | {"inputs": [[1, 2], [3]]}), "inputs"),
        (lambda: es.Problem(**FIRST_TRAP | {"inputs": np.full((5, 2), np.nan)}), "inputs"),
        (lambda: es.Problem(**FIRST_TRAP | {"inputs": pd.DataFrame({"a": [*"vwxyz"]})}), "inputs"),
        (lambda: es.Problem(activation="tanh", bias=True), "inputs"),
        (lambda: es.Problem(**FIRST_TRAP, held=[1]), "held"),
        (lambda: es.train(TRAP, schedule="linear"), "schedule"),
        (lambda: es.train(TRAP, optimizer={"schedule": "linear"}), "schedule"),
        (lambda: es.train(TRAP, optimizer="sgd"), "optimizer"),
        (lambda: es.train(TRAP, optimizer=3), "optimizer"),
        (lambda: es.train(TRAP, learning_rate=-1), "learning_rate"),
        (lambda: es.train(TRAP, lr=1), "lr"),
        (lambda: es.train(TRAP, steps=-1), "steps"),
        (lambda: es.train(TRAP, start=[1]), "start"),
        (lambda: es.train(FIRST_TRAP), "problem"),
        (lambda: es.loss(TRAP, [1, 2, 3]), "weights"),
        (lambda: es.loss(es.Problem(**FIRST_TRAP, held=[None, 1]), [1]), "weights"),
        (lambda: es.gradient(TRAP, [np.inf, 0]), "weights"),
        (lambda: es.basins(TRAP, resolution=1), "resolution"),
        (lambda: es.surface(TRAP, window=[[1, 0], [0, 1]]), "window"),
        (lambda: es.explain(TRAP), "step"),
        (lambda: es.explain(TRAP, [0, 0], step=1), "step"),
        (lambda: es.Problem(**FIRST_TRAP, skip=np.arange(5) > 3), "skip"),
        (lambda: es.Problem(**FIRST_TRAP, skip=[False, False, True, False, False]), "skip"),
        (
            lambda: es.Problem(inputs=np.ma.masked_less([1, -9], 0), targets=[0, 1], **UNIT),
            "inputs",
        ),
        (lambda: es.Problem(inputs=[[1]], targets=[1], activaton="tanh", bias=True), "activaton"),
        (lambda: es.loss(TRAP.changed({"scaling": "standardise"}), [0, 0]), "scaling"),
        (lambda: es.Optimizer("adam"), "Optimizer"),
        (lambda: es.read_table(pd.DataFrame()), "file"),
        (lambda: es.preset("last_trap"), "name"),
    ],
)
def test_a_slip_raises_a_value_error_that_names_the_field(slip, field):
    with pytest.raises(ValueError, match=rf"^[\w.]*\b{field}\b[\w.]*: "):
        slip()


def test_held_weights_keep_their_places_in_loss_and_gradient():
    problem, both = es.Problem(**FIRST_TRAP, held=[None, 0.5]), error_and_gradient(FIRST_TRAP)
    loss, gradient = both([1, 0.5])
    assert es.loss(problem, np.array([1, 99])) == pytest.approx(loss, rel=1e-14)
    assert es.gradient(problem, (1, 99)) == pytest.approx([gradient[0], 0], rel=1e-13)


def test_a_data_frame_brings_its_names():
    frame = pd.DataFrame({"hours": [1, 2, 3], "sleep": [8, 6, 7], "passed": [False, True, True]})
    problem = es.Problem(
        inputs=frame[["hours", "sleep"]], targets=frame["passed"], activation="tanh", bias=True
    )
    assert (problem.names, problem.target_name) == (["hours", "sleep"], "passed")
    assert (problem.inputs, problem.targets) == ([[1, 8], [2, 6], [3, 7]], [0, 1, 1])


@pytest.mark.parametrize("call", [es.train, es.basins, es.ways_out, es.rate_sweep, es.figure])
def test_a_stray_setting_is_shown_its_place(call):
    with pytest.raises(es.InputError, match="Did you mean learning_rate"):
        call(TRAP, learning_rat=1)
    with pytest.raises(es.InputError, match=r"Problem\(weight_decay="):
        call(TRAP, weight_decay=1)


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
def test_rows_mean_the_same_in_any_form(form):
    mixed = es.Problem(inputs=form([[2, True], [3, False]]), targets=form([True, False]), **UNIT)
    assert (mixed.inputs, mixed.targets) == ([[2, 1], [3, 0]], [1, 0])
    column = es.Problem(inputs=form([2, 3]), targets=form([[1], [0]]), **UNIT)
    assert (column.inputs, column.targets) == ([[2], [3]], [1, 0])


def test_a_cell_that_is_no_number_is_quoted():
    with pytest.raises(es.InputError, match=r"^inputs\.1\.0: .*'n/a'"):
        es.Problem(inputs=[[1], ["n/a"]], targets=[0, 1], **UNIT)


def test_a_table_or_a_run_stands_for_its_experiment():
    table = es.read_table(b"x,t\n1,2\n3,4\n5,7")
    run = es.train(table.experiment)
    assert es.train(table).loss.tolist() == es.train(run).loss.tolist() == run.loss.tolist()


def test_a_large_problem_and_its_run_print_briefly():
    problem = es.Problem(inputs=np.ones((5000, 2)), targets=np.zeros(5000), **UNIT)
    assert "4,997 more" in repr(problem)
    assert max(len(repr(problem)), len(str(problem)), len(repr(es.train(problem, steps=2)))) < 300
    assert eval(repr(TRAP), vars(es).copy()) == TRAP


def arrays_in(result):
    if isinstance(result, np.ndarray):
        yield result
    elif dataclasses.is_dataclass(result) or isinstance(result, list):
        for part in result if isinstance(result, list) else vars(result).values():
            yield from arrays_in(part)


@pytest.mark.parametrize("name", ["first_trap", "ravine", "chain_saddle", "xor_stuck"])
def test_writing_over_a_result_changes_no_later_one(name):
    preset = es.preset(name)

    def results():
        found = [
            es.train(preset),
            es.surface(preset, resolution=3),
            es.basins(preset, resolution=3, steps=50),
            es.explain(preset, step=1),
            es.explain(preset, step=1, batch_size=2),
            es.rate_sweep(preset, steps=5),
        ]
        two_weights = found[0].weights.shape[1] == 2
        return list(arrays_in([*found, es.critical_points(preset) if two_weights else None]))

    expected = copy.deepcopy(first := results())
    for array in first:
        array[...] = 7
    np.testing.assert_equal(results(), expected)


def test_equal_problems_share_one_model():
    assert model_of(TRAP) is model_of(es.Problem(**FIRST_TRAP))


def test_rows_changed_in_place_are_noticed():
    problem = es.Problem(inputs=[[1]], targets=[0], activation="linear", bias=False)
    assert es.loss(problem, [1]) == 0.5
    problem.inputs[0][0] = 2.0
    assert es.loss(problem, [1]) == 2


def test_python_and_http_give_one_result(post):
    settings = {"start": [1.2, -2.3], "steps": 200, "batch_size": 2}
    run = es.train(TRAP, optimizer="adam", beta1=0.8, **settings)
    reply = post("train", problem=FIRST_TRAP, optimizer={"name": "adam", "beta1": 0.8}, **settings)
    assert run.weights.tolist() == reply["weights"]
    assert run.outcome.message == reply["outcome"]["message"]


def test_asking_for_the_outcome_early_does_not_lengthen_a_run():
    trainer = Trainer(model(FIRST_TRAP), experiment(FIRST_TRAP, steps=200, stop_early=False))
    finish(trainer.advance(50))
    assert finish(outcome_of(trainer)).step == trainer.step == 200


def test_ctrl_c_stops_a_call_that_would_take_days(request):
    # A shell's background job ignores the signal, and the call would then really take days.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        es.train(TRAP, steps=10**13, record_every=10**13, stop_early=False)
    assert es.train(TRAP).outcome.status == "global_minimum"


def test_shared_work_is_done_once_and_outlives_whoever_began_it():
    slices = []

    def work():
        for n in range(3):
            slices.append(n)
            yield n / 3
        return "done"

    shared = SharedWork(work)
    abandoned = shared.result()
    next(abandoned)
    abandoned.close()
    assert (finish(shared.result()), finish(shared.result()), slices) == ("done", "done", [0, 1, 2])


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: es.train(TRAP, steps=10**12), "steps"),
        (lambda: es.train(es.preset("xor_stuck"), steps=2**53 - 1), "steps"),
        (lambda: es.surface(TRAP, resolution=2**15), "resolution"),
        (lambda: es.basins(TRAP, resolution=2**15), "resolution"),
        (lambda: es.loss(TRAP, range(10**15)), "weights"),
        (lambda: es.loss(TRAP, range(10**30)), "weights"),
        (lambda: es.rate_sweep(TRAP, learning_rates=range(1, 10**15)), "learning_rates"),
        (lambda: es.Problem(inputs=np.broadcast_to(1.0, 10**15), targets=[1], **UNIT), "inputs"),
    ],
)
def test_what_cannot_fit_in_memory_is_refused_by_name(call, field, monkeypatch):
    monkeypatch.setattr(memory, "physical_memory", lambda: 8 * 2**30)
    with pytest.raises(es.InputError, match=f"^{field}: .*memory"):
        call()


def test_memory_that_the_system_refuses_is_reported_in_the_same_way(monkeypatch):
    monkeypatch.setattr(memory, "physical_memory", lambda: 2**80)
    with pytest.raises(es.InputError, match=r"^steps: .*raise record_every"):
        es.train(TRAP, steps=10**15)
    run = es.train(TRAP, start=[1.2, -2.3], learning_rate=1, steps=10**15, record_every=10**15)
    assert run.outcome.status == "local_minimum"
