"""How one run ended."""

import numpy as np

from error_surface.minima.curvature import Curvature, curvature_at
from error_surface.minima.search import needs_no_search
from error_surface.models import Model
from error_surface.schemas.outcome import Outcome, Point
from error_surface.training.costs import run_cost
from error_surface.training.loop import PREVIOUS
from error_surface.training.optimizers import stability_limit
from error_surface.training.rates import automatic_rates
from error_surface.training.run import Trainer
from error_surface.verdicts.advice import advice
from error_surface.verdicts.conditioning import RAVINE, input_condition, ravine_cure
from error_surface.verdicts.ending import Ending
from error_surface.verdicts.fit import is_inseparable, score
from error_surface.verdicts.judge import STATUSES, judge
from error_surface.verdicts.messages import message, problem_notes
from error_surface.work import Work


def _condition(model: Model, basin: Curvature | None) -> float | None:
    """The condition number over the directions that matter: of the basin, or else of the inputs."""
    if not model.rank:
        return None
    if basin is None or not len(basin.axes):
        return input_condition(model)
    lowest, highest = basin.eigenvalues[-model.rank], basin.eigenvalues[-1]
    return basin.condition or (float(highest / lowest) if lowest > 1e-14 * highest else None)


def outcome_of(
    trainer: Trainer, most_steps: int = 10**9, most_work: float = np.inf
) -> Work[Outcome]:
    """Train to the end, and judge the run. The advice keeps within the two limits."""
    for _ in () if trainer.ended else trainer.chunks():
        yield trainer.progress
    model, training, w, start = trainer.model, trainer.training, trainer.w, trainer.start[None]
    found, best = yield from judge(trainer.planner, start, trainer.runs)
    status, minimum_loss = STATUSES[found.status[0]], float(found.minimum_loss[0])
    places = np.array([trainer.start, trainer.runs.state[0, PREVIOUS], w])
    start_loss, previous_loss, loss = model.losses(places).tolist()

    basin = curvature_at(model, found.minimizer[0]) if found.verified[0] else None
    two_over_lambda = basin.max_learning_rate if basin else None
    limit = stability_limit(training.optimizer)
    better, notes = None, list(problem_notes(model))
    if (
        status in ("local_minimum", "saddle", "plateau")
        and best
        and model.is_lower(best.loss, loss)
    ):
        better = Point(model.expand(best.w), best.loss)
        if not best.attained:
            notes.append("The lowest error is only approached as the weights grow without bound.")
    proven = status == "global_minimum" and (
        needs_no_search(model, minimum_loss) or bool(best and best.proven)
    )
    condition = _condition(model, basin) if status == "unfinished" else None
    ravine = bool(condition and condition > RAVINE and training.optimizer.name != "newton")
    scored = score(model, w, held_out=False)
    failing = scored.fit.useless or (status == "oscillating" and model.problem.activation == "step")
    affordable = most_work / run_cost(model, training) * max(training.steps, 1)
    end = Ending(
        model=model,
        training=training,
        status=status,
        step=trainer.step,
        start_loss=start_loss,
        loss=loss,
        minimum_loss=minimum_loss,
        better_loss=better.loss if better else None,
        proven=proven,
        falling=bool(found.falling[0]) and loss < previous_loss,
        rate=trainer.rate,
        safe_rate=float(automatic_rates(model, training, start)[0]),
        settling_rate=limit * two_over_lambda / 2 if limit and two_over_lambda else None,
        ravine=condition if ravine else None,
        cure=(yield from ravine_cure(model)) if ravine else None,
        flat=basin is not None and len(basin.axes) > 0 and basin.condition is None,
        dead=status == "plateau" and bool(model.is_dead(w[None])[0]),
        batched=trainer.planner.batched,
        score=scored,
        test_score=score(model, w, held_out=True) if len(model.table.test_rows) else None,
        inseparable=failing and not model.problem.hidden and (yield from is_inseparable(model)),
        most_steps=int(min(most_steps, affordable)),
    )
    sentence, action = advice(end)
    test_loss = model.test_losses(w[None])
    return Outcome(
        status=status,
        message=message(end, sentence),
        action=action,
        step=trainer.step,
        arrival=trainer.arrival(minimum_loss) if status == "global_minimum" else None,
        weights=model.expand(w),
        loss=loss,
        test_loss=None if test_loss is None else float(test_loss[0]),
        fit=scored.fit,
        test_fit=end.test_score and end.test_score.fit,
        learning_rate=trainer.rate,
        raw=model.raw(w),
        proven=proven,
        better=better,
        condition=basin.condition if basin else None,
        max_learning_rate=two_over_lambda,
        notes=notes,
    )
