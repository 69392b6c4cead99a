"""The peer for the HTTP benchmarks: plain FastAPI routes around a NumPy loop."""

from collections.abc import AsyncIterable
from typing import Any

import numpy as np
from fastapi import FastAPI
from pydantic import BaseModel

from benchmarks.textbook import numpy_run

app = FastAPI()


class Experiment(BaseModel):
    problem: dict[str, Any]
    start: list[float]
    optimizer: dict[str, float]
    steps: int


class Run(BaseModel):
    step: list[int]
    weights: list[list[float]]
    loss: list[float]


class Step(BaseModel):
    type: str = "step"
    step: int
    weights: list[float]
    loss: float


@app.get("/healthz")
async def health() -> str:
    return "ok"


@app.post("/api/train")
def train(experiment: Experiment) -> Run:
    x, t = (np.array(experiment.problem[name]) for name in ("inputs", "targets"))
    rate, steps = experiment.optimizer["learning_rate"], experiment.steps + 1
    path, loss = numpy_run(
        x, t, experiment.problem["activation"], "descent", rate, np.array(experiment.start), steps
    )
    return Run(step=list(range(steps)), weights=path.tolist(), loss=loss.tolist())


@app.post("/api/train/stream")
async def stream(experiment: Experiment) -> AsyncIterable[Step]:
    """FastAPI's native JSON Lines. It is not even charged for the training."""
    for step in range(experiment.steps + 1):
        yield Step(step=step, weights=[0.1 + step / 7, -0.3 - step / 3], loss=1 / (3 + step))
