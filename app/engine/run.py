"""One run of training, as chunks of steps and then an outcome."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats, Ints
from app.engine.cores import SLICE, finish
from app.engine.kernels.run import WEIGHTS, Plan, advance
from app.engine.kernels.stopping import RUNNING
from app.engine.landscape import Landscape
from app.engine.outcome import Outcome, outcome_of
from app.engine.training import Planner, Training, rule_of, start_of, step_cost
from app.engine.verdicts import judge_runs

# The most numbers that a chunk records, and the most that its plan holds.
CHUNK_NUMBERS = 16_384
PLAN_NUMBERS = 262_144


@dataclass(frozen=True)
class Steps:
    step: Ints
    weights: Floats
    loss: Floats
    test_loss: Floats | None


def recorded_steps(training: Training) -> int:
    return -(-training.steps // training.record_every) + 1


def run_cost(landscape: Landscape, training: Training) -> int:
    """Multiply-adds in a whole run. Recording a batched run takes a pass over all rows."""
    updates, whole = step_cost(landscape, training), landscape.x.size
    extra = (whole if updates != whole else 0) + len(landscape.test_rows) * len(landscape.free)
    return updates * training.steps + extra * recorded_steps(training)


def longest_plan(planner: Planner) -> int:
    drawn = planner.batch_size if planner.batch_size < planner.rows else 0
    noise = planner.width if planner.training.optimizer.noise else 0
    return max(1, PLAN_NUMBERS // (4 + drawn + noise))


class Run:
    """Making one checks the settings; iterating over it trains, in constant memory."""

    def __init__(self, landscape: Landscape, training: Training) -> None:
        self.landscape, self.training = landscape, training
        self.planner = Planner(landscape, training)
        self.rule = rule_of(training)
        self.start = start_of(landscape, training)
        self.state = np.zeros((3, len(self.start)))
        self.state[WEIGHTS] = self.start
        self.step, self.standing = 0, RUNNING

    @property
    def w(self) -> Floats:
        return np.array(self.state[WEIGHTS])

    def follow(self, plan: Plan, record: bool = False) -> Floats:
        """Make a plan's updates. Returns the recorded steps, as rows of error then weights."""
        every = self.training.record_every
        rows = np.empty((len(plan.rates) // every + 2 if record else 0, 1 + len(self.start)))
        self.step, self.standing, filled = advance(
            self.landscape.terrain, self.rule, plan, self.state, every, rows
        )
        return rows[:filled]

    def plans(self, until: int, record: bool = False) -> Iterator[Plan]:
        """Plans up to a step, each a short slice of work, for as long as the run goes on."""
        training = self.training
        per_step = run_cost(self.landscape, training) / max(training.steps, 1)
        count = min(int(2 * SLICE / (per_step + 100)), longest_plan(self.planner))
        if record:
            count = min(count, CHUNK_NUMBERS // (1 + len(self.start)) * training.record_every)
        while self.standing == RUNNING and self.step < until:
            yield self.planner.next(min(max(count, 1), until - self.step))

    def __iter__(self) -> Iterator[Steps]:
        """The recorded steps. A chunk can be empty, so that there is a pause after every slice."""
        landscape, every = self.landscape, self.training.record_every
        for plan in self.plans(self.training.steps, record=True):
            rows = self.follow(plan, record=True)
            first = -(-plan.first // every) * every
            yield self._steps(
                np.arange(first, first + len(rows) * every, every), rows[:, 1:], rows[:, 0]
            )
        last = self.w[None]
        yield self._steps(np.array([self.step]), last, landscape.losses(last))

    def _steps(self, step: Ints, points: Floats, loss: Floats) -> Steps:
        weights, tested = self.landscape.expand(points), self.landscape.test_losses(points)
        return Steps(step, weights, np.ascontiguousarray(loss), tested)

    def outcome(self) -> Outcome:
        """The verdict, once the run has been taken to its end."""
        ends = self.start[None], self.state[None], np.array([self.standing])
        verdicts = finish(judge_runs(self.landscape, self.planner, *ends))
        return outcome_of(self.landscape, self.planner, self.step, self.w, verdicts)

    def finish(self) -> Outcome:
        """Train to the end without recording."""
        for plan in self.plans(self.training.steps):
            self.follow(plan)
        return self.outcome()


def joined(chunks: list[Steps]) -> Steps:
    tested = [chunk.test_loss for chunk in chunks if chunk.test_loss is not None]
    return Steps(
        np.concatenate([chunk.step for chunk in chunks]),
        np.concatenate([chunk.weights for chunk in chunks]),
        np.concatenate([chunk.loss for chunk in chunks]),
        np.concatenate(tested) if tested else None,
    )
