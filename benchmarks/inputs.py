"""Seeded problems of any size."""

from typing import Any

import numpy as np

RANGES = {
    "linear": (-2, 2),
    "logistic": (0.05, 0.95),
    "tanh": (-0.9, 0.9),
    "relu": (0.1, 2),
    "softplus": (0.1, 2),
}


def noisy_problem(
    random: np.random.Generator, rows: int, weights: int, activation: str
) -> dict[str, Any]:
    """A weak trend under plenty of noise. With more than two weights, the last is a bias."""
    bias = weights > 2
    inputs = random.normal(size=(rows, weights - bias)) * random.uniform(0.7, 2, weights - bias)
    trend = np.tanh(
        inputs @ random.normal(size=weights - bias) / weights + random.normal(size=rows)
    )
    low, high = RANGES[activation]
    return {
        "inputs": inputs,
        "targets": low + (high - low) * (trend + 1) / 2,
        "activation": activation,
        "bias": bias,
    }


def as_request(problem: dict[str, Any]) -> dict[str, Any]:
    return problem | {name: problem[name].tolist() for name in ("inputs", "targets")}
