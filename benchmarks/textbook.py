"""The neuron and the optimisers as anyone would write them, for NumPy or JAX (`xp`)."""

from typing import Any

import numpy as np


def activate(xp: Any, name: str, net: Any) -> tuple[Any, Any]:
    if name == "linear":
        return net, 1.0
    if name == "relu":
        return xp.maximum(net, 0), net > 0
    if name == "tanh":
        y = xp.tanh(net)
        return y, 1 - y * y
    y = 1 / (1 + xp.exp(-net))
    return (y, y * (1 - y)) if name == "logistic" else (xp.log1p(xp.exp(net)), y)


def update(xp: Any, name: str, rate: float, count: Any, state: Any, g: Any) -> Any:
    w, first, second = state
    if name == "descent":
        return w - rate * g, first, second
    if name in ("momentum", "nesterov"):
        first = 0.9 * first + g
        return w - rate * (first if name == "momentum" else g + 0.9 * first), first, second
    if name == "adam":
        first, second = 0.9 * first + 0.1 * g, 0.999 * second + 0.001 * g * g
        size = xp.sqrt(second / (1 - 0.999**count)) + 1e-8
        return w - rate * first / (1 - 0.9**count) / size, first, second
    second = second + g * g if name == "adagrad" else 0.99 * second + 0.01 * g * g
    return w - rate * g / (xp.sqrt(second) + (1e-10 if name == "adagrad" else 1e-8)), first, second


def numpy_run(
    x: Any, t: Any, activation: str, optimizer: str, rate: float, start: Any, steps: int
) -> Any:
    state, path, losses = (start, 0.0, 0.0), np.empty((steps, len(start))), np.empty(steps)
    for step in range(steps):
        y, slope = activate(np, activation, x @ state[0])
        miss = y - t
        path[step], losses[step] = state[0], 0.5 * (miss @ miss) / len(t)
        state = update(np, optimizer, rate, step + 1, state, (miss * slope) @ x / len(t))
    return path, losses
