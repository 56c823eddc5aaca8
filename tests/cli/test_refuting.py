"""Real processes. Workers share the command's pipes, so `communicate` returns only when they are all gone."""

import json
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

import verifier
from tests.helpers import run, run_json
from verifier.cli import terminal

ENDLESS = "fingerprint <= 1/2", "--points", "5", "--jobs", "2", "--no-inequalities"


def start(*arguments):
    command = [sys.executable, "-m", "verifier", "refute", *map(str, arguments), "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)


def wait_for(checkpoint, process, text=""):
    while not checkpoint.exists() or text not in checkpoint.read_text():
        assert process.poll() is None
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("claim", "code", "verdict"), [("vc <= littlestone", 0, "holds"), ("vc == littlestone", 1, "refuted")]
)
def test_exit_codes(claim, code, verdict):
    got, data = run_json("refute", claim, "--points", 3)
    assert (got, data["verdict"], data["status"], data["value"]) == (code, verdict, "exact", None)
    assert run("refute", "vc", "--points", 3).exit_code == 2


def test_the_time_limit_leaves_no_worker():
    process = start(*ENDLESS, "--time-limit", 1.5)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["verdict"], err) == (3, "unknown", "")


def test_ctrl_c_leaves_no_worker(tmp_path):
    process = start(*ENDLESS, "--resume", tmp_path / "c")
    wait_for(tmp_path / "c", process)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["stopped"], err) == (130, "interrupted", "")


def test_a_killed_sweep_leaves_no_worker_and_resumes(tmp_path):
    script = """
import os, time
from verifier.cli.main import main
from verifier.conjectures import progress
from verifier.extend import register_parameter
def gate(concepts):
    while len(concepts) == 10 and os.path.exists("shut"):
        time.sleep(0.1)
    return len(concepts)
register_parameter("gate", gate, invariant=True)
progress.SECONDS_BETWEEN_SAVES = 0
main()
"""
    command = [sys.executable, "-c", script, "refute", "1/vc > 0 and gate < 12", "--points", "4", "--json"]
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    (tmp_path / "shut").touch()
    process = subprocess.Popen([*command, "--jobs", "2", "--resume", "c"], **options)
    wait_for(tmp_path / "c", process, '"swept": 3')
    process.kill()
    assert process.communicate(timeout=60)[0] == ""
    (tmp_path / "shut").unlink()
    resumed, unbroken = (subprocess.run(command + more, timeout=60, **options) for more in (["--resume", "c"], []))
    expected = json.loads(unbroken.stdout)
    expected |= {"resumed": True, "summary": expected["summary"] + " Resumed from a checkpoint."}
    assert (resumed.returncode, json.loads(resumed.stdout)) == (1, expected)


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import verifier\nk = 5\nprint(verifier.refute(lambda c: len(c) < k, 3, jobs=2).examined[:2])")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("(2, 5)\n", "")


def test_a_worker_that_dies_gives_no_verdict():
    with pytest.raises(verifier.Fault, match="a worker died"):
        verifier.refute(lambda c: os._exit(1), 2, jobs=2)


def test_time_left_counts_only_the_work_of_this_run(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(terminal, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    status = terminal.StatusLine(enabled=True)
    status.show("so far", 0.5)
    clock.monotonic = lambda: 90
    status.show("so far", 0.75)
    assert capsys.readouterr().err.endswith("[90 s] #########... 75%, 0:01:30 left | so far")


def test_a_log_gets_the_bounds_ever_more_seldom(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    status = terminal.StatusLine(enabled=True)
    for second in range(100):
        clock.monotonic = lambda second=second: second
        status.show("so far", None)
    assert capsys.readouterr().err.splitlines() == [f"verifier: [{second} s] so far" for second in (10, 20, 40, 80)]
