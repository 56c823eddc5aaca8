"""The real command in a real process, with a solver that hangs or dies where Python cannot reach it."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

HANG = "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); time.sleep(600)"


def start(misbehaviour, *options, stderr=subprocess.PIPE, before=()):
    script = f"""
import os, signal, sys, time
from verifier.model.run import current_budget, current_run, spend, tick, ticking
from verifier.solvers.sat import Solver
from verifier.cli.main import main
solve, calls = Solver.solve, []
def misbehave(*arguments):
    calls.append(None)
    if len(calls) == 4:
        os.write(1, b"%10d" % os.getpid())
        {misbehaviour}
    return solve(*arguments)
Solver.solve = misbehave
main()
"""
    command = [sys.executable, "-c", script, "count", "decision-tree:n=2", "--engine", "sat", "--json", *options]
    process = subprocess.Popen(
        [*before, *command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, text=True
    )
    return process, int(os.read(process.stdout.fileno(), 10))


def finish(process, child):
    out, err = process.communicate(timeout=60)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
    return process.returncode, out, err


def test_the_time_limit_stops_a_solver_that_hangs():
    code, out, _ = finish(*start(HANG, "--time-limit", "2"))
    assert code == 3
    assert json.loads(out).items() >= {"status": "bounds", "value": None, "lower": "3", "upper": "inf"}.items()


@pytest.mark.parametrize("misbehaviour", [HANG, "time.sleep(600)"], ids=["deaf", "listening"])
@pytest.mark.parametrize(("number", "expected"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)])
def test_a_signal_stops_a_solver_that_hangs(misbehaviour, number, expected):
    process, child = start(misbehaviour)
    process.send_signal(number)
    code, out, err = finish(process, child)
    assert (code, json.loads(out)["lower"], err) == (expected, "3", "")


def test_a_hang_up_is_ignored_under_nohup():
    process, child = start("time.sleep(0.5)", before=["nohup"])
    process.send_signal(signal.SIGHUP)
    code, out, _ = finish(process, child)
    assert (code, json.loads(out)["status"]) == (0, "exact")


@pytest.mark.parametrize(
    "death", ["os.abort()", "os.kill(os.getpid(), 9)", "os._exit(1)", "raise MemoryError", "raise KeyError"]
)
def test_a_solver_that_dies_leaves_the_bounds_so_far(death):
    code, out, err = finish(*start(death))
    data = json.loads(out)
    assert (code, data["status"], data["lower"], data["upper"]) == (70, "bounds", "3", "inf")
    assert data["stopped"] in err


@pytest.mark.parametrize("look", ["tick()", "None"], ids=["listening", "deaf"])
def test_memory_that_grows_is_stopped_at_the_limit(look):
    grow = f"kept = [(b'x' * 2**21, os.write(2, b'..'), time.sleep(0.01), {look}) for _ in range(500)]"
    code, out, megabytes = finish(*start(grow, "--memory-limit", "200M"))
    data = json.loads(out)
    assert (code, data["lower"], data["stopped"]) == (3, "3", "the memory limit of 200M was reached")
    assert 100 < len(megabytes) < 220


def test_the_default_memory_limit_is_half_of_what_the_process_may_use():
    grow = "kept = [(b'x' * 2**22, time.sleep(0.01), tick()) for _ in range(500)]"
    code, out, _ = finish(*start(grow, before=["sh", "-c", 'ulimit -d 409600; exec "$@"', "sh"]))
    assert (code, json.loads(out)["stopped"]) == (3, "the memory limit of 200M was reached")


def test_the_child_does_not_outlive_a_killed_command():
    process, _ = start(HANG if sys.platform == "linux" else "time.sleep(1)")
    process.kill()
    assert process.communicate(timeout=60)[0] == ""  # the pipe closes only when the child is gone too


def test_progress_shows_on_a_terminal_only():
    screen, terminal = pty.openpty()
    assert finish(*start("time.sleep(1.5)", stderr=terminal))[0] == 0
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while part := os.read(screen, 1000):
            shown += part
    assert b"at least 3 concepts" in shown
    assert finish(*start("time.sleep(1.5)"))[2] == ""
