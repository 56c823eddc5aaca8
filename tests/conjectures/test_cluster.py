"""A real scheduler and worker processes, on the loopback address."""

import os
import socket

import pytest

from tests.helpers import run_json
from verifier import BadInput, refute
from verifier.conjectures import hunt
from verifier.conjectures.solving import exclusion, rounds
from verifier.questions.settling import watching


def test_a_cluster_gives_the_same_answer(address):
    question = "refute", "rtd <= vc", "--points", 5
    assert run_json(*question, "--scheduler", address) == run_json(*question, "--jobs", 1)


@pytest.mark.slow
def test_cubes_on_a_cluster_give_the_same_answer(address, monkeypatch):
    monkeypatch.setattr(rounds, "PER_UNIT", {"constructions": 0, "groups": 0, "walks": 0})
    monkeypatch.setattr(hunt, "MOST_POINTS", 2)
    monkeypatch.setattr(exclusion, "GLANCE", 10)
    monkeypatch.setattr(exclusion, "WORK_PER_CUBE", 300)
    cubes = []
    with watching(lambda latest, final: cubes.append((latest().tried or {}).get("open_cubes", 0))):
        shared = refute("vc != 2 or rtd < 4", 7, effort=2, scheduler=address)
    assert shared.settled >= 6
    assert max(cubes) > 1
    assert shared == refute("vc != 2 or rtd < 4", 7, effort=2, jobs=1)


def test_losing_a_worker_changes_nothing(address, tmp_path):
    fuse, home = tmp_path / "fuse", os.getpid()
    fuse.touch()

    def claim(c):
        if c.points == 4 and c.size == 6 and os.getpid() != home and fuse.exists():
            fuse.unlink(missing_ok=True)
            os._exit(1)
        return 1 / c.vc > 0 and c.size < 12

    assert refute(claim, 4, scheduler=address).to_json() == refute(claim, 4, jobs=1).to_json()
    assert not fuse.exists()


def test_the_time_limit_holds_on_a_cluster(address):
    assert refute("nctd <= rtd", 5, scheduler=address, time_limit=1, inequalities=False).verdict == "unknown"


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr("verifier.solvers.executors.SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(BadInput, match="cannot reach"):
            refute("vc >= 0", 2, scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
