"""The chain rule in numbers, row by row, and the update that the rows add up to."""

import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from error_surface.arrays import Floats, Ints
from error_surface.minima.curvature import UNMEASURED, Curvature, curvature_of
from error_surface.models import Model, units
from error_surface.schemas.base import (
    InputError,
    IntVector,
    Matrix,
    Numbers,
    Request,
    Vector,
    result,
)
from error_surface.schemas.experiment import Experiment, Training
from error_surface.schemas.problem import Problem
from error_surface.training.follow import follow
from error_surface.training.loop import GRADIENT, M, V
from error_surface.training.run import Trainer
from error_surface.training.stopping import BLOWN_UP
from error_surface.work import Work

Index = Annotated[int, Field(ge=0)]
TermName = Literal[
    "noise",
    "velocity",
    "mean",
    "mean_square",
    "sum_of_squares",
    "damping",
    "corrected_mean",
    "corrected_mean_square",
]
# What each optimiser keeps in its m and v.
STATE_NAMES: dict[str, dict[TermName, int]] = {
    "momentum": {"velocity": M},
    "nesterov": {"velocity": M},
    "adagrad": {"sum_of_squares": V},
    "rmsprop": {"mean_square": V},
    "adam": {"mean": M, "mean_square": V},
    "newton": {"damping": M},
}


class ExplainRequest(Request):
    """Give `problem` and `weights`, or `experiment` and `step`."""

    problem: Problem | None = None
    weights: Numbers | None = None
    experiment: Experiment | None = None
    step: Index | None = None
    """Explains the update that leads from this step to the next."""
    rows: tuple[Index, Index] | None = None
    """`[first, past_last]` among the training rows. Left out, all of them."""
    batch_only: bool = False
    """List the rows of this step's batch, in its order; `rows` then counts within the batch."""
    curvature: bool = True
    """False leaves the Hessian and its eigenvalues empty, as does one that would take too long."""

    def subject(self) -> Problem:
        if self.problem and self.weights and (self.experiment, self.step) == (None, None):
            return self.problem
        if self.experiment and self.step is not None and not (self.problem or self.weights):
            return self.experiment.problem
        field = "step" if self.experiment else "weights"
        raise InputError(field, "give either problem and weights, or experiment and step")


@result
class LayerValues:
    """One entry per unit."""

    net: Vector
    y: Vector
    slope: Vector
    """φ′(net)."""
    delta: Vector
    """∂E/∂net."""


@result
class Row:
    """One row's own error. `net`, `y` and their derivatives are the output unit's."""

    index: int
    """In the table, counted from 0."""
    x: Vector
    """The inputs as the model sees them, shifted and scaled."""
    target: float
    net: float
    y: float
    loss: float
    dE_dy: float | None
    """Null where cross-entropy's overflows; `dE_dnet` stays finite."""
    dy_dnet: float
    dE_dnet: float
    dE_dw: Vector
    """One per weight."""
    dE_dx: Vector
    layers: list[LayerValues]
    """From the inputs on, the output last."""


@result
class Term:
    """One of the optimiser's own quantities, per weight."""

    name: TermName
    """The corrected ones are Adam's means, divided by 1 − βⁿ at the nth update."""
    before: Vector | None
    """What the optimiser held before this step. Null for a term that it does not keep."""
    values: Vector


@result
class Update:
    """Every list has one entry per weight; a held weight's is 0."""

    learning_rate: float
    """At this step, after the schedule."""
    epsilon: float | None
    """The ε in use, for the optimisers that have one."""
    mean: Vector
    """The mean of the batch's `dE_dw`."""
    decay: Vector
    """Weight decay's part of the gradient."""
    gradient: Vector
    """What the optimiser is given: `mean` + `decay` + any noise."""
    hessian: Matrix | None
    """For Newton: the batch's Hessian, with weight decay."""
    terms: list[Term]
    """As they stand after taking in this gradient."""
    change: Vector
    """Δw."""
    weights: Vector
    """The next step's."""


@result
class Explanation(Curvature):
    weights: Vector
    loss: float
    gradient: Vector
    layer_gradients: list[float]
    """The length of each layer's part of the gradient, the output last."""
    hessian: Matrix
    rows: list[Row]
    row_count: int
    """How many rows there are to list."""
    batch: IntVector | None
    """With `step`: the table rows of its batch. Null with `batch_only`, where `rows` lists them."""
    update: Update | None
    """With `step`; null if it would leave the finite numbers."""


def _slopes(activation: str, nets: Floats) -> Floats:
    flat = nets.ravel()
    return units.factors(activation, "squared", flat, np.zeros_like(flat)).slope.reshape(nets.shape)


