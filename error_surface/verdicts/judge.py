"""What state is a run in at its end? One run and a whole basin map are judged alike.

The minimum below the run is looked for, and the run is tried a little further. No test here
depends on the data's units, or on any window.
"""

from typing import NamedTuple, get_args

import numpy as np

from error_surface.arrays import Bools, Floats, Ints
from error_surface.minima.refine import Refined, refine
from error_surface.minima.search import Lowest, best_known, needs_no_search
from error_surface.models import Model
from error_surface.schemas.outcome import Status
from error_surface.training.costs import TRIAL_STEPS, step_cost
from error_surface.training.follow import follow
from error_surface.training.loop import History, Runs
from error_surface.training.optimizers import stability_limit
from error_surface.training.plan import Plan, Planner
from error_surface.training.rates import automatic_rates
from error_surface.training.stopping import (
    BLOWN_UP,
    CHEAP_HESSIAN,
    RUNNING,
    rest_excess,
    rest_radius,
)
from error_surface.work import SLICE, Work, in_slices

STATUSES: tuple[Status, ...] = get_args(Status)
GLOBAL, LOCAL, SADDLE, PLATEAU, NO_MINIMUM, OSCILLATING, DIVERGED, UNFINISHED = range(8)
# A surface is flat where its slope is below this share of what the error would give unsaturated.
FLAT = 5e-3
# Runs are judged a few at a time, so that their trials stay in the processor's cache.
JUDGED_NUMBERS = 131_072


class Verdicts(NamedTuple):
    """One entry per run."""

    status: Ints
    loss: Floats
    falling: Bools
    """Whether each of the next steps would lower the error."""
    minimizer: Floats
    """What lies downhill of the run."""
    minimum_loss: Floats
    """The error there, or the error approached on the way to infinity."""
    verified: Bools
    escaping: Bools


def _sizes(model: Model, vectors: Floats) -> Floats:
    return np.sqrt(np.square(vectors) @ np.square(model.objective.scale))


def _trial_cost(planner: Planner) -> float:
    return step_cost(planner.model, planner.training) + planner.model.pass_cost * planner.batched


def _try_further(
    planner: Planner, plans: list[Plan], runs: Runs, loss: Floats
) -> Work[tuple[Floats, Floats, Bools]]:
    """The weights and errors at `[run, step]` from the end on, and which runs blow up."""
    length = TRIAL_STEPS if plans else 2
    path, losses = runs.weights[:, None].repeat(length, 1), loss[:, None].repeat(length, 1)
    trial = runs.part(np.arange(len(loss)))
    for plan in plans:

        def take(part: slice, plan: Plan = plan) -> None:
            history = History(path, losses, plans[0].first, 1).part(part)
            follow(planner, plan, trial.part(part), history)

        yield from in_slices(take, len(loss), _trial_cost(planner) * len(plan.schedule))
        if len(plans) > 1:
            yield 1.0
    losses[:, 0] = loss
    return path, losses, trial.stop == BLOWN_UP


