"""Checking someone's gradient, at several points."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from error_surface.analysis.check.mistakes import (
    RIGHT,
    Cause,
    Recipe,
    batch_of,
    diagnosis,
    gradient_mistakes,
    gradients_by,
)
from error_surface.analysis.check.rounding import (
    Crowd,
    dropped_digits,
    multiple,
    side_by_side,
)
from error_surface.arrays import Floats
from error_surface.models import Model
from error_surface.schemas.base import InputError, result
from error_surface.schemas.path import numbers_of
from error_surface.verdicts.figures import figure
from error_surface.work import Work

POINTS = 8
BIAS_LAST = "Mind the order: each unit's bias comes after its weights."


@result
class Check:
    ok: bool
    cause: Cause | None
    """Null when `ok`. A mistake is named only if making it gives the same numbers."""
    message: str

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.message


def _points(model: Model) -> Floats:
    """Weights at which no unit is saturated, in pairs that leave no ReLU dead at both."""
    objective = model.objective
    drawn = np.random.default_rng(0).standard_normal((POINTS // 2, model.size))
    drawn *= objective.net_scale / objective.scale / (model.table.width + 1) ** 0.5
    return np.vstack([drawn, -drawn])


def _asked(model: Model, function: Callable[[Floats], Any], w: Floats) -> Floats:
    if (given := function(model.expand(w))) is None:
        raise InputError("gradient", "the function gave None; it must return the gradient")
    if len(numbers := numbers_of("gradient", given)) not in (len(model.held), model.size):
        message = f"the function must give one number per weight: {len(model.held)}"
        raise InputError("gradient", f"{message}, not {len(numbers)}")
    return numbers if len(numbers) == model.size else numbers[model.free]


def check_gradient(
    model: Model, function: Callable[[Floats], Any], names: Sequence[str] | None
) -> Work[Check]:
    if not callable(function):
        raise InputError("gradient", "give a function that takes the weights and returns ∂E/∂w")
    points, batch = _points(model), batch_of(model)
    given = np.array([_asked(model, function, w) for w in points])
    dropped = dropped_digits(np.nan_to_num(given, posinf=0, neginf=0))

    def expected(recipe: Recipe) -> tuple[Floats, Floats]:
        crowd, found = Crowd(model), []
        with np.errstate(all="ignore"):
            for w in points:
                near = crowd.around(w, np.zeros(1))
                slopes = gradients_by(model, recipe, batch, near, near, crowd.gradient_noise(w))
                found.append((slopes[0], crowd.allowance(slopes)))
        values, slack = np.array(found).swapaxes(0, 1)
        return values, slack + dropped

    right, slack = expected(RIGHT)
    if not len(wrong := np.argwhere(~(np.abs(given - right) <= slack))):
        return Check(True, None, f"The gradient is right, at all {POINTS} points tried.")
    found: dict[Cause, Recipe] = {}
    for recipe in gradient_mistakes(model):
        values, room = expected(recipe)
        if (np.abs(given - values) <= room).all():
            found.setdefault(recipe.cause, recipe)
        yield 0.5

    point, i = wrong[0]
    whole, name = model.expand(points[point]), model.weight_names(names)[model.free[i]]
    place = ", ".join([*map(figure, whole[:6]), *"…" * (len(whole) > 6)])
    theirs, ours = side_by_side(given[point, i], right[point, i])
    said = [
        f"At weights ({place}), the gradient for {name} is {theirs} and should be {ours}.",
        diagnosis(list(found.values()), "gradient"),
    ]
    if not found and (factor := multiple(given.ravel(), right.ravel(), slack.ravel())):
        said.append(f"It is {factor} times the right one.")
    elif not found and model.problem.bias:
        said.append(BIAS_LAST)
    return Check(False, next(iter(found), "unknown"), " ".join(said))