def rows_of(model: Model, w: Floats, rows: Ints) -> list[Row]:
    """Each factor of the chain rule, for some of the table's rows."""
    problem, x, targets = model.problem, model.table.all_inputs[rows], model.table.all_targets[rows]
    layers = model.layers(w, rows)
    nets, first_delta = layers[-1][0][:, 0], layers[0][2]
    out = units.factors(problem.activation, problem.loss, nets, targets)
    with np.errstate(all="ignore"):
        # Cross-entropy's dE/dy is (y − t) / (y(1 − y)), which φ′ then cancels.
        by_output = out.delta / out.slope if problem.loss == "cross_entropy" else out.residual
        # ∂E/∂wⱼᵢ = δⱼ · xᵢ, where a bias has an input of 1.
        ones, by_weight = np.ones((len(rows), int(problem.bias))), []
        for below, (_, _, delta) in zip([x, *(y for _, y, _ in layers)], layers, strict=False):
            products = delta[:, :, None] * np.hstack([below, ones])[:, None]
            by_weight.append(products.reshape(len(rows), products.shape[1] * products.shape[2]))
        first = model.expand(w)[: by_weight[0].shape[1]].reshape(first_delta.shape[1], -1)
        by_input = np.nan_to_num(first_delta @ first[:, : model.table.width])
    by_weights = np.hstack(by_weight)
    activations = [*(layer.activation for layer in problem.hidden), problem.activation]
    sloped = [
        (net, y, _slopes(activation, net), delta)
        for activation, (net, y, delta) in zip(activations, layers, strict=True)
    ]
    figures = np.column_stack([targets, nets, out.y, out.loss, by_output, out.slope, out.delta])
    return [
        Row(
            index, x[n], target, net, y, loss, dE_dy, dy_dnet, dE_dnet, by_weights[n], by_input[n],
            [LayerValues(*(part[n] for part in layer)) for layer in sloped],
        )
        for n, (index, (target, net, y, loss, dE_dy, dy_dnet, dE_dnet)) in enumerate(
            zip(rows.tolist(), figures.tolist(), strict=True)
        )
    ]  # fmt: skip


def _batch_hessian(model: Model, w: Floats, rows: Ints) -> Floats:
    f = model.function_on(model.table.all_inputs[rows], model.table.all_targets[rows])
    return model.expand_change(model.expand_change(model.derivatives(w[None], f)[2][0]).T)


def replay(model: Model, training: Training, step: int) -> Work[tuple[Floats, Ints, Update | None]]:
    """The weights at a step, its batch, and the update that the run itself makes from there."""
    if step > training.steps:
        raise InputError("step", f"step runs from 0 to the experiment's steps, {training.steps}")
    trainer = Trainer(model, training.changed({"stop_early": False}))
    yield from trainer.advance(step)
    if trainer.step < step:
        raise InputError("step", f"the run diverges, so step runs from 0 to {trainer.step}")

    planner, state, whole = trainer.planner, trainer.runs.state[0], model.expand_change
    w, before, plan = trainer.w, state.copy(), planner.next(1)
    batch = model.table.rows[plan.order] if planner.batched else model.table.rows.copy()
    follow(planner, plan, trainer.runs)
    if trainer.runs.stop[0] == BLOWN_UP or not np.isfinite(state).all():
        return w, batch, None

    kept = STATE_NAMES.get(training.optimizer.name, {})
    terms = [Term("noise", None, whole(noise)) for noise in plan.noise]
    terms += [Term(name, whole(before[part]), whole(state[part])) for name, part in kept.items()]
    for first, second in plan.unbias:
        terms.append(Term("corrected_mean", None, whole(state[M] * first)))
        terms.append(Term("corrected_mean_square", None, whole(state[V] * second**2)))
    decay = planner.objective.f.decay * w
    update = Update(
        learning_rate=trainer.rate * float(plan.schedule[0]),
        epsilon=planner.hyper.epsilon if V in kept.values() else None,
        mean=whole(state[GRADIENT] - decay),
        decay=whole(decay),
        gradient=whole(state[GRADIENT] + plan.noise.sum(axis=0)),
        hessian=_batch_hessian(model, w, batch) if "damping" in kept else None,
        terms=terms,
        change=whole(trainer.w - w),
        weights=model.expand(trainer.w),
    )
    return w, batch, update


def listed_rows(model: Model, request: ExplainRequest) -> int:
    """The most rows that a request lists."""
    first, past_last = request.rows or (0, model.table.size)
    batch = request.batch_only and request.experiment and request.experiment.batch_size
    return min(past_last - first, model.table.size, batch or model.table.size)


def explain(model: Model, request: ExplainRequest) -> Work[Explanation]:
    batch = update = None
    if request.experiment and request.step is not None:
        w, batch, update = yield from replay(model, request.experiment, request.step)
    else:
        w = model.trained("weights", request.weights or [])
    listed = batch if request.batch_only and batch is not None else model.table.rows
    first, past_last = request.rows or (0, len(listed))
    if first > past_last:
        raise InputError("rows", "rows is [first, past_last], with first the lower")
    rows, chosen = [], listed[first:past_last]
    for done in range(0, len(chosen), 1000):
        rows += rows_of(model, w, chosen[done : done + 1000])
        yield done / len(chosen)
    gradient, hessian = model.gradients(w[None])[0], np.empty((0, 0))
    if request.curvature and model.objective.newton_steps:
        hessian = model.derivatives(w[None])[2][0]
    ends = np.cumsum(
        [count * each for count, each in model.problem.layer_shapes(model.table.width)]
    )
    by_layer = np.split(model.expand_change(gradient), ends[:-1])
    return Explanation(
        **vars(curvature_of(hessian) if len(hessian) else UNMEASURED),
        weights=model.expand(w),
        loss=model.loss(w),
        gradient=gradient,
        layer_gradients=[math.hypot(*part) for part in by_layer],
        hessian=hessian,
        rows=rows,
        row_count=len(listed),
        batch=None if request.batch_only else batch,
        update=update,
    )
