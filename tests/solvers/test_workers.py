"""Real processes, and a real scheduler on the loopback address."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time

import psutil
import pytest

import verifier
from verifier.model.errors import BadInput, OutOfTime
from verifier.model.run import Run, current_run, tick
from verifier.solvers import workers
from verifier.solvers.workers import ordered_map


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_WORTH_SHARING", 0)


def places(run, tasks=4):
    with run.active():
        return set(ordered_map(lambda _: os.getpid(), range(tasks)))


def test_short_work_starts_no_pool():
    assert places(Run.start(jobs=2), 100) == {os.getpid()}


def test_one_job_a_budget_or_little_memory_keeps_the_work_here(eager, monkeypatch):
    monkeypatch.setattr(workers.executors, "cores", lambda: 8)
    for run in Run.start(jobs=1), Run.start(jobs=2).metered(), Run.start(memory_limit="300M"):
        assert places(run) == {os.getpid()}


@pytest.mark.parametrize("where", ["pool", "cluster"])
def test_workers_get_the_run_and_their_errors_come_in_turn(where, eager, request):
    def work(task):
        if task == 20:
            raise BadInput("twenty")
        run = current_run()
        return task, (run.effort, run.seed, run.memory_limit, run.seconds_left <= 100), os.getpid()

    options = {"jobs": 2} if where == "pool" else {"scheduler": request.getfixturevalue("address")}
    done = []
    with Run.start(100, "5G", effort=3, seed=7, **options).active(), pytest.raises(BadInput, match="twenty"):
        done.extend(ordered_map(work, range(40)))
    tasks, terms, pids = zip(*done, strict=True)
    assert (tasks, set(terms)) == (tuple(range(20)), {(3, 7, 5 << 30, True)})
    assert pids[0] == os.getpid() not in pids[1:]


def test_the_deadline_stops_the_workers(eager):
    def work(task):
        while task:
            tick()

    with Run.start(0.5, jobs=2).active(), pytest.raises(OutOfTime):
        list(ordered_map(work, range(4)))


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        ("margin", ["threshold:n=4"], {}),
        ("weight", ["conjunction:n=3"], {"basis": "parity"}),
        ("weight", ["all:n=3"], {}),
    ],
)
def test_answers_do_not_depend_on_the_workers(function, arguments, options, eager, address):
    ask = getattr(verifier, function)
    alone, *shared = (ask(*arguments, **options, **how) for how in ({"jobs": 1}, {"jobs": 2}, {"scheduler": address}))
    assert alone.status == "exact"
    assert shared == [alone, alone]
    assert [answer.proof() for answer in shared] == [alone.proof()] * 2


def test_checks_do_not_depend_on_the_workers(eager, address, tmp_path):
    (file := tmp_path / "small.toml").write_text("singletons = 2")
    ways = {"jobs": 1}, {"jobs": 2}, {"scheduler": address}
    alone, *shared = (
        verifier.check("gavalda/p1", "gavalda/p2", "gavalda/p3", instance=file, as_printed=True, seed=3, **how)
        for how in ways
    )
    assert (alone.verdict, all(check["cases"] for check in alone.checks)) == ("refuted", True)
    assert shared == [alone, alone]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_whole_group_gives_bounds_and_leaves_no_worker(number):
    script = (
        "import verifier.solvers.workers as w; w.SECONDS_WORTH_SHARING = 0; from verifier.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, *["margin", "all:n=4", "--basis", "parity", "--jobs", "2", "--json"]]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)

    def has_started(child):
        return "LokyProcess" in " ".join(child.cmdline()) and child.num_threads() > 1

    while sum(map(has_started, psutil.Process(process.pid).children(recursive=True))) < 2:
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, number)
    out, err = process.communicate(timeout=60)  # the workers share the pipes, so they are gone too
    assert (process.returncode, json.loads(out)["stopped"], err) == (128 + number, "interrupted", b"")


def test_an_answer_pickles_whatever_its_class_has_cached():
    answer = verifier.count("dnf:n=3,terms=2")
    assert pickle.loads(pickle.dumps(answer)) == answer
