"""The ways that users install the project, each outside the checkout."""

import gzip
import http.client
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest
from uv import find_uv_bin

from error_surface.work import CORES
from tests.oracles import FIRST_TRAP
from tests.serving import ROOT, Server, free_port


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree's sources, with nothing built."""
    folder = tmp_path_factory.mktemp("clone")
    sources = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in sources.splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    run("git", *author, "commit", "-qm", "Sources", cwd=folder)
    return folder


def do_the_homework(uv, wheel, programs, folder):
    """Its cells assert that the checks pass, and that momentum escapes."""
    extras = [f"{wheel}[plot]", "nbclient", "ipykernel"]
    run(uv, "pip", "install", "--python", programs / "python", *extras, cwd=folder)
    notebook = shutil.copy(ROOT / "examples" / "homework.ipynb", folder)
    run(programs / "jupyter-execute", "--inplace", notebook, cwd=folder)
    cells = json.loads((folder / "homework.ipynb").read_text("utf-8"))["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    printed = "".join(line for output in outputs for line in output.get("text", []))
    assert "gradients are summed" in printed
    assert "The path is right, for its 1,000 steps." in printed
    assert "Warning" not in printed
    assert {"text/html", "image/png"} <= {kind for each in outputs for kind in each.get("data", [])}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_page_and_trains(source, clone, tmp_path):
    uv, requirement = find_uv_bin(), f"git+{clone.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=clone)
        (requirement,) = tmp_path.glob("*.whl")
    run(uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "env", requirement, cwd=tmp_path)

    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    student = tmp_path / "student"
    student.mkdir()
    (student / "app.py").write_text("raise SystemExit('the student has an app of their own')")
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    (student / "trap.py").write_text(manual.split("```python")[1].split("```")[0], "utf-8")
    assert "of starts: local_minimum" in run(programs / "python", "trap.py", cwd=student)

    run(
        programs / "python",
        shutil.copy(ROOT / "examples/slides/make_figure.py", student),
        cwd=student,
    )
    assert "<script" in (student / "trap.html").read_text("utf-8")

    if source == "wheel":
        do_the_homework(uv, requirement, programs, student)

    command = [programs / "error-surface"]
    with (
        Server(command=command, cwd=tmp_path) as server,
        httpx.Client(base_url=server.url) as client,
    ):
        for address in re.findall(r'(?:src|href)="(/static/[^"]+)"', client.get("/").text):
            assert client.get(address).is_success
        experiment = {
            "problem": FIRST_TRAP,
            "start": [1.2, -2.3],
            "optimizer": {"learning_rate": 1},
        }
        assert (
            client.post("/api/train", json=experiment).json()["outcome"]["status"]
            == "local_minimum"
        )
        assert client.post(
            "/api/code", json={"experiment": experiment, "language": "numpy"}
        ).is_success


def test_the_first_start_says_that_it_is_compiling(tmp_path):
    command = [sys.executable, "-m", "app.cli", "--port", str(free_port())]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.readline().startswith(b"Compiling")
        finally:
            process.kill()


def test_a_first_start_answers_while_it_compiles_and_stops_cleanly(tmp_path):
    server = Server()
    server.environment["NUMBA_CACHE_DIR"] = str(tmp_path)
    experiment = {"problem": FIRST_TRAP, "start": [1.2, -2.3], "optimizer": {"learning_rate": 1}}

    def ask(path, body):
        return httpx.post(f"{server.url}/api/{path}", json=body, timeout=300).raise_for_status()

    with server, ThreadPoolExecutor() as threads:
        children = psutil.Process(server.process.pid).children()
        assert bool(children) == (CORES > 1)
        assert "data-compiling" in httpx.get(server.url).text
        bodies = experiment, {"problem": FIRST_TRAP}, {"problem": FIRST_TRAP}
        run, *_ = list(threads.map(ask, ("train", "surface", "critical-points"), bodies))
        assert run.json()["outcome"]["status"] == "local_minimum"

        # A network's kernels are still to be compiled when the server is told to stop.
        network = FIRST_TRAP | {"hidden": [{"units": 2, "activation": "tanh"}]}
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as caller:
            body = json.dumps({"problem": network})
            caller.request("POST", "/api/train", body, {"Content-Type": "application/json"})
            httpx.get(f"{server.url}/healthz")  # By its answer, the other has been taken up.
            server.process.terminate()
            assert caller.getresponse().status == 503
        assert server.process.wait(120) == 0
        assert (server.log.count("Compiling"), server.log.count("Traceback")) == (1, 0)
    assert psutil.wait_procs(children, 30)[1] == []


def test_a_later_start_does_not_compile(running_server):
    with Server() as again:
        problem = {"inputs": [[1], [2]], "targets": [1, 3], "activation": "linear", "bias": True}
        assert httpx.post(f"{again.url}/api/train", json={"problem": problem}).is_success
        assert "Compiling" not in again.log
        assert "data-compiling" not in httpx.get(again.url).text


def test_the_first_page_needs_at_most_100_kb_of_script_and_style(client):
    waiting = set(re.findall(r'"/static/([^"?]+\.(?:js|css))', client.get("/").text))
    sizes = {}
    while waiting:
        name = waiting.pop()
        text = client.get(f"/static/{name}").text
        sizes[name] = len(gzip.compress(text.encode()))
        waiting |= set(re.findall(r'(?:from|import)\s*"\./([^"]+)"', text)) - set(sizes)
    assert len(sizes) >= 2
    assert sum(sizes.values()) <= 100_000


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("PRESENTER_PASWORD", "secret", "Did you mean ERROR_SURFACE_PRESENTER_PASSWORD?"),
        ("DATABASE_URL", "rooms.db", "ERROR_SURFACE_DATABASE_URL"),
        ("ALLOWED_ORIGINS", "https://example.edu/course", "whole sites with no path"),
        ("MAX_ROWS", "many", "ERROR_SURFACE_MAX_ROWS"),
    ],
)
def test_a_bad_setting_is_named_at_the_start(name, value, words):
    command = [sys.executable, "-m", "app.cli", "--port", str(free_port())]
    environment = os.environ | {f"ERROR_SURFACE_{name}": value}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    assert words in done.stderr
