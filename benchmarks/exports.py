"""The copied PyTorch code, checked here since PyTorch is too large for the test suite."""

import contextlib
import importlib.util
import io
import json

import httpx
import numpy as np

from tests.experiments import EXPORTED
from tests.serving import Server


def exports(_random: np.random.Generator) -> None:
    if not importlib.util.find_spec("torch"):
        print("\nPyTorch is not installed, so its exported code was not checked.")
        return
    worst = 0.0
    with Server() as server, httpx.Client(base_url=f"{server.url}/api") as client:
        for name, experiment in EXPORTED.items():
            code = client.post(
                "/code", json={"experiment": experiment, "language": "torch"}
            ).json()["code"]
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code, {})
            expected = client.post("/train", json=experiment).json()["outcome"]["weights"]
            miss = float(
                np.abs(np.subtract(json.loads(printed.getvalue())["weights"], expected)).max()
            )
            assert miss < 1e-8, (name, miss)
            worst = max(worst, miss)
    print(f"\nThe PyTorch code repeats all {len(EXPORTED)} runs, to within {worst:.0e}.")
