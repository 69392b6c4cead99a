"""How one run ended."""

from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats
from app.engine.curvature import Curvature, curvature_at, stiffness
from app.engine.landscape import Landscape
from app.engine.messages import Facts, message, problem_notes
from app.engine.survey import is_lower, needs_no_search
from app.engine.training import Planner, automatic_rate
from app.engine.verdicts import STATUSES, Verdicts


@dataclass(frozen=True)
class Point:
    weights: Floats
    loss: float


@dataclass(frozen=True)
class Raw:
    weights: Floats
    bias: float


@dataclass(frozen=True)
class Outcome:
    status: str
    message: str
    step: int
    weights: Floats
    loss: float
    test_loss: float | None
    learning_rate: float
    raw: Raw
    proven: bool
    better: Point | None
    condition: float | None
    max_learning_rate: float | None
    notes: list[str]


def _ravine(landscape: Landscape, well: Curvature | None) -> float | None:
    """The condition number over the directions that matter: of the well, or else of the inputs."""
    if not landscape.rank:
        return None
    if well is None:
        return min(float(np.linalg.cond(landscape.terrain.to_even)), 1e100) ** 2
    if well.condition:
        return well.condition
    lowest, highest = well.eigenvalues[-landscape.rank], well.eigenvalues[-1]
    return float(highest / lowest) if lowest > 1e-14 * highest else None


def outcome_of(
    landscape: Landscape, planner: Planner, step: int, w: Floats, verdicts: Verdicts
) -> Outcome:
    training, best = planner.training, verdicts.best
    status = STATUSES[verdicts.status[0]]
    loss, floor = float(verdicts.loss[0]), float(verdicts.floor[0])
    well = curvature_at(landscape, verdicts.bottom[0]) if verdicts.verified[0] else None
    two_over_lambda = well.max_learning_rate if well else None
    proven = status == "global_minimum" and (
        needs_no_search(landscape, floor) or (best is not None and best.proven)
    )
    better = None
    stuck = status in ("local_minimum", "saddle", "plateau")
    if stuck and best is not None and is_lower(landscape, best.loss, loss):
        better = Point(landscape.expand(best.w), best.loss)

    limit, stable_rate = training.optimizer.stability, None
    troubled = status in ("oscillating", "diverged")
    if limit and (troubled or two_over_lambda):
        stable_rate = limit * (two_over_lambda or 2 / (stiffness(landscape) or 1)) / 2
    relu = landscape.problem.activation == "relu"
    facts = Facts(
        status=status,
        step=step,
        loss=loss,
        floor=floor,
        best=best.loss if best else floor,
        proven=proven,
        rate=planner.rate,
        safe_rate=automatic_rate(landscape, training) if troubled else planner.rate,
        stable_rate=stable_rate,
        condition=_ravine(landscape, well) if status == "unfinished" else None,
        flat=well is not None and well.condition is None,
        perfect=status == "global_minimum" and loss < 1e-12 * landscape.terrain.variety,
        held=len(landscape.free) < len(landscape.held),
        dead=relu and bool(np.all(landscape.x @ w + landscape.offsets <= 0)),
    )
    notes = list(problem_notes(landscape))
    if better and best and not best.attained:
        notes.append("The lowest error is only approached as the weights grow without bound.")
    test_loss = landscape.test_losses(w[None])
    return Outcome(
        status=status,
        message=message(facts, training, batched=planner.batch_size < planner.rows),
        step=step,
        weights=landscape.expand(w),
        loss=loss,
        test_loss=None if test_loss is None else float(test_loss[0]),
        learning_rate=planner.rate,
        raw=Raw(*landscape.raw(w)),
        proven=proven,
        better=better,
        condition=well.condition if well else None,
        max_learning_rate=two_over_lambda,
        notes=notes,
    )
