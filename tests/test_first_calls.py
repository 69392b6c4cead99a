"""Threads and processes that make their first calls at once, held at the worst moment."""

import os
import subprocess
import sys

import pytest

from tests.serving import ROOT

KERNEL = """
import sys, threading
from typing import NamedTuple
from error_surface.compiled.jit import kernel

class Pair(NamedTuple):
    a: float
    b: int

@kernel
def first(pair):
    return pair[0]

def when_called(name, action):
    def watch(frame, event, _):
        if event == "call" and frame.f_code.co_name == name:
            sys.setprofile(None)
            print("held", flush=True)
            action()
    sys.setprofile(watch)
"""


@pytest.fixture
def start(tmp_path):
    """Starts a program that has the kernel. All share one cache, which is empty at first."""
    (tmp_path / "shared.py").write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def start(program):
        command = [sys.executable, "-c", f"from shared import *\n{program}"]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **pipes)

    return start


def output(process):
    printed, errors = process.communicate("\n", timeout=120)
    assert process.returncode == 0, errors
    return printed.split()


def test_a_first_call_while_another_thread_finds_the_types_of_its_own(start):
    # `is_related` is called from a loop over numba's table of types, which a first call adds to.
    program = """
other = threading.Thread(target=lambda: print(first((7, 8))))
def let_the_other_in():
    other.start()
    other.join(3)  # In vain, if it is kept out.
when_called("is_related", let_the_other_in)
found = first(Pair(1.5, 2))
other.join()
print(found)
"""
    assert output(start(program)) == ["held", "7", "1.5"]


def test_two_processes_that_save_at_once_keep_their_own_code(start):
    # Held when it has chosen a file's name, and not yet written anything.
    slow = start("when_called('_open_for_write', input); print(first((1.5, 2.5)))")
    assert slow.stdout.readline() == "held\n"
    assert output(start("print(first((7, 8)))")) == ["7"]
    assert output(slow) == ["1.5"]
    later = start("print(first((7, 8)), first((1.5, 2.5)), len(first.stats.cache_misses))")
    assert output(later) == ["7", "1.5", "0"]


@pytest.mark.parametrize(("killed", "compiled_again"), [(False, "0"), (True, "1")])
def test_a_process_waits_for_another_that_compiles_the_same(start, killed, compiled_again):
    with start("when_called('save_overload', input); first((7, 8))") as slow:
        assert slow.stdout.readline() == "held\n"
        waiting = start("print(first((7, 8)), len(first.stats.cache_misses))")
        assert waiting.stderr.readline().startswith("Compiling")
        slow.kill() if killed else output(slow)
        assert output(waiting) == ["7", compiled_again]
