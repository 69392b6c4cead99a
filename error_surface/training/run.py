"""One run of training, in slices."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from error_surface.arrays import Floats, Ints
from error_surface.models import Model
from error_surface.schemas.experiment import Training
from error_surface.training.costs import recorded_steps, run_cost
from error_surface.training.follow import follow
from error_surface.training.loop import History, Runs
from error_surface.training.plan import Plan, Planner
from error_surface.training.rates import rates_of, start_of
from error_surface.training.stopping import RUNNING
from error_surface.work import Work

# The most numbers that a chunk records.
CHUNK_NUMBERS = 16_384


class Steps(NamedTuple):
    """Recorded steps, as columns."""

    step: Ints
    weights: Floats
    loss: Floats
    test_loss: Floats | None


class Trainer:
    """Making one checks the settings. Its methods train on from wherever it has got to."""

    def __init__(self, model: Model, training: Training) -> None:
        self.model, self.training, self.planner = model, training, Planner(model, training)
        self.start = start_of(model, training)
        self.runs = Runs.at(self.start[None], rates_of(model, training, self.start[None]))
        self.rate = float(self.runs.rate[0])
        self.ended = False
        self._latest: list[tuple[Ints, Floats]] = []

    @property
    def step(self) -> int:
        return int(self.runs.step[0])

    @property
    def w(self) -> Floats:
        return self.runs.weights[0].copy()

    @property
    def progress(self) -> float:
        return self.step / max(self.training.steps, 1)

    def _arrival_level(self, minimum_loss: float) -> float:
        return 1.001 * minimum_loss + 1e-5 * self.model.objective.loss_scale

    def arrival(self, minimum_loss: float) -> int:
        """The recorded step from which the error has stayed about as low as this minimum's."""
        step, loss = map(np.concatenate, zip(*self._latest, strict=True))
        above = step[loss > self._arrival_level(minimum_loss)]
        return min(int(above[-1]) + self.training.record_every, self.step) if len(above) else 0

    def _plans(self, until: int, most: int | None = None) -> Iterator[Plan]:
        cost = run_cost(self.model, self.training) / max(self.training.steps, 1)
        count = min(self.planner.longest(cost / 2), most or until)
        while self.runs.stop[0] == RUNNING and self.step < until:
            yield self.planner.next(min(count, until - self.step))

    def advance(self, until: int | None = None) -> Work[None]:
        """Train up to a step, or to the end, without recording."""
        for plan in self._plans(self.training.steps if until is None else until):
            follow(self.planner, plan, self.runs)
            yield self.progress

    def _history(self, entries: int) -> History:
        # One block of memory: a large one gets large pages, which are much quicker to fill.
        memory, every = np.empty(entries * (1 + self.model.size)), self.training.record_every
        weights = memory[entries:].reshape(1, entries, self.model.size)
        return History(weights, memory[None, :entries], -(-self.step // every) * every, every)

    def _entries(self, history: History) -> int:
        return max(0, -(-(self.step - history.first) // history.every))

    def _steps(self, history: History, tested: list[Floats | None], ended: bool) -> Steps:
        """What a history holds and, if the run has `ended`, its last step."""
        count = self._entries(history)
        step = np.minimum(history.first + history.every * np.arange(count + ended), self.step)
        if ended:
            history.weights[0, count], history.loss[0, count] = self.w, self.model.loss(self.w)
            tested = [*tested, self.model.test_losses(self.w[None])]
        parts = [part for part in tested if part is not None]
        weights = self.model.expand(history.weights[0, : len(step)], copy=False)
        loss = history.loss[0, : len(step)]
        if len(loss) and loss.max() > self._arrival_level(loss.min()):
            self._latest.clear()  # Whatever its minimum, the run had not arrived before these.
        self._latest.append((step, loss.copy()))
        self.ended = ended
        return Steps(step, weights, loss, np.concatenate(parts) if parts else None)

    def _record(self, plan: Plan, history: History) -> Floats | None:
        """Returns the test errors of the steps that the plan adds."""
        before = self._entries(history)
        follow(self.planner, plan, self.runs, history)
        return self.model.test_losses(history.weights[0, before : self._entries(history)])

    def chunks(self) -> Iterator[Steps]:
        """The recorded steps, in constant memory. There is a chunk, if empty, for every slice."""
        every = self.training.record_every
        for plan in self._plans(
            self.training.steps, CHUNK_NUMBERS // (1 + self.model.size) * every
        ):
            history = self._history(len(plan.schedule) // every + 1)
            yield self._steps(history, [self._record(plan, history)], ended=False)
        yield self._steps(self._history(1), [], ended=True)

    def record(self) -> Work[Steps]:
        """All the recorded steps together."""
        history, tested = self._history(recorded_steps(self.training)), []
        for plan in self._plans(self.training.steps):
            tested.append(self._record(plan, history))
            yield self.progress
        return self._steps(history, tested, ended=True)
