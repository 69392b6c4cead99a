"""Basin maps: train from every cell of a grid, and label it by where the run ends."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from app.engine.arrays import Floats, Ints
from app.engine.cores import Work, portion
from app.engine.landscape import Landscape
from app.engine.surface import axes_of, points_of
from app.engine.survey import group
from app.engine.swarm import Endings, descend
from app.engine.training import Training
from app.engine.verdicts import LOCAL, STATUSES

COARSEST = 24


@dataclass(frozen=True)
class End:
    status: str
    weights: Floats
    loss: float
    share: float


@dataclass(frozen=True)
class Basins:
    x: Floats
    y: Floats
    label: Ints
    steps: Ints
    ends: list[End]


def _labelled(landscape: Landscape, xs: Floats, ys: Floats, endings: Endings) -> Basins:
    label = np.empty(len(endings.status), np.int64)
    resting = np.flatnonzero(endings.status <= LOCAL)
    chosen, label[resting] = group(landscape, endings.floor[resting], endings.mark[resting])
    examples = resting[chosen].tolist()
    for status in range(LOCAL + 1, len(STATUSES)):
        runs = np.flatnonzero(endings.status == status)
        if len(runs):
            label[runs] = len(examples)
            examples.append(int(runs[len(runs) // 2]))
    ends = [
        End(
            STATUSES[endings.status[run]],
            landscape.expand(endings.w[run]),
            float(endings.loss[run]),
            count / len(label),
        )
        for run, count in zip(examples, np.bincount(label).tolist(), strict=True)
    ]
    shape = len(ys), len(xs)
    return Basins(xs, ys, label.reshape(shape), endings.steps.reshape(shape), ends)


def basins(
    landscape: Landscape, training: Training, window: Floats, resolution: int
) -> Work[Basins]:
    xs, ys = axes_of(window, resolution)
    return _labelled(
        landscape, xs, ys, (yield from descend(landscape, training, points_of(xs, ys)))
    )


def sharpening(
    landscape: Landscape, training: Training, window: Floats, resolution: int
) -> Iterator[tuple[float, Basins | None]]:
    """Progress, and now and then a map, each finer than the last. Every cell shown was trained."""
    sizes = [resolution]
    while sizes[0] // 3 >= COARSEST:
        sizes.insert(0, sizes[0] // 3)
    marks = np.cumsum([0, *np.square(sizes)]) / np.square(sizes).sum()
    for size, low, high in zip(sizes, marks[:-1].tolist(), marks[1:].tolist(), strict=True):
        work = portion(basins(landscape, training, window, size), low, high)
        try:
            while True:
                yield next(work), None
        except StopIteration as end:
            yield high, end.value
