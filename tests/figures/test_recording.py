"""What a figure holds, from Python and over HTTP."""

import pickle

import numpy as np
import pytest
from bs4 import BeautifulSoup

import error_surface as es
from error_surface.figures.thinning import rounded, telling_steps
from tests.browser.lab import TRAP
from tests.figures.saved import HOSTILE, recording_in

PROBLEM = es.Problem(**TRAP["problem"])
X, T = np.c_[PROBLEM.inputs, np.ones(8)], np.array(PROBLEM.targets)


def outputs(w):
    return 1 / (1 + np.exp(-np.asarray(w) @ X.T))


def error(w):
    return np.mean(0.5 * (T - outputs(w)) ** 2, axis=-1)


def descent(w, steps):
    path = [np.array(w)]
    for _ in range(steps):
        y = outputs(path[-1])
        path.append(path[-1] - ((y - T) * y * (1 - y)) @ X / len(X))
    return np.array(path)


@pytest.fixture(scope="module")
def trap():
    return es.figure(es.Experiment(**TRAP), steps=3000)


def test_the_surface_and_the_recorded_runs_are_the_true_ones(trap):
    recording = recording_in(trap.html)
    surface = recording["surface"]
    loss = surface["low"] + np.array(surface["shares"]) * (surface["high"] - surface["low"])
    axes = (np.linspace(*surface["window"][n], loss.shape[1 - n]) for n in range(2))
    assert loss == pytest.approx(error(np.stack(np.meshgrid(*axes), axis=-1)), rel=1e-4)

    assert len(recording["starts"]) > 200
    for run in [recording["runs"][0]["run"], *recording["starts"][::19]]:
        true = descent(run["weights"][0], run["step"][-1])[run["step"]]
        assert run["weights"] == pytest.approx(true, abs=2e-3)
        assert run["loss"] == pytest.approx(error(true), rel=1e-4)
    ends = {"local_minimum": [0.001034, -0.0513], "global_minimum": [2.189435, 0.20596]}
    for status, end in ends.items():
        found = [run for run in recording["starts"] if run["outcome"]["status"] == status]
        assert len(found) > 20
        assert np.abs(np.array([run["weights"][-1] for run in found]) - end).max() < 0.1


def test_http_and_python_give_one_page(client, trap, tmp_path):
    reply = client.post("/api/figure", json={"experiment": TRAP | {"steps": 3000}})
    assert reply.headers["content-type"] == "text/html; charset=utf-8"
    trap.save(tmp_path / "trap.html")
    assert recording_in((tmp_path / "trap.html").read_text("utf-8")) == recording_in(reply.text)


def test_paths_are_measured_and_framed_and_the_first_run_has_the_verdict():
    mine = [[9, -7], [5, -3], [1, 0.5]]
    run = es.train(PROBLEM, start=[-1.2, -1.8], optimizer="momentum", learning_rate=1)
    recording = recording_in(es.figure(PROBLEM, paths={"mine": mine, "momentum": run}).html)
    own, path = recording["runs"]
    assert (own["name"], own["run"]["outcome"]["message"]) == ("momentum", run.outcome.message)
    assert recording["experiment"]["optimizer"]["name"] == "momentum"
    assert (path["name"], path["run"]["weights"]) == ("mine", mine)
    assert path["run"]["loss"] == pytest.approx(error(mine), rel=1e-4)
    (_, right), (bottom, _) = recording["frame"]
    assert (right > 9, bottom < -7) == (True, True)
    alone = recording_in(es.figure(PROBLEM, paths={"mine": mine}).html)
    assert alone["experiment"]["start"] == mine[0]


def test_a_run_displays_in_a_sandbox_and_names_stay_text():
    named = PROBLEM.changed({"names": HOSTILE[:1], "target_name": HOSTILE[1]})
    run = pickle.loads(pickle.dumps(es.train(named, steps=20)))
    figure = es.figure(run, paths={name: [[0, 0]] for name in HOSTILE})
    for shown in (run, figure):
        (frame,) = BeautifulSoup(shown._repr_html_(), "html.parser").find_all(["iframe", "script"])
        assert frame["sandbox"] == ["allow-scripts"]
        assert recording_in(frame["srcdoc"])["runs"][0]["run"]["step"][-1] == 20
    assert frame["srcdoc"] == figure.html
    page = BeautifulSoup(figure.html, "html.parser")
    assert all(name in page.noscript.text for name in HOSTILE)
    assert (len(page("script", type=False)), page("img")) == (1, [])


def table(rows, inputs, scale=1.0):
    random = np.random.default_rng(0)
    x, t = scale * random.normal(size=(rows, inputs)), random.random(rows)
    return es.Problem(inputs=x, targets=t, activation="logistic", bias=True, holdout=0.2)


