import os

import httpx
import pytest
from hypothesis import settings

from app.compute.kernels import load_kernels
from tests.serving import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# The tests' processes fill the cores already, and BLAS's idle threads would spin beside them.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart():
    """Compile once, before the tests' many processes would each begin to."""
    load_kernels()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A failure shows the logs of the fixtures' servers. A test's own prints its log as it ends."""
    report = yield
    if report.failed:
        report.sections += [(f"The log of {s.url}", s.log[-20_000:]) for s in Server.in_use]
    return report


def pytest_addoption(parser):
    parser.addoption("--proofs", type=int, default=25, help="how many random problems to audit")
    parser.addoption("--verdicts", type=int, default=600, help="how many messages to audit")
    parser.addoption("--networks", type=int, default=40, help="how many networks to audit")
    parser.addoption("--requests", type=int, default=8, help="how many to make up per operation")
    parser.addoption("--files", type=int, default=300, help="how many random files to read")


@pytest.fixture(scope="session")
def running_server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def server(running_server):
    """The address of a real server with default settings."""
    return running_server.url


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=120) as client:
        yield client


@pytest.fixture(scope="session")
def post(client):
    """Post JSON to an API path, and return the JSON of a reply that must be a success."""

    def post(path, /, **body):
        reply = client.post(f"/api/{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return post
