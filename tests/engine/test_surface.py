import numpy as np
import pytest

from app.engine import Run
from app.engine.cores import finish
from app.engine.projection import path_plane
from app.engine.surface import Plane, default_plane, gradients, section, surface
from tests.oracles import (
    FIRST_TRAP,
    LANDSCAPES,
    PLAIN,
    error_and_gradient,
    landscape,
    train,
    training,
)

XS, YS = np.linspace(-2, 3, 11), np.linspace(-1, 1, 5)


def many_weights(activation):
    random = np.random.default_rng(1)
    rows = {"inputs": random.normal(size=(21, 4)), "targets": random.random(21)}
    return rows | {"activation": activation, "bias": True, "weight_decay": 0.1}


@pytest.mark.parametrize(
    "changes", [*({"activation": name} for name in PLAIN), {"loss": "cross_entropy"}], ids=str
)
def test_a_surface_is_the_error_at_each_point(changes):
    both, ground = error_and_gradient(FIRST_TRAP | changes), landscape(FIRST_TRAP, **changes)
    expected = np.array([[both([x, y])[0] for x in XS] for y in YS])
    assert finish(surface(ground, default_plane(ground), XS, YS)) == pytest.approx(
        expected, rel=1e-13
    )


def test_a_slice_and_its_slopes_follow_any_plane():
    problem = many_weights("tanh")
    origin, *axes = np.random.default_rng(2).normal(size=(3, 5))
    plane, both = Plane(origin, np.array(axes)), error_and_gradient(problem)
    values = [[both(origin + [x, y] @ plane.axes) for x in XS] for y in YS]
    loss = finish(surface(landscape(problem), plane, XS, YS))
    assert loss == pytest.approx(
        np.array([[value[0] for value in row] for row in values]), rel=1e-12
    )
    slopes = finish(gradients(landscape(problem), plane, XS, YS)).transpose(1, 2, 0)
    assert slopes == pytest.approx(
        np.array([[plane.axes @ value[1] for value in row] for row in values])
    )


def test_a_section_finds_the_barrier():
    best, trap, saddle = LANDSCAPES["first_trap"]["critical_points"]
    start, end = np.array(trap["weights"]), np.array(best["weights"])
    found, both = (
        finish(section(landscape(FIRST_TRAP), start, end, 31)),
        error_and_gradient(FIRST_TRAP),
    )
    assert found.loss == pytest.approx([both(start + s * (end - start))[0] for s in found.position])
    highest = max(both(start + s * (end - start))[0] for s in np.linspace(0, 1, 5001))
    assert found.peak_loss == pytest.approx(highest, rel=1e-7)
    assert found.peak_loss > saddle["loss"]


def test_the_path_plane_is_that_of_the_principal_components():
    problem, settings = (
        many_weights("logistic"),
        {"start": [2, -1, 1, 3, 0], "steps": 9000, "rate": 0.01},
    )
    path = train(problem, **settings)[0].weights
    _, sizes, axes = np.linalg.svd(path - path.mean(axis=0), full_matrices=False)
    plane, explained, window = finish(path_plane(Run(landscape(problem), training(**settings))))
    assert np.abs(plane.axes @ axes[:2].T) == pytest.approx(np.eye(2), abs=1e-7)
    assert explained == pytest.approx(sizes[:2] ** 2 / np.sum(sizes**2))
    places = (path - plane.origin) @ plane.axes.T
    assert np.all((window[:, 0] < places) & (places < window[:, 1]))


@pytest.mark.parametrize("activation", PLAIN)
@pytest.mark.parametrize(
    ("centre", "reach"), [(0, 1e-9), (0, 3), (0, 40), (0, 1e4), (900, 2), (-900, 2)]
)
def test_surfaces_are_exact_near_and_far(activation, centre, reach):
    random = np.random.default_rng(3)
    problem = FIRST_TRAP | {"inputs": random.normal(size=(75, 2)), "activation": activation}
    problem["targets"] = random.integers(2, size=75) * min(reach, 1)
    xs, ys = (centre + reach * np.linspace(-1, 1, count) for count in (35, 9))
    both, ground = error_and_gradient(problem), landscape(problem)
    expected = np.array([[both([x, y])[0] for x in xs] for y in ys])
    assert finish(surface(ground, default_plane(ground), xs, ys)) == pytest.approx(
        expected, rel=1e-12, abs=0
    )