def _saddle_or_plateau(
    model: Model, w: Floats, loss: Floats, below: Refined
) -> tuple[Bools, Bools]:
    """Which points lie on a saddle, and which on a plateau."""
    objective, saddle = model.objective, np.zeros(len(w), bool)
    if model.convex or not model.rank:
        return saddle, saddle
    z = w @ objective.to_whitened.T
    # Not taken at z, which rounding may put on the other side of a ReLU's kink.
    gradient = model.gradients(w) @ objective.from_whitened
    steepest = 0.25 if model.problem.activation == "logistic" else 1.0
    flat = np.sqrt(np.square(gradient).sum(axis=1)) <= FLAT * steepest * np.sqrt(2 * loss)
    if objective.newton_steps < CHEAP_HESSIAN or not flat.any():
        return saddle, flat

    values, axes = np.linalg.eigh(np.nan_to_num(model.derivatives(z[flat], objective.whitened)[2]))
    size = np.abs(values).max(axis=1, keepdims=True) + 1e-100
    along = np.einsum("nij,ni->nj", axes, gradient[flat])
    # Newton's step, to the nearest stationary point, leaving out level directions.
    step = np.einsum(
        "nij,nj->ni", axes, along / size * (values / size) / ((values / size) ** 2 + 1e-15)
    )
    curves_down = values[:, 0] < -1e-6 * size[:, 0]
    close = np.linalg.norm(step, axis=1) < 1e-3 * objective.net_scale
    dead = model.is_dead(w[flat])
    saddle[flat] = ~dead & ((curves_down & close) | model.wakes_downhill(w[flat]))
    # The floor of a shallow basin is flat too, but there Newton's step heads for its minimum.
    way = z[flat] - below.weights[flat] @ objective.to_whitened.T
    nearer = 0.75 * np.linalg.norm(way, axis=1) + 1e-6 * objective.net_scale
    heading = np.linalg.norm(way - step, axis=1) <= nearer
    flat[flat] = dead | ~(below.verified[flat] & ~curves_down & heading)
    return saddle, flat


def _is_exploding(
    planner: Planner, rates: Floats, starts: Floats, losses: Floats, start_loss: Floats
) -> Bools:
    """Only steps that grow with the error can feed on themselves."""
    model, training = planner.model, planner.training
    if not (limit := stability_limit(training.optimizer)) or not (losses[:, -1] > start_loss).any():
        return np.zeros(len(rates), bool)
    exploding = losses[:, 0] > 1e4 * (start_loss + model.objective.net_scale**2)
    exploding &= not (model.convex and model.squashing and not model.problem.weight_decay)
    exploding[exploding] = rates[exploding] > automatic_rates(model, training, starts[exploding])
    if (
        model.convex and not model.squashing and not planner.batched
    ):  # One threshold holds anywhere.
        last_rates = rates * planner.last_factor()
        unstable = last_rates * model.lipschitz(planner.batch_size, starts) > limit * (1 + 1e-9)
        early, late = np.array_split(losses, 2, axis=1)
        exploding |= unstable & (late.max(axis=1) > early.max(axis=1)) & (late[:, -1] > start_loss)
    return exploding


def _is_cycling(planner: Planner, path: Floats, losses: Floats, minimum_loss: Floats) -> Bools:
    optimizer, half = planner.training.optimizer, losses.shape[1] // 2
    early, late = (
        np.maximum(part.max(axis=1) - minimum_loss, 0)
        for part in (losses[:, :half], losses[:, half:])
    )
    jittery = planner.batched or not stability_limit(optimizer)
    travelled = _sizes(planner.model, np.diff(path, axis=1)).sum(axis=1)
    wiggling = _sizes(planner.model, path[:, -1] - path[:, 0]) < 0.5 * travelled
    # A swing that is dying down gets smaller; a cycle or chaos may too, but not reliably.
    dying = late < (0.5 if jittery else 0.98) * early
    cycling = wiggling & ~dying
    if optimizer.name == "descent" and not jittery:  # It goes uphill only by overshooting.
        rise = np.diff(losses[:, half - 1 :], axis=1).max(axis=1)
        overshoots = rise > 1e-3 * np.maximum(early, late) + 1e-12 * losses[:, 0]
        # A ReLU's kinks give a sound descent small rises too.
        cycling |= overshoots & (planner.model.smooth | ~dying)
    return cycling


