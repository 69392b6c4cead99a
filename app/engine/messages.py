"""Verdicts and notes in plain words."""

from dataclasses import dataclass

import numpy as np

from app.engine.landscape import OUTPUTS, Landscape, remembered
from app.engine.training import Training

# Above this condition number, the shape of the well is why descent is slow.
RAVINE = 100


@dataclass(frozen=True)
class Facts:
    """What a message may quote."""

    status: str
    step: int
    loss: float
    floor: float
    best: float
    proven: bool
    rate: float
    safe_rate: float
    stable_rate: float | None
    """The largest rate at which this optimiser can settle in the well."""
    condition: float | None
    """Leaving out directions in which the error is level."""
    flat: bool
    dead: bool
    held: bool
    """Some weights are held fixed, so a minimum is one only for the others."""
    perfect: bool
    """What is left of the error is too small to be worth a figure."""


def figure(value: float) -> str:
    value *= 1 + 1e-14  # Halves round up, as they do on the page.
    if 1000 <= value < 1e9:
        return f"{value:,.0f}"
    return f"{value:.3g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")


def _above(loss: float, best: float) -> str:
    if best < 1e-9 * loss:
        return "while other weights bring it to zero"
    if loss > 10 * best:
        return f"{figure(loss / best)} times the best"
    percent = 100 * (loss / best - 1)
    return f"{percent:.0f}% above the best" if percent >= 1 else f"{percent:.1g}% above the best"


def _rate_advice(facts: Facts, batched: bool) -> str:
    if facts.stable_rate is None:
        return "A lower or falling learning rate would let it settle."
    if batched and facts.rate <= facts.stable_rate:
        return (
            f"The largest stable rate is {figure(facts.stable_rate)} with all rows, but lower "
            f"with batches; {figure(facts.safe_rate)} is safe."
        )
    limit, used = figure(facts.stable_rate), figure(facts.rate)
    return f"The largest stable rate is {limit}; this run used {used}."


def _oscillating(facts: Facts, batched: bool) -> str:
    if facts.stable_rate is not None and facts.rate > facts.stable_rate:
        return f"Oscillating: each step overshoots the bottom. {_rate_advice(facts, batched)}"
    cause = "each batch pulls a different way" if batched else "the steps keep overshooting"
    return f"Oscillating: {cause}. A lower or falling learning rate would let it settle."


def _unfinished(facts: Facts, training: Training) -> str:
    error = figure(facts.loss)
    if facts.step < training.steps:
        return f"Unfinished: at error {error}, the steps are too small to change the weights."
    steps = f"{facts.step:,} step{'s' * (facts.step != 1)}"
    opening = f"Still descending: error {error} after {steps}."
    if facts.condition and facts.condition > RAVINE and training.optimizer.name != "newton":
        return (
            f"{opening} It is in a narrow ravine, with condition number {figure(facts.condition)}."
        )
    if facts.stable_rate and facts.rate > facts.stable_rate:
        return f"{opening} {_rate_advice(facts, batched=False)}"
    if training.optimizer.inertia > 0.95:
        return f"{opening} It needs more steps, or less momentum if it swings."
    if facts.stable_rate and facts.rate > facts.stable_rate / 2:
        return f"{opening} It needs more steps."
    return f"{opening} It needs more steps or a higher learning rate."


def message(facts: Facts, training: Training, batched: bool) -> str:
    error = "≈ 0" if facts.perfect else figure(facts.loss)
    scope = " for the weights that are not held" * facts.held
    match facts.status:
        case "global_minimum":
            name = "the global minimum" if facts.proven else "the lowest minimum found"
            line = " A whole line of weights fits equally well." * facts.flat
            return f"Reached {name}{scope}: error {error}.{line}"
        case "local_minimum":
            flat, gap = "flat " * facts.flat, _above(facts.floor, facts.best)
            return f"Trapped in a {flat}local minimum{scope}: error {error}, {gap}."
        case "saddle":
            return f"Balanced on a saddle: level at error {error}, but a nudge leads downhill."
        case "plateau" if facts.dead:
            return "Stuck on a plateau: the ReLU is dead on every row. Start somewhere else."
        case "plateau":
            return f"Stuck on a plateau: almost flat at error {error}, but no minimum."
        case "no_minimum":
            limit = figure(facts.floor if facts.floor > 1e-9 * facts.loss else 0)
            return (
                f"No minimum to reach: the error, now {error}, approaches {limit} only as the "
                "weights grow without bound."
            )
        case "oscillating":
            return _oscillating(facts, batched)
        case "diverged":
            return f"Diverged: the steps keep growing. {_rate_advice(facts, batched)}"
    return _unfinished(facts, training)


@remembered
def problem_notes(landscape: Landscape) -> list[str]:
    """What a user should know about a problem, whatever the run."""
    problem, targets, notes = landscape.problem, landscape.targets, []
    low, high = OUTPUTS[problem.activation]
    beyond = np.flatnonzero((targets < low) | (targets > high))
    if len(beyond):
        span = f"between {low:g} and {high:g}" if landscape.squashing else "at or above 0"
        others = f" ({len(beyond):,} rows are out of its reach)" * (len(beyond) > 1)
        notes.append(
            f"A {problem.activation} neuron's output stays {span}, so it can never reach a "
            f"target of {targets[beyond[0]]:g}{others}."
        )
    if problem.scaling != "none" and not problem.bias:
        notes.append(
            "Centring the inputs without a bias changes what the neuron can fit: its net is now "
            "always 0 at the average row. Turn on the bias to free it."
        )
    if landscape.rank < len(landscape.free):
        notes.append(
            "Some change of the weights leaves every output as it is (an input is constant or "
            "repeats others, or there are fewer rows than weights), so no minimum is unique."
        )
    return notes
