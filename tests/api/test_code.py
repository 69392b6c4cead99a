import json
import subprocess
import sys

import pytest

from tests.experiments import EXPORTED


def run_program(code, language):
    command = ["bash"] if language == "curl" else [sys.executable, "-W", "error", "-"]
    done = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr + code
    return json.loads(done.stdout)


@pytest.mark.parametrize("experiment", EXPORTED.values(), ids=EXPORTED)
def test_numpy_code_repeats_the_run(post, experiment):
    outcome = post("train", **experiment)["outcome"]
    result = run_program(post("code", experiment=experiment, language="numpy")["code"], "numpy")
    assert result["weights"] == pytest.approx(outcome["weights"], abs=1e-8)
    assert result["loss"] == pytest.approx(outcome["loss"], abs=1e-10)
    assert result["names"][:2] == experiment["problem"].get("names", ["w1", "w2"])[:2]


@pytest.mark.parametrize("language", ["curl", "httpx"])
@pytest.mark.parametrize("name", ["descent", "awkward names"])
def test_client_code_repeats_the_run(post, language, name):
    experiment = EXPORTED[name]
    rows = {
        "table": post("overview", problem=experiment["problem"])["table"],
        "inputs": None,
        "targets": None,
    }
    by_hash = experiment | {"problem": experiment["problem"] | rows}
    result = run_program(post("code", experiment=by_hash, language=language)["code"], language)
    assert result.get("outcome", result) == post("train", **experiment)["outcome"]