def _judge_some(planner: Planner, plans: list[Plan], starts: Floats, runs: Runs) -> Work[Verdicts]:
    """Every run that is at rest is GLOBAL so far, and none is NO_MINIMUM."""
    model, objective, w = planner.model, planner.model.objective, runs.weights
    loss = model.losses(w)
    path, losses, blown = yield from _try_further(planner, plans, runs, loss)
    horizon = np.full(len(w), model.horizon)
    if model.horizon < np.inf:  # Only a run that stays put can be at rest.
        horizon *= _sizes(model, path[:, -1] - w) < 2 * rest_radius(objective, _sizes(model, w))
    below = yield from refine(model, np.where(blown[:, None], starts, w), horizon)
    with np.errstate(all="ignore"):
        furthest = _sizes(model, path - below.weights[:, None]).max(axis=1)
        highest, escaping = losses.max(axis=1), np.zeros(len(w), bool)
        at_rest = below.verified & ~blown
        at_rest &= furthest <= rest_radius(objective, _sizes(model, below.weights))
        at_rest &= highest - below.loss <= rest_excess(objective, below.loss)
        if at_rest.all():
            return Verdicts(np.full(len(w), GLOBAL), loss, escaping, *below, escaping)

        limit = model.limits_at_infinity(below.weights, below.verified, below.loss)
        escaping = 2 * loss < model.loss(np.zeros(model.size)) + limit
        minimum_loss, start_loss = np.fmin(limit, below.loss), model.losses(starts)
        falling = np.diff(losses, axis=1).max(axis=1) <= 1e-15 * loss
        falling &= losses[:, -1] < loss * (1 - 1e-12)
        saddle, flat = _saddle_or_plateau(model, w, loss, below)
        unsettled = _is_cycling(planner, path, losses, np.minimum(minimum_loss, losses.min(axis=1)))
        unsettled |= loss > start_loss * (1 + 1e-9)
        # Each of these overrules those before it.
        status = np.where(unsettled & ~falling, OSCILLATING, UNFINISHED)
        status[flat & (highest - losses.min(axis=1) <= model.plateau_drop * loss)] = PLATEAU
        status[saddle] = SADDLE
        status[blown | _is_exploding(planner, runs.rate, starts, losses, start_loss)] = DIVERGED
        status[at_rest] = GLOBAL
    return Verdicts(status, loss, falling, below.weights, minimum_loss, below.verified, escaping)


def judge(planner: Planner, starts: Floats, runs: Runs) -> Work[tuple[Verdicts, Lowest | None]]:
    """Judge runs that `planner` has taken to their ends. Also gives the best weights known, if a
    verdict needed them."""
    model, plans, parts = planner.model, [], []
    if (runs.stop == RUNNING).any():
        most = planner.longest(_trial_cost(planner))
        counts = [min(most, TRIAL_STEPS - done) for done in range(0, TRIAL_STEPS, most)]
        plans = [planner.next(count)._replace(stop_early=False) for count in counts]
    numbers = (TRIAL_STEPS + model.size) * model.size + model.table.size
    size = max(1, int(min(JUDGED_NUMBERS / numbers, SLICE / model.hessian_cost)))
    for first in range(0, len(starts), size):
        part = slice(first, first + size)
        parts.append((yield from _judge_some(planner, plans, starts[part], runs.part(part))))
        if first:
            yield first / len(starts)
    found = Verdicts(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]

    status, minimum_loss, best = found.status, found.minimum_loss, None
    at_rest = status == GLOBAL
    if planner.training.optimizer.name == "perceptron" and not at_rest.all():
        # It converges if any weights fit every row, and otherwise never (Novikoff 1962).
        best = yield from best_known(model)
        status[~at_rest & (status != DIVERGED)] = UNFINISHED if best.proven else OSCILLATING
    adrift = found.escaping & ((status == PLATEAU) | (status == UNFINISHED))
    if not ((at_rest | adrift).all() and needs_no_search(model, minimum_loss.max())):
        if not (at_rest | adrift | (status == PLATEAU) | (status == SADDLE)).any():
            return found, None
        best = yield from best_known(model, planner.training.prove and (at_rest | adrift).any())
        beaten = model.is_lower(best.loss, minimum_loss)
        status[at_rest & beaten] = LOCAL
        # A flat region at the level of a minimum that does exist is only a plateau.
        adrift &= ~beaten & (model.is_lower(minimum_loss, best.loss) | (not best.attained))
    status[adrift] = NO_MINIMUM
    return found, best