LARGE = {
    "many rows": lambda: es.figure(table(60_000, 1), steps=20, prove=False),
    "many weights, with five noisy paths": lambda: es.figure(
        table(400, 64),
        paths={str(n): np.random.default_rng(n).normal(size=(3000, 65)) for n in range(5)},
        batch_size=1,
        steps=60,
        prove=False,
    ),
    "a long noisy run": lambda: es.figure(PROBLEM, steps=10**6, noise=0.1, learning_rate=3),
    "numbers that no rounding shortens": lambda: es.figure(
        table(300, 30, 1e-90), paths={"mine": np.ones((2, 31))}, steps=200, noise=1, prove=False
    ),
    "an overflow": lambda: es.figure(
        table(20, 3).changed({"activation": "linear"}),
        paths={"mine": np.outer(10.0 ** np.arange(300), np.ones(4))},
        learning_rate=50,
    ),
    "the largest network": lambda: es.figure(
        table(40, 12).changed({"hidden": [es.Layer(units=16, activation="tanh")] * 2}),
        paths={str(n): np.random.default_rng(n).normal(size=(300, 497)) for n in range(11)},
        steps=100,
    ),
    "a perceptron": lambda: es.figure(es.preset("and_perceptron")),
    "no steps, and one weight": lambda: es.figure(PROBLEM.changed({"held": [None, 1]}), steps=0),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_figure_is_under_a_megabyte_and_can_be_clicked(name):
    page = LARGE[name]().html
    assert len(page.encode()) < 1_000_000
    recording = recording_in(page)
    assert len(recording["starts"]) >= 4
    for run in [*recording["starts"], *(each["run"] for each in recording["runs"])]:
        assert np.isfinite(np.c_[run["weights"], run["loss"]].astype(float)).all()
        assert run["step"][0] == 0
        assert not run["outcome"] or run["step"][-1] == run["outcome"]["step"]


@pytest.mark.parametrize(("name", "kind"), [("xor_stuck", "fork"), ("irises", "path")])
def test_a_slice_is_on_the_plane_that_the_api_gives(post, client, name, kind):
    experiment = es.preset(name).experiment.model_dump()
    recording = recording_in(client.post("/api/figure", json={"experiment": experiment}).text)
    plane = post("slice", **experiment)["plane"]
    assert recording["slice"]["kind"] == kind
    for part, vector in plane.items():
        assert recording["slice"]["plane"][part] == pytest.approx(vector, abs=1e-6)
    offsets = np.array([run["weights"][0] for run in recording["starts"]]) - plane["origin"]
    axes = np.array([plane["x_axis"], plane["y_axis"]])
    assert offsets == pytest.approx(offsets @ axes.T @ axes, abs=2e-3)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"paths": {"mine": [[0, 0], [1]]}}, "paths.mine.1: each step needs"),
        ({"paths": {"mine": np.zeros((1_000_001, 2))}}, "paths.mine: a path can have up to"),
        ({"paths": {"mine": [[0, 0], [np.nan, 0]]}}, "paths.mine.1.0: weights must be finite"),
        ({"paths": [[0, 0]]}, "paths: give each path a name"),
        ({"paths": {"x" * 61: [[0, 0]]}}, "paths.0: .*60"),
        ({"paths": {str(n): [[0, 0]] for n in range(12)}}, "paths: a figure has room for 11"),
        ({"window": [[1, 0], [0, 1]]}, "window.0: .*high clearly above low"),
        ({"learning_rat": 1}, "learning_rat: .*learning_rate"),
    ],
)
def test_bad_input_names_its_field(options, words):
    with pytest.raises(ValueError, match=words):
        es.figure(PROBLEM, **options)


def test_the_server_refuses_a_figure_as_it_would_its_runs(client):
    for body, words in [
        ({"experiment": TRAP | {"steps": 10**7}}, "at most 1000000"),
        ({"experiment": TRAP, "runs": {"long": {"steps": 10**7}}}, "at most 1000000"),
        ({"experiment": TRAP, "paths": {"mine": [[1, 2], [3]]}}, "row 1 has 1"),
        ({"experiment": TRAP, "path_steps": {"a": [0]}}, "no path of this name"),
        ({"experiment": TRAP, "paths": {"a": [[1, 2]]}, "runs": {"a": {}}}, "same name"),
    ]:
        reply = client.post("/api/figure", json=body)
        assert (reply.status_code, words in reply.text) == (422, True), reply.text


def test_thinning_keeps_every_zigzag_over_a_tenth_of_the_first_in_a_long_run():
    step = np.arange(100_000)
    kept = telling_steps(step, [((-0.8) ** step)[:, None]], 64)
    assert list(kept[:12]) == list(range(12))
    assert (kept[-1], 60 <= len(kept) <= 64) == (99_999, True)


def test_rounding_stays_within_its_tolerance_at_any_size():
    values, tolerance = np.array([0.123456, -4.56789e20, 1e300, 3e-90]), [1e-3, 1e18, 1e-20, 0]
    assert rounded(values, np.array(tolerance)).tolist() == [0.123, -4.57e20, 1e300, 3e-90]


def test_starts_that_share_the_cores_give_the_same_page(monkeypatch):
    subject = es.preset("xor_stuck")
    monkeypatch.setattr("error_surface.figures.recording.CORES", 1)
    alone = es.figure(subject, steps=200).html
    monkeypatch.setattr("error_surface.figures.recording.CORES", 5)
    monkeypatch.setattr("error_surface.figures.recording.LONG_RUN", 0)
    assert es.figure(subject, steps=200).html == alone
